"""Places lizard's functions in the file: which holds which, and the tokens and lines that belong to each."""

from dataclasses import dataclass, field
from typing import Any

from quality_gate.collectors.product.reading import Reading, Span


@dataclass(slots=True, eq=False)
class Unit:
    """A function, or the whole file."""

    info: Any
    begin: int
    finish: int
    start: int = 1
    end: int = 1
    parent: "Unit | None" = None
    children: list["Unit"] = field(default_factory=list)


def arrange(reading: Reading, spans: list[Span], last_line: int) -> list[Unit]:
    """The file, then its functions in the order in which they begin."""
    units = [Unit(reading.top, 0, len(reading.tokens), 1, last_line)]
    parent = units[0]
    for span in sorted((_trimmed(span, reading) for span in spans), key=lambda span: (span.begin, -span.finish)):
        while parent.parent and span.begin >= parent.finish:
            parent = parent.parent
        finish = max(span.begin, min(span.finish, parent.finish))
        start = min(max(span.info.start_line, 1), last_line)
        end = reading.lines[finish - 1] + reading.tokens[finish - 1].count("\n")
        unit = Unit(span.info, span.begin, finish, start, min(max(start, end), last_line), parent)
        parent.children.append(unit)
        units.append(unit)
        parent = unit
    return units


def _trimmed(span: Span, reading: Reading) -> Span:
    """lizard can start an arrow function one token late, and ends a body without braces on the token after it."""
    begin, finish = span.begin, span.finish
    if begin > 1 and reading.tokens[begin - 2] == "=>":
        begin -= 1
    while finish > begin and reading.lines[finish - 1] > span.info.end_line:
        finish -= 1
    if finish > begin and _closes_nothing(reading.tokens, begin, finish):
        finish -= 1
    return Span(span.info, begin, finish)


def _closes_nothing(tokens: list[str], begin: int, finish: int) -> bool:
    last = tokens[finish - 1]
    if last not in ("]", "}"):
        return last == ":"
    body = tokens[max(begin - 1, 0) : finish]  # Some readers start a function just after its brace.
    return body.count(last) > (body.count("[") if last == "]" else body.count("{") + body.count("${"))


def own_tokens(unit: Unit, tokens: list[str]) -> list[str]:
    """Without its nested functions and their names."""
    own, position = [], unit.begin
    for child in unit.children:
        named = child.begin > position and child.info.name.endswith(tokens[child.begin - 1])
        own += tokens[position : child.begin - named]
        position = child.finish
    return own + tokens[position : unit.finish]


def own_lengths(units: list[Unit], code_lines: bytes) -> dict[Unit, int]:
    """The lines of code of each. A nested function's first line also counts for the function around it."""
    left, lengths = bytearray(code_lines), {}
    for unit in reversed(units[1:]):
        lengths[unit] = max(1, left.count(1, unit.start - 1, unit.end))
        first = unit.start - (unit.parent is units[0])
        left[first : unit.end] = bytes(unit.end - first)
    return lengths | {units[0]: left.count(1)}
