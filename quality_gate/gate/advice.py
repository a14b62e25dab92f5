"""Adds to a finding what would mend it."""

from quality_gate.changes.units import Texts
from quality_gate.gate.ledger import Obstacle
from quality_gate.results.check import Finding


def advise(finding: Finding, obstacle: Obstacle, texts: Texts) -> None:
    """Called once for each finding on a function's complexity that is in the result."""
