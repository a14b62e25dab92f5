"""The identifiers and keywords on a file's lines. It needs no parse, so it serves the languages without a grammar."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable

from quality_gate.languages import Language
from quality_gate.syntax.scanning.literals import split_at_literals

# A single letter means something else in each function. What starts with a digit is a number.
_IDENTIFIER = re.compile(rb"(?<![\w\x80-\xff])[A-Za-z_\x80-\xff][\w\x80-\xff]++")


class Identifiers:
    def __init__(self, data: bytes, language: Language) -> None:
        pieces = split_at_literals(data.removeprefix(BOM_UTF8), language)
        pieces[1::2] = [b"\n" * literal.count(b"\n") or b" " for literal in pieces[1::2]]
        self._lines = b"".join(pieces).split(b"\n")

    def on(self, line_ranges: Iterable[tuple[int, int]]) -> list[bytes]:
        """Each once, in order of appearance. Strings and comments have none. Lines count as git counts them."""
        code = b"\n".join([b"\n".join(self._lines[first - 1 : last]) for first, last in line_ranges])
        return list(dict.fromkeys(_IDENTIFIER.findall(code)))
