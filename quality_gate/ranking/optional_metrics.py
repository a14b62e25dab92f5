"""The metrics that are measured only when asked for."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from quality_gate.catalogue import BUILT_IN
from quality_gate.collectors.files.blobs import Blob, BlobJobs
from quality_gate.languages import BY_EXTENSION, extension_of
from quality_gate.project import Project
from quality_gate.ranking.notices import some_files
from quality_gate.ranking.scores import Ranking
from quality_gate.ranking.snapshot import Snapshot
from quality_gate.ranking.tables import Tables, columns_of
from quality_gate.storage.cache import digest
from quality_gate.storage.code_digest import code_digest
lazy from quality_gate.collectors.design.metrics import Design, design_metrics
lazy from quality_gate.collectors.imported.outside import read_outside_metrics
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


def with_outside_metrics(
    project: Project, ranking: Ranking, paths: Sequence[Path], low_is_bad: Sequence[str]
) -> Ranking:
    (path,) = paths
    snapshot = ranking.tables.snapshot
    outside = read_outside_metrics(path, list(snapshot.tree.files), low_is_bad=low_is_bad)
    names = [metric.name for metric in outside.metrics]
    rows = [outside.values.get(file.path, {}) for file in snapshot.files]
    tables = replace(ranking.tables, more_of_files={**ranking.tables.more_of_files, **columns_of(list(rows), names)})
    unknown = sum(not row for row in rows)
    notices = []
    if unknown:
        notices.append(f"{path.name} says nothing of {unknown:,} of the files, so there they count as average.")
    if high := [metric.name for metric in outside.metrics if metric.bad == "high"]:
        notices.append(f"High counts as bad for {', '.join(high)}. Where more is better, use --low-is-bad.")
    if outside.unmatched:
        notices.append(f"Left out of {path.name}, as no one file here matches: {some_files(outside.unmatched)}.")
    notices += [
        f"{metric.meaning} is shown as {metric.name}, since {plain} is a built-in metric."
        for metric in outside.metrics
        if (plain := metric.name.removeprefix("outside_")) != metric.name and plain in BUILT_IN
    ]
    return replace(ranking, tables=tables, outside=outside.metrics, notices=tuple(notices))


def model_notices(ranking: Ranking) -> list[str]:
    """Of a configured model only: the default's gaps are told with the history."""
    model, files = ranking.tables.snapshot.settings.file_model, ranking.tables.files
    unknown = [name for name in model.metrics() if np.isnan(files[name]).all()] if model and files.size else []
    advice = "Take that out of `model.files`, or give it with --metrics."
    return [f"No file has a value for {', '.join(unknown)}, so the scores do without. {advice}"] if unknown else []
