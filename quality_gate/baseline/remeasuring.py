"""Puts a baseline that another reader measured into today's numbers, by measuring the same code again.

What it says of history is kept. The file is not touched, and the result is cached.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from quality_gate.baseline.accepted import commit_accepted
from quality_gate.baseline.file import ALL_LANGUAGES, Baseline, compose_baseline
from quality_gate.baseline.format import SECTIONS
from quality_gate.changes.units import Unit
from quality_gate.changes.verdict import Metrics
from quality_gate.changes.versions import Measurer
from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.files.selection import selection_of
from quality_gate.collectors.product.plugins import RULES_VERSION
from quality_gate.config.settings import Settings
from quality_gate.git.objects import Objects
from quality_gate.storage.cache import Cache, digest
from quality_gate.storage.code_digest import code_digest
lazy from quality_gate.baseline.as_lizard_counts import is_seen_by_lizard, was_clearly_worse, without_later_growth
lazy from quality_gate.baseline.code_sections import code_sections
lazy from quality_gate.baseline.tables import Records, table_records
lazy from quality_gate.collectors.files.measuring import Measuring, SourceFile
lazy from quality_gate.ranking.tables import code_metrics_of, columns_of
lazy from quality_gate.scoring.aggregate import Yardstick
lazy from quality_gate.workers import Workers


class OlderBaseline(NamedTuple):
    """What it takes to judge by an older release's baseline, at `commit`."""

    commit: str
    settings: Settings
    measurer: Measurer

    def in_todays_numbers(self, baseline: Baseline) -> Baseline:
        return remeasured(baseline, *self)

    def would_have_stopped(self, unit: Unit, accepted: Metrics | None) -> bool:
        """Whether that release's gate knew how complex the function had become, and minded."""
        return (not accepted or was_clearly_worse(accepted, unit.metrics)) and is_seen_by_lizard(unit, self.measurer)


def remeasured(baseline: Baseline, commit: str, settings: Settings, measurer: Measurer) -> Baseline:
    """`commit` is the one that the baseline is used at. A yardstick from other repositories stays as it is."""
    objects = measurer.objects
    if (nearest := commit_accepted(baseline, objects, commit)) is None:
        return baseline
    is_there = nearest == baseline.about["commit"]
    space, key = code_digest(__name__), digest(baseline.data, nearest, settings.include, settings.exclude)
    with Cache(measurer.repository_folder) as cache:
        if known := cache.get(space, key):
            return Baseline(known)
        blobs, is_whole = _product_code(objects, nearest, commit, settings)
        with Workers() as workers:
            files = Measuring(blobs, objects, cache, workers).files()
            files = [file for file in files if file.measurement.status != "skipped"]
            sections = code_sections(files)
            if not (is_there and is_whole):
                sections["accepted"] = without_later_growth(
                    sections["accepted"], baseline, blobs, objects, cache, workers
                )
        result = _with_code(baseline, sections, files)
        cache.save(space, [(key, result.data)] if is_whole else [])
    return result


def _product_code(objects: Objects, commit: str, later: str, settings: Settings) -> tuple[list[Blob], bool]:
    """A commit's product code, and whether the clone has it all. The later commit's stands in for what it lacks."""
    files = objects.tree(commit).files
    present = objects.sizes(files.values())
    if lacking := [path for path, blob in files.items() if blob not in present]:
        now = objects.tree(later).files
        files |= {path: now[path] for path in lacking if path in now}
    selection = selection_of(settings.include, settings.exclude, objects, files)
    reasons = selection.why_each_is_left_out(files)
    blobs = [Blob(path, blob, selection.forces(path)) for path, blob in files.items() if not reasons[path]]
    return blobs, not any(reasons[path] is None for path in lacking)


def _with_code(baseline: Baseline, code: Mapping[str, Records], files: Sequence[SourceFile]) -> Baseline:
    sections = {name: baseline.records(name) for name in SECTIONS} | {
        name: code[name] for name in ("accepted", "unlisted")
    }
    about = baseline.about.copy()
    if any(file.measurement.functions for file in files) and not _is_pooled(baseline):
        sections |= {**code, "distributions": _distributions(baseline, files), "rows": []}
        about["engines"], about["columns"] = {**about["engines"], "rules": str(RULES_VERSION)}, {}
    return compose_baseline(about, sections)


def _is_pooled(baseline: Baseline) -> bool:
    """The ladders of a repository's own baseline hold no complex function that it does not list."""
    listed = {tuple(record[3:]) for record in baseline.records("accepted")}
    bounds = {language: most for language, *most in baseline.records("unlisted")}
    return any(
        language not in bounds or (tuple(metrics) not in listed and _is_over(metrics, bounds[language]))
        for language, rungs in baseline.records("ladders")
        if language != ALL_LANGUAGES
        for _, *metrics in rungs
    )


def _is_over(metrics: Sequence[float], bounds: Sequence[float]) -> bool:
    return any(value > most for value, most in zip(metrics, bounds, strict=False))


def _distributions(baseline: Baseline, files: Sequence[SourceFile]) -> Records:
    """The report's tables, with those of code made anew."""
    rows: dict[str, list[Mapping[str, Any]]] = {
        "file": [file.measurement.metrics for file in files],
        "function": [
            {**code_metrics_of(file, region), "sloc": region.sloc} for file in files for region in file.regions
        ],
    }
    anew = {
        (record[0], record[1]): record
        for level, each in rows.items()
        for record in table_records(level, Yardstick.of(columns_of(each)).distributions)
    }
    return [anew.get((record[0], record[1]), record) for record in baseline.records("distributions")]
