"""The stretches of code of which a change leaves more than there was. Moved and renamed code is not among them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from quality_gate.changes.units import Texts, owners_of
from quality_gate.changes.versions import ChangedFile, Version
from quality_gate.collectors.product.records import without_numbers
from quality_gate.sequences import common_start
from quality_gate.syntax.copies.skeleton import GRAM, Skeleton, searched_language

SHORTEST_STRETCH = 2 * GRAM
"""Signs."""
SKELETONS_REMEMBERED = 64


class Addition(NamedTuple):
    """The code that one file gained."""

    version: Version
    stretches: list[range]
    """Of the signs of its skeleton."""


class _EditedStretch(NamedTuple):
    start: int
    grams: list[bytes]
    owners: Iterable[str]
    """For each gram, the name of the function in which it begins."""


class AddedCode:
    def __init__(self, files: Sequence[ChangedFile], texts: Texts) -> None:
        self.texts = texts
        self.paths = {side.path for file in files for side in file if side}
        self._files = [ChangedFile(*(side if _is_searched(side) else None for side in file)) for file in files]
        self.skeleton_of = cache(self._skeleton_of)

    @property
    def versions(self) -> list[Version]:
        """All that the change leaves, of the files that it touched."""
        return [file.after for file in self._files if file.after]

    def additions(self, grown: Collection[ChangedFile]) -> list[Addition]:
        """In some of the change's files."""
        self.texts.load_versions(side for file in self._files for side in file if side)
        edited = {file: self._edited_parts(file) for file in self._files}
        balance: Counter[bytes] = Counter()
        for before, after in edited.values():
            balance.update(after.grams)
            balance.subtract(Counter(before.grams))
        wanted = {file.after for file in grown}
        found = (
            Addition(file.after, _stretches(*parts, balance))
            for file, parts in edited.items()
            if file.after and file.after in wanted
        )
        return [addition for addition in found if addition.stretches]

    def _edited_parts(self, file: ChangedFile) -> tuple[_EditedStretch, _EditedStretch]:
        """Each side without the lines that both begin and end with."""
        old, new = (self.texts.content(side).split(b"\n") if side else [] for side in file)
        first = common_start(old, new)
        last = common_start(reversed(old[first:]), reversed(new[first:]))
        return self._part(file.before, first + 1, len(old) - last), self._part(file.after, first + 1, len(new) - last)

    def _part(self, version: Version | None, first_line: int, last_line: int) -> _EditedStretch:
        if version is None:
            return _EditedStretch(0, [], [])
        skeleton, functions = self.skeleton_of(version), owners_of(version, named_only=True)
        start, end = skeleton.span_of(first_line, last_line)
        if last_line >= len(functions):
            end = len(skeleton.signs)  # Bare carriage returns give the skeleton more lines than git counts.
        start = max(start - GRAM + 1, 0)
        grams = skeleton.grams(start, end + GRAM - 1)
        lines = map(skeleton.line_at, range(start, start + len(grams)))
        return _EditedStretch(
            start, grams, (without_numbers(functions[min(line, len(functions)) - 1].name) for line in lines)
        )

    def _skeleton_of(self, version: Version) -> Skeleton:
        return _recent_skeleton(version.path, self.texts.content(version))


@lru_cache(SKELETONS_REMEMBERED)
def _recent_skeleton(path: str, data: bytes) -> Skeleton:
    """An editor asks about the same uncommitted files again and again."""
    language = searched_language(path)
    assert language
    return Skeleton(data, language)


def _stretches(before: _EditedStretch, after: _EditedStretch, balance: Counter[bytes]) -> list[range]:
    """What a function had before is not added to it, which tells the copy from the original."""
    had = Counter(zip(before.owners, before.grams, strict=True))
    stretches: list[range] = []
    for at, owned in enumerate(zip(after.owners, after.grams, strict=True), after.start):
        if had.get(owned):
            had[owned] -= 1
        elif balance[owned[1]] > 0:
            start = stretches.pop().start if stretches and at <= stretches[-1].stop - GRAM // 2 else at
            stretches.append(range(start, at + GRAM))
    # A gram is new as soon as one of its signs is, so even the smallest edit gives a stretch of about two grams.
    return [stretch for stretch in stretches if len(stretch) > SHORTEST_STRETCH]


def _is_searched(version: Version | None) -> bool:
    return version is not None and version.measurement.status != "skipped" and bool(searched_language(version.path))
