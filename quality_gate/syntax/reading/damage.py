"""Tells a syntax error that hides code from one that is only a spelling which the grammar lacks."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from quality_gate.syntax.model import ByteRange, ParsedFile
from quality_gate.syntax.reading.grammar import Grammar

_OPENERS = frozenset(
    "def fn fun func function class if elif elsif unless for foreach while until switch when match catch except rescue".split()  # noqa: SIM905, E501
)
"""Loose in an error, one of these began a function or a branch that is not in the tree."""
_CLOSERS = frozenset(("}", "end"))


def errors_in(root: Node) -> Iterator[Node]:
    """Error nodes and missing tokens, in order."""
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            yield node
        pending += [child for child in reversed(node.children) if child.has_error]


def hiding_errors(root: Node) -> list[Node]:
    return [error for error in errors_in(root) if _hides_code(error)]


def _hides_code(error: Node) -> bool:
    if error.is_missing:
        return error.type in _CLOSERS
    loose = [child.type for child in error.children if not child.is_named]
    return not _OPENERS.isdisjoint(loose) or loose.count("{") != loose.count("}")


def extent_of_errors(root: Node) -> tuple[int, int]:
    """The bytes in errors that hide code, and the number of all errors."""
    return sum(1 + error.end_byte - error.start_byte for error in hiding_errors(root)), len(list(errors_in(root)))


def find_fault(parsed: ParsedFile) -> str | None:
    if errors := hiding_errors(parsed.root):
        return f"a syntax error from line {parsed.line_at(errors[0].start_byte)} hides code"
    return None


def respelled(grammar: Grammar, text: bytes) -> tuple[bytes, list[ByteRange]]:
    """The text with each of `[respellings]` applied, and where. Every byte keeps its place, and every line its number.

    A pattern's first group, or all of it, gives way to the replacement and then spaces.
    """
    result, ranges = bytearray(text), []
    for pattern, replacement in grammar.table("respellings").items():
        for match in re.finditer(pattern.encode(), bytes(result), re.M):
            start, end = match.span(1 if match.re.groups else 0)
            result[start:end] = (replacement.encode() + blanked(text[start + len(replacement) : end]))[: end - start]
            ranges.append((start, end))
    return bytes(result), ranges


_TO_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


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
