"""Where a function's cognitive complexity comes from, for when there is no plan."""

from quality_gate.results.plan import CostlyPlace
from quality_gate.syntax.model import Construct, ParsedFile, ParsedFunction
from quality_gate.syntax.roles import Role

PLACES_SHOWN = 3
_NO_PLACES = (Role.ELSE, Role.GOTO, Role.RECURSION)
_NAMES = {
    Role.IF: "branch",
    Role.ELSE_IF: "branch",
    Role.TERNARY: "conditional expression",
    Role.LOOP: "loop",
    Role.SWITCH: "choice of cases",
    Role.CASE: "case",
    Role.DEFAULT: "case",
    Role.CATCH: "handler",
    Role.LAMBDA: "callback",
}


def costliest_places(parsed: ParsedFile, function: ParsedFunction) -> list[CostlyPlace]:
    """None lies in another. One that holds over half of the whole says too little, so it is looked into."""
    costs = dict.fromkeys(function.constructs, 0)
    for construct in reversed(function.constructs):
        costs[construct] += construct.cognitive
        if construct.parent in costs:
            costs[construct.parent] += costs[construct]
    half = sum(construct.cognitive for construct in function.constructs) / 2
    places, pending = [], [construct for construct in costs if construct.parent not in costs]
    while pending:
        construct = pending.pop()
        inner = [child for child in construct.children if costs.get(child) and child.role not in _NO_PLACES]
        if inner and (construct.role not in _NAMES or costs[construct] > half):
            pending += inner
        elif costs[construct] and construct.role not in _NO_PLACES:
            places.append(construct)
    places.sort(key=lambda construct: (-costs[construct], construct.node.start_byte))
    return [_place(parsed, construct, costs[construct]) for construct in places[:PLACES_SHOWN]]


def _place(parsed: ParsedFile, construct: Construct, cost: int) -> CostlyPlace:
    lines = parsed.lines_of(construct.operation or construct.node)
    return CostlyPlace(lines=lines, what=_NAMES.get(construct.role, "condition"), cognitive=cost)
