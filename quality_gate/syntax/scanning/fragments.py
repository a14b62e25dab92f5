"""Reads lines that were cut out of a file, as a patch shows them. They may begin inside a comment or a docstring.

Each line of a fragment comes after a line feed.
"""

import keyword
import re
from functools import cache

from quality_gate.languages import Language
from quality_gate.syntax.scanning.masking import left_open
from quality_gate.syntax.text import QUOTES, WHITE_SPACE, indent_of

_STRING = rb""""(?:[^"\\\n]|\\.){0,400}"|'(?:[^'\\\n]|\\.){0,400}'|`[^`\n]{0,400}`"""
_KEYWORDS = "|".join([*keyword.kwlist, "match", "case", "type", "print", "exec"]).encode()
# Python never has two plain words in a row, so such a line is inside a docstring.
_PYTHON_PROSE = re.compile(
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
_TRAILING_COMMA = re.compile(rb",(?=[)\]}])")
_SURELY_CODE = re.compile(rb"[;{}):]\s*?(?:\n|\Z)| = ")


def code_of_both(old: bytes, new: bytes, language: Language) -> tuple[bytes, bytes]:
    """Of a fragment before and after an edit, without comments, docstrings and layout."""
    if not (old and new):
        return old and _code(old, language), new and _code(new, language)
    if language.name == "python" and not _TRIPLE_QUOTE.search(both := old + new):
        # With no quote to end it, one line of prose puts the whole fragment inside a docstring.
        return (b"", b"") if _PYTHON_PROSE.search(both) else (_bare(old, language), _bare(new, language))
    return _code(old, language), _code(new, language)


def changes_its_block(code: bytes, old: list[bytes], new: list[bytes], language: Language) -> bool:
    """Whether lines that hold the same `code` moved in or out together. A new indent style shifts them unevenly."""
    if language.name != "python" or not _is_statements(code):
        return False
    shifts = {indent_of(after) - indent_of(before) for before, after in zip(old, new, strict=False) if before.strip()}
    return len(old) == len(new) and len(shifts) == 1 and abs(shifts.pop()) in (2, 4, 8)


def is_surely_code(fragment: bytes) -> bool:
    return bool(_SURELY_CODE.search(fragment))


def looks_like_a_docstring(fragment: bytes, language: Language) -> bool:
    return language.name == "python" and bool(_PYTHON_PROSE.search(fragment))


def _code(lines: bytes, language: Language) -> bytes:
    return _bare(_without_docstrings(lines) if language.name == "python" else lines, language)


def _bare(lines: bytes, language: Language) -> bytes:
    pieces = _comments(language.line_comments, language.block_comment).split(lines)
    # A space in a string is not layout.
    pieces[1::2] = [string.replace(b" ", b"\1") if string else b"" for string in pieces[1::2]]
    code = b"".join(pieces)
    return _TRAILING_COMMA.sub(b"", code.translate(QUOTES, WHITE_SPACE + b"\n"))


def _without_docstrings(lines: bytes) -> bytes:
    """Between triple quotes, text and code take turns. A fragment can start in either."""
    first, *rest = pieces = _TRIPLE_QUOTE.split(lines)
    ends_a_line = bool(rest) and rest[0][:1] in b"\r\n"
    after_words = first[-1:] not in b" \t\n(\\frRbu"
    if _PYTHON_PROSE.search(first) or (ends_a_line and after_words):
        pieces = rest
    for index in range(1, len(pieces), 2):
        code, text = pieces[index - 1 : index + 1]
        if opening := _BEFORE_A_DOCSTRING.search(code, max(code.rfind(b"\n"), 0)):
            # Last in a fragment, quotes alone on a line may as well close a docstring, with code after them.
            unsure = index == len(pieces) - 1 and text[:1] in b"\r\n" and not _PYTHON_PROSE.search(text)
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
