import numpy as np
import pytest

from quality_gate.commands.backtest.contenders import Contest
from quality_gate.commands.backtest.standings import Standings
from quality_gate.commands.backtest.verdict import verdict_of
from quality_gate.results.backtest import INSPECTION, LARGEST
from quality_gate.scoring.evaluation import Units

FIXES = np.arange(200) % 5 == 0
PERFECT, BLIND = FIXES * 1.0, np.arange(200.0)
A_LITTLE_BETTER = np.where(np.arange(200) == 0, 1000, BLIND)


def verdict(ours, size, **rules):
    units = Units(np.full(200, 10.0), FIXES * 1.0, np.arange(200))
    return verdict_of(Standings([Contest(units, {INSPECTION: ours, LARGEST: size, **rules})], [0.2]), 40, "the fixes")


@pytest.mark.parametrize(
    ("ahead", "behind", "results"),
    [(PERFECT, BLIND, ("better", "worse")), (A_LITTLE_BETTER, BLIND, ("no different", "no different"))],
)
def test_one_test_decides_both_ways(ahead, behind, results):
    leading, trailing = verdict(ahead, behind).against_size, verdict(behind, ahead).against_size
    assert (leading["result"], trailing["result"]) == results
    assert leading["lead"]["low"] == -trailing["lead"]["high"]


def test_a_rule_that_is_barely_ahead_does_not_win():
    found = verdict(BLIND, BLIND, revisions=np.where(np.isin(np.arange(200), (0, 5)), 1000, BLIND))
    assert found.against_best_rule["lead"]["value"] < 0
    assert found.outcome == "too close to call"
    assert '"Most changed first"' in found.words
