"""From quality to expected fixes, and from those to an order of reading (Kamei et al., equation 1)."""

import numpy as np
from numpy.typing import NDArray

from quality_gate.config.defaults import Constants, RiskMap
from quality_gate.scoring.ecdf import Floats, Ints


def expected_fixes(smooth_quality: Floats, lines: Floats, risk_map: RiskMap) -> Floats:
    """`1 - quality` would be near 1 for most bad files; the logarithm keeps them apart."""
    scale, floor, power, lines_power = risk_map
    risk: Floats = scale * (floor - np.log(smooth_quality)) ** power * lines**lines_power
    return risk


def worth_a_line(
    risk: Floats, lines: Floats, constants: Constants, may_open: NDArray[np.bool_] | bool = True
) -> Floats:
    """Expected fixes for each line of effort. The opening stops are lifted above all the others."""
    risk = np.nan_to_num(risk) * (lines > 0)
    worth, opening_worth = risk / (lines + constants.stop_cost), risk * may_open / (lines + constants.opening_stop_cost)
    if len(worth) > constants.opening_stops:
        opening = opening_worth > np.sort(opening_worth)[-1 - constants.opening_stops]
        worth[opening] = worth.max() + opening_worth[opening]
    return worth


def reading_order(worth: Floats, lines: Floats) -> Ints:
    """Best first; what has no code is not in it."""
    order = np.argsort(-worth, kind="stable")
    return order[lines[order] > 0]


def within_budget(order: Ints, lines: Floats, budget: int) -> Ints:
    """The start of the order that fits. A stop that is longer than the whole budget is passed over."""
    fitting = order[lines[order] <= budget]
    return fitting[: np.searchsorted(np.cumsum(lines[fitting]), budget, "right")]
