"""Decides from a file's bytes whether it is hand-written source of a size that can be measured."""

import codecs
import re

from quality_gate.languages import Language

MAX_BYTES = 4_000_000
MAX_LINE_LENGTH = 100_000
MAX_NESTING = 120
"""Open braces. lizard's readers recurse on each, and take time in proportion to the depth for every token."""

MINIFIED_LINE_LENGTH = 500
_BYTES_THAT_GIT_SNIFFS = 8000
_HEADER_BYTES = 4000
_CONTROL_CODES = bytes([*range(1, 9), *range(14, 32)])

_STRING = re.compile(rb""""[^"\\]*+(?:\\.[^"\\]*+)*+"?|'[^'\\]*+(?:\\.[^'\\]*+)*+'?""")
_PUNCTUATION = b"(){};="

# A header has to say that this very file is generated: it opens a comment line, or has the file as its subject.
_MADE = r"(?:(?:auto(?:matically)?|machine)[- ]?)?generated"
_THIS_FILE = r"(?:this|the following) (?:\w+ )?(?:file|code|module|class|header|source)"
_STATED = re.compile(
    r"^\W*(?:@generated\b|<auto-?generated\b"
    rf"|(?:\w+[:!] *)?{_THIS_FILE} (?:is|was|has been) {_MADE}"
    r"(?: automatically| by\b| from\b| with\b| using\b| via\b| *[^\w\s]| *$)"
    r"|(?:auto(?:matically)?|machine)[- ]?generated(?: (?:file|code|source))?(?: by\b| from\b| with\b| *[^\w\s]| *$)"
    r"|generated (?:automatically )?by (?:the protocol buffer|cython|django \d|the grpc)|a bison parser, made by)",
    re.I | re.M,
)
_OPENS_WITH_GENERATED = re.compile(rf"^\W*(?:do not (?:edit|modify)\W+)?(?:code |file )?{_MADE}\b", re.I | re.M)
_HANDS_OFF = re.compile(r"\b(?:do not|don't|never) (?:\w+ )?(?:edit|modify)|will be (?:lost|overwritten)", re.I | re.M)


def why_not_hand_written(data: bytes, language: Language) -> str | None:
    if _is_generated(data, language):
        return "generated"
    return "minified" if language.name in ("javascript", "typescript") and _is_minified(data) else None


def is_wide_text(data: bytes) -> bool:
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))


def is_binary_to_git(data: bytes) -> bool:
    return b"\0" in data[:_BYTES_THAT_GIT_SNIFFS]


def is_binary(data: bytes) -> bool:
    """Source can hold a stray NUL, or be UTF-16. It has no other control codes, or next to none."""
    start = data[:_BYTES_THAT_GIT_SNIFFS]
    return is_binary_to_git(start) and len(start.translate(None, _CONTROL_CODES)) < 0.99 * len(start)


def why_too_big(data: bytes) -> str | None:
    if len(data) > MAX_BYTES:
        return f"larger than {MAX_BYTES // 1_000_000} MB"
    if len(data) > MAX_LINE_LENGTH and max(map(len, data.splitlines())) > MAX_LINE_LENGTH:
        return f"a line is longer than {MAX_LINE_LENGTH:,} characters"
    return None


def _is_generated(data: bytes, language: Language) -> bool:
    start = data[:_HEADER_BYTES].decode("utf-8-sig", "replace").replace("\r", "\n")
    if "generated" not in start.lower() and "Bison" not in start:
        return False
    header = _header(start, language)
    return bool(_STATED.search(header) or (_OPENS_WITH_GENERATED.search(header) and _HANDS_OFF.search(header)))


def _header(text: str, language: Language) -> str:
    """The comments that come before any code."""
    parts = [r"\s+", r"#!.*", r"<\?php", *(re.escape(opener) + ".*" for opener in language.line_comments)]
    blocks = [language.block_comment] if language.block_comment else [('"""', '"""'), ("'''", "'''")]
    parts += [rf"{re.escape(opener)}(?s:.*?)(?:{re.escape(closer)}|\Z)" for opener, closer in blocks]
    match = re.match(f"(?:{'|'.join(parts)})*+", text)
    return match[0] if match else ""


def _is_minified(data: bytes) -> bool:
    """Most of it is in long lines of dense code. A long string, comment or table in ordinary code is not that."""
    long_lines = [line for line in data[:MAX_BYTES].splitlines() if len(line) > MINIFIED_LINE_LENGTH]
    if 2 * sum(map(len, long_lines)) <= min(len(data), MAX_BYTES):
        return False
    code = b"".join(_STRING.sub(b"", line) for line in long_lines if not line.lstrip().startswith((b"//", b"*")))
    punctuation = len(code) - len(code.translate(None, _PUNCTUATION))
    return len(code) > MINIFIED_LINE_LENGTH and punctuation > max(len(code) / 20, code.count(b" "))
