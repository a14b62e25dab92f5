import numpy as np
import pytest

from quality_gate.config.model import Node
from quality_gate.scoring.aggregate import Yardstick, aggregate
from quality_gate.scoring.copulas import empirical_copula, product_copula
from quality_gate.scoring.ecdf import Distribution
from quality_gate.scoring.ranks import margin, tied_ranks

NAMES = "abcd"
METRICS = tuple(Node(name, weight) for name, weight in zip(NAMES, (1, 2, 0.5, 3), strict=True))
NAN = np.nan


def two_steps(top, below):
    return Node("quality", 1, (Node("x", 3, METRICS[:2], below), Node("y", 1, METRICS[2:], below)), top)


MODELS = {
    "product": Node("quality", 1, METRICS),
    "empirical": Node("quality", 1, METRICS, "empirical"),
    **{f"{a} of {b}": two_steps(a, b) for a in ("product", "empirical") for b in ("product", "empirical")},
}
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=MODELS)
def model(request):
    return MODELS[request.param]


def tables(gaps=0.0):
    for seed in range(10):
        chance = np.random.default_rng(seed)
        rows = chance.integers(8, 60)
        values = chance.integers(0, chance.integers(2, 30), (4, rows)).astype(float)
        values[:, 1:][chance.random((4, rows - 1)) < gaps] = NAN
        yield chance, dict(zip(NAMES, values, strict=True))


def quality(model, table, sample=None, **options):
    return aggregate(model, table, Yardstick.of(sample or table), **options).scores


@pytest.mark.parametrize("gaps", [0, 0.2])
def test_bounds(model, gaps):
    for _, table in tables(gaps):
        scores = quality(model, table)
        unknown = np.isnan(list(table.values())).all(axis=0)
        assert (np.isnan(scores) == unknown).all()
        assert ((scores[~unknown] > 0) & (scores[~unknown] <= 1)).all()
        assert quality(model, {name: np.array([-1.0, 99.0]) for name in NAMES}, table).tolist() == [1, 0]


@pytest.mark.parametrize("gaps", [0, 0.2])
@pytest.mark.parametrize("smooth", [False, True])
def test_a_worse_value_never_scores_better(model, gaps, smooth):
    for chance, table in tables(gaps):
        worse = {name: column + chance.integers(0, 3, len(column)) for name, column in table.items()}
        assert not (quality(model, worse, table, smooth=smooth) > quality(model, table, smooth=smooth)).any()


@pytest.mark.parametrize("gaps", [0, 0.2])
def test_each_metric_has_a_veto(model, gaps):
    one_awful = dict(zip(NAMES, np.where(np.eye(4), 99.0, -1.0), strict=True))
    for _, table in tables(gaps):
        assert quality(model, one_awful, table).tolist() == [0] * 4


def test_a_monotone_rescaling_changes_nothing(model):
    for _, table in tables(0.1):
        rescaled = table | {"a": np.exp(table["a"]), "b": 3 * table["b"] - 7, "c": 1 / (1 + table["c"])}
        np.testing.assert_array_equal(quality(model, rescaled, low_is_bad={"c"}), quality(model, table))


def test_the_empirical_copula_is_equation_9():
    for _, table in tables():
        values = np.column_stack(list(table.values()))
        expected = [np.mean((values >= row).all(axis=1)) for row in values]
        assert quality(MODELS["empirical"], table).tolist() == expected


def test_the_product_copula_is_equation_10_over_the_known_scores():
    scores = np.array([[0.25, 0.5], [NAN, 0.5], [NAN, NAN]] * 6000)
    expected = [0.25**0.25 * 0.5**0.75, 0.5, NAN] * 6000
    np.testing.assert_allclose(product_copula(scores, np.array([1.0, 3.0])), expected)


def test_rows_are_compared_on_what_both_know():
    sample = np.array([[0.2, 0.9], [NAN, 0.3], [0.6, 0.6], [0.8, 0.1], [NAN, NAN]])
    scores = np.array([[0.6, 0.6], [NAN, 0.6], [0.1, 1], [NAN, NAN]])
    np.testing.assert_array_equal(empirical_copula(scores, sample), [2 / 4, 3 / 4, 0, NAN])
    assert np.isnan(empirical_copula(scores, sample[:0])).all()


def test_smoothing_orders_only_what_lies_beyond_the_sample(model):
    for _, table in tables():
        np.testing.assert_array_equal(quality(model, table, smooth=True), quality(model, table))
        beyond = {name: np.zeros(3) for name in NAMES} | {"a": np.array([50.0, 60, 1e9])}
        scores = quality(model, beyond, table, smooth=True)
        assert scores[0] >= scores[1] > scores[2] > 0
        # A count of rows moves in steps, so it may not tell two smoothed products apart.
        assert scores[0] > scores[1] or model is MODELS["empirical of product"]


def test_smoothing_follows_the_direction():
    scores = Distribution.of(np.array([1.0, 2, 3])).score(np.array([9, 1, 0, -5.0]), high_is_bad=False, smooth=True)
    assert scores[0] == 1
    assert scores[1] == 1 / 3 > scores[2] > scores[3] > 0


def test_penalties_add_up_to_the_whole(model):
    for _, table in tables(0.2):
        scored = aggregate(model, table, Yardstick.of(table), smooth=True)
        penalties = scored.penalties()
        np.testing.assert_allclose(sum(penalties.values()), np.nan_to_num(-np.log(scored.scores)), atol=1e-12)
        assert all((penalties[name][np.isnan(table[name])] == 0).all() for name in NAMES)


def test_a_penalty_is_the_weighted_log_of_its_score():
    _, table = next(tables())
    penalties = aggregate(MODELS["product of product"], table, Yardstick.of(table)).penalties()
    np.testing.assert_allclose(penalties["b"], -np.log(quality(Node("b"), table)) * 3 / 4 * 2 / 3)


def test_ranks_tie_within_the_margin():
    assert [margin(count) for count in (1, 12, 300, 997, 93_049)] == [0.1, 0.1, 0.01, 0.001, 0.00001]
    assert tied_ranks(np.array([0.9, 0.2, NAN, 0.25, 0.31, 0.2])).tolist() == [5, 1, 0, 1, 4, 1]


@pytest.mark.parametrize("count", [10, 100, 1000])
def test_scores_one_margin_apart_do_not_tie(count):
    assert tied_ranks(np.arange(1, count + 1) / count).tolist() == list(range(1, count + 1))


def test_a_rank_is_one_more_than_the_rows_ranked_before_it():
    for chance, _ in tables():
        scores = chance.random(200)
        ranks = tied_ranks(scores)
        assert (np.diff(ranks[np.argsort(scores)]) >= 0).all()
        for rank in set(ranks):
            assert rank == 1 + (ranks < rank).sum()
            assert np.ptp(scores[ranks == rank]) < margin(200)
