"""Tells a syntax error that hides code from one that is only a spelling which the grammar lacks."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from quality_gate.syntax.grammars.loading import Grammar
from quality_gate.syntax.model import ParsedFile
from quality_gate.syntax.text import ByteRange, blanked

OPENERS = frozenset(
    "def fn fun func function class if elif elsif unless for foreach while until switch when match catch except rescue".split()  # noqa: SIM905, E501
)
"""Loose in an error, one of these began a function or a branch that is not in the tree."""
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}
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
    return not OPENERS.isdisjoint(loose) or loose.count("{") != loose.count("}")


def _unmatched_bracket(root: Node) -> Node | None:
    """All that is outside errors is balanced. A closer that the parser supplied stands for an opener too many."""
    brackets, depth = [], 0
    for error in errors_in(root):
        for token in [error] if error.is_missing else error.children:
            if step := _BRACKETS.get(token.type):
                brackets.append(token)
                depth += -step if token is error else step
    return brackets[0] if depth else None


def extent_of_errors(root: Node) -> tuple[int, int]:
    """The pieces that lie loose in errors that hide code, and the number of all errors."""
    return sum(1 + error.child_count for error in hiding_errors(root)), len(list(errors_in(root)))


def find_fault(parsed: ParsedFile) -> str | None:
    if errors := hiding_errors(parsed.root):
        return f"a syntax error from line {parsed.line_at(errors[0].start_byte)} hides code"
    if parsed.root.has_error:
        is_uneven = sum(step * parsed.code.count(bracket.encode()) for bracket, step in _BRACKETS.items())
        if is_uneven and (unclosed := _unmatched_bracket(parsed.root)):
            return f"the brackets around line {parsed.line_at(unclosed.start_byte)} do not match"
        for node in filter(parsed.grammar.nodes("never_outside_functions").match, parsed.root.children):
            return f"the function around line {parsed.line_at(node.start_byte)} was not recognised"
    return None


def respelled(grammar: Grammar, code: bytes) -> tuple[bytes, list[ByteRange]]:
    """The code with each of `[respellings]` applied, and where. Every byte keeps its place.

    A pattern's last group gives way to the replacement and then spaces.
    """
    result, ranges = bytearray(code), []
    for pattern, replacement in grammar.table("respellings").items():
        for match in re.finditer(pattern.encode(), bytes(result), re.M):
            start, end = match.span(match.lastindex or 0)
            result[start:end] = replacement.encode() + blanked(code[start + len(replacement) : end])
            ranges.append((start, end))
    return bytes(result), ranges
