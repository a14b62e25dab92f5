import random

import pytest

from quality_gate.changes.verdict import Case, broken_limits, broken_rule, most_that_passes
from quality_gate.config.gate import Policy

POLICY = Policy()


def metrics(cyclomatic, cognitive, nesting=2):
    return {"cyclomatic": cyclomatic, "cognitive": cognitive, "nesting": nesting}


def rule(after, before=None, accepted=None, share=0.0, risky=False):
    return broken_rule(Case(after, before, accepted, share, risky), POLICY)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ({"after": metrics(20, 30)}, "new-in-tail"),
        ({"after": metrics(20, 30), "share": POLICY.tail}, None),
        ({"after": metrics(20, 30), "share": POLICY.tail, "risky": True}, "new-in-tail"),
        ({"after": metrics(40, POLICY.floor)}, None),
        ({"after": metrics(30, 45), "before": metrics(20, 30)}, "worsened"),
        ({"after": metrics(20, 200), "before": metrics(20, 20)}, "worsened"),
        ({"after": metrics(530, 850), "before": metrics(500, 800)}, "worsened"),
        ({"after": metrics(28, 44), "before": metrics(20, 30)}, "small-step"),
        ({"after": metrics(21, 33), "before": metrics(20, 30)}, "small-step"),
        ({"after": metrics(21, 33), "before": metrics(20, 30), "accepted": metrics(12, 18)}, "small-step"),
        ({"after": metrics(21, 38), "before": metrics(20, 37), "accepted": metrics(12, 18)}, "small-step"),
        ({"after": metrics(20, 38), "before": metrics(20, 37), "accepted": metrics(12, 18)}, "drift"),
        ({"after": metrics(32, 42), "before": metrics(31, 41), "accepted": metrics(12, 18)}, "drift"),
        ({"after": metrics(20, 35), "before": metrics(17, 25), "accepted": metrics(12, 18)}, "drift"),
        ({"after": metrics(28, 55), "before": metrics(25, 45), "accepted": metrics(12, 18)}, "small-step"),
        ({"after": metrics(20, 30), "before": metrics(20, 30), "accepted": metrics(12, 18)}, None),
        ({"after": metrics(26, 25), "before": metrics(20, 60)}, None),
    ],
)
def test_known_cases(case, expected):
    assert rule(**case) == expected


def test_properties():
    draw = random.Random(1)
    for _ in range(3000):
        paths, nesting = draw.randint(1, 120), draw.randint(0, 8)
        before = metrics(paths, draw.randint(0, 5 * paths), nesting)
        better = metrics(draw.randint(1, paths), draw.randint(0, before["cognitive"]), nesting)
        assert rule(better, before, metrics(1, 0)) is None
        one_if_around_all = metrics(paths + 1, before["cognitive"] + paths + nesting, nesting + 1)
        assert rule(one_if_around_all, before) in (None, "small-step")
        accepted = draw.choice([None, better])
        most = most_that_passes(Case(metrics(paths + 50, 0), before, accepted, 0, False), before, POLICY)
        assert most == before["cognitive"] or rule(metrics(paths + 50, most), before, accepted) in (None, "small-step")
        assert most < POLICY.floor or rule(metrics(paths + 50, most + 1), before, accepted) in ("worsened", "drift")


def test_single_steps_never_all_pass():
    for start in range(16, 120):
        for accepted in (metrics(start, start), {"cyclomatic": 6, "cognitive": 10}):
            steps = (
                Case(metrics(at + 1, at + 1), metrics(at, at), accepted, 0, False)
                for at in range(start, start + start // 2 + 21)
            )
            assert "drift" in {broken_rule(case, POLICY) for case in steps}


def test_a_limit_fails_only_what_raised_the_value():
    limits = {"cyclomatic": 10, "length": 50}
    long = {"cyclomatic": 12, "length": 60, "tokens": 300}
    assert broken_limits(None, long, limits) == ["cyclomatic", "length"]
    assert broken_limits(long, long | {"cyclomatic": 11}, limits) == []
    assert broken_limits(long | {"length": 40}, long, limits) == []
    assert broken_limits(long | {"length": 40, "tokens": 200}, long, limits) == ["length"]
