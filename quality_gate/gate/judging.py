"""Turns matched functions into findings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from quality_gate.changes.matching import match_functions
from quality_gate.changes.units import Texts, Unit, units_of
from quality_gate.changes.verdict import (
    Case,
    Metrics,
    broken_limits,
    broken_rule,
    is_in_tail,
    is_worse,
    tail_width,
)
from quality_gate.changes.versions import ChangedFile, Version
from quality_gate.config.gate import Policy
from quality_gate.gate import suppressions, wording
from quality_gate.gate.criteria import Standard
from quality_gate.results.check import Finding, Rule, Suppression
from quality_gate.storage.cache import digest

_HEALTH = {"skipped": 0, "partial": 1, "analysed": 2}
_WARNINGS = ("small-step", "no-reason", "already-in-tail")
_MADE_BY_A_TOOL = ("generated", "minified")
_SIZES_TRIED = 50
_MOSTLY = 0.8
_OUTSIDE_LIMITS = ("cyclomatic", "cognitive", "nesting")


@dataclass
class Judge:
    standard: Standard
    texts: Texts
    findings: list[Finding] = field(default_factory=list)
    suppressed: list[Suppression] = field(default_factory=list)
    functions: list[str] = field(default_factory=list)
    """The path of each function that was judged."""

    def change(self, files: Sequence[ChangedFile]) -> None:
        for before, after in files:
            if after and not (before and before.blob == after.blob):
                self._file(before, after, changed=True)
        for kind, old, unit in match_functions(files, self.texts, self._matters):
            if kind != "same":
                self._count(unit)
                if self._matters(unit):
                    self._function(unit, old, files[unit.file].before)

    def unchanged(self, version: Version) -> None:
        """With no change to judge, the baseline stands in for the state before."""
        self._file(version, version, changed=False)
        for unit in units_of(version):
            self._count(unit)
            if self._matters(unit) and (self.standard.acceptance or not self.standard.baseline):
                self._since_baseline(unit)

    def _count(self, unit: Unit) -> None:
        self.functions += [unit.version.path] * bool(unit.name)

    def _policy(self, version: Version) -> Policy:
        return self.standard.policy_for(version.path)

    def _matters(self, unit: Unit) -> bool:
        policy = self._policy(unit.version)
        return unit.metrics["cognitive"] > policy.floor or bool(
            broken_limits(None, unit.metrics, _limits(unit, policy))
        )

    def _function(self, unit: Unit, old: Unit | None, old_file: Version | None) -> None:
        path, before = unit.version.path, old.metrics if old else None
        mended = old_file is not None and self._was_misread(unit, old_file)
        self._check_limits(unit, before, old, lenient=mended)
        if before and not is_worse(before, unit.metrics):
            return
        case = self._case(unit, before, *([old.version.path] if old else []))
        policy = self._policy(unit.version)
        if old and self.standard.acceptance and is_in_tail(case, policy):
            then = case._replace(after=old.metrics, share_worse=self.standard.percent_worse(path, old.metrics))
            case = case._replace(accepted=self.standard.acceptance.of(old), was_in_tail=is_in_tail(then, policy))
        self._check_tail(unit, case, old, mended)

    def _was_misread(self, unit: Unit, old_file: Version) -> bool:
        """Such a function looks new once its file is mended."""
        if _health(old_file) >= _health(unit.version):
            return False
        acceptance = self.standard.acceptance
        return bool(acceptance and acceptance.named(unit)) or self.texts.share_found_in(unit, old_file) > _MOSTLY

    def _since_baseline(self, unit: Unit) -> None:
        accepted = self.standard.acceptance.of(unit) if self.standard.acceptance else None
        self._check_limits(unit, accepted, None, lenient=accepted is None)
        self._check_tail(unit, self._case(unit, accepted)._replace(accepted=accepted), None, unchanged=True)

    def _case(self, unit: Unit, before: Metrics | None, *old_paths: str) -> Case:
        path = unit.version.path
        share = self.standard.percent_worse(path, unit.metrics)
        return Case(unit.metrics, before, None, share, self.standard.is_risky(path, *old_paths))

    def _check_tail(
        self, unit: Unit, case: Case, old: Unit | None, lenient: bool = False, unchanged: bool = False
    ) -> None:
        policy = self._policy(unit.version)
        if not (rule := broken_rule(case, policy)):
            return
        if unchanged and rule != "small-step":
            rule = "drift" if case.accepted else "already-in-tail"
        remedy = wording.remedy(rule, case, policy, self._outside_tail(unit, case, policy))
        finding = _finding(
            unit.version,
            unit,
            rule,
            f"{wording.happening(rule, case)}. {wording.standing(case, policy, self.standard.is_built_in)}",
            remedy,
            before=case.before and dict(case.before),
            accepted=case.accepted and dict(case.accepted),
            percentile=wording.percentile(case),
            limit=round(100 - tail_width(policy, case.risky), 1),
        )
        self._add(finding, unit, old, lenient)

    def _outside_tail(self, unit: Unit, case: Case, policy: Policy) -> Metrics:
        """The largest smaller function of the same build that is not in the tail."""
        for size in range(_SIZES_TRIED - 1, 0, -1):
            smaller = {name: round(value * size / _SIZES_TRIED) for name, value in unit.metrics.items()}
            share = self.standard.percent_worse(unit.version.path, smaller | {"nesting": unit.metrics["nesting"]})
            if not is_in_tail(case._replace(after=smaller, share_worse=share), policy):
                return smaller
        return {"cyclomatic": policy.floor + 1, "cognitive": policy.floor}

    def _check_limits(self, unit: Unit, before: Metrics | None, old: Unit | None, lenient: bool) -> None:
        limits = _limits(unit, self._policy(unit.version))
        for name in broken_limits(before, unit.metrics, limits):
            # A formatter can add lines, braces and the `+` of a split string, but no words.
            if old and name in ("length", "tokens") and self.texts.word_count(unit) <= self.texts.word_count(old):
                continue
            what, remedy = wording.over_limit(name, before, unit.metrics, limits[name])
            details = {"before": before and dict(before), "limit": limits[name]}
            finding = _finding(unit.version, unit, "over-limit", f"{what}.", remedy, name, **details)
            self._add(finding, unit, old, lenient or bool(before and name not in before))

    def _file(self, before: Version | None, after: Version, changed: bool) -> None:
        self.findings += _bad_comments(after)
        now = after.measurement
        if now.status == "analysed" or (now.left_out and (before is None or before.measurement.left_out)):
            return
        state = "is no longer judged" if now.left_out else "can be analysed only in part"
        if now.status == "skipped" and not now.left_out:
            state = "cannot be analysed"
        remedy = "Mend that, or leave the file out with `exclude`."
        if now.status == "partial":
            remedy = f"Mend that. If the code is valid, it is misread: add a comment `{suppressions.FORM}`."
        # Some valid code is misread, so a new file that is read in part is judged on that part.
        fails = changed and _health(after) < (_health(before) if before else 1) and now.reason not in _MADE_BY_A_TOOL
        finding = _finding(after, None, "not-analysed", f"{state}: {now.reason}.", remedy)
        self._keep(finding, after, next(iter(suppressions.allowances(after)), None), lenient=not fails)

    def _add(self, finding: Finding, unit: Unit, old: Unit | None, lenient: bool) -> None:
        if old:
            known = set(self.texts.lines(old).values())
            written = (number for number, text in self.texts.lines(unit).items() if text not in known)
            finding["changed_line"] = next(written, finding["line"])
        self._keep(finding, unit.version, suppressions.allowance_for(unit), lenient)

    def _keep(self, finding: Finding, version: Version, allowed: suppressions.Allowance | None, lenient: bool) -> None:
        if allowed:
            place = {"path": finding["path"], "function": finding["function"], "rule": finding["rule"]}
            self.suppressed.append(cast(Suppression, place | allowed._asdict()))
            return
        if lenient or self._policy(version).warn_only:
            finding["level"] = "warning"
        self.findings.append(finding)


def _health(version: Version | None) -> int:
    return _HEALTH[version.measurement.status] if version else 0


def _limits(unit: Unit, policy: Policy) -> Metrics:
    """A module is not too long for being longer than a function may be."""
    return {name: limit for name, limit in policy.limits.items() if unit.name or name in _OUTSIDE_LIMITS}


def _bad_comments(version: Version) -> Iterator[Finding]:
    for number, (line, _) in enumerate(suppressions.malformed(version)):
        remedy = f"Write it as `{suppressions.FORM}`; the reason is required."
        what = "has a comment that suppresses nothing."
        yield _finding(version, None, "no-reason", what, remedy, str(number), line=line, changed_line=line)


def _finding(
    version: Version, unit: Unit | None, rule: Rule, what: str, remedy: str, part: str = "", **details: Any
) -> Finding:
    name = unit.name if unit else None
    subject = "This file" if unit is None else name or "The code outside functions"
    line = unit.function.start + unit.function.decorator_lines if unit else 1
    finding = Finding(
        path=version.path,
        function=name,
        line=line,
        changed_line=line,
        level="warning" if rule in _WARNINGS else "error",
        rule=rule,
        message=f"{subject} {what} {remedy}",
        before=None,
        after=dict(unit.metrics) if unit else None,
        accepted=None,
        percentile=None,
        limit=None,
        remedy=remedy,
        key=digest(version.path, name, rule, part),
    )
    return cast(Finding, finding | details)
