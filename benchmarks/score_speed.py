"""The CPU time of `score` on a large table, against only reading that table."""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.timing import GATE, cost_of, median_cost
from quality_gate.reporters.text import markdown_table

FLOORS = {
    "`pandas.read_csv`": "import pandas; pandas.read_csv('table.csv')",
    "`csv.reader`": "import csv; list(csv.reader(open('table.csv')))",
}


def write_table(path, rows, metrics):
    """Half of the metrics are counts, and half have decimals."""
    chance = np.random.default_rng(0)
    counts = chance.poisson(20, (rows, metrics // 2)).tolist()
    decimals = chance.lognormal(0, 1, (rows, metrics - metrics // 2)).round(4).tolist()
    with path.open("w") as file:
        print("name", *(f"m{column}" for column in range(metrics)), sep=",", file=file)
        for row in range(rows):
            print(f"src/file{row}.py", *counts[row], *decimals[row], sep=",", file=file)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--metrics", type=int, default=40)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        write_table(Path(folder, "table.csv"), arguments.rows, arguments.metrics)

        def seconds(*command):
            return median_cost(arguments.runs, lambda: cost_of(command, folder)).cpu

        floors = [seconds(sys.executable, "-c", code) for code in FLOORS.values()]
        ours = {name: seconds(GATE, "score", "table.csv", "--format", name) for name in ("terminal", "csv", "json")}
    rows = [[name, f"{cpu:.2f}", *(f"{cpu / floor:.1f}" for floor in floors)] for name, cpu in ours.items()]
    print(markdown_table(["Format", "CPU seconds", *(f"Times {name}" for name in FLOORS)], rows))


if __name__ == "__main__":
    main()
