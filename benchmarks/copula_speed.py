"""Times the empirical copula's count beside a plain numba double loop, and checks it against that loop.

Usage: python -m benchmarks.copula_speed [--rows N...] [--metrics K...] [--correlation R...] [--command]
"""

import argparse
import csv
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np

from quality_gate.reporters.text import markdown_table
from quality_gate.scoring.bitsets import count_at_or_below
from quality_gate.tabular.arrays import Floats, Ints

SAMPLED_ROWS = 1000
MOST_ROWS_FOR_NUMPY = 100_000
# The peak of the command alone. A child's own figure can include the memory of the process that forked it.
MEASURED_COMMAND = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "quality_gate", *sys.argv[1:]], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_maxrss * (1 if sys.platform == "darwin" else 1024), used.ru_utime + used.ru_stime)
"""


class Timed(NamedTuple):
    wall: float
    cpu: float
    counts: Ints

    def __str__(self) -> str:
        return f"{self.wall:.3g} ({self.cpu:.3g})"


@numba.njit(parallel=True)
def plain_loop(rows: Floats, sample: Floats) -> Ints:
    counts = np.zeros(len(rows), dtype=np.int64)
    for row in numba.prange(len(rows)):
        for other in range(len(sample)):
            below = 1
            for column in range(sample.shape[1]):
                if sample[other, column] > rows[row, column]:
                    below = 0
                    break
            counts[row] += below
    return counts


def table(rows: int, metrics: int, correlation: float) -> Floats:
    """Whole numbers, with the same correlation between any two columns."""
    chance = np.random.default_rng(0)
    values = chance.normal(size=(rows, metrics)) * (1 - correlation) ** 0.5
    values += chance.normal(size=(rows, 1)) * correlation**0.5
    return np.round(values * 100_000)


def timed(work: Callable[[], Ints], repeats: int = 1) -> Timed:
    runs = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        counts = work()
        runs.append(Timed(time.perf_counter() - wall, time.process_time() - cpu, counts))
    return min(runs, key=lambda run: run.wall)


def count_case(values: Floats) -> list[object]:
    is_large = len(values) > MOST_ROWS_FOR_NUMPY
    sampled = values[:SAMPLED_ROWS]
    plain = timed(lambda: plain_loop(sampled, values), 1 if is_large else 3)
    plain = Timed(plain.wall * len(values) / len(sampled), plain.cpu * len(values) / len(sampled), plain.counts)
    compiled = timed(lambda: count_at_or_below(values, values, "numba"), 1 if is_large else 3)
    in_numpy = None if is_large else timed(lambda: count_at_or_below(values, values, "numpy"))
    equal = all(np.array_equal(run.counts[:SAMPLED_ROWS], plain.counts) for run in (compiled, in_numpy) if run)
    return [
        plain,
        in_numpy or "-",
        compiled,
        f"{plain.wall / compiled.wall:.0f} ({plain.cpu / compiled.cpu:.0f})",
        equal,
    ]


def command_case(values: Floats) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "table.csv"), Path(folder, "scores.csv")
        header = ",".join(f"m{column}" for column in range(values.shape[1]))
        np.savetxt(source, -values, "%d", ",", header=header, comments="")
        command = [sys.executable, "-c", MEASURED_COMMAND, "score", source, "--copula", "empirical", "-o", target]
        start = time.perf_counter()
        peak, cpu = map(float, subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.split())
        wall = time.perf_counter() - start
        with target.open(newline="") as file:
            quality = [float(row["quality"]) for row in csv.DictReader(file)]
    equal = np.array_equal(quality[:SAMPLED_ROWS], plain_loop(values[:SAMPLED_ROWS], values) / len(values))
    return [f"{wall:.3g} ({cpu:.3g})", f"{peak / 1e9:.2f}", equal]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    parser.add_argument("--metrics", type=int, nargs="+", default=[2, 10, 40])
    parser.add_argument("--correlation", type=float, nargs="+", default=[0.5])
    parser.add_argument("--command", action="store_true", help="run all of `score`, and give its memory (POSIX)")
    arguments = parser.parse_args()
    if arguments.command:
        case, header = command_case, ["`score`, CSV to CSV", "Peak GB"]
    else:
        case, header = count_case, ["Plain loop", "Bitsets, numpy", "Bitsets, numba", "Times faster"]
        tiny = table(10, 2, 0)
        compiling = timed(lambda: count_at_or_below(tiny, tiny, "numba"))
        plain_loop(tiny, tiny)
        print(
            f"{numba.get_num_threads()} threads. Not in the table: compiling, once a process, {compiling.wall:.2g} s."
        )
    cases = product(arguments.rows, arguments.metrics, arguments.correlation)
    rows = [[f"{each[0]:,}", *each[1:], *case(table(*each))] for each in cases]
    print("Seconds of wall time, and of CPU time in brackets.\n")
    print(markdown_table(["Rows", "Metrics", "Correlation", *header, "Equal"], rows))
    if not all(row[-1] for row in rows):
        sys.exit("A count differs from the plain loop's.")


if __name__ == "__main__":
    main()
