"""Collects the findings of all rules, and applies suppressions and `warn-only` to them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from quality_gate.changes.units import Texts, Unit
from quality_gate.changes.verdict import Metrics
from quality_gate.changes.versions import Version
from quality_gate.gate import suppressions
from quality_gate.gate.criteria import Standard
from quality_gate.results.check import Finding, Rule, Suppression
from quality_gate.results.plan import no_advice
from quality_gate.storage.cache import digest

WARNINGS = ("small-step", "no-reason", "already-in-tail")


class Obstacle(NamedTuple):
    """A function that fails, with the means to test a way of mending it."""

    unit: Unit
    old: Unit | None
    passes: Callable[[Metrics], bool]
    """Whether it would pass with these metrics."""
    new_passes: Callable[[Metrics], bool]
    """Whether a new function in its file would."""


@dataclass
class Ledger:
    standard: Standard
    texts: Texts
    findings: list[Finding] = field(default_factory=list)
    suppressed: list[Suppression] = field(default_factory=list)
    functions: list[str] = field(default_factory=list)
    """The path of each function that was judged."""
    notices: list[str] = field(default_factory=list)
    obstacles: dict[str, Obstacle] = field(default_factory=dict)
    """By the finding's key."""

    def add(self, finding: Finding, unit: Unit, old: Unit | None, lenient: bool = False) -> None:
        """A finding about a function. `lenient` makes it a warning."""
        if old:
            known = set(self.texts.lines(old).values())
            written = (number for number, text in self.texts.lines(unit).items() if text not in known)
            finding["changed_line"] = next(written, finding["line"])
        self.keep(finding, suppressions.allowance_for(unit), lenient)

    def keep(self, finding: Finding, allowed: suppressions.Allowance | None, lenient: bool = False) -> None:
        """A finding about anything, with the comment that suppresses it."""
        if allowed:
            place = {"path": finding["path"], "function": finding["function"], "rule": finding["rule"]}
            self.suppressed.append(cast(Suppression, place | allowed._asdict()))
            return
        if lenient or self.standard.policy_for(finding["path"]).warn_only:
            finding["level"] = "warning"
        self.findings.append(finding)


def finding_of(
    version: Version, unit: Unit | None, rule: Rule, what: str, remedy: str, part: str = "", **details: Any
) -> Finding:
    """`what` follows the function's name. `part` tells apart several findings of one rule in one place."""
    name = unit.name if unit else None
    subject = "This file" if unit is None else name or "The code outside functions"
    line = unit.function.start + unit.function.decorator_lines if unit else 1
    finding = Finding(
        path=version.path,
        function=name,
        line=line,
        changed_line=line,
        level="warning" if rule in WARNINGS else "error",
        rule=rule,
        message=f"{subject} {what} {remedy}",
        before=None,
        after=dict(unit.metrics) if unit else None,
        accepted=None,
        percentile=None,
        limit=None,
        remedy=remedy,
        copy=None,
        key=digest(version.path, name, rule, part),
        **no_advice(),
    )
    return cast(Finding, finding | details)
