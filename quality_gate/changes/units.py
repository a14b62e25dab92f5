"""A function, or the code outside functions, in one version of a file; and its text when that is needed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

from quality_gate.changes.versions import Version
from quality_gate.collectors.product.records import Function, unqualified
from quality_gate.syntax.text import words_in
lazy from quality_gate.syntax.reading.definitions import ANONYMOUS

MOSTLY = 0.8
"""The share of its phrases that another text must have, for a function to count as being in it."""


@dataclass(frozen=True, eq=False)
class Unit:
    version: Version
    function: Function
    file: int
    """Which file of the change it is in. The two sides of a renamed file have the same number."""

    @property
    def metrics(self) -> Mapping[str, float]:
        return self.function.metrics

    @property
    def name(self) -> str | None:
        return None if self.function is self.version.measurement.outside else self.function.name


def units_of(version: Version | None, file: int = 0) -> list[Unit]:
    if version is None or version.measurement.status == "skipped":
        return []
    return [Unit(version, function, file) for function in (version.measurement.outside, *version.measurement.functions)]


class Texts:
    """The text of units, read only when it is needed. `read` gives the content of blobs, as `Objects.read` does."""

    def __init__(self, read: Callable[[Sequence[str]], Mapping[str, bytes]]) -> None:
        self._read = read
        self._contents: dict[str, bytes] = {}
        self._lines: dict[Version, dict[int, dict[int, bytes]]] = {}
        self._phrases: dict[Unit, frozenset[int]] = {}

    def load(self, units: Iterable[Unit]) -> None:
        """Asks git once for many."""
        if versions := {unit.version for unit in units} - self._lines.keys():
            self.load_versions(versions)
            self._lines |= {version: _by_owner(version, self.content(version)) for version in versions}

    def load_versions(self, versions: Iterable[Version]) -> None:
        if blobs := {version.blob for version in versions} - self._contents.keys():
            self._contents |= dict.fromkeys(blobs, b"") | dict(self._read(list(blobs)))

    def content(self, version: Version) -> bytes:
        self.load_versions([version])
        return self._contents[version.blob]

    def lines(self, unit: Unit) -> dict[int, bytes]:
        """Its lines of code by number, without those of the functions in it."""
        self.load([unit])
        return self._lines[unit.version].get(id(unit.function), {})

    def word_count(self, unit: Unit) -> int:
        """With the functions in it, since wrapping moves lines between them."""
        lines = slice(unit.function.start - 1, unit.function.end)
        code = compress(self.content(unit.version).split(b"\n")[lines], unit.version.measurement.code_lines[lines])
        return len(words_in(b" ".join(code)))

    def phrases(self, unit: Unit) -> frozenset[int]:
        if unit not in self._phrases:
            self._phrases[unit] = phrases_in(b" ".join(self.lines(unit).values()))
        return self._phrases[unit]

    def share_found_in(self, unit: Unit, version: Version) -> float:
        """Of its phrases. The version may be one that could not be read, such as UTF-16."""
        known = phrases_in(self.content(version).replace(b"\0", b""))
        return len(self.phrases(unit) & known) / max(len(self.phrases(unit)), 1)


def phrases_in(text: bytes) -> frozenset[int]:
    """Each pair of words that follow each other, which no layout changes."""
    return frozenset(map(hash, pairwise(words_in(text))))


def owners_of(version: Version, named_only: bool = False) -> list[Function]:
    """The innermost function of each line."""
    measurement = version.measurement
    owners = [measurement.outside] * len(measurement.code_lines)
    for function in measurement.functions:
        if not (named_only and is_anonymous(function)):
            owners[function.start - 1 : function.end] = [function] * (function.end - function.start + 1)
    return owners


def is_anonymous(function: Function) -> bool:
    return unqualified(function.name) == ANONYMOUS


def _by_owner(version: Version, data: bytes) -> dict[int, dict[int, bytes]]:
    found: dict[int, dict[int, bytes]] = {}
    lines = zip(data.split(b"\n"), version.measurement.code_lines, owners_of(version), strict=False)
    for number, (text, is_code, owner) in enumerate(lines, 1):
        if is_code:
            found.setdefault(id(owner), {})[number] = text.strip()
    return found
