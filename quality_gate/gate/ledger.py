"""Collects the findings of all rules, and applies suppressions and `warn-only` to them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple, cast

from quality_gate.changes.earlier import EarlierVersions
from quality_gate.changes.units import Texts, Unit
from quality_gate.changes.verdict import GATED, SHOWN, Metrics, is_worse
from quality_gate.changes.versions import Version
from quality_gate.gate import suppressions
from quality_gate.gate.criteria import Criteria
from quality_gate.results.check import FileOutcome, Finding, Outcome, Rule, Suppression
from quality_gate.results.plan import no_advice
lazy from quality_gate.storage.cache import digest

WARNINGS = ("small-step", "no-reason", "already-in-tail")
_GRAVITY = {"left-out": 0, "judged": 1, "not-judged": 2}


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
    """One judgement as it is being made: the findings so far, and the outcome of each file."""

    criteria: Criteria
    texts: Texts
    earlier: EarlierVersions
    outcomes: dict[str, FileOutcome] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    suppressed: list[Suppression] = field(default_factory=list)
    functions: list[str] = field(default_factory=list)
    """The path of each function that was judged."""
    notices: list[str] = field(default_factory=list)
    may_add_up: set[str] = field(default_factory=set)
    """The files in which this step could be the last of several that together fail."""
    obstacles: dict[str, Obstacle] = field(default_factory=dict)
    """By the finding's key."""

    def add(self, finding: Finding, unit: Unit, old: Unit | None, lenient: bool = False) -> None:
        """A finding about a function. `lenient` makes it a warning."""
        if old:
            known = set(self.texts.lines(old).values())
            written = (number for number, text in self.texts.lines(unit).items() if text not in known)
            finding["changed_line"] = next(written, finding["line"])
        allowed = suppressions.allowance_for(unit)
        if allowed and old and (then := self._outgrown(unit, old, allowed.reason)):
            finding, allowed = _past_its_suppression(finding, unit, then, allowed), None
        self.keep(finding, allowed, lenient)

    def keep(self, finding: Finding, allowed: suppressions.Allowance | None, lenient: bool = False) -> None:
        """A finding about anything, with the comment that suppresses it."""
        if allowed:
            place = {"path": finding["path"], "function": finding["function"], "rule": finding["rule"]}
            self.suppressed.append(cast(Suppression, place | allowed._asdict()))
            return
        if lenient or self.criteria.policy_for(finding["path"]).warn_only:
            finding["level"] = "warning"
        self.findings.append(finding)

    def settle(self, path: str, outcome: Outcome, reason: str) -> None:
        self.outcomes[path] = FileOutcome(path=path, outcome=outcome, reason=reason)

    def narrow_to(self, covers: Callable[[str], bool]) -> None:
        self.outcomes = {path: file for path, file in self.outcomes.items() if covers(path)}
        self.findings = [finding for finding in self.findings if covers(finding["path"])]
        self.suppressed = [entry for entry in self.suppressed if covers(entry["path"])]
        self.functions = list(filter(covers, self.functions))

    def keep_shared(self, other: Ledger) -> None:
        """A merge answers only for what neither parent brought, and as gravely as the milder of them has it."""
        mild = {_place(each): each for each in other.findings if each["level"] == "warning"}
        grave = other._failing()
        kept = (finding if _place(finding) in grave else mild.get(_place(finding)) for finding in self.findings)
        self.findings = list({finding["key"]: finding for finding in kept if finding}.values())
        for path in self._unjudged() - other._unjudged():
            self.settle(path, "left-out", "brought by the other side of a merge")

    def graver_in(self, other: Ledger) -> bool:
        """Whether another judgement of the same code stops anything that this one lets pass."""
        return bool(other._failing() - self._failing() or other._unjudged() - self._unjudged())

    def take_graver(self, other: Ledger, notice: str) -> None:
        """Adds what only the other judgement stops, and then the notice too."""
        if self.graver_in(other):
            places = other._failing() - self._failing()
            taken = [finding for finding in other.findings if _place(finding) in places]
            self.findings = [finding for finding in self.findings if _place(finding) not in places] + taken
            self.obstacles |= {key: other.obstacles[key] for each in taken if (key := each["key"]) in other.obstacles}
            self.notices += [notice, *other.notices]
        self.may_add_up |= other.may_add_up
        stopped = {path for path, _ in other._failing()} | other._unjudged()
        for path, file in other.outcomes.items():
            own = self.outcomes.get(path)
            if _GRAVITY[file["outcome"]] > _GRAVITY[own["outcome"]] if own else path in stopped:
                self.outcomes[path] = file
                self.functions += [path] * (other.functions.count(path) - self.functions.count(path))

    def forget(self, earlier: Ledger) -> None:
        """Drops what had already been stopped."""
        failing = earlier._failing()
        self.findings = [finding for finding in self.findings if _place(finding) not in failing]
        for path in earlier._unjudged():
            self.outcomes.pop(path, None)

    def _failing(self) -> set[tuple[str, str | None]]:
        return {_place(finding) for finding in self.findings if finding["level"] == "error"}

    def _unjudged(self) -> set[str]:
        return {path for path, file in self.outcomes.items() if file["outcome"] == "not-judged"}

    def when_allowed(self, before: Version | None, reason: str) -> Version | None:
        """The file as it was when a suppression was written. None if this change writes it."""
        then = None
        for version in chain([before], self.earlier.of_file(before.path)) if before else ():
            if all(allowed.reason != reason for allowed in suppressions.allowances(version)):
                break
            then = version
        return then

    def _outgrown(self, unit: Unit, old: Unit, reason: str) -> Unit | None:
        """The function as it was when its suppression was written, if it has clearly grown past that."""
        policy, then = self.criteria.policy_for(unit.version.path), None
        for version in chain([old], self.earlier.of(old)):
            if (allowed := suppressions.allowance_for(version)) is None or allowed.reason != reason:
                break
            then = version
        return then if then and suppressions.is_outgrown(then.metrics, unit.metrics, policy) else None


def _place(finding: Finding) -> tuple[str, str | None]:
    return finding["path"], finding["function"]


def _past_its_suppression(finding: Finding, unit: Unit, then: Unit, allowed: suppressions.Allowance) -> Finding:
    grown = ", ".join(
        f"{SHOWN.get(name, name)} {then.metrics[name]:g} -> {unit.metrics[name]:g}"
        for name in (SHOWN if is_worse(then.metrics, unit.metrics) else GATED)
        if unit.metrics[name] > then.metrics[name]
    )
    what = f"has outgrown what the comment on line {allowed.line} accepted: {grown}."
    remedy = "To pass, bring it back to about that, or reword the comment's reason to accept it as it is now."
    rule = "drift" if finding["rule"] == "small-step" else finding["rule"]
    told = finding_of(unit.version, unit, rule, what, remedy)
    level = "error" if finding["rule"] == "small-step" else finding["level"]
    return finding | {
        "rule": rule,
        "level": level,
        "message": told["message"],
        "remedy": remedy,
        "accepted": dict(then.metrics),
    }


def finding_of(
    version: Version, unit: Unit | None, rule: Rule, what: str, remedy: str, part: str = "", **details: Any
) -> Finding:
    """`what` follows the function's name. `part` tells apart several findings of one rule in one place."""
    name = unit.name if unit else None
    subject = "This file" if unit is None else name or "The code outside functions"
    line = unit.function.name_line if unit else 1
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
