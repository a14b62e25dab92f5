"""Takes comments and docstrings out of a whole file, and leaves each line where it is."""

import re

from quality_gate.languages import Language
from quality_gate.syntax.scanning.literals import split_at_literals

LOOK_BACK = 200
_OPENS_A_STATEMENT = re.compile(rb"(?:\A\s*|[^\s(\[{,\\=+%][ \t\r]*\n\s*)[rRuU]?\Z")


def code_lines(source: bytes, language: Language) -> list[bytes]:
    """A line that holds no code comes out as white space, or empty."""
    pieces = split_at_literals(source, language)
    brackets = counted = 0
    for index in range(1, len(pieces), 2):
        piece = pieces[index]
        if piece.startswith((b"/*", b"=begin")):
            pieces[index] = b"\n" * piece.count(b"\n")
        elif piece.startswith((b"//", b"#")) and piece not in (b"#[", b"#{"):
            pieces[index] = b""
        elif language.name == "python" and piece.startswith((b'"""', b"'''")) and _is_docstring(pieces, index):
            brackets, counted = brackets + left_open(b"".join(pieces[counted:index:2])), index + 1
            if brackets <= 0:
                pieces[index - 1] = pieces[index - 1].rstrip(b"rRuU")
                pieces[index] = b"\n" * piece.count(b"\n")
    return b"".join(pieces).split(b"\n")


def left_open(code: bytes) -> int:
    return sum(map(code.count, b"([{")) - sum(map(code.count, b")]}"))


def _is_docstring(pieces: list[bytes], index: int) -> bool:
    """A string that is a whole statement."""
    before = b""
    for earlier in range(index - 1, max(index - LOOK_BACK, -1), -1):
        before = pieces[earlier][-200:] + before
        if len(before.strip()) > 1:
            break
    if pieces[index + 1].lstrip(b" \t")[:1] not in b"\r\n":
        return False
    return bool(_OPENS_A_STATEMENT.search(before, max(len(before.rstrip(b"rRuU").rstrip()) - 1, 0)))
