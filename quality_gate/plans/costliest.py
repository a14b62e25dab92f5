"""Where a function's cognitive complexity comes from, for when there is no plan."""

from collections import defaultdict

from quality_gate.results.plan import CostlyPlace
from quality_gate.syntax.model import Construct, ParsedFile, ParsedFunction
from quality_gate.syntax.roles import Role

PLACES_SHOWN = 3
_NAMES = {
    Role.IF: "branch",
    Role.ELSE_IF: "branch",
    Role.TERNARY: "conditional expression",
    Role.LOOP: "loop",
    Role.SWITCH: "switch",
    Role.CASE: "case",
    Role.DEFAULT: "case",
    Role.BLOCK: "block",
    Role.CATCH: "handler",
    Role.LAMBDA: "callback",
    Role.LOGIC: "condition",
}


def costliest_places(parsed: ParsedFile, function: ParsedFunction) -> list[CostlyPlace]:
    """None lies in another. One that holds over half of the whole says too little, so it is looked into."""
    costs, inner = defaultdict[Construct | None, int](int), defaultdict[Construct | None, list[Construct]](list)
    for construct in reversed(function.constructs):
        costs[construct] += construct.cognitive
        costs[_holder(construct)] += costs[construct]
        if costs[construct] and construct.role in _NAMES:
            inner[_holder(construct)].append(construct)
    places, pending = [], inner[function.construct]
    while pending:
        construct = pending.pop()
        is_mostly_inside = 2 * sum(costs[each] for each in inner[construct]) > costs[construct]
        if is_mostly_inside and 2 * costs[construct] > costs[function.construct]:
            pending += inner[construct]
        else:
            places.append(construct)
    places.sort(key=lambda construct: (-costs[construct], construct.node.start_byte))
    return [
        CostlyPlace(lines=_lines_of(parsed, construct), what=_NAMES[construct.role], cognitive=costs[construct])
        for construct in places[:PLACES_SHOWN]
    ]


def _holder(construct: Construct) -> Construct | None:
    """An `else if` stands beside its `if`, though a grammar may put it inside."""
    while construct.role is Role.ELSE_IF and construct.parent:
        construct = construct.parent
    parent = construct.parent
    while parent and parent.role in (Role.CLASS, Role.NAMESPACE):
        parent = parent.parent
    return parent


def _lines_of(parsed: ParsedFile, construct: Construct) -> tuple[int, int]:
    first, last = parsed.lines_of(construct.operation or construct.node)
    following = next((child for child in construct.children if child.role is Role.ELSE_IF), None)
    return first, max(parsed.line_at(following.node.start_byte) - 1, first) if following else last
