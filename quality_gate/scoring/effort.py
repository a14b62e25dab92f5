"""From quality to expected fixes, and from those to an order of reading (Kamei et al., equation 1)."""

import numpy as np
from numpy.typing import NDArray

from quality_gate.config.defaults import Constants, RiskMap
from quality_gate.scoring.rounding import significant
from quality_gate.tabular.arrays import Floats, Ints

LEADING_FUNCTIONS = 10


def expected_fixes(smooth_quality: Floats, lines: Floats, risk_map: RiskMap) -> Floats:
    """`1 - quality` would be near 1 for most bad files; the logarithm keeps them apart."""
    scale, floor, power, lines_power = risk_map
    risk: Floats = scale * (floor - np.log(smooth_quality)) ** power * lines**lines_power
    return risk


def worth_a_line(risk: Floats, lines: Floats, stop_cost: float) -> Floats:
    """Expected fixes for each line of effort."""
    worth: Floats = np.where(lines > 0, np.nan_to_num(risk), 0) / (lines + stop_cost)
    return worth


def list_worth(
    risk: Floats, model_risk: Floats, lines: Floats, is_function: NDArray[np.bool_], files: Ints, costs: Constants
) -> Floats:
    """The order of the inspection list.

    Functions lead it: fixes often touch a file's imports, but reading those finds nothing. The very first are from
    different files, and chosen by the model alone, since either gives fewer false alarms.
    """
    worth = significant(worth_a_line(risk, lines, costs.stop_cost))
    opening_worth = significant(worth_a_line(model_risk * is_function, lines, costs.opening_stop_cost))
    best_first = np.argsort(-opening_worth, kind="stable")
    best_of_each_file = best_first[np.sort(np.unique(files[best_first], return_index=True)[1])]
    opening = _clear_leaders(best_of_each_file, opening_worth, costs.opening_stops)
    others = np.argsort(-worth, kind="stable")
    others = others[is_function[others] & ~np.isin(others, opening)]
    following = _clear_leaders(others, worth, LEADING_FUNCTIONS - len(opening))
    worth[following] += worth.max(initial=0)
    worth[opening] = worth.max(initial=0) + opening_worth[opening]
    return worth


def _clear_leaders(best_first: Ints, worth: Floats, count: int) -> Ints:
    """The first so many, without those that tie with one that is left behind."""
    return best_first[worth[best_first] > worth[best_first[count:]].max(initial=0)]


def reading_order(worth: Floats, lines: Floats) -> Ints:
    """Best first; what has no code is not in it."""
    order = np.argsort(-worth, kind="stable")
    return order[lines[order] > 0]


def within_budget(order: Ints, lines: Floats, budget: int) -> Ints:
    """The start of the order that fits. A stop that is longer than the whole budget is passed over."""
    fitting = order[lines[order] <= budget]
    return fitting[: np.searchsorted(np.cumsum(lines[fitting]), budget, "right")]
