"""The stretches of code of which a change leaves more than there was. Moved and renamed code is not among them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from quality_gate.changes.units import Texts, owners_of
from quality_gate.changes.versions import ChangedFile, Version
from quality_gate.copies.index import searched_language
from quality_gate.syntax.copies.skeleton import GRAM, Skeleton

SHORTEST_STRETCH = 2 * GRAM
"""Signs."""


class Addition(NamedTuple):
    version: Version
    stretches: list[range]
    """Of the signs of its skeleton."""


class AddedCode:
    def __init__(self, files: Sequence[ChangedFile], texts: Texts) -> None:
        self._texts = texts
        self._files = [ChangedFile(*(side if _is_searched(side) else None for side in file)) for file in files]
        self.skeleton_of = cache(self._skeleton_of)

    @property
    def versions(self) -> list[Version]:
        """All that the change leaves, of the files that it touched."""
        return [file.after for file in self._files if file.after]

    def additions(self, grown: Collection[ChangedFile]) -> list[Addition]:
        """In some of the change's files."""
        self._texts.load_versions(side for file in self._files for side in file if side)
        balance: Counter[bytes] = Counter()
        for before, after in self._files:
            balance.update(self.skeleton_of(after).grams() if after else ())
            balance.subtract(self.skeleton_of(before).grams() if before else ())
        wanted = {file.after for file in grown}
        found = (
            Addition(after, self._stretches(before, after, balance))
            for before, after in self._files
            if after and after in wanted
        )
        return [addition for addition in found if addition.stretches]

    def _stretches(self, before: Version | None, after: Version, balance: Counter[bytes]) -> list[range]:
        """What a function had before is not added to it, which tells the copy from the original."""
        had = Counter(self._owned_grams(before)) if before else Counter()
        stretches: list[range] = []
        for at, owned in enumerate(self._owned_grams(after)):
            if had.get(owned):
                had[owned] -= 1
            elif balance[owned[1]] > 0:
                start = stretches.pop().start if stretches and at <= stretches[-1].stop - GRAM // 2 else at
                stretches.append(range(start, at + GRAM))
        # A gram is new as soon as one of its signs is, so even the smallest edit gives a stretch of about two grams.
        return [stretch for stretch in stretches if len(stretch) > SHORTEST_STRETCH]

    def _owned_grams(self, version: Version) -> Iterator[tuple[str, bytes]]:
        """Each with the name of the function in which it begins."""
        skeleton, owners = self.skeleton_of(version), []
        for line, function in enumerate(owners_of(version, named_only=True), 1):
            owners += [function.name.partition("#")[0]] * len(range(*skeleton.span_of(line, line)))
        return zip(owners, skeleton.grams(), strict=False)

    def _skeleton_of(self, version: Version) -> Skeleton:
        language = searched_language(version.path)
        assert language
        return Skeleton(self._texts.content(version), language)


def _is_searched(version: Version | None) -> bool:
    return version is not None and version.measurement.status != "skipped" and bool(searched_language(version.path))
