"""A file's skeleton: the punctuation of its code, which no renaming, comment, literal or line break changes.

It needs no parse, so a whole repository can be searched by it. Equal skeletons only say where a copy may be.
"""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from zlib import crc32

from quality_gate.languages import Language, has_grammar, language_of
from quality_gate.syntax.scanning.literals import split_at_literals
from quality_gate.syntax.text import with_line_feeds

GRAM = 24
"""The signs that are looked up together: those of about five statements."""
STRIDE = 17
"""An index holds the gram at every so many signs. A search asks for all of its own, so it meets them at any offset."""

_KEPT = b"\n()[]{}.,:;=+-*/%<>&|!?"
_DROPPED = bytes(byte for byte in range(256) if byte not in _KEPT)
_TRAILING_COMMA = re.compile(rb",(?=\s*+[)\]}])")
_QUOTES = b"\"'`"


def searched_language(path: str) -> Language | None:
    """A copy is confirmed on the syntax tree, so only a language with a grammar is searched."""
    return language_of(path) if has_grammar(path) else None


class Skeleton:
    def __init__(self, data: bytes, language: Language) -> None:
        pieces = split_at_literals(with_line_feeds(data), language)
        # A string leaves a mark, or the comma before it would seem to be a trailing one.
        pieces[1::2] = [(b"0" if piece[0] in _QUOTES else b"") + b"\n" * piece.count(b"\n") for piece in pieces[1::2]]
        self._lines = _TRAILING_COMMA.sub(b"", b"".join(pieces)).translate(None, _DROPPED)
        self.signs = self._lines.replace(b"\n", b"")

    def grams(self, start: int = 0, end: int | None = None, stride: int = 1) -> list[bytes]:
        """Those that lie within a range of the signs, in order."""
        signs = self.signs[start:end]
        return [signs[at : at + GRAM] for at in range(0, len(signs) - GRAM + 1, stride)]

    def indexed_hashes(self) -> set[int]:
        return set(map(crc32, self.grams(stride=STRIDE)))

    def line_at(self, sign: int) -> int:
        return bisect_right(self._line_starts, sign)

    def span_of(self, first_line: int, last_line: int) -> tuple[int, int]:
        """The range of signs on those lines."""
        starts = self._line_starts
        return starts[min(first_line, len(starts)) - 1], starts[min(last_line, len(starts) - 1)]

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate(map(len, self._lines.split(b"\n")), initial=0))
