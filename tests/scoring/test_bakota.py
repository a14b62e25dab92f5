import numpy as np
import pytest

from benchmarks.bakota import BINS, CENTRES, goodness_function, joined_goodness


def test_a_lower_mean_is_better():
    benchmark = np.arange(11.0)
    assert [goodness_function(mean, benchmark) @ CENTRES for mean in (0, 5, 10)] == pytest.approx(
        [0.75, 0.5, 0.25], abs=1 / BINS
    )


def test_the_joined_function_is_a_density_around_the_weighted_mean():
    chance = np.random.default_rng(0)
    functions, weights = chance.dirichlet(np.full(BINS, 0.05), 3), chance.dirichlet(np.ones(3), 4)
    joined = joined_goodness(list(functions), weights)
    assert joined.sum() == pytest.approx(1)
    assert joined @ CENTRES == pytest.approx(weights.mean(axis=0) @ functions @ CENTRES, abs=0.5 / BINS)
    with pytest.raises(ValueError, match="at most 3"):
        joined_goodness([functions[0]] * 4, weights)
