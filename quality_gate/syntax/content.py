"""Decides from a file's bytes whether it is hand-written source of a size that can be measured."""

import codecs
import re

from quality_gate.languages import Language
lazy from quality_gate.syntax.scanning.generated_headers import says_generated

GENERATED = "generated"
MAX_BYTES = 4_000_000
MAX_LINE_LENGTH = 100_000

MINIFIED_LINE_LENGTH = 500
_BYTES_THAT_GIT_SNIFFS = 8000
_HEADER_BYTES = 4000
_CONTROL_CODES = bytes([*range(1, 9), *range(14, 32)])

_STRING = re.compile(rb""""[^"\\]*+(?:\\.[^"\\]*+)*+"?|'[^'\\]*+(?:\\.[^'\\]*+)*+'?""")
_EMBEDDED_DATA = re.compile(_STRING.pattern + rb"|`[^`]*+`?|(?:\b\d\w*+, *+)++")
_PUNCTUATION = b"(){};="


def why_not_hand_written(data: bytes, language: Language) -> str | None:
    if _is_generated(data, language):
        return GENERATED
    return "minified" if language.name in ("javascript", "typescript") and _is_minified(data) else None


def is_wide_text(data: bytes) -> bool:
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))


def is_binary_to_git(data: bytes) -> bool:
    return b"\0" in data[:_BYTES_THAT_GIT_SNIFFS]


def is_binary(data: bytes) -> bool:
    """Source can hold a stray NUL, or be UTF-16. It has no other control codes, or next to none."""
    start = data[:_BYTES_THAT_GIT_SNIFFS]
    return is_binary_to_git(start) and len(start.translate(None, _CONTROL_CODES)) < 0.99 * len(start)


def why_too_big(data: bytes, has_grammar: bool) -> str | None:
    """A grammar reads a long string or list of numbers with ease, so for one only the rest of a line counts."""
    if len(data) > MAX_BYTES:
        return f"larger than {MAX_BYTES // 1_000_000} MB"
    lines = data.splitlines() if len(data) > MAX_LINE_LENGTH else ()
    long_lines = (
        _EMBEDDED_DATA.sub(b"", line) if has_grammar else line for line in lines if len(line) > MAX_LINE_LENGTH
    )
    if any(len(line) > MAX_LINE_LENGTH for line in long_lines):
        return f"a line is longer than {MAX_LINE_LENGTH:,} characters"
    return None


def _is_generated(data: bytes, language: Language) -> bool:
    start = data[:_HEADER_BYTES].decode("utf-8-sig", "replace").replace("\r", "\n")
    return ("generated" in start.lower() or "Bison" in start) and says_generated(start, language)


def _is_minified(data: bytes) -> bool:
    """Most of it is in long lines of dense code. A long string, comment or table in ordinary code is not that."""
    long_lines = [line for line in data[:MAX_BYTES].splitlines() if len(line) > MINIFIED_LINE_LENGTH]
    if 2 * sum(map(len, long_lines)) <= min(len(data), MAX_BYTES):
        return False
    code = b"".join(_STRING.sub(b"", line) for line in long_lines if not line.lstrip().startswith((b"//", b"*")))
    punctuation = len(code) - len(code.translate(None, _PUNCTUATION))
    return len(code) > MINIFIED_LINE_LENGTH and punctuation > max(len(code) / 20, code.count(b" "))
