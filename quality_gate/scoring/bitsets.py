"""Counts, for each row, the rows of a sample that are at or below it in every column.

The sample is taken in blocks. A block keeps, for each column and each r, the set of its r lowest rows as bits,
so a row's count is the number of bits left after ANDing one set a column. Three things cut the work: the sample
is sorted by its sum of ranks, so a row skips the blocks above its own sum; a row's lowest column goes first;
and it leaves a block as soon as no bit is left.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple
lazy from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from quality_gate.scoring.bit_layout import BLOCK, STRIDE, WORDS, Bits
from quality_gate.tabular.arrays import Floats, Ints
lazy from quality_gate.scoring.compiled import count_in_block

type Engine = Literal["auto", "numpy", "numba"]

CHUNK = 4096
"""Rows that numpy takes at once: their bits stay in the processor's cache."""
WORTH_COMPILING = 1e10
"""Pairs of rows that take numpy about as long as numba takes to load and compile."""
WORTH_THREADS = 1e8
MOST_THREADS = 16


class Index(NamedTuple):
    places: NDArray[np.int32]
    """[column, sample row]: its place in the sorted column. The rows are in order of their sums."""
    steps: NDArray[np.unsignedinteger[Any]]
    """[row, step]: how many of the sample are at or below it in a column, shifted left, plus that column."""
    shift: int
    order: Ints
    """The caller's row that each row of `steps` is."""
    first_rows: Ints
    """For each block, the first row of `steps` whose sum reaches it."""


class BitBlock(NamedTuple):
    sets: Bits
    """[r % STRIDE, column, r // STRIDE]: the block's r lowest rows in that column."""
    ranks: Bits
    """[column, place // STRIDE]: the block's places in that run as low bits, and above them the count before it."""


def count_at_or_below(rows: Floats, sample: Floats, engine: Engine = "auto") -> Ints:
    """A column where either side is NaN does not tell them apart."""
    pairs = len(rows) * len(sample)
    counts = np.zeros(len(rows), dtype=np.int64)
    if not pairs:
        return counts
    count = _counter(engine, pairs)
    with _mapper(pairs) as spread:
        index = _index(rows, sample, spread)

        def count_in(number: int) -> NDArray[np.uint16]:
            block = _block(index.places[:, number * BLOCK : (number + 1) * BLOCK], len(sample))
            steps = index.steps[index.first_rows[number] :]
            found = np.zeros(len(steps), dtype=np.uint16)
            count(block.sets, block.ranks, steps, index.shift, found)
            return found

        for found in spread(count_in, range(len(index.first_rows))):
            counts[len(rows) - len(found) :] += found
    counts[index.order] = counts.copy()
    return counts


def _counter(engine: Engine, pairs: int) -> Callable[..., None]:
    if engine == "numpy" or (engine == "auto" and pairs < WORTH_COMPILING):
        return _count_in_block
    try:
        return count_in_block
    except ImportError:
        if engine == "numba":
            raise
        return _count_in_block


type Spread = Callable[[Callable[[int], Any], Iterable[int]], Iterator[Any]]


@contextmanager
def _mapper(pairs: int) -> Iterator[Spread]:
    """numpy and the compiled loop both let go of the interpreter's lock, so threads use all cores."""
    if pairs < WORTH_THREADS:
        yield map
        return
    pool = ThreadPoolExecutor(min(os.process_cpu_count() or 1, MOST_THREADS))
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def _index(rows: Floats, sample: Floats, spread: Spread) -> Index:
    size, width = sample.shape
    shift = width.bit_length()
    places = np.empty((width, size), dtype=np.int32)
    steps = np.empty((width, len(rows)), dtype=np.uint32 if size.bit_length() + shift <= 32 else np.uint64)
    sample_sums, row_sums = np.zeros(size, dtype=np.int64), np.zeros(len(rows), dtype=np.int64)
    ranked = spread(lambda column: _rank(rows[:, column], sample[:, column], rows is sample), range(width))
    for column, (place, sample_reach, reach) in enumerate(ranked):
        places[column] = place
        steps[column] = reach.astype(steps.dtype) << shift | column
        sample_sums += sample_reach
        row_sums += reach
    sample_order, order = np.argsort(sample_sums), np.argsort(row_sums)
    steps = np.ascontiguousarray(steps.T)
    steps = steps.take(order, axis=0)
    steps.sort(axis=1)
    first_rows = np.searchsorted(row_sums[order], sample_sums[sample_order[::BLOCK]])
    return Index(places.take(sample_order, axis=1), steps, shift, order, first_rows)


