"""A small project with a baseline: many tidy functions, and one tangled one that was there before the gate."""

import json

from tests.support import Repo, branchy

BASELINE = ".quality-gate-baseline.json"
LEGACY = 30


def tidy_module(prefix, count=20):
    return "\n\n".join(branchy(f"{prefix}{index}", index % 4) for index in range(count))


def nested(name="deep", depth=8):
    """Another build of function than `branchy`, so that neither is taken for the other."""
    lines = [f"def {name}(rows, limit):"]
    for level in range(depth):
        lines += [f"{'    ' * (level + 1)}for {name}_{level} in rows.take({level}, limit):"]
    return "\n".join([*lines, f"{'    ' * (depth + 1)}yield rows", ""])


def make_project(path):
    repo = Repo(path)
    files = {f"app/tidy{index}.py": tidy_module(f"f{index}_") for index in range(6)}
    repo.commit("Start", files | {"app/legacy.py": branchy("legacy", LEGACY)})
    repo.run("baseline")
    repo.commit("Add the baseline")
    return repo


def check(repo, *options, **keywords):
    """The result of `check`, whose exit code must agree with its verdict."""
    done = repo.run("check", *options, "--format", "json", expect=None, **keywords)
    assert done.returncode in (0, 1), done.stderr
    result = json.loads(done.stdout)
    assert result["verdict"] == ("fail" if done.returncode else "pass")
    return result


def found(result):
    return [(finding["level"], finding["rule"], finding["function"]) for finding in result["findings"]]


def callbacks(count, name="settle"):
    """Release 0.1.0 took each callback for a function of its own, so it saw nothing complex here."""
    steps = "".join(
        f"  rows.forEach((row) => {{ if (row.size > {at}) {{ {name}{at}(row); }} }});\n" for at in range(count)
    )
    return f"export function {name}(rows: Row[]) {{\n{steps}}}\n"


def make_project_of_0_1_0(path):
    """data/baseline-of-0.1.0.json is what that release wrote of this commit."""
    repo = Repo(path)
    files = {f"app/tidy{index}.py": tidy_module(f"f{index}_") for index in range(6)}
    repo.commit("Start", files | {"app/legacy.py": branchy("legacy", LEGACY), "web/settle.ts": callbacks(20)})
    return repo
