"""A finding in words: what happened, where the function stands, and what would pass."""

from math import ceil

from quality_gate.catalogue import BUILT_IN
from quality_gate.changes.verdict import SHOWN, Case, Metrics, is_bound, most_that_passes, tail_width, values
from quality_gate.config.gate import Policy
from quality_gate.results.check import Rule


def movement(before: Metrics, after: Metrics) -> str:
    return ", ".join(f"{words} {before[name]:g} -> {after[name]:g}" for name, words in SHOWN.items())


def happening(rule: Rule, case: Case) -> str:
    if case.before is None:
        return f"{'is new and tangled' if rule == 'new-in-tail' else 'is tangled'}: {values(case.after)}"
    if case.before is case.accepted:
        if is_bound(case.before):
            return f"is tangled, and the baseline accepted nothing like it: {values(case.after)}"
        return f"is worse than the baseline accepted: {movement(case.before, case.after)}"
    change = movement(case.before, case.after)
    if rule == "drift" and case.accepted:
        accepted = f"{'at most ' if is_bound(case.accepted) else ''}{values(case.accepted)}"
        return f"has grown step by step: {change}, where the baseline accepted {accepted}"
    return f"got {'clearly' if rule == 'worsened' else 'a little'} worse: {change}"


def standing(case: Case, policy: Policy, built_in: bool) -> str:
    whose = "open-source" if built_in else "the baseline's"
    why = ", as this file's history is risky" if tail_width(policy, case.risky) > policy.tail else ""
    limit = 100 - tail_width(policy, case.risky)
    return f"That is percentile {percentile(case):g} of {whose} functions; the limit is {limit:g}{why}."


def percentile(case: Case) -> float:
    """Rounded up, so that one in the tail never seems to be at its limit."""
    return ceil(round(1000 - 10 * case.share_worse, 6)) / 10


def remedy(rule: Rule, case: Case, policy: Policy, outside_tail: Metrics) -> str:
    if case.before is None:
        return f"To pass, bring it down to about {values(outside_tail)}."
    most = most_that_passes(case, case.before, policy)
    if rule == "small-step":
        return f"This passes, and would up to cognitive complexity {max(most, case.after['cognitive']):g}."
    renewal = " Or renew the baseline to accept it." if case.before is case.accepted else ""
    if outside_tail["cognitive"] > max(most, policy.floor):
        return f"To pass, bring it down to about {values(outside_tail)}.{renewal}"
    if policy.floor < most <= case.before["cognitive"]:
        # It is the added branches that fail it, however cheap they are.
        return f"To pass, keep it within {values(case.before)}.{renewal}"
    return f"To pass, keep it within cognitive complexity {max(most, policy.floor):g}.{renewal}"


def over_limit(name: str, before: Metrics | None, after: Metrics, limit: float) -> tuple[str, str]:
    """What happened, and the remedy."""
    was = before.get(name) if before else None
    change = f"{after[name]:g}" if was is None else f"{was:g} -> {after[name]:g}"
    remedy = f"To pass, bring it down to {max(limit, was or 0):g}."
    unit = "" if BUILT_IN[name].unit == "count" else f" {BUILT_IN[name].unit}"
    return f"is over the limit of {limit:g} for `{name}`: {change}{unit}", remedy
