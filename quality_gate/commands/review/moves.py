"""Words the moves and renames of a change, with what differs around them."""

from collections.abc import Iterator

from quality_gate.changes.splitting.pairing import bare_name
from quality_gate.changes.splitting.pieces import UnitInSide
from quality_gate.changes.splitting.split import FunctionMove
from quality_gate.commands.review.accounting import Roles
from quality_gate.git.diffs import FileDiff
from quality_gate.results.review import Difference, Location, Move


def file_move(diff: FileDiff, roles: Roles, edited: bool) -> Move:
    differences = [Difference(what="role", before=roles.before, after=roles.after)]
    return {
        "from": Location(path=diff.old_path, function=None, line=1),
        "to": Location(path=diff.path, function=None, line=1),
        "differences": differences if roles.before != roles.after else [],
        "edited": edited,
    }


def function_move(move: FunctionMove, edited: bool) -> Move:
    differences = list(_differences(move))
    old, new = _location(move.before), _location(move.after)
    if not differences and move.before.unit.file == move.after.unit.file:
        differences = [Difference(what="order", before=f"line {old['line']}", after=f"line {new['line']}")]
    return {"from": old, "to": new, "differences": differences, "edited": edited}


def _location(placed: UnitInSide) -> Location:
    return Location(path=placed.unit.version.path, function=placed.unit.name, line=placed.unit.function.start)


def _differences(move: FunctionMove) -> Iterator[Difference]:
    old, new = ([bare_name(unit), *side.surroundings(unit)] for unit, side in move)
    if old[1] == new[1]:
        # Containers of one name can differ in all else.
        old[1], new[1] = (side.scopes(unit) for unit, side in move)
    for place, what in enumerate(("name", "class", "decorators", "visibility", "conditions")):
        if old[place] != new[place]:
            yield Difference(what=what, before=old[place], after=new[place])  # type: ignore[typeddict-item]
