"""How many real functions that the gate would block get a plan, and whether Python's plans work when followed.

python -m benchmarks.plans CLONES [NAME...]
python -m benchmarks.plans SCRATCH NAME --apply 8

Each function at the tip is judged as if it were new, by the built-in yardstick. `--apply` edits the work tree of a
scratch clone: it brings every Python function that has a plan down to that cognitive complexity. Then run its tests.
"""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from benchmarks.corpus import corpus_parser, print_table, repositories
from benchmarks.plans_by_rote import PART, carried_out, newly_undefined
from quality_gate.config.gate import GateSettings
from quality_gate.gate.criteria import Criteria
from quality_gate.languages import language_of
from quality_gate.plans.goal import Goal
from quality_gate.plans.planning import advice_for
from quality_gate.project import Project, product_test
from quality_gate.syntax.metrics import metrics_of
from quality_gate.syntax.model import ParsedFile
from quality_gate.syntax.parsing import parse_file

CRITERIA = Criteria(GateSettings(), None)


def product_files(clone: Path, seed: int) -> Iterator[tuple[str, ParsedFile]]:
    """In a random order."""
    with Project(clone) as project:
        files = project.objects.tree(project.commit(None)).files
        is_product = product_test(project.selection(files))
        paths = [path for path in files if language_of(path) and is_product(path)]
    random.Random(seed).shuffle(paths)
    for path in paths:
        if (clone / path).is_file() and (parsed := parse_file(path, (clone / path).read_bytes())):
            yield path, parsed


def fault_by_rote(path: str, parsed: ParsedFile, name: str, plan: list[dict]) -> str | None:
    before = parsed.data.decode()
    try:
        after = carried_out(before, [plan])
        compile(after, path, "exec", dont_inherit=True)
    except (SyntaxError, LookupError) as error:
        return f"does not compile: {error}"
    if undefined := newly_undefined(before, after):
        return f"leaves undefined: {undefined}"
    result = parse_file(path, after.encode())
    judged = [each for each in result.functions if each.name == name or each.name.startswith(PART)]
    passes = len(judged) > sum(step["kind"].startswith("extract") for step in plan) and all(
        CRITERIA.passes_as_new(path, metrics_of(result, each)) for each in judged
    )
    return None if passes else "fails the gate"


def measure(clones: list[Path], most: int, seed: int) -> None:
    counts, steps, seconds = defaultdict(Counter), defaultdict(list), defaultdict(list)
    for clone in clones:
        found = 0
        for path, parsed in product_files(clone, seed):
            language, passes = language_of(path).name, partial(CRITERIA.passes_as_new, path)
            for function in (each for each in parsed.functions if not passes(metrics_of(parsed, each))):
                start = time.process_time()
                plan = advice_for(parsed, function, Goal(passes, passes))["plan"]
                seconds[language].append(time.process_time() - start)
                steps[language] += [len(plan)] if plan else []
                found += 1
                if plan and language == "python":
                    fault = fault_by_rote(path, parsed, function.name, plan)
                    counts[language]["work"] += not fault
                    if fault:
                        print(f"{clone.name}/{path}:{function.first_line} {fault}")
            if found >= most:
                break
    header = ["Language", "Blocked", "With a plan", "Median steps", "Median ms", "90th percentile ms", "Work by rote"]
    print_table(header, (_row(name, seconds[name], steps[name], counts[name]) for name in sorted(seconds)))


def _row(language: str, seconds: list[float], steps: list[int], counts: Counter) -> list[object]:
    slow = quantiles(seconds, n=10, method="inclusive")[-1]
    return [
        language,
        len(seconds),
        f"{len(steps) / len(seconds):.1%}",
        f"{median(steps):g}" if steps else "-",
        round(1000 * median(seconds)),
        round(1000 * slow),
        f"{counts['work']} of {len(steps)}" if counts else "-",
    ]


def apply_plans(clone: Path, most_cognitive: int) -> None:
    def passes(metrics) -> bool:
        return metrics["cognitive"] <= most_cognitive

    kinds = Counter()
    for path, parsed in product_files(clone, 0):
        if language_of(path).name == "python":
            # A step of an outer function would take an inner one away from under its own plan.
            functions = [function for function in parsed.functions if function.parent is parsed.outside]
            plans = [plan for each in functions if (plan := advice_for(parsed, each, Goal(passes, passes))["plan"])]
            kinds.update(["functions"] * len(plans) + [step["kind"] for plan in plans for step in plan])
            if plans:
                (clone / path).write_text(carried_out(parsed.data.decode(), plans), "utf-8")
    print(clone.name, dict(kinds))


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--most", type=int, default=100, help="stop after a file once a clone has given this many")
    parser.add_argument("--seed", type=int, default=0, help="for the order of the files")
    parser.add_argument("--apply", type=int, metavar="COGNITIVE", help="edit the clones instead")
    arguments = parser.parse_args()
    if arguments.apply is None:
        measure(repositories(arguments), arguments.most, arguments.seed)
        return
    for clone in repositories(arguments):
        apply_plans(clone, arguments.apply)


if __name__ == "__main__":
    main()
