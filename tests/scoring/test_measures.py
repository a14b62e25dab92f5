import math
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from quality_gate.scoring import measures
from quality_gate.scoring.weights import derive_weights

NAN = np.nan
pytestmark = pytest.mark.filterwarnings("error")


def test_average_ranks():
    np.testing.assert_array_equal(measures.average_ranks(np.array([5, 1, NAN, 5, 3])), [3.5, 1, NAN, 3.5, 2])


@pytest.mark.parametrize("seed", range(20))
def test_agreement_equals_its_definition(seed):
    chance = np.random.default_rng(seed)
    a, b = chance.integers(0, chance.integers(3, 70), (2, 50)).astype(float)
    a[3] = b[7] = NAN
    both = pd.DataFrame({"a": a, "b": b}).dropna()
    assert measures.spearman(a, b) == pytest.approx(both.corr("spearman").loc["a", "b"])
    opposed = [(x[0] - y[0]) * (x[1] - y[1]) < 0 for x, y in combinations(both.to_numpy(), 2)]
    assert measures.kendall_distance(a, b) == pytest.approx(np.mean(opposed))


def test_agreement_without_data_is_unknown():
    one = np.array([1.0])
    assert math.isnan(measures.spearman(np.ones(3), np.arange(3.0)))
    assert math.isnan(measures.spearman(one[:0], one[:0]))
    assert math.isnan(measures.kendall_distance(one, one))
    assert math.isnan(measures.bland_altman(one, one).bias)


def test_bland_altman():
    limits = measures.bland_altman(np.array([0.5, 0.6, 0.7, NAN]), np.array([0.4, 0.4, 0.4, 1]))
    assert limits == pytest.approx((0.2, 0.2 - 0.196, 0.2 + 0.196))


def test_sensitivity():
    ranks = np.array([1, 1, 1, 4, 0])
    assert measures.sensitivity(ranks) == 2 / 4
    columns = [np.array([1, 1, 1, 2, NAN]), np.array([NAN, NAN, 3, 3, NAN])]
    assert measures.sensitivity_ratio(ranks, columns) == 2 / 3


def test_outliers_have_the_worst_possible_score():
    assert measures.outliers(np.array([0, 1 / 49, 2 / 49, NAN]), 49).tolist() == [True, True, False, False]
    assert not measures.outliers(np.ones(1), 1).any()


@pytest.fixture
def columns():
    return dict(zip("abc", np.random.default_rng(0).normal(size=(3, 500)), strict=True))


def test_copies_share_one_weight(columns):
    weights = derive_weights(columns | {"a2": np.exp(columns["a"]), "a3": -columns["a"]}, {"a3"})
    assert weights == pytest.approx({"a": 1 / 9, "a2": 1 / 9, "a3": 1 / 9, "b": 1 / 3, "c": 1 / 3})


def test_a_metric_that_barely_varies_weighs_little_but_keeps_its_veto(columns):
    rare = (np.arange(500) < 25).astype(float)
    weights = derive_weights(columns | {"rare": rare, "same": np.ones(500), "blank": np.full(500, NAN)})
    assert 0 < weights["same"] == weights["blank"] < weights["rare"] < weights["a"] / 5


def test_consensus_favours_metrics_that_agree_whatever_the_copies(columns):
    columns |= {"b": columns["a"] + columns["b"] / 2}
    weights = derive_weights(columns, power=4)
    assert 0 < weights["c"] < weights["a"] / 5
    assert derive_weights(columns | {"c2": columns["c"]}, power=4)["a"] == pytest.approx(weights["a"])
