import subprocess
import sys

import numpy as np
import pytest

from quality_gate.scoring import bitsets
from quality_gate.scoring.bitsets import BLOCK, count_at_or_below


def brute_force(rows, sample):
    return [int((~(sample > row)).all(axis=1).sum()) for row in rows]


def table(chance, rows, width):
    values = chance.normal(size=(rows, 1)) * chance.choice([0, 1, 4]) + chance.normal(size=(rows, width))
    values = values.round(chance.choice([0, 1, 9]))
    values[chance.random(values.shape) < chance.choice([0, 0.1])] = np.nan
    return values


@pytest.mark.parametrize("engine", ["numpy", "numba"])
@pytest.mark.parametrize("size", [1, 31, 32, 33, 64, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK + 70])
def test_counts_equal_brute_force(engine, size):
    chance = np.random.default_rng(size)
    for width in (1, 2, 4, 7, 40):
        sample, others = table(chance, size, width), table(chance, 60, width)
        assert count_at_or_below(sample, sample, engine)[:150].tolist() == brute_force(sample[:150], sample)
        assert count_at_or_below(others, sample, engine).tolist() == brute_force(others, sample)


@pytest.mark.parametrize("engine", ["numpy", "numba"])
def test_threads_count_the_same(engine):
    chance = np.random.default_rng(0)
    sample = table(chance, 12_000, 5)
    assert len(sample) ** 2 > bitsets.WORTH_THREADS
    assert count_at_or_below(sample, sample, engine)[::40].tolist() == brute_force(sample[::40], sample)


def test_equal_rows_all_count_each_other():
    assert set(count_at_or_below(np.ones((3000, 3)), np.ones((3000, 3)))) == {3000}


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.strip()


def test_a_large_count_does_without_numba_where_it_is_missing():
    code = """
import sys; sys.modules["numba"] = None
import numpy as np
from quality_gate.scoring import bitsets
bitsets.WORTH_COMPILING = 0
print(bitsets.count_at_or_below(np.ones((1, 2)), np.eye(2)))"""
    assert python(code) == "[2]"


def test_a_small_table_loads_nothing_heavy():
    code = """
import sys, numpy as np
from quality_gate.scoring.aggregate import empirical_copula
empirical_copula(np.eye(3), np.eye(3))
print({"numba", "pandas", "concurrent.futures"} & set(sys.modules))"""
    assert python(code) == "set()"
