"""The verdict on one function, from numbers alone."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from quality_gate.config.gate import Policy
from quality_gate.results.check import Rule

Metrics = Mapping[str, float]

GATED = ("cyclomatic", "cognitive", "nesting", "tokens", "parameters")
"""The metrics that no formatter can change, in the order in which records hold them."""
SHOWN = {"cyclomatic": "complexity", "cognitive": "cognitive complexity"}
STEPS_THAT_ALWAYS_COUNT = 2
"""However large a function is, this many steps at once are clearly worse."""


class Case(NamedTuple):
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
    paths, earlier_paths = case.after["cyclomatic"], before["cyclomatic"]
    if not case.accepted or not is_clearly_worse(case.accepted, case.after, policy):
        return False
    if paths <= earlier_paths:
        # Nesting alone adds up too, unless it is decisions that made the function drift.
        return paths <= most_that_passes(case.accepted, policy)[0]
    return True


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
    paths, depth = most_that_passes(before, policy)
    harder_to_read = after["cognitive"] - before["cognitive"] >= policy.step
    return harder_to_read and (after["cyclomatic"] > paths or after["cognitive"] > depth)


def most_that_passes(before: Metrics, policy: Policy) -> tuple[int, int]:
    """The highest cyclomatic and cognitive complexity that are not yet clearly worse."""
    step = ceil(
        min(max(policy.step, before["cyclomatic"] * policy.growth / 100), STEPS_THAT_ALWAYS_COUNT * policy.step)
    )
    # One `if` around a whole body makes each decision in it one point dearer, and any decision may be a deep one.
    room = before["cyclomatic"] + (step - 1) * (before.get("nesting", 3) + 1)
    return int(before["cyclomatic"] + step - 1), int(before["cognitive"] + room)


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
