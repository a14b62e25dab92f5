"""The metrics of a function, each defined once for every language."""

from itertools import chain

from quality_gate.syntax.model import Construct, ParsedFile, ParsedFunction
from quality_gate.syntax.roles import DECISIONS, LEVELS


def metrics_of(parsed: ParsedFile, function: ParsedFunction) -> dict[str, float]:
    cyclomatic, cognitive, nesting = 1, 0, 0
    for construct in function.constructs:
        cognitive += construct.cognitive
        if construct.role in DECISIONS:
            cyclomatic += 1
        if construct.depth >= nesting and construct.role in LEVELS:
            nesting = construct.depth + 1
    return {
        "cyclomatic": cyclomatic,
        "cognitive": cognitive,
        "length": _length(parsed, function),
        "tokens": _tokens(function.construct) - sum(_tokens(inner.construct) for inner in function.nested),
        "nesting": nesting,
        "parameters": len(function.parameters),
    }


def _tokens(construct: Construct) -> int:
    return construct.end_token - construct.first_token


def _length(parsed: ParsedFile, function: ParsedFunction) -> int:
    """Its lines of code. Of a function in it only the first line counts, and outside functions not even that."""
    is_outside = function is parsed.outside
    length, line = 0, function.first_line
    gaps = ((inner.first_line + (not is_outside), inner.last_line) for inner in function.nested)
    for first, last in chain(gaps, [(function.last_line + 1, 0)]):
        length += parsed.code_lines.count(1, line - 1, first - 1)
        line = max(line, first, last + 1)
    return length if is_outside else max(length, 1)
