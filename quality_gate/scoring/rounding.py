"""Rounding that makes equal values compare equal."""

import numpy as np

from quality_gate.tabular.arrays import Floats


def significant(values: Floats, digits: int = 9) -> Floats:
    """Drops the last bits, which can differ from one machine's logarithm to another's."""
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.clip(digits - 1 - np.floor(np.log10(np.abs(values))), 0, 22)
    rounded: Floats = np.round(values * scale) / scale
    return rounded
