"""Finds the pairs of functions whose sketches share enough, in memory that grows only with the sketches."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from quality_gate.tabular.arrays import Ints

LEAST_SHARED = 4
NEIGHBOURS = 8
"""Among many functions of one form, each is paired with only so many, or the pairs would grow with the square."""
SKETCHES_AT_ONCE = 2000


def similar_pairs(sketches: Sequence[bytes]) -> Ints:
    """A row for each pair, with its two places in the list. Those that share an earlier value come first."""
    values = np.frombuffer(b"".join(sketches), np.uint32)
    sizes = np.array(list(map(len, sketches)), dtype=np.int64) // values.itemsize
    _, first_use, distinct = np.unique(values, return_index=True, return_inverse=True)
    order = np.argsort(first_use[distinct], kind="stable")
    holders = np.repeat(np.arange(len(sizes)), sizes)[order]
    # Equal values now stand in runs. The padding is in none of them.
    runs, places = np.append(distinct[order], [-1] * NEIGHBOURS), np.argsort(order)
    starts = np.append(0, sizes.cumsum())[:-1:SKETCHES_AT_ONCE].tolist()
    blocks = (np.sort(places[start:end]) for start, end in pairwise([*starts, len(values)]))
    found = np.concatenate([np.empty((0, 2), np.int64), *(_pairs_at(block, holders, runs) for block in blocks)])
    return holders.take(found[np.lexsort(found.T[::-1])])


def _pairs_at(places: Ints, holders: Ints, runs: Ints) -> Ints:
    """For each pair of holders that meets often enough after these places, where it first does."""
    rows, steps = np.nonzero(runs[places[:, None] + np.arange(1, NEIGHBOURS + 1)] == runs[places, None])
    own, other = places[rows], places[rows] + steps + 1
    _, first, counts = np.unique(holders[own] * len(holders) + holders[other], return_index=True, return_counts=True)
    often = first[counts >= LEAST_SHARED]
    return np.column_stack([own[often], other[often]])
