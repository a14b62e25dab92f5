from itertools import permutations

import numpy as np
import pytest

from quality_gate.scoring.evaluation import MEASURES, Order, Trial, Units, evaluate, plain_trial
from quality_gate.scoring.measures import spearman


def measured(units, scores, budget=0.2):
    return {name: value[0] for name, value in plain_trial(units, budget).measures(Order(np.array(scores))).items()}


def sample(seed, size=5):
    chance = np.random.default_rng(seed)
    fixes = np.r_[2, 0, chance.integers(0, 3, size - 2)].astype(float)
    return chance, Units(chance.integers(1, 50, size).astype(float), fixes, np.arange(size))


def test_known_answer():
    units = Units(np.array([10.0, 20, 30, 40]), np.array([0.0, 3, 0, 1]), np.array([0, 0, 1, 2]))
    assert measured(units, [4.0, 3, 2, 1]) == pytest.approx(
        {
            "auc": 1 / 4,
            "spearman": spearman(np.array([4.0, 3, 2, 1]), units.fixes),
            "popt": (0.65 - 0.175) / (0.825 - 0.175),
            "found": 0.375,
            "stops": 1.5,
            "files_opened": 1 / 3,
            "false_alarms": 1,
        }
    )


@pytest.mark.parametrize("seed", range(10))
def test_the_best_order_its_reverse_and_chance(seed):
    _, units = sample(seed, 30)
    density = units.fixes / units.lines
    assert [measured(units, scores)["popt"] for scores in (density, -density)] == pytest.approx([1, 0])
    chance = measured(units, np.zeros(30))
    assert [chance[name] for name in ("auc", "popt", "found", "spearman")] == pytest.approx([0.5, 0.5, 0.2, 0])


@pytest.mark.parametrize("seed", range(5))
def test_ties_get_the_mean_over_their_orders(seed):
    chance, units = sample(seed)
    scores = chance.integers(0, 2, 5).astype(float)
    orders = [measured(units, scores + np.array(order) / 10) for order in permutations(range(5))]
    for name in ("auc", "popt", "false_alarms"):
        assert measured(units, scores)[name] == pytest.approx(np.mean([order[name] for order in orders]))


@pytest.mark.parametrize("seed", range(5))
def test_a_resample_equals_repeating_the_units(seed):
    chance, units = sample(seed, 12)
    scores, counts = chance.integers(0, 6, 12).astype(float), np.r_[1, 1, chance.integers(0, 4, 10)]
    weighted = Trial(units, counts[None].astype(float), 0.2).measures(Order(scores))
    repeated = Units(units.lines.repeat(counts), units.fixes.repeat(counts), np.arange(counts.sum()))
    assert {name: weighted[name][0] for name in MEASURES} == pytest.approx(measured(repeated, scores.repeat(counts)))


def test_the_bootstrap_is_seeded_and_surrounds_the_value():
    chance, units = sample(0, 200)
    contenders = {"some": units.fixes + chance.normal(size=200)}
    first, again = (evaluate(units, contenders, 0.2, seed=1)["some"]["auc"] for _ in range(2))
    assert first.tolist() == again.tolist()
    assert np.percentile(first[1:], 2.5) < first[0] < np.percentile(first[1:], 97.5)
