"""The verdict on one function, from numbers alone."""

from collections.abc import Mapping
from itertools import count
from math import ceil, inf
from typing import NamedTuple

from quality_gate.config.gate import Policy
from quality_gate.results.check import Rule

type Metrics = Mapping[str, float]

GATED = ("cyclomatic", "cognitive", "nesting", "tokens", "parameters")
"""The metrics that no formatter can change, in the order in which records hold them."""
SHOWN = {"cyclomatic": "complexity", "cognitive": "cognitive complexity"}
LEAST_MARGIN, LARGEST_MARGIN = 2, 10
"""In steps: the rise in cognitive complexity that is clearly worse in the smallest function, and in the largest."""
STRIDE = 4
"""In steps: how many branches small changes may add before one of them fails."""


class Case(NamedTuple):
    """All the numbers that the verdict on one function rests on."""

    after: Metrics
    before: Metrics | None
    """None for a new function."""
    accepted: Metrics | None
    """None where the baseline cannot say."""
    share_worse: float
    """The percent of the baseline's functions that score worse."""
    risky: bool


def broken_rule(case: Case, policy: Policy) -> Rule | None:
    """All but `small-step` fail the change."""
    if not is_in_tail(case, policy):
        return None
    if case.before is None:
        return "new-in-tail"
    if not is_worse(case.before, case.after):
        return None
    if is_clearly_worse(case.before, case.after, policy):
        return "worsened"
    return "drift" if adds_to_drift(case, case.before, policy) else "small-step"


def adds_to_drift(case: Case, before: Metrics, policy: Policy) -> bool:
    """A small step is rarely to blame, so it fails only where many of them have added up."""
    accepted, after = case.accepted, case.after
    if not accepted or not is_clearly_worse(accepted, after, policy):
        return False
    is_large = after["cognitive"] - before["cognitive"] >= LEAST_MARGIN * policy.step
    then, now = ((each["cyclomatic"] - accepted["cyclomatic"]) // (STRIDE * policy.step) for each in (before, after))
    if now > max(then, 0) or (is_large and not is_clearly_worse(accepted, before, policy)):
        return True
    only_nests = after["cyclomatic"] <= before["cyclomatic"]
    return (is_large or only_nests) and after["cognitive"] >= _next_mark(
        accepted["cognitive"], before["cognitive"], policy
    )


def _next_mark(accepted: float, reached: float, policy: Policy) -> float:
    """Each mark of cognitive complexity lies two steps past what is clearly worse than the last."""
    mark = accepted
    while mark <= max(reached, accepted):
        mark += margin({"cognitive": mark}, policy) + LEAST_MARGIN * policy.step
    return mark


def is_bound(accepted: Metrics) -> bool:
    """Of a function that it does not list, the baseline knows only the most that two metrics can have been."""
    return "nesting" not in accepted


def tail_width(policy: Policy, risky: bool) -> float:
    return max(policy.tail, policy.risky_tail) if risky else policy.tail


def is_in_tail(case: Case, policy: Policy) -> bool:
    return case.after["cognitive"] > policy.floor and case.share_worse < tail_width(policy, case.risky)


def is_worse(before: Metrics, after: Metrics) -> bool:
    """Guard clauses trade a few more paths for much less depth, which is no worse."""
    return tangle(after) > tangle(before)


def tangle(metrics: Metrics) -> float:
    return metrics["cyclomatic"] + metrics["cognitive"]


def is_clearly_worse(before: Metrics, after: Metrics, policy: Policy) -> bool:
    rise = after["cognitive"] - before["cognitive"]
    # One `if` around a whole body makes each decision in it one point dearer, and any decision may be a deep one.
    by_a_few_branches = before["cyclomatic"] + (policy.step - 1) * (before.get("nesting", 3) + 1)
    is_more_than_a_few = after["cyclomatic"] - before["cyclomatic"] >= policy.step or rise > by_a_few_branches
    return rise >= margin(before, policy) and is_more_than_a_few


def margin(before: Metrics, policy: Policy) -> int:
    """The least rise in cognitive complexity that can be clearly worse."""
    share = before["cognitive"] * policy.growth / 100
    return ceil(min(max(LEAST_MARGIN * policy.step, share), LARGEST_MARGIN * policy.step))


def most_that_passes(case: Case, before: Metrics, policy: Policy) -> int:
    """The cognitive complexity up to which this change passes, with the branches that it has now."""

    def fails_at(cognitive: int) -> bool:
        after = {**case.after, "cognitive": cognitive}
        many = {**after, "cyclomatic": inf}
        return is_clearly_worse(before, many, policy) or adds_to_drift(case._replace(after=after), before, policy)

    start = int(before["cognitive"])
    return next(cognitive for cognitive in count(start) if fails_at(cognitive + 1))


def broken_limits(before: Metrics | None, after: Metrics, limits: Mapping[str, float]) -> list[str]:
    """The metrics that are over their limit, and that this change raised. Wrapped lines are not more code."""
    return [
        name
        for name, limit in limits.items()
        if after[name] > limit
        and not (before and after[name] <= before.get(name, limit))
        and not (before and name == "length" and after["tokens"] <= before.get("tokens", 0))
    ]


def values(metrics: Metrics) -> str:
    return ", ".join(f"{words} {metrics[name]:g}" for name, words in SHOWN.items() if name in metrics)
