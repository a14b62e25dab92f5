import numpy as np

from quality_gate.config.defaults import default_constants
from quality_gate.scoring.effort import list_worth, reading_order


def test_functions_lead_and_the_first_are_from_different_files():
    """Rows 0 and 1 lie between functions and are the riskiest. The next six functions share a file."""
    risk, lines = np.arange(20.0, 0, -1), np.full(20, 10.0)
    files = np.array([0] * 8 + list(range(1, 13)))
    costs = default_constants()._replace(opening_stops=3)
    order = reading_order(list_worth(risk, risk, lines, np.arange(20) > 1, files, costs), lines)
    assert order.tolist()[:13] == [2, 8, 9, 3, 4, 5, 6, 7, 10, 11, 0, 1, 12]
