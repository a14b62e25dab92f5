"""The sizes that `bitsets` and its compiled loop agree on."""

import numpy as np
from numpy.typing import NDArray

type Bits = NDArray[np.uint64]

WORDS = 16
BLOCK = 64 * WORDS
STRIDE = 32
"""Sets are built, and ranks looked up, in runs of this many."""
