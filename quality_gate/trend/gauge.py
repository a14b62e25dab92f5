"""Puts past code on the yardstick.

A function's penalty is the square of the logarithm of its quality, so that the worst count most and penalties add up.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import batched, chain, islice
from math import exp, fsum, log, sqrt
from typing import Any, NamedTuple

from quality_gate.changes.matching import match_functions
from quality_gate.changes.units import Texts, Unit, units_of
from quality_gate.changes.verdict import GATED, Case, is_in_tail
from quality_gate.changes.versions import ChangedFile, Version, measure_blobs
from quality_gate.collectors.files.blobs import Blob
from quality_gate.gate.criteria import Criteria
from quality_gate.languages import extension_of
from quality_gate.project import Project
from quality_gate.storage.cache import digest, pack, unpack
from quality_gate.storage.code_digest import code_digest
from quality_gate.trend.scope import FileEdit

SHOWN = ("cyclomatic", "cognitive", "length")
FREE_OUTSIDE_FUNCTIONS = -log(0.2)
FILES_AT_ONCE = 10_000
"""A larger change is compared in parts, so a function that moved between two of them counts as gone and new."""


def quality_of(mean_penalty: float) -> float:
    return exp(-sqrt(mean_penalty))


class Totals(NamedTuple):
    """Sums over some files at one commit."""

    penalty: float = 0
    functions: int = 0
    tokens: int = 0
    tail_tokens: int = 0
    files: int = 0
    sloc: int = 0
    not_measured: int = 0

    @property
    def units(self) -> int:
        """What the penalty is shared among. Scripts may have no functions."""
        return self.functions or self.files or 1

    @property
    def mean_penalty(self) -> float:
        return self.penalty / self.units

    @property
    def quality(self) -> float:
        return quality_of(self.mean_penalty)


class Shift(NamedTuple):
    """A function whose penalty changed, or that came or went."""

    name: str
    function: str | None
    penalty: float
    count: int  # type: ignore[assignment]
    """1 for a new function, -1 for a deleted one, else 0."""
    before: dict[str, float] | None
    after: dict[str, float] | None


class Gauge:
    """Gives the totals of commits and the shifts of changes, each cached by the content that it is of."""

    def __init__(self, project: Project, criteria: Criteria, may_lack_content: bool) -> None:
        self._project, self._criteria, self._may_lack_content = project, criteria, may_lack_content
        self._space = digest(code_digest(__name__), criteria.yardstick.data)
        self._versions: dict[Blob, Version] = {}
        self._judged = cache(self._judge)

    def totals(self, commits: Sequence[list[Blob]]) -> list[Totals]:
        return list(map(Totals._make, self._cached("totals", commits, self._totals)))

    def shifts(self, changes: Sequence[list[FileEdit]]) -> list[list[Shift]]:
        return [list(map(Shift._make, each)) for each in self._cached("shifts", changes, self._shifts)]

    def versions(self, blobs: Iterable[Blob]) -> dict[Blob, Version]:
        """Holds these, and earlier ones as long as they are few."""
        asked = dict.fromkeys(blobs)
        if wanted := [blob for blob in asked if blob not in self._versions]:
            if len(self._versions) > FILES_AT_ONCE:
                self._versions = {blob: version for blob, version in self._versions.items() if blob in asked}
            measured = measure_blobs(wanted, self._project.objects, self._project.cache, self._project.workers)
            self._versions |= {blob: Version(blob.path, blob.id, measured[blob.key]) for blob in wanted}
        return self._versions

    def _cached[Task](self, kind: str, tasks: Sequence[Task], work: Callable[[list[Task]], list[Any]]) -> list[Any]:
        keys = [digest(kind, task) for task in tasks]
        known = {key: unpack(packed) for key, packed in self._project.cache.stream(self._space, keys)}
        new = {key: task for key, task in zip(keys, tasks, strict=True) if key not in known}
        known |= zip(new, work(list(new.values())), strict=True)
        if not self._may_lack_content:
            self._project.cache.save(self._space, ((key, pack(known[key])) for key in new))
        return [known[key] for key in keys]

    def _totals(self, commits: list[list[Blob]]) -> list[tuple[float, ...]]:
        of_files: dict[Blob, Totals] = {}
        for batch in batched(dict.fromkeys(chain.from_iterable(commits)), FILES_AT_ONCE, strict=False):
            versions = self.versions(batch)
            of_files |= {blob: self._totals_of_file(versions[blob]) for blob in batch}
        return [_sum_of(of_files[blob] for blob in blobs) for blobs in commits]

    def _totals_of_file(self, version: Version) -> Totals:
        if not (units := units_of(version)):
            return Totals(not_measured=not version.measurement.left_out)
        judged = list(map(self._judgement, units))
        tokens = [int(unit.metrics["tokens"]) for unit in units]
        return Totals(
            penalty=fsum(penalty for penalty, _ in judged),
            functions=len(version.measurement.functions),
            tokens=sum(tokens),
            tail_tokens=sum(count for count, (_, in_tail) in zip(tokens, judged, strict=True) if in_tail),
            files=1,
            sloc=int(version.measurement.metrics["sloc"]),
            not_measured=version.measurement.status == "partial",
        )

    def _shifts(self, changes: list[list[FileEdit]]) -> list[list[tuple[Any, ...]]]:
        # Small changes are measured together, which keeps every core busy.
        self.versions(_blobs_of(islice(chain.from_iterable(changes), FILES_AT_ONCE)))
        return [
            [shift for part in batched(edits, FILES_AT_ONCE, strict=False) for shift in self._shifts_of_edits(part)]
            for edits in changes
        ]

    def _shifts_of_edits(self, edits: Sequence[FileEdit]) -> list[tuple[Any, ...]]:
        versions = self.versions(_blobs_of(edits))
        files = [ChangedFile(*(blob and versions[blob] for blob in edit[1:])) for edit in edits]
        files = [file if _is_comparable(file) else ChangedFile(None, None) for file in files]
        matches = match_functions(files, Texts(self._project.objects.read), lambda unit: False)
        kept = {(match.before.file, match.before.function.name) for match in matches if match.before}
        old = (unit for number, file in enumerate(files) for unit in units_of(file.before, number))
        pairs: list[tuple[Unit | None, Unit | None]] = [(match.before, match.after) for match in matches]
        pairs += [(unit, None) for unit in old if (unit.file, unit.function.name) not in kept]
        shifts = (self._shift(edits, before, after) for before, after in pairs)
        return [tuple(shift) for shift in shifts if shift.penalty or shift.count]

    def _shift(self, edits: Sequence[FileEdit], before: Unit | None, after: Unit | None) -> Shift:
        unit = after or before
        assert unit
        penalties = [self._judgement(side)[0] if side else 0 for side in (before, after)]
        count = bool(after) - bool(before) if unit.name else 0
        metrics = ({name: side.metrics[name] for name in SHOWN} if side else None for side in (before, after))
        return Shift(edits[unit.file].name, unit.name, penalties[1] - penalties[0], count, *metrics)

    def _judgement(self, unit: Unit) -> tuple[float, bool]:
        """Every file has code outside functions, so that counts only by its decisions, and as far as they are many."""
        metrics = unit.metrics if unit.name else {**unit.metrics, "tokens": 0}
        badness, in_tail = self._judged(extension_of(unit.version.path), *map(metrics.__getitem__, GATED))
        return (badness if unit.name else max(badness - FREE_OUTSIDE_FUNCTIONS, 0)) ** 2, in_tail

    def _judge(self, extension: str, *gated: float) -> tuple[float, bool]:
        """Minus the logarithm of its quality, and whether it is in the tail. Of a path, only the language matters."""
        path, metrics = f"file.{extension}", dict(zip(GATED, gated, strict=True))
        case = Case(metrics, None, None, self._criteria.percent_worse(path, metrics), risky=False)
        return -self._criteria.score(path, metrics), is_in_tail(case, self._criteria.policy_for(path))


def _sum_of(files: Iterable[Totals]) -> tuple[float, ...]:
    penalties, *counts = zip(Totals(), *files, strict=True)
    return fsum(penalties), *map(sum, counts)


def _blobs_of(edits: Iterable[FileEdit]) -> list[Blob]:
    return [blob for edit in edits for blob in (edit.before, edit.after) if blob]


def _is_comparable(file: ChangedFile) -> bool:
    """Code that can no longer be read has not got better, nor has it got worse when it can be again."""
    return file.before is None or file.after is None or file.before.measurement.status == file.after.measurement.status
