"""Tells from a patch alone whether a change touches code, or only comments, prose and layout."""

import keyword
import re
import zlib
from collections.abc import Sequence
from functools import cache

from quality_gate.collectors.history.edits import WHITE_SPACE
from quality_gate.git.patches import Hunk
from quality_gate.languages import Language

# Rewrapping can carry code from one hunk into the next, but not this much of it.
LONGEST_CARRY = 600
# Reading this much of a hunk that only adds, or only deletes, shows whether it holds code.
SAMPLE = 3000

_STRING = rb""""(?:[^"\\\n]|\\.){0,400}"|'(?:[^'\\\n]|\\.){0,400}'"""
_KEYWORDS = "|".join([*keyword.kwlist, "match", "case", "type", "print", "exec"]).encode()
# Python never has two plain words in a row, so such a line is inside a docstring.
_PYTHON_PROSE = (
    rb"^[ \t]*[rRu]?(?:\"\"\"|''').*"
    rb"|^[^\"'#\n]{0,100}?\b(?!(?:%b)\b)[A-Za-z]+[,:]? (?!(?:%b)\b)[A-Za-z]+ (?!(?:%b)\b)[A-Za-z]+.*"
    rb"|^[^\"'#\n=(]{0,100}?\b(?!(?:%b)\b)[A-Za-z]+ (?!(?:%b)\b)[A-Za-z]+\b(?![\"']).*"
    rb"|^[ \t]*(?::\w|\.\. |>>> |`).*|^[^\"'#\n]*``.*"
) % ((_KEYWORDS,) * 5)
# `* text` goes on a comment, where `*p = 1;` is code.
_BLOCK_COMMENT = rb"/\*(?s:.*?)(?:\*/|\Z)|^[ \t]*\*+(?:/|[ \t].*(?<![;{])$|$)"
_TRAILING_COMMA = re.compile(rb",(?=[)\]}])")
_QUOTES = bytes.maketrans(b"'", b'"')


def code_signature(hunks: Sequence[Hunk], language: Language) -> int:
    """0 if no code changed. Otherwise a checksum, which the same edit also has on another branch."""
    old = new = b""
    for *_, old_text, new_text in hunks:
        old += _code(old_text if new_text else old_text[:SAMPLE], language)
        new += _code(new_text if old_text else new_text[:SAMPLE], language)
        if old == new:
            if language.name == "python" and old and _moves_block(old_text, new_text):
                return zlib.crc32(new_text) or 1
            old = new = b""
        elif not (old.startswith(new) or new.startswith(old)) or abs(len(old) - len(new)) > LONGEST_CARRY:
            break
    return 0 if old == new else zlib.crc32(old + b"\0" + new) or 1


def _code(text: bytes, language: Language) -> bytes:
    if not text:
        return text
    lines = text.replace(text[:2], b"\n")
    bare = b"".join(filter(None, _comments(language.name, language.line_comments, language.block_comment).split(lines)))
    return _TRAILING_COMMA.sub(b"", bare.translate(_QUOTES, WHITE_SPACE + b"\n"))


@cache
def _comments(name: str, markers: tuple[str, ...], block: tuple[str, str] | None) -> re.Pattern[bytes]:
    """Splitting at this drops the comments and keeps the strings."""
    patterns = [re.escape(marker.encode()) + b".*" for marker in markers]
    if block == ("/*", "*/"):
        patterns.append(_BLOCK_COMMENT)
    if name == "python":
        patterns.append(_PYTHON_PROSE)
    return re.compile(b"|".join([*patterns, b"(" + _STRING + b")"]), re.MULTILINE)


def _moves_block(old_text: bytes, new_text: bytes) -> bool:
    """Python's meaning changes when lines move in or out by one level; a new indent style shifts them unevenly."""
    old, new = old_text.split(b"\n-")[1:], new_text.split(b"\n+")[1:]
    shifts = {_indent(after) - _indent(before) for before, after in zip(old, new, strict=False) if before.strip()}
    return len(old) == len(new) and shifts in ({4}, {-4})


def _indent(line: bytes) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())
