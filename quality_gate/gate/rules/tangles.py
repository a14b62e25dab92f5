"""The rules on a function's complexity: the tail of the baseline, and the config's limits."""

from dataclasses import dataclass
from itertools import chain

from quality_gate.changes.units import MOSTLY, Unit
from quality_gate.changes.verdict import (
    Case,
    Metrics,
    broken_limits,
    broken_rule,
    is_bound,
    is_clearly_worse,
    is_in_tail,
    is_worse,
    tail_width,
)
from quality_gate.changes.versions import Version
from quality_gate.config.gate import Policy
from quality_gate.gate.comparison import Comparison
from quality_gate.gate.criteria import Criteria
from quality_gate.gate.ledger import Ledger, Obstacle, finding_of
from quality_gate.gate.rules import wording
from quality_gate.gate.rules.unreadable import health
from quality_gate.results.check import Finding

_SIZES_TRIED = 50
_OUTSIDE_LIMITS = ("cyclomatic", "cognitive", "nesting")


def judge_tangles(comparison: Comparison, ledger: Ledger) -> None:
    for kind, old, unit in comparison.matches:
        if kind != "same" and comparison.covers(unit.version.path) and matters(comparison.criteria, unit):
            _JudgedFunction(ledger, unit, old).judge_change(comparison.files[unit.file].before)


def judge_against_baseline(unit: Unit, ledger: Ledger) -> None:
    """With no change to judge, the baseline stands in for the state before."""
    criteria = ledger.criteria
    if matters(criteria, unit) and (criteria.acceptance or not criteria.baseline):
        _JudgedFunction(ledger, unit, None).judge_as_it_stands()


def matters(criteria: Criteria, unit: Unit) -> bool:
    """Whether any of these rules could apply to it."""
    policy = criteria.policy_for(unit.version.path)
    return unit.metrics["cognitive"] > policy.floor or bool(broken_limits(None, unit.metrics, _limits(unit, policy)))


