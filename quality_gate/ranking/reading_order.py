"""The order in which to read the stops of a change: by expected fixes for each line of effort."""

import re
from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple

from quality_gate.changes.splitting.pieces import Piece
from quality_gate.config.defaults import ReviewConstants

_CONDITION = re.compile(rb"\b(?:if|elif|elsif|unless|while|for|and|or)\b|&&|\|\|")


class Weighed(NamedTuple):
    """A piece, as numbers."""

    lines: int
    terms: Mapping[str, float]


def weigh(piece: Piece, file_risk: float, function_fixes: float) -> Weighed:
    """The last two are what the ranking before the change knew of its file and its function."""
    terms = {
        "characters": len(piece.code),
        "conditions": len(_CONDITION.findall(piece.code)),
        "edits": len(piece.edits),
        "cyclomatic": piece.unit.metrics["cyclomatic"],
        "new_decisions": max(piece.new_decisions, 0),
        "function_fixes": function_fixes,
        "file_risk": file_risk,
        "in_function": bool(piece.unit.name and piece.after),
        "replaces": bool(piece.old_lines and piece.after),
    }
    return Weighed(len(piece.lines), terms)


def reading_order(stops: Sequence[Sequence[Weighed]], constants: ReviewConstants) -> list[int]:
    """A stop costs its lines, and the context that it takes to understand them. The first few cost more of that."""
    powers = constants.piece_powers.items()
    expected = [sum(prod((1 + terms[name]) ** power for name, power in powers) for _, terms in stop) for stop in stops]
    lines = [sum(piece.lines for piece in stop) for stop in stops]

    def order(cost: float) -> list[int]:
        return sorted(range(len(stops)), key=lambda stop: -round(expected[stop] / (lines[stop] + cost), 9))

    opening = order(constants.effort["opening_stop_cost"])[: int(constants.effort["opening_stops"])]
    return list(dict.fromkeys([*opening, *order(constants.effort["stop_cost"])]))
