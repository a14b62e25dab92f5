"""How much CPU time a plan adds to a failing hook.

python -m benchmarks.plan_speed CLONES [NAME...]

A real function that the gate would block is staged into its own file, and judged with and without the plan.
"""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.corpus import corpus_parser, print_table, repositories
from benchmarks.hook_speed import git
from benchmarks.plans import CRITERIA, product_files
from quality_gate.syntax.metrics import metrics_of

HOOK = "from quality_gate.cli.main import main; raise SystemExit(main())"
WITHOUT_PLANS = "import quality_gate.gate.advice as advice; advice.advise = lambda *_: None; "


def cpu_seconds(program: str, folder: Path) -> float | None:
    """The least of three runs; None unless the hook fails."""
    times = []
    for _ in range(3):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        if (
            subprocess.run(
                [sys.executable, "-P", "-c", program, "check", "--staged"], cwd=folder, capture_output=True
            ).returncode
            != 1
        ):
            return None
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times)


def timings(clone: Path) -> Iterator[tuple[float, float]]:
    for path, parsed in product_files(clone, 0):
        blocked = (each for each in parsed.functions if not CRITERIA.passes_as_new(path, metrics_of(parsed, each)))
        if not (function := next(blocked, None)):
            continue
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            file = folder / Path(path).name
            git(folder, "init", "-q")
            file.write_bytes(parsed.data[: function.start_byte] + parsed.data[function.end_byte :])
            git(folder, "add", ".")
            git(folder, "commit", "-qm", "Start")
            file.write_bytes(parsed.data)
            git(folder, "add", ".")
            without, whole = cpu_seconds(WITHOUT_PLANS + HOOK, folder), cpu_seconds(HOOK, folder)
        if without and whole:
            yield without, whole - without


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--functions", type=int, default=10, help="from each clone")
    arguments = parser.parse_args()
    rows = []
    for clone in repositories(arguments):
        if found := list(islice(timings(clone), arguments.functions)):
            without, added = zip(*found, strict=True)
            rows.append([clone.name, len(found), median(without), median(added), max(added)])
    print_table(["Repository", "Functions", "Seconds without a plan", "Added: median", "Added: most"], rows)


if __name__ == "__main__":
    main()
