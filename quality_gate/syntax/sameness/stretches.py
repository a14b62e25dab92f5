"""Digests of parts of a file, equal for the same code wherever it stands."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import blake2b

from quality_gate.syntax.parsing import parse_file
from quality_gate.syntax.sameness.atoms import Atom, atoms_of

type LineSpans = Sequence[tuple[int, int]]


class PartDigests:
    """Gives a digest to any function or stretch of one file. Without a grammar, it is of the bare lines."""

    def __init__(self, path: str, data: bytes) -> None:
        self._data, self._parsed = data, parse_file(path, data)
        self._functions = {function.name: function for function in self._parsed.functions} if self._parsed else {}

    def of_function(self, name: str, lines: LineSpans, without: Iterable[str] = ()) -> str:
        """`without` names inner functions that do not count."""
        if not self._parsed or name not in self._functions:
            return self._of_text(lines)
        atoms = atoms_of(self._parsed, self._functions[name])
        for inner in filter(None, map(self._functions.get, without)):
            atoms = [atom for atom in atoms if not inner.start_byte <= atom.start < inner.end_byte]
        return _digest([atom.key for atom in atoms])

    def of_stretch(self, lines: LineSpans) -> str:
        """Of code between functions. Its neighbours decide which nodes begin and end in it, so only depth counts."""
        if not self._parsed:
            return self._of_text(lines)
        first, end = (
            bisect_left(self._outside, line, key=lambda atom: self._parsed.line_at(atom.start))  # type: ignore[union-attr]
            for line in (lines[0][0], lines[-1][1] + 1)
        )
        return _digest([(atom.text, re.findall(r"^\d+", atom.shape)) for atom in self._outside[first:end]])

    @cached_property
    def _outside(self) -> list[Atom]:
        assert self._parsed
        return [atom for atom in atoms_of(self._parsed, own_only=True) if not atom.function]

    @cached_property
    def _lines(self) -> list[bytes]:
        return self._data.split(b"\n")

    def _of_text(self, lines: LineSpans) -> str:
        return _digest(
            b"".join(b"".join(line for first, last in lines for line in self._lines[first - 1 : last]).split())
        )


def _digest(value: object) -> str:
    return blake2b(repr(value).encode(), digest_size=8).hexdigest()
