"""Joins what other tools measured into a ranking: figures for files, and line coverage for functions too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from quality_gate.catalogue import BUILT_IN
from quality_gate.collectors.files.measuring import SourceFile
from quality_gate.collectors.files.regions import Region
from quality_gate.collectors.history.commits.timeline import DAY
from quality_gate.collectors.imported.line_coverage import LinesRun, percent_run_in
from quality_gate.collectors.imported.outside import COVERAGE, Codebase, OutsideMetrics, read_outside_metrics
from quality_gate.paths import some_files
from quality_gate.project import Project
from quality_gate.ranking.scores import Ranking
from quality_gate.ranking.tables import Tables, columns_of


def with_outside_metrics(
    project: Project, ranking: Ranking, files: Sequence[Path], low_is_bad: Sequence[str]
) -> Ranking:
    tables = ranking.tables
    measured = {file.path: file.measurement for file in tables.snapshot.files}
    codebase = Codebase(project.repository.root, list(tables.snapshot.tree.files), measured)
    outside = read_outside_metrics(files, codebase, low_is_bad)
    of_files = columns_of([outside.values.get(path, {}) for path in measured], outside.metrics)
    of_regions = {}
    if outside.lines:
        percents = [_coverage_of(file, region, outside.lines.get(file.path)) for file, region in tables.regions()]
        of_regions[COVERAGE.name] = np.array(percents, dtype=float)
    joined = replace(
        tables,
        more_of_files={**tables.more_of_files, **of_files},
        more_of_regions={**tables.more_of_regions, **of_regions},
    )
    notices = (*outside.notices, *_age_notices(outside, joined), *_notices(outside, list(measured), files))
    return replace(ranking, tables=joined, outside=tuple(outside.metrics.values()), notices=notices)


def _coverage_of(file: SourceFile, region: Region, lines: LinesRun | None) -> float | None:
    if not lines:
        return None
    function = file.function_of(region)
    return percent_run_in(lines, region.lines, function.name_line if function else 0)


def _age_notices(outside: OutsideMetrics, tables: Tables) -> Iterator[str]:
    """Tests are often run shortly before the commit, so a day's difference is no sign."""
    changed = tables.snapshot.history.now - DAY * tables.files["days_since_change"]
    files = zip(tables.snapshot.files, changed.tolist(), strict=True)
    if newer := [file.path for file, time in files if time > outside.written.get(file.path, time) + DAY]:
        yield f"The coverage is from another commit: {some_files(newer)} changed since. Run the tests again."


def _notices(outside: OutsideMetrics, paths: Sequence[str], files: Sequence[Path]) -> Iterator[str]:
    if unknown := sum(not outside.values.get(path) for path in paths):
        source = files[0].name if len(files) == 1 else "--metrics"
        few = f"matches few files, {len(paths) - unknown:,} of {len(paths):,}. It " if 2 * unknown > len(paths) else ""
        yield f"{source} {few}says nothing of {unknown:,} of the files, so there they count as average."
    if high := [name for name, metric in outside.metrics.items() if metric.bad == "high"]:
        yield f"High counts as bad for {', '.join(high)}. Where more is better, use --low-is-bad."
    for name, metric in outside.metrics.items():
        if (plain := outside.own_names.get(name, name)) != name and plain in BUILT_IN:
            yield f"{metric.meaning} is shown as {name}, since {plain} is a built-in metric."
