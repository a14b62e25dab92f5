"""A source file's bytes as text, and ranges of that text."""

import re
from importlib.util import decode_source
lazy import io
lazy import tokenize

from quality_gate.languages import Language

type ByteRange = tuple[int, int]

_TO_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
WHITE_SPACE = b" \t\r\f\v"
QUOTES = bytes.maketrans(b"'", b'"')
"""A table for `translate` that makes both kinds of quote alike."""
_WORD = re.compile(rb"[\w\x80-\xff]+")
DECODING_ERRORS = (SyntaxError, ValueError, LookupError)


def decode(data: bytes, language: Language) -> str:
    """With a line feed at each line's end. Python declares its encoding, and this raises where that is wrong."""
    data = with_line_feeds(data)
    return decode_source(data) if language.name == "python" else data.decode("utf-8-sig", "replace")


def with_line_feeds(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def blanked(text: bytes) -> bytes:
    return text.translate(_TO_SPACES)


def with_blanks(text: bytes, ranges: list[ByteRange]) -> bytes:
    """Spaces in place of those ranges, apart from their line ends."""
    result = bytearray(text)
    for start, end in ranges:
        result[start:end] = blanked(text[start:end])
    return bytes(result)


def merged(ranges: list[ByteRange]) -> list[ByteRange]:
    """In order, and none overlapping another."""
    result: list[ByteRange] = []
    for start, end in sorted(ranges):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        elif start < end:
            result.append((start, end))
    return result


def overlaid(text: bytes, other: bytes, ranges: list[ByteRange]) -> bytes:
    """The text with those ranges taken from another of its length."""
    result = bytearray(text)
    for start, end in ranges:
        result[start:end] = other[start:end]
    return bytes(result)


def encode(text: str, language: Language | None) -> bytes:
    """As it would be saved: in UTF-8, or in the encoding that a Python file declares."""
    data = text.encode(errors="replace")
    if language is None or language.name != "python":
        return data
    try:
        declared = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
    except SyntaxError:
        return data
    return text.encode(declared.removesuffix("-sig"), "replace")


def words_in(code: bytes) -> list[bytes]:
    """Its names, keywords and numbers, and the words of its strings."""
    return _WORD.findall(code)


def indent_of(line: bytes) -> int:
    """In columns."""
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())


def most_statements_on(line: bytes) -> int:
    """0 for a line of brackets. Otherwise 1, or one for each semicolon."""
    return max(line.count(b";"), 1) if line.strip(b"(){}[],; \t\r") else 0
