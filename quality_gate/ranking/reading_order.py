"""The order in which to read the stops of a change: by expected fixes for each line of effort."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from math import prod

from quality_gate.changes.splitting.groups import Group
from quality_gate.changes.splitting.pieces import Piece
from quality_gate.changes.splitting.sides import Side
from quality_gate.config.defaults import ReviewConstants
from quality_gate.syntax.scanning.lines import has_a_condition, names_in

type Terms = Mapping[str, float]
type KnownOf = Callable[[str, str | None], tuple[float, float]]
"""For a path and a function's name before the change: the file's risk, and the function's recent fixes."""


def terms_of(groups: Sequence[Group], known_of: KnownOf) -> list[list[Terms]]:
    """For each stop, what is known of each of its lines, in the order of its pieces."""
    pieces = [piece for group in groups for piece in group.pieces]
    written = Counter(text for piece in pieces for text in piece.code.values())
    removed = {p.before.side.text[line - 1].strip() for p in pieces if p.before for line in p.old_lines}
    lines_in = cache(_lines_in)

    def of_lines(piece: Piece) -> Iterator[Terms]:
        shared = _of_piece(piece, *known_of(*piece.old_place))
        earlier = lines_in(piece.earlier_file) if piece.earlier_file else frozenset()
        for line in piece.lines:
            text = piece.code.get(line, b"")
            yield shared | {
                "characters": len(text),
                "condition": bool(has_a_condition(text)),
                "wordless": not names_in(text),
                "no_code": not text,
                "repeats": written[text],
                "only_moved": bool(text) and text in removed,
                "already_in_file": bool(text) and text in earlier,
            }

    return [[terms for piece in group.pieces for terms in of_lines(piece)] for group in groups]


def _lines_in(side: Side) -> frozenset[bytes]:
    return frozenset(map(bytes.strip, side.text))


def _of_piece(piece: Piece, file_risk: float, function_fixes: float) -> dict[str, float]:
    return {
        "lines": len(piece.lines),
        "edits": len(piece.edits),
        "new_decisions": max(piece.new_decisions, 0),
        "function_fixes": function_fixes,
        "file_risk": file_risk,
        "in_function": bool(piece.unit.name and piece.after),
        "replaces": bool(piece.old_lines and piece.after),
    }


def reading_order(stops: Sequence[Sequence[Terms]], constants: ReviewConstants) -> list[int]:
    """However few lines a stop changes, it costs the context that it takes to understand them."""
    powers = constants.line_powers.items()
    expected = [sum(prod((1 + terms[name]) ** power for name, power in powers) for terms in stop) for stop in stops]
    effort = [max(len(stop), constants.least_effort) for stop in stops]
    return sorted(range(len(stops)), key=lambda stop: -round(expected[stop] / effort[stop], 9))
