"""Tells from a patch alone whether a change touches code, or only comments, prose and layout."""

import keyword
import re
import zlib
from collections.abc import Sequence
from functools import cache

from quality_gate.collectors.history.patches.edits import QUOTES, WHITE_SPACE
from quality_gate.collectors.history.patches.masking import left_open
from quality_gate.git.patches import Hunk
from quality_gate.languages import Language

# Rewrapping can carry code from one hunk into the next, but not this much of it.
LONGEST_CARRY = 600
# This much of a long hunk nearly always shows that it changes code.
SAMPLES = (400, 3000)

_STRING = rb""""(?:[^"\\\n]|\\.){0,400}"|'(?:[^'\\\n]|\\.){0,400}'|`[^`\n]{0,400}`"""
_KEYWORDS = "|".join([*keyword.kwlist, "match", "case", "type", "print", "exec"]).encode()
# Python never has two plain words in a row, so such a line is inside a docstring.
PYTHON_PROSE = re.compile(
    rb"\n[ \t]*+(?::\w+[ :]|\.\. |>>> |[^\"'#\n`]*+``|`"
    rb"|[^\"'#\n]{0,100}?\b(?!(?:%b)\b)[A-Za-z]++ (?!(?:%b)\b)[A-Za-z]++\b(?![\"']))" % (_KEYWORDS, _KEYWORDS)
)
_TRIPLE_QUOTE = re.compile(rb"\"\"\"|'''")
_BEFORE_A_DOCSTRING = re.compile(rb"\n[ \t]*[rRu]?\Z")
# `* text` goes on a comment, where `*p = 1;` and `* height);` are code.
_BLOCK_COMMENT = (
    rb"/\*(?s:.*?)(?:\*/|\Z)"
    rb"|\n[ \t]*+(?:\*++(?:/|[ \t]{2}.*|[ \t][^\r\n]*+(?<![;{])|(?=\r?\n|\Z))|@(?:param|returns?|throws|see|since) .*)"
)
_WORDY = re.compile(rb"\w").search
_TRAILING_COMMA = re.compile(rb",(?=[)\]}])")


def code_signature(hunks: Sequence[Hunk], language: Language) -> int:
    """0 if no code changed. Otherwise a checksum, which the same edit also has on another branch."""
    old = new = b""
    for *_, old_text, new_text in hunks:
        old_code, new_code = _both_sides(old_text, new_text, language)
        old, new = old + old_code, new + new_code
        if old == new:
            if language.name == "python" and _is_statements(old) and _moves_block(old_text, new_text):
                return zlib.crc32(new_text) or 1
            old = new = b""
        elif not (old_code and new_code) and _WORDY(old_code + new_code):
            # Even if it comes back in a later hunk: it was moved.
            break
        elif not (old.startswith(new) or new.startswith(old)) or abs(len(old) - len(new)) > LONGEST_CARRY:
            break
    return 0 if old == new else zlib.crc32(old + b"\0" + new) or 1


def _both_sides(old_text: bytes, new_text: bytes, language: Language) -> tuple[bytes, bytes]:
    """The code of a hunk, or of as much of its start as shows that the two sides differ."""
    for size in SAMPLES:
        if len(old_text) + len(new_text) > 2 * size:
            old, new = _code_of_sides(_start(old_text, size), _start(new_text, size), language)
            # A comma at the cut may be a trailing one.
            shorter = min(len(old), len(new)) - 1
            if (old or new) and (not (old_text and new_text) or (shorter > 0 and old[:shorter] != new[:shorter])):
                return old, new
    return _code_of_sides(old_text, new_text, language)


def _start(text: bytes, size: int) -> bytes:
    end = text.find(b"\n", size)
    return text if end < 0 else text[:end]


def _code_of_sides(old_text: bytes, new_text: bytes, language: Language) -> tuple[bytes, bytes]:
    old, new = old_text.replace(b"\n-", b"\n"), new_text.replace(b"\n+", b"\n")
    if not (old and new):
        return old and _code(old, language), new and _code(new, language)
    if language.name == "python" and not _TRIPLE_QUOTE.search(both := old + new):
        # With no quote to end it, one line of prose puts the whole hunk inside a docstring.
        return (b"", b"") if PYTHON_PROSE.search(both) else (_bare(old, language), _bare(new, language))
    return _code(old, language), _code(new, language)


def _code(lines: bytes, language: Language) -> bytes:
    return _bare(_without_docstrings(lines) if language.name == "python" else lines, language)


def _bare(lines: bytes, language: Language) -> bytes:
    pieces = _comments(language.line_comments, language.block_comment).split(lines)
    # A space in a string is not layout.
    pieces[1::2] = [string.replace(b" ", b"\1") if string else b"" for string in pieces[1::2]]
    code = b"".join(pieces)
    return _TRAILING_COMMA.sub(b"", code.translate(QUOTES, WHITE_SPACE + b"\n"))


def _without_docstrings(lines: bytes) -> bytes:
    """Between triple quotes, text and code take turns. A hunk can start in either."""
    first, *rest = pieces = _TRIPLE_QUOTE.split(lines)
    ends_a_line = bool(rest) and rest[0][:1] in b"\r\n"
    after_words = first[-1:] not in b" \t\n(\\frRbu"
    if PYTHON_PROSE.search(first) or (ends_a_line and after_words):
        pieces = rest
    for index in range(1, len(pieces), 2):
        code, text = pieces[index - 1 : index + 1]
        if opening := _BEFORE_A_DOCSTRING.search(code, max(code.rfind(b"\n"), 0)):
            # Last in a hunk, quotes alone on a line may as well close a docstring, with code after them.
            unsure = index == len(pieces) - 1 and text[:1] in b"\r\n" and not PYTHON_PROSE.search(text)
            pieces[index - 1 : index + 1] = code[: opening.start()], text if unsure else b""
    return b"".join(pieces)


@cache
def _comments(markers: tuple[str, ...], block: tuple[str, str] | None) -> re.Pattern[bytes]:
    """Splitting at this drops the comments and keeps the strings."""
    # PHP's attributes and Ruby's interpolations start as their comments do.
    patterns = [re.escape(marker.encode()) + (rb"(?![\[{]).*" if marker == "#" else b".*") for marker in markers]
    if block == ("/*", "*/"):
        patterns.append(_BLOCK_COMMENT)
    return re.compile(b"|".join([*patterns, b"(" + _STRING + b")"]))


def _is_statements(code: bytes) -> bool:
    """The indent of a line that continues a statement means nothing."""
    return bool(code) and not left_open(code) and not code.endswith(b",")


def _moves_block(old_text: bytes, new_text: bytes) -> bool:
    """Python's meaning changes when lines move in or out together; a new indent style shifts them unevenly."""
    old, new = old_text.split(b"\n-")[1:], new_text.split(b"\n+")[1:]
    shifts = {_indent(after) - _indent(before) for before, after in zip(old, new, strict=False) if before.strip()}
    return len(old) == len(new) and len(shifts) == 1 and abs(shifts.pop()) in (2, 4, 8)


def _indent(line: bytes) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())
