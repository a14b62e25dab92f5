"""From quality to expected fixes, and from those to an order of reading (Kamei et al., equation 1)."""

import numpy as np

from quality_gate.config.defaults import RiskMap
from quality_gate.scoring.ecdf import Floats, Ints


def expected_fixes(smooth_quality: Floats, risk_map: RiskMap) -> Floats:
    """`1 - quality` would be near 1 for most bad files; the logarithm keeps them apart."""
    return risk_map.scale * np.abs(np.log(smooth_quality)) ** risk_map.power


def worth_a_line(risk: Floats, lines: Floats, stop_cost: float) -> Floats:
    return np.nan_to_num(risk) / (lines + stop_cost)


def reading_order(worth: Floats, lines: Floats) -> Ints:
    """Best first; what has no code is not in it."""
    order = np.argsort(-worth, kind="stable")
    return order[lines[order] > 0]


def within_budget(order: Ints, lines: Floats, budget: int) -> Ints:
    """The start of the order that fits. A stop that is longer than the whole budget is passed over."""
    fitting = order[lines[order] <= budget]
    return fitting[: np.searchsorted(np.cumsum(lines[fitting]), budget, "right")]
