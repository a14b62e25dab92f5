"""Who inherits from whom. Broken or misread code can make the graph cyclic, and nothing here minds."""

from collections.abc import Mapping, Sequence

from quality_gate.collectors.design.class_or_file import ClassOrFile

type Parents = Mapping[ClassOrFile, Sequence[ClassOrFile]]

MAX_ANCESTORS = 200
"""Inherited members are looked for in the nearest ones only, so that a generated chain costs linear time."""


def ancestors(unit: ClassOrFile, parents: Parents) -> list[ClassOrFile]:
    """Nearest first."""
    found, seen = [unit], {unit}
    for current in found:
        for parent in parents.get(current, ()):
            if parent not in seen and len(found) <= MAX_ANCESTORS:
                seen.add(parent)
                found.append(parent)
    return found[1:]


def depths(parents: Parents) -> dict[ClassOrFile, int]:
    """The length of the longest chain above each class. The link that closes a cycle is left out."""
    depth: dict[ClassOrFile, int] = {}
    entered: set[ClassOrFile] = set()
    pending = sorted(parents)
    while pending:
        unit = pending[-1]
        if unit not in entered:
            entered.add(unit)
            pending += (parent for parent in parents[unit] if parent not in entered)
        else:
            above = (depth[parent] + 1 for parent in parents[unit] if parent in depth)
            depth.setdefault(pending.pop(), max(above, default=0))
    return depth
