"""Code as a flat run of clauses: each plain statement, and the head of each branch, loop or function."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node

from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.statements import statements_of
from quality_gate.syntax.tokens import Token, TokenKind, tokens_of

LONGEST_ACCESSOR = 5
"""Statements. A function that is no longer, and decides nothing, only hands something on, perhaps under a lock."""
LONGEST_ROW = 3
"""A table's row may take this many clauses, as `case`, an assignment and `break` do."""
MOST_LINES_PASSED = 10
_ARITHMETIC = frozenset((b"+", b"*", b"/", b"%", b"+=", b"-=", b"*=", b"/="))


class Clause(NamedTuple):
    """A plain statement, or the head of a branch, loop or function."""

    shape: bytes
    """Its tokens, whatever its names and literals are."""
    names: tuple[bytes, ...]
    first_line: int
    last_line: int
    counts: bool
    """Whether it is a statement that does work: no heading, import, declaration, accessor or row of a table."""


BREAK = Clause(b"", (), 0, 0, False)
"""Stands for code that was passed over. No copy reaches across it."""


class ClauseReader:
    """The clauses of one file. Reading tokens is slow, so only the functions that are asked for are read, once."""

    def __init__(self, parsed: ParsedFile) -> None:
        self._parsed = parsed
        self._tops = {function.node: function for function in parsed.outside.nested}
        self._script = _script_statements(parsed)
        nodes = sorted([*self._tops, *self._script], key=lambda node: node.start_byte)
        self._parts = [(node, *parsed.lines_of(node)) for node in nodes]
        self._read: dict[Node, list[Clause]] = {}

    def around(self, lines: Collection[int]) -> list[Clause]:
        """Of each outermost function, and each statement outside them, that has one of the lines."""
        wanted = sorted(lines)
        clauses: list[Clause] = []
        for node, first, last in self._parts:
            if bisect_left(wanted, first) < bisect_left(wanted, last + 1):
                if node not in self._read:
                    self._read[node] = list(self._clauses(node))
                if clauses and self._parsed.code_lines.count(1, clauses[-1].last_line, first - 1) > MOST_LINES_PASSED:
                    clauses.append(BREAK)
                clauses += self._read[node]
        return clauses

    def main_function(self, clauses: Sequence[Clause]) -> tuple[str | None, int]:
        """The outermost function in which the most of them count, and how many do. None is the code outside."""
        lines = [clause.first_line for clause in clauses if clause.counts]
        counts: dict[str | None, int] = {
            function.name: bisect_left(lines, function.last_line + 1) - bisect_left(lines, function.first_line)
            for function in self._tops.values()
        }
        counts[None] = len(lines) - sum(counts.values())
        return max(counts.items(), key=lambda entry: entry[1])

    def _clauses(self, node: Node) -> Iterator[Clause]:
        function = self._tops.get(node)
        starts = dict(_starts_in(self._parsed, function)) if function else dict.fromkeys(self._script[node], True)
        tokens = list(tokens_of(self._parsed, node))
        offsets = [token.start_byte for token in tokens]
        cuts = {0: False} | {bisect_left(offsets, start): counts for start, counts in starts.items()}
        recent: list[Clause] = []
        for first, end in pairwise(sorted({*cuts, len(tokens)})):
            clause = self._clause(tokens[first:end])
            calls = _calls_in(tokens[first:end])
            is_declaration = not function and not any(token.kind is TokenKind.NAME for token in calls)
            counts = cuts[first] and not is_declaration and not _is_row(clause, len(calls), recent)
            recent = [*recent[1 - LONGEST_ROW :], clause]
            yield clause._replace(counts=counts)

    def _clause(self, tokens: Sequence[Token]) -> Clause:
        words = [token for token in tokens if token.kind is not TokenKind.PUNCTUATION]
        names = tuple(token.text for token in words if token.kind is TokenKind.NAME)
        lines = (self._parsed.line_at(token.start_byte) for token in (tokens[0], tokens[-1]))
        return Clause(b" ".join([token.normalised for token in words]), names, next(lines), next(lines), False)


def _starts_in(parsed: ParsedFile, function: ParsedFunction) -> Iterator[tuple[int, bool]]:
    """The byte at which each statement begins, with whether it can count."""
    statements = statements_of(parsed, function)
    is_accessor = len(statements) <= LONGEST_ACCESSOR and not function.constructs
    yield from ((statement.node.start_byte, not is_accessor) for statement in statements)
    for inner in function.nested:
        yield inner.node.start_byte, False
        yield from _starts_in(parsed, inner)


def _script_statements(parsed: ParsedFile) -> dict[Node, list[int]]:
    """The outermost statements that are in no function or class and hold none, with where theirs begin."""
    taken = [(each.start_byte, each.end_byte) for each in (*parsed.outside.nested, *parsed.classes)]
    taken.sort()
    found: dict[Node, list[int]] = {}
    outermost, reach, passed = None, 0, 0
    for statement in statements_of(parsed, parsed.outside):
        start, end = statement.node.byte_range
        while passed < len(taken) and taken[passed][0] <= start:
            reach, passed = max(reach, taken[passed][1]), passed + 1
        if outermost and end <= outermost.end_byte:
            found[outermost].append(start)
        elif reach <= start and (passed == len(taken) or end <= taken[passed][0]):
            outermost = statement.node
            found[outermost] = [start]
    return found


def _calls_in(tokens: Sequence[Token]) -> list[Token]:
    """The token after the opening bracket of each call."""
    triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
    return [after for name, bracket, after in triples if bracket.text == b"(" and name.kind is TokenKind.NAME]


def _is_row(clause: Clause, calls: int, recent: Sequence[Clause]) -> bool:
    """It repeats the form of a clause just before it, takes nothing from that one, and computes nothing."""
    earlier = next((each for each in reversed(recent) if each.shape == clause.shape), None)
    if earlier is None or not _ARITHMETIC.isdisjoint(clause.shape.split()):
        return False
    if clause.names == earlier.names:
        return True
    takes_result = earlier.names[0] != clause.names[0] and earlier.names[0] in clause.names
    return calls <= 1 and not takes_result
