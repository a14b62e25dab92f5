"""The metrics that are measured only when asked for."""

from dataclasses import replace
from typing import Any

import numpy as np

from quality_gate.collectors.files.blobs import Blob, BlobJobs
from quality_gate.languages import BY_EXTENSION, extension_of
from quality_gate.project import Project
from quality_gate.ranking.scores import Ranking
from quality_gate.ranking.snapshot import Snapshot
from quality_gate.ranking.tables import Tables, columns_of
from quality_gate.storage.cache import digest
from quality_gate.storage.code_digest import code_digest
lazy from quality_gate.collectors.design.metrics import Design, design_metrics
lazy from quality_gate.syntax.outlines.outline import LANGUAGES, outline


def with_design_metrics(project: Project, tables: Tables) -> Tables:
    design = measure_design(project, tables.snapshot)
    columns = columns_of([design.files.get(file.path, {}) for file in tables.snapshot.files])
    return replace(tables, package_metrics=design.packages, more_of_files={**tables.more_of_files, **columns})


def measure_design(project: Project, snapshot: Snapshot) -> Design:
    files = [file for file in snapshot.files if file.language in LANGUAGES]
    blobs = [Blob(file.path, snapshot.tree.files[file.path]) for file in files]
    space = digest("outlines", code_digest("quality_gate.syntax.outlines.outline"))
    results = BlobJobs(_outline, space, blobs, project.objects, project.cache, project.workers).results()
    outlines: dict[str, Any] = {blob.path: results[blob.key] for blob in blobs if isinstance(results[blob.key], dict)}
    return design_metrics(outlines, {file.path: file.measurement for file in files})


def _outline(blob: Blob, data: bytes) -> object:
    return outline(BY_EXTENSION[extension_of(blob.path)].name, data)


def model_notices(ranking: Ranking) -> list[str]:
    """Of a configured model only: the default's gaps are told with the history."""
    model, files = ranking.tables.snapshot.settings.file_model, ranking.tables.files
    unknown = [name for name in model.metrics() if np.isnan(files[name]).all()] if model and files.size else []
    advice = "Take that out of `model.files`, or give it with --metrics."
    return [f"No file has a value for {', '.join(unknown)}, so the scores do without. {advice}"] if unknown else []
