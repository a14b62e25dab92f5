"""A function, or the code outside functions, in one version of a file; and its text when that is needed."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from quality_gate.analysis.gate.versions import Version
from quality_gate.collectors.product.records import Function

_WORD = re.compile(rb"[\w\x80-\xff]+")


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
    """`read` gives the content of blobs, as `Objects.read` does."""

    def __init__(self, read: Callable[[Sequence[str]], Mapping[str, bytes]]) -> None:
        self._read = read
        self._lines: dict[Version, dict[int, dict[int, bytes]]] = {}
        self._phrases: dict[Unit, frozenset[int]] = {}

    def load(self, units: Iterable[Unit]) -> None:
        """Asks git once for many."""
        if versions := {unit.version for unit in units} - self._lines.keys():
            contents = self._read([version.blob for version in versions])
            self._lines |= {version: _by_owner(version, contents.get(version.blob, b"")) for version in versions}

    def lines(self, unit: Unit) -> dict[int, bytes]:
        """Its lines of code by number, without those of the functions in it."""
        self.load([unit])
        return self._lines[unit.version].get(id(unit.function), {})

    def phrases(self, unit: Unit) -> frozenset[int]:
        """Each pair of words that follow each other, which no layout changes."""
        if unit not in self._phrases:
            words = _WORD.findall(b" ".join(self.lines(unit).values()))
            self._phrases[unit] = frozenset(map(hash, pairwise(words)))
        return self._phrases[unit]


def owners_of(version: Version) -> list[Function]:
    """The innermost function of each line."""
    measurement = version.measurement
    owners = [measurement.outside] * len(measurement.code_lines)
    for function in measurement.functions:
        owners[function.start - 1 : function.end] = [function] * (function.end - function.start + 1)
    return owners


def _by_owner(version: Version, data: bytes) -> dict[int, dict[int, bytes]]:
    found: dict[int, dict[int, bytes]] = {}
    lines = zip(data.split(b"\n"), version.measurement.code_lines, owners_of(version), strict=False)
    for number, (text, is_code, owner) in enumerate(lines, 1):
        if is_code:
            found.setdefault(id(owner), {})[number] = text.strip()
    return found