@dataclass
class _JudgedFunction:
    ledger: Ledger
    unit: Unit
    old: Unit | None

    def __post_init__(self) -> None:
        self.criteria, self.texts = self.ledger.criteria, self.ledger.texts
        self.path = self.unit.version.path
        self.policy = self.criteria.policy_for(self.path)

    def judge_change(self, old_file: Version | None) -> None:
        old, before = self.old, self.old.metrics if self.old else None
        mended = old_file is not None and self._was_misread(old_file)
        self._check_limits(before, lenient=mended)
        if before and not is_worse(before, self.unit.metrics):
            return
        case = self._case(before)
        if old and is_in_tail(case, self.policy) and self.criteria.acceptance:
            case = case._replace(accepted=self._accepted(case, old, self.criteria.acceptance.of(old)))
        self._check_tail(case, mended)

    def judge_as_it_stands(self) -> None:
        accepted = (
            self.criteria.acceptance.of(self.unit, self.ledger.earlier.current) if self.criteria.acceptance else None
        )
        case, limits = self._case(accepted)._replace(accepted=accepted), _limits(self.unit, self.policy)
        if broken_limits(accepted, self.unit.metrics, limits):
            self._check_limits(accepted, accepted is None or self.criteria.grew_unseen(self.unit, None))
        if rule := broken_rule(case, self.policy):
            lenient = rule == "worsened" and (self.criteria.grew_unseen(self.unit, accepted) or self._crept_up(case))
            self._check_tail(case, lenient, unchanged=True)

    def _crept_up(self, case: Case) -> bool:
        """Whether history shows that each step passed, since it was last about as the baseline accepted it."""
        assert case.accepted
        after = case.after
        for earlier in self.ledger.earlier.of(self.unit):
            if not self._passes(case._replace(before=earlier.metrics), after, {}):
                return False
            if not is_clearly_worse(case.accepted, after := earlier.metrics, self.policy):
                return True
        return False

    def _accepted(self, case: Case, old: Unit, recorded: Metrics | None) -> Metrics | None:
        """A function that got in unlisted or unseen is held to what it was then, which history tells."""
        if not (recorded and is_clearly_worse(recorded, old.metrics, self.policy)):
            return recorded
        if not (is_bound(recorded) or self.criteria.grew_unseen(old, recorded)):
            return recorded
        accepted = recorded
        for version in chain([old], self.ledger.earlier.of(old)):
            metrics = version.metrics
            is_beyond = is_clearly_worse(recorded, metrics, self.policy)
            if not (is_beyond and is_in_tail(self._with(case, metrics), self.policy)):
                if accepted is recorded:
                    break
                # One that crept up in steps that all passed is still held to the baseline.
                step = self._with(case, accepted)._replace(before=metrics, accepted=recorded)
                return recorded if broken_rule(step, self.policy) in (None, "small-step") else accepted
            accepted = metrics
        return accepted

    def _was_misread(self, old_file: Version) -> bool:
        """Such a function looks new once its file is mended."""
        if health(old_file) >= health(self.unit.version):
            return False
        acceptance = self.criteria.acceptance
        if acceptance and (record := acceptance.named(self.unit)):
            return not is_clearly_worse(record.metrics, self.unit.metrics, self.policy)
        return self.texts.share_found_in(self.unit, old_file) > MOSTLY

    def _case(self, before: Metrics | None) -> Case:
        risky = self.criteria.is_risky(self.path, (self.old or self.unit).version.path)
        return Case(self.unit.metrics, before, None, self.criteria.percent_worse(self.path, self.unit.metrics), risky)

    def _with(self, case: Case, metrics: Metrics) -> Case:
        return case._replace(after=metrics, share_worse=self.criteria.percent_worse(self.path, metrics))

    def _check_tail(self, case: Case, lenient: bool = False, unchanged: bool = False) -> None:
        if not (rule := broken_rule(case, self.policy)):
            return
        if unchanged and rule != "small-step":
            rule = "drift" if case.accepted else "already-in-tail"
        finding = finding_of(
            self.unit.version,
            self.unit,
            rule,
            f"{wording.happening(rule, case)}. {wording.standing(case, self.policy, self.criteria.is_built_in)}",
            wording.remedy(rule, case, self.policy, self._outside_tail(case)),
            before=case.before and dict(case.before),
            accepted=case.accepted and dict(case.accepted),
            percentile=wording.percentile(case),
            limit=round(100 - tail_width(self.policy, case.risky), 1),
        )
        self._add(finding, case, lenient)

    def _outside_tail(self, case: Case) -> Metrics:
        """The largest smaller function of the same build that is not in the tail."""
        for size in range(_SIZES_TRIED - 1, 0, -1):
            smaller = {name: max(value * size // _SIZES_TRIED, 1) for name, value in case.after.items()}
            if not is_in_tail(self._with(case, smaller | {"nesting": case.after["nesting"]}), self.policy):
                return smaller
        return {"cyclomatic": min(self.policy.floor + 1, case.after["cyclomatic"]), "cognitive": self.policy.floor}

    def _check_limits(self, before: Metrics | None, lenient: bool) -> None:
        unit, old, limits = self.unit, self.old, _limits(self.unit, self.policy)
        for name in broken_limits(before, unit.metrics, limits):
            # A formatter can add lines, braces and the `+` of a split string, but no words.
            if old and name in ("length", "tokens") and self.texts.word_count(unit) <= self.texts.word_count(old):
                continue
            what, remedy = wording.over_limit(name, before, unit.metrics, limits[name])
            details = {"before": before and dict(before), "limit": limits[name]}
            finding = finding_of(unit.version, unit, "over-limit", f"{what}.", remedy, name, **details)
            self._add(finding, self._case(before), lenient or bool(before and name not in before))

    def _add(self, finding: Finding, case: Case, lenient: bool) -> None:
        self.ledger.obstacles[finding["key"]] = Obstacle(
            self.unit,
            self.old,
            lambda metrics: self._passes(case, metrics, _limits(self.unit, self.policy)),
            lambda metrics: self.criteria.passes_as_new(self.path, metrics),
        )
        self.ledger.add(finding, self.unit, self.old, lenient)

    def _passes(self, case: Case, metrics: Metrics, limits: Metrics) -> bool:
        rule = broken_rule(self._with(case, metrics), self.policy)
        return rule in (None, "small-step") and not broken_limits(case.before, metrics, limits)


def _limits(unit: Unit, policy: Policy) -> Metrics:
    """A module is not too long for being longer than a function may be."""
    return {name: limit for name, limit in policy.limits.items() if unit.name or name in _OUTSIDE_LIMITS}
