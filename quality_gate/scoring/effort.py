"""From quality to expected fixes, and from those to an order of reading (Kamei et al., equation 1)."""

import numpy as np
from numpy.typing import NDArray

from quality_gate.config.defaults import Constants, RiskMap
from quality_gate.scoring.ecdf import Floats, Ints
from quality_gate.scoring.rounding import significant


def expected_fixes(smooth_quality: Floats, lines: Floats, risk_map: RiskMap) -> Floats:
    """`1 - quality` would be near 1 for most bad files; the logarithm keeps them apart."""
    scale, floor, power, lines_power = risk_map
    risk: Floats = scale * (floor - np.log(smooth_quality)) ** power * lines**lines_power
    return risk


def worth_a_line(risk: Floats, lines: Floats, stop_cost: float) -> Floats:
    """Expected fixes for each line of effort."""
    worth: Floats = np.nan_to_num(risk) * (lines > 0) / (lines + stop_cost)
    return worth


def _with_opening(worth: Floats, opening_worth: Floats, files: Ints, count: int) -> Floats:
    """Lifts the opening stops above all others. Each is from another file: neighbours are false alarms together."""
    best_first = np.argsort(-opening_worth, kind="stable")
    leaders = best_first[np.sort(np.unique(files[best_first], return_index=True)[1])]
    opening = leaders[opening_worth[leaders] > opening_worth[leaders[count:]].max(initial=0)]
    lifted = worth.copy()
    lifted[opening] = worth.max(initial=0) + opening_worth[opening]
    return lifted


def list_worth(
    risk: Floats, model_risk: Floats, lines: Floats, may_open: NDArray[np.bool_], files: Ints, costs: Constants
) -> Floats:
    """The order of the inspection list. It opens on the model alone, which gives fewer false alarms."""
    opening = significant(worth_a_line(model_risk * may_open, lines, costs.opening_stop_cost))
    return _with_opening(worth_a_line(risk, lines, costs.stop_cost), opening, files, costs.opening_stops)


def reading_order(worth: Floats, lines: Floats) -> Ints:
    """Best first; what has no code is not in it."""
    order = np.argsort(-worth, kind="stable")
    return order[lines[order] > 0]


def within_budget(order: Ints, lines: Floats, budget: int) -> Ints:
    """The start of the order that fits. A stop that is longer than the whole budget is passed over."""
    fitting = order[lines[order] <= budget]
    return fitting[: np.searchsorted(np.cumsum(lines[fitting]), budget, "right")]