def _rank(values: Floats, sample: Floats, same: bool) -> tuple[NDArray[np.int32], ...]:
    """Each sample row's place; then, for it and for each value, how many of the sample are at or below."""
    sample = sample.copy()
    unknown = np.isnan(sample)
    sample[unknown] = -np.inf
    order = np.argsort(sample)
    ascending = sample[order]
    place, sample_reach = np.empty((2, len(sample)), dtype=np.int32)
    place[order] = np.arange(len(sample), dtype=np.int32)
    ends = np.flatnonzero(np.append(ascending[1:] != ascending[:-1], True)) + 1
    sample_reach[order] = np.repeat(ends, np.diff(ends, prepend=0))
    if same:
        return place, sample_reach, np.where(unknown, len(sample), sample_reach)
    return place, sample_reach, np.searchsorted(ascending, values, side="right").astype(np.int32)


def _block(places: NDArray[np.int32], sample_size: int) -> BitBlock:
    width, size = places.shape
    columns = np.arange(width)[:, None]
    lowest_first = np.argsort(places, axis=1)
    words = lowest_first >> 6
    bits = np.uint64(1) << (lowest_first & 63).astype(np.uint64)

    runs = size // STRIDE + 1
    sets = _aligned(STRIDE * width * runs * WORDS).reshape(STRIDE, width, runs, WORDS)
    starts = np.zeros((width, runs + 1, WORDS), dtype=np.uint64)
    run_starts = (columns * (runs + 1) + np.arange(size) // STRIDE + 1) * WORDS
    np.add.at(starts.reshape(-1), (run_starts + words).ravel(), bits.ravel())
    sets[0] = starts.cumsum(axis=1)[:, :runs]
    cells = (columns * runs + np.arange(size) // STRIDE) * WORDS + words
    for step in range(1, STRIDE):
        sets[step] = sets[step - 1]
        sets[step].reshape(-1)[cells[:, step - 1 :: STRIDE]] |= bits[:, step - 1 :: STRIDE]

    present = np.zeros((width, sample_size // STRIDE + 1), dtype=np.uint64)
    marks = np.uint64(1) << (places % STRIDE).astype(np.uint64)
    np.add.at(present.reshape(-1), (columns * present.shape[1] + places // STRIDE).ravel(), marks.ravel())
    present[:, 1:] |= np.bitwise_count(present[:, :-1]).cumsum(axis=1, dtype=np.uint64) << np.uint64(STRIDE)
    return BitBlock(sets, present)


def _aligned(words: int) -> Bits:
    """Starts at a cache line, so that a set lies in as few of them as it can."""
    spare = np.empty(words + 8, dtype=np.uint64)
    return spare[-spare.ctypes.data % 64 // 8 :][:words]


def _count_in_block(sets: Bits, ranks: Bits, steps: NDArray[Any], shift: int, found: NDArray[np.uint16]) -> None:
    _, width, runs, _ = sets.shape
    flat_sets, flat_ranks = sets.reshape(-1, WORDS), ranks.view(np.int64).reshape(-1)
    for start in range(0, len(steps), CHUNK):
        rows = np.arange(start, min(start + CHUNK, len(steps)))
        left = np.full((len(rows), WORDS), ~np.uint64(0))
        for number in range(width):
            step = steps[rows, number].astype(np.int64)
            column, reach = step & ((1 << shift) - 1), step >> shift
            run = flat_ranks.take(column * ranks.shape[1] + reach // STRIDE)
            rank = (run >> STRIDE) + np.bitwise_count(run & ((1 << (reach & (STRIDE - 1))) - 1))
            left &= flat_sets.take(((rank & (STRIDE - 1)) * width + column) * runs + rank // STRIDE, axis=0)
            if number % 3 == 2:
                alive = np.flatnonzero(_any_bit(left))
                rows, left = rows[alive], left.take(alive, axis=0)
                if not len(rows):
                    break
        found[rows] = np.bitwise_count(left).sum(axis=1, dtype=np.uint16)


def _any_bit(bits: Bits) -> Bits:
    """Nonzero for each row that has a bit. Several times faster than `any` along so short an axis."""
    flags = (bits != 0).view(np.uint64)
    joined: Bits = np.bitwise_or.reduce(np.ascontiguousarray(flags.T))
    return joined
