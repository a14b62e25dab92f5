import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import PoissonRegressor

from quality_gate.scoring.ridge_poisson import Presence, fit_ridge_poisson


def sample(seed, rows=200, features=12):
    random = np.random.default_rng(seed)
    present = random.random((rows, features)) < 0.2
    values, expected = random.uniform(0.3, 1, rows), random.uniform(0.1, 2, rows)
    dense = present * values[:, None]
    observed = random.poisson(expected * np.exp(dense @ random.normal(0, 0.7, features))).astype(float)
    return Presence(present.sum(axis=1), np.nonzero(present)[1], values, features), dense, observed, expected


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(0, 10_000), st.sampled_from([1, 4, 30]))
def test_it_agrees_with_scikit_learn(seed, penalty):
    table, dense, observed, expected = sample(seed)
    reference = PoissonRegressor(alpha=penalty / expected.sum(), tol=1e-9, max_iter=1000)
    reference.fit(dense, observed / expected, sample_weight=expected)
    assert fit_ridge_poisson(table, observed, expected, penalty) == pytest.approx(reference.coef_, abs=0.005)


def test_the_weights_fade_with_the_counts():
    table, _, observed, expected = sample(1)
    largest = [np.abs(fit_ridge_poisson(table, observed * share, expected, 10)).max() for share in (1, 0.1, 0.001, 0)]
    assert largest == sorted(largest, reverse=True)
    assert (largest[0] > 0.5, largest[2] < 0.01, largest[3]) == (True, True, 0)


def test_counts_that_are_as_expected_teach_nothing():
    table, _, _, expected = sample(2)
    assert fit_ridge_poisson(table, 3 * expected, expected, 1) == pytest.approx(0, abs=1e-6)
