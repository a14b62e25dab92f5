"""The innermost loop of `bitsets`, compiled by numba.

It is compiled anew in each process: numba's cache is pickled code, and would be written beside the installed
package, which may be shared, read-only or inside the user's repository.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from quality_gate.scoring.bit_layout import STRIDE, WORDS, Bits

_SET = ir.VectorType(ir.IntType(64), WORDS)


def _define_ones(_typing: Any, word: Any) -> Any:
    """The number of bits set in a word."""
    return numba.int64(word), lambda _context, builder, _signature, words: builder.ctpop(words[0])


def _define_narrow(_typing: Any, left: Any, sets: Any, starts: Any) -> Any:
    """ANDs the sets that begin at `starts` into `left`, and tells whether a bit remains.

    It is spelled out as vector instructions because numba does not find them itself: a loop takes twice as long.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left_data, sets_data = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args[:2], arguments[:2], strict=True)
        )
        target = builder.bitcast(left_data, _SET.as_pointer())
        bits = builder.load(target, align=8)
        for number in range(len(starts)):
            address = builder.gep(sets_data, [builder.extract_value(arguments[2], number)])
            bits = builder.and_(bits, builder.load(builder.bitcast(address, _SET.as_pointer()), align=8))
        builder.store(bits, target, align=8)
        filled = builder.bitcast(builder.icmp_unsigned("!=", bits, _SET(None)), ir.IntType(WORDS))
        return builder.icmp_unsigned("!=", filled, filled.type(0))

    return numba.boolean(left, sets, starts), generate


def _find_start(sets: Bits, ranks: Bits, step: np.uint64, shift: np.uint64) -> np.uint64:
    # Unsigned numbers spare numba its checks for negative indices.
    one, stride = np.uint64(1), np.uint64(STRIDE)
    column, reach = step & ((one << shift) - one), step >> shift
    run = ranks[column, reach // stride]
    rank = (run >> stride) + np.uint64(_ones(run & ((one << reach % stride) - one)))
    width, runs = np.uint64(sets.shape[1]), np.uint64(sets.shape[2])
    start: np.uint64 = ((rank % stride * width + column) * runs + rank // stride) * np.uint64(WORDS)
    return start


def _count(sets: Bits, ranks: Bits, steps: NDArray[Any], shift: int, found: NDArray[np.uint16]) -> None:
    left = np.empty(WORDS, dtype=np.uint64)
    last, bits = steps.shape[1] - 1, np.uint64(shift)
    for row in range(len(steps)):
        for word in range(WORDS):
            left[word] = ~np.uint64(0)
        # Four sets at a time, so that the processor fetches them side by side.
        for first in range(0, last + 1, 4):
            starts = (
                _start(sets, ranks, steps[row, np.uint64(first)], bits),
                _start(sets, ranks, steps[row, np.uint64(min(first + 1, last))], bits),
                _start(sets, ranks, steps[row, np.uint64(min(first + 2, last))], bits),
                _start(sets, ranks, steps[row, np.uint64(min(first + 3, last))], bits),
            )
            if not _narrow(left, sets, starts):
                break
        else:
            total = 0
            for word in range(WORDS):
                total += _ones(left[word])
            found[row] = total


_ones: Any = intrinsic(_define_ones)
_narrow: Any = intrinsic(_define_narrow)
_start: Any = numba.njit(_find_start)
count_in_block: Callable[..., None] = numba.njit(nogil=True)(_count)
