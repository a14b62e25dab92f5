"""Judges unsaved text at every keystroke, by keeping all that a keystroke cannot change."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import NamedTuple

from quality_gate.changes.matching import match_functions
from quality_gate.changes.units import Texts
from quality_gate.changes.versions import SECONDS_WITHOUT_A_WORKER, ChangedFile, Measurer, Version
from quality_gate.collectors.files.blobs import MEMORY_A_WORKER, Blob
from quality_gate.collectors.product.measure import measure
from quality_gate.collectors.product.records import Measurement
from quality_gate.config.settings import RULE_FILES
from quality_gate.gate.advice import advise
from quality_gate.gate.checking import check_scope
from quality_gate.gate.ledger import Ledger
from quality_gate.gate.scope import Scope, work_tree_scope
from quality_gate.git.changes import object_id
from quality_gate.git.diffs import FileDiff
from quality_gate.git.remembering import remember_answers, stamp_of
from quality_gate.git.repository import Repository
from quality_gate.git.work_tree import take_back_blob
from quality_gate.languages import language_of
from quality_gate.results.check import Check, Finding
from quality_gate.syntax.parsing import parse_file
from quality_gate.syntax.reading.damage import errors_in
from quality_gate.workers import limits

_WATCHED = (*RULE_FILES, ".gitattributes", ".gitignore")


class Legibility(NamedTuple):
    """How much of a half-typed file could be read."""

    syntax_errors: int
    """Also those that hide no code, which the gate lets pass."""
    functions: frozenset[str]
    """Those that were found."""


class Whereabouts(NamedTuple):
    """Where the functions of the last commit now stand in a buffer."""

    path: str
    """The file's path in the last commit."""
    heads: dict[str, tuple[int, int]]
    """For each function, by its name in that commit: its first line in the buffer, and the line of its name."""


class _KeptMeasurer(Measurer):
    """Measures the text that is being typed in this very process, since even a fork takes too long."""

    def __init__(self, repository: Repository) -> None:
        super().__init__(repository.objects, repository.common_folder)
        self.typed = ""

    def read(self, ids: Sequence[str]) -> dict[str, bytes]:
        self._contents |= (found := super().read(ids))
        return found

    def hold(self, blob: str, data: bytes) -> None:
        self._contents[blob] = data

    def measure(self, blobs: Sequence[Blob]) -> dict[str, Measurement]:
        for blob in blobs:
            if blob.id == self.typed and blob.key not in self._measured:
                with limits(SECONDS_WITHOUT_A_WORKER, MEMORY_A_WORKER):
                    data = self._contents[blob.id]
                    self._measured[blob.key] = measure(blob.path, data, gated_only=True, forced=blob.forced)
        return super().measure(blobs)

    def forget(self, blob: str) -> None:
        self._contents.pop(blob, None)
        self._measured = {key: value for key, value in self._measured.items() if not key.startswith(blob)}


