"""All that a rule may know of a change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from quality_gate.changes.matching import Match
from quality_gate.changes.units import Texts
from quality_gate.changes.versions import ChangedFile, Measurer
from quality_gate.collectors.files.selection import Selection
from quality_gate.gate.criteria import Criteria


@dataclass
class Comparison:
    """The product code of a change, against one parent."""

    base: str | None
    """The parent. None where nothing came before."""
    files: Sequence[ChangedFile]
    matches: Sequence[Match]
    """One for each function of those files after the change."""
    criteria: Criteria
    selection: Selection
    measurer: Measurer
    texts: Texts
    covers: Callable[[str], bool]
    """Whether findings are wanted for a path. Others are dropped later, so this only saves work."""
