"""What the baseline accepted of a function, also after it was renamed, moved or split."""

from collections.abc import Callable
from functools import lru_cache

from quality_gate.baseline.file import ALL_LANGUAGES, NAME, SHAPE, Accepted, Baseline, short_fingerprint
from quality_gate.changes.units import Unit, units_of
from quality_gate.changes.verdict import Metrics, tangle
from quality_gate.changes.versions import Version
from quality_gate.collectors.product.records import without_numbers
from quality_gate.git.objects import Objects
from quality_gate.languages import language_of


class Acceptance:
    """Finds a function's record among those that a baseline accepted."""

    def __init__(self, baseline: Baseline) -> None:
        self._baseline = baseline
        self._in_file = lru_cache(64)(baseline.accepted_in)
        self._bounds = {
            language: {"cyclomatic": cyclomatic, "cognitive": cognitive}
            for language, cyclomatic, cognitive in baseline.records("unlisted")
        }

    def of(self, unit: Unit, current: Callable[[str], Version | None] | None = None) -> Metrics | None:
        """For a function that is not listed, the most that it can have been. None if the baseline is only a pool.

        `current` gives any file as it is now. With it, a copy has no share in what was accepted of the original.
        """
        if (record := self.record_of(unit)) and not (current and _is_held_by_another(record, unit, current)):
            return record.metrics
        return self.bound(unit)

    def bound(self, unit: Unit) -> Metrics | None:
        language = language_of(unit.version.path)
        return self._bounds.get(language.name if language else "") or self._bounds.get(ALL_LANGUAGES)

    def named(self, unit: Unit) -> Accepted | None:
        """The record in its own file with its code or its name."""
        fingerprint, records = short_fingerprint(unit.function.fingerprint), self._in_file(unit.version.path)
        base = without_numbers(unit.function.name)
        same_code = [record for record in records if record.fingerprint == fingerprint]
        same_name = [record for record in records if without_numbers(record.name) == base]
        # Twins in one file each have a record of their own.
        return _nearest(unit, [record for record in same_code if record in same_name] or same_code or same_name)

    def record_of(self, unit: Unit) -> Accepted | None:
        return (
            self.named(unit)
            or _nearest(unit, self._baseline.accepted_as(short_fingerprint(unit.function.fingerprint)))
            or _nearest(unit, self._given_up(unit))
            or _nearest(unit, self._namesakes(unit))
            or _nearest(unit, self._baseline.accepted_with([int(unit.metrics[name]) for name in SHAPE]))
        )

    def _given_up(self, unit: Unit) -> list[Accepted]:
        """Functions of its file that have since lost enough to be where it came from."""
        measurement = unit.version.measurement
        now = {each.name: each.metrics["cyclomatic"] for each in (measurement.outside, *measurement.functions)}
        return [
            record
            for record in self._in_file(unit.version.path)
            if 2 * (record.metrics["cyclomatic"] - now.get(record.name, 0)) >= unit.metrics["cyclomatic"]
        ]

    def _namesakes(self, unit: Unit) -> list[Accepted]:
        """In other files. A name such as `main` is common, so the size has to be alike too."""
        size = unit.metrics["tokens"]
        records = self._baseline.accepted_as(unit.function.name)
        return [record for record in records if size / 1.5 <= record.metrics["tokens"] <= size * 1.5]


def commit_accepted(baseline: Baseline, objects: Objects, used_at: str) -> str | None:
    """The one that it was made of or, after a squash or a rebase, the one that brought the file."""
    made_of = baseline.about["commit"]
    if made_of is None or (made_of.isalnum() and objects.sizes([made_of])):
        return made_of
    return objects.last_change(used_at, NAME) or used_at


def _is_held_by_another(record: Accepted, unit: Unit, current: Callable[[str], Version | None]) -> bool:
    is_at_home = record.path == unit.version.path
    if is_at_home and without_numbers(record.name) == without_numbers(unit.function.name):
        return False
    original = (
        each
        for each in units_of(unit.version if is_at_home else current(record.path))
        if each.function.name == record.name
    )
    # What was split off leaves the original smaller by about as much.
    return any(
        2 * (record.metrics["cyclomatic"] - each.metrics["cyclomatic"]) < unit.metrics["cyclomatic"]
        for each in original
    )


def _nearest(unit: Unit, records: list[Accepted]) -> Accepted | None:
    return min(records, key=lambda record: abs(tangle(record.metrics) - tangle(unit.metrics)), default=None)