class Session:
    """A repository as it is now, with buffers in place of some files. Once it is not current, start another.

    A parser may crash or hang on a buffer, so this belongs in a worker. With `isolated` it survives that, but is slow.
    """

    def __init__(self, folder: Path, warn_only: bool = False) -> None:
        self.repository, self._warn_only = Repository(folder, on_disk=False), warn_only
        self.stamp = stamp_of(self.repository, _WATCHED)
        remember_answers(self.repository)
        self._measurer = _KeptMeasurer(self.repository)
        self._held: dict[str, str] = {}
        self._legibility: dict[str, tuple[Blob, Legibility]] = {}
        self._confirmed: dict[str, set[tuple[str, str]] | None] = {}
        """The findings that a file had both alone and with the other edits; None where the two differed."""
        self._committed: set[str] = set()
        self._saved: set[str] = set()
        self._unplanned: tuple[list[Finding], Ledger] | None = None
        self.read_work_tree()

    def is_current(self) -> bool:
        return self.stamp == stamp_of(self.repository, _WATCHED)

    def read_work_tree(self) -> None:
        """Other edits bear on a file's verdict, since its code may have been moved or copied from there."""
        self._on_disk = work_tree_scope(self.repository, set(), self.repository.uncommitted_paths()).diffs
        earlier, self._saved = self._saved, {diff.blob for diffs in self._on_disk for diff in diffs if diff.blob}
        for blob in earlier - self._saved:
            if blob not in self._held.values():
                self._measurer.forget(blob)
            take_back_blob(self.repository, blob)

    def check(self, path: str, buffers: Mapping[str, bytes], isolated: bool = False, hasty: bool = False) -> Check:
        """What `quality-gate check PATH` would give with all the buffers saved, but without plans as yet.

        Other edited files take time, and seldom matter. If `hasty`, they are read only for a finding that is new,
        or if they made a difference when they were last read.
        """
        with self._scope(path, buffers, isolated) as scope:
            alone, confirmed = _without_other_code(scope, path), self._confirmed.get(path, set())
            if alone.diffs == scope.diffs or (hasty and confirmed is None):
                return self._judge(scope)
            found = _gist(check := self._judge(alone))
            if not (hasty and confirmed is not None and found <= confirmed):
                self._confirmed[path] = found if found == _gist(check := self._judge(scope)) else None
            return check

    def _judge(self, scope: Scope) -> Check:
        self._unplanned = None
        return check_scope(
            self.repository, scope, self._warn_only, tell_unseen=False, measurer=self._measurer, adviser=self._put_off
        )

    def add_plans(self) -> None:
        """To the findings of the last check. The search can take longer than all the rest."""
        if self._unplanned:
            advise(*self._unplanned)
        self._unplanned = None

    def _put_off(self, findings: list[Finding], ledger: Ledger) -> None:
        self._unplanned = list(findings), ledger

    def legibility(self, path: str, data: bytes, isolated: bool = False) -> Legibility:
        blob = Blob(path, self._hold(path, data, isolated))
        if isolated:
            return Legibility(0, frozenset())
        if path not in self._legibility or self._legibility[path][0] != blob:
            self._legibility[path] = blob, _legibility(path, data, self._measurer.measure([blob])[blob.key])
        return self._legibility[path][1]

    def whereabouts(self, path: str, data: bytes, isolated: bool = False) -> Whereabouts:
        """Follows the functions of the last commit into the buffer, through edits and renames."""
        with self._scope(path, {path: data}, isolated) as scope:
            same = FileDiff(path, scope.unchanged.get(path, ""), path, scope.unchanged.get(path, ""), None)
            diff = next((diff for diff in scope.diffs[0] if diff.path == path), same)
            if not diff.old_blob:
                return Whereabouts(path, {})
            sides = [Blob(diff.old_path, diff.old_blob), Blob(path, diff.blob)]
            measured = self._measurer.measure(sides)
            file = ChangedFile(*(Version(side.path, side.id, measured[side.key]) for side in sides))
            matches = match_functions([file], Texts(self._measurer.read))
        # A piece that was split off has the same origin as the function that kept the name.
        matches.sort(key=lambda match: match.before is not None and match.before.name == match.after.name)
        return Whereabouts(
            diff.old_path,
            {
                before.name: (after.function.start, after.function.name_line)
                for _, before, after in matches
                if before and before.name and after.name
            },
        )

    @contextmanager
    def _scope(self, path: str, buffers: Mapping[str, bytes], isolated: bool) -> Iterator[Scope]:
        for other in buffers.keys() - {path}:
            self._hold(other, buffers[other], isolated=True)
        self._hold(path, buffers[path], isolated)
        scope = work_tree_scope(self.repository, {path}, (), buffers)
        scope.trusts_untracked_rules = True
        self._committed |= {*scope.unchanged.values(), *(diff.old_blob for diff in scope.diffs[0])}
        lent = {diff.blob for diffs in scope.diffs for diff in diffs} - self._saved
        scope.diffs = [_laid_over(*pair, buffers) for pair in zip(self._on_disk, scope.diffs, strict=False)]
        try:
            yield scope
        finally:
            for blob in lent:
                take_back_blob(self.repository, blob)

    def _hold(self, path: str, data: bytes, isolated: bool) -> str:
        """Only the latest text of each buffer is kept."""
        blob, earlier = object_id(self.repository, data), self._held.get(path)
        self._held[path] = blob
        if earlier and not any(earlier in kept for kept in (self._committed, self._saved, self._held.values())):
            self._measurer.forget(earlier)
        self._measurer.hold(blob, data)
        self._measurer.typed = "" if isolated else blob
        return blob


def _legibility(path: str, data: bytes, measurement: Measurement) -> Legibility:
    parsed = None if measurement.status == "skipped" else parse_file(path, data)
    is_faulty = measurement.status != "analysed" and not measurement.left_out
    errors = len(list(errors_in(parsed.root))) if parsed else 0
    return Legibility(is_faulty + errors, frozenset(function.name for function in measurement.functions))


def _laid_over(on_disk: list[FileDiff], typed: list[FileDiff], buffers: Mapping[str, bytes]) -> list[FileDiff]:
    """A file that was renamed on disk keeps its past."""
    renamed = {diff.path: diff for diff in on_disk if diff.old_path != diff.path}
    return [
        *(diff for diff in on_disk if diff.path not in buffers),
        *(renamed.get(diff.path, diff)._replace(blob=diff.blob) for diff in typed),
    ]


def _without_other_code(scope: Scope, path: str) -> Scope:
    alone = copy(scope)
    alone.diffs = [[diff for diff in diffs if diff.path == path or not language_of(diff.path)] for diffs in scope.diffs]
    return alone


def _gist(check: Check) -> set[tuple[str, str]]:
    return {(finding["key"], finding["level"]) for finding in check["findings"]}
