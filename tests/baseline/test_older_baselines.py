"""A baseline that release 0.1.0 wrote holds lizard's numbers, and works without being renewed."""

import json
from pathlib import Path

import pytest

from quality_gate import api
from quality_gate.baseline.file import parse_baseline
from quality_gate.baseline.tables import pool_baselines
from quality_gate.commands.check.run import run_check
from tests.commands.check.samples import BASELINE, LEGACY, callbacks, found, make_project_of_0_1_0, nested
from tests.support import branchy

WRITTEN = (Path(__file__).parent / "data" / "baseline-of-0.1.0.json").read_bytes()


def squash(repo):
    repo.git("checkout", "-q", "--orphan", "squashed")
    repo.commit("All in one")
    repo.git("branch", "-M", "main")
    repo.git("reflog", "expire", "--expire=now", "--all")
    repo.git("gc", "-q", "--prune=now")
    assert not repo.git("cat-file", "-t", json.loads(WRITTEN)["about"]["commit"], check=False)


@pytest.fixture
def project(tmp_path):
    repo = make_project_of_0_1_0(tmp_path / "project")
    assert repo.git("rev-parse", "HEAD") == json.loads(WRITTEN)["about"]["commit"]
    repo.commit("Add the baseline", {BASELINE: WRITTEN})
    return repo


@pytest.mark.parametrize("is_gone", [False, True])
def test_accepted_code_passes_a_new_tangle_fails_and_drift_is_on(gate, project, is_gone):
    assert [record[1] for record in json.loads(WRITTEN)["accepted"]] == ["legacy"]
    project.commit(files={"app/legacy.py": branchy("legacy", LEGACY + 9)})
    if is_gone:
        squash(project)
    assert found(run_check([project.path])) == [("warning", "small-step", "legacy")]
    since = api.report(project.path)["baseline"]
    assert ([each["function"] for each in since["worse"]], since["better"]) == (["legacy"], [])
    assert found(gate({"web/settle.ts": callbacks(21)})) == [("warning", "small-step", "settle")]
    project.commit(files={"web/settle.ts": callbacks(26), "app/legacy.py": branchy("legacy", LEGACY + 19)})
    result = gate({"web/settle.ts": callbacks(31), "app/legacy.py": branchy("legacy", LEGACY + 26), "a.py": nested()})
    errors = [(rule, name) for level, rule, name in found(result) if level == "error"]
    assert errors == [("new-in-tail", "deep"), ("drift", "legacy"), ("drift", "settle")]


def test_growth_that_the_older_gate_could_not_see_blocks_nobody(gate, project):
    project.commit(files={"web/settle.ts": callbacks(40), "app/legacy.py": branchy("legacy", LEGACY + 20)})
    assert found(run_check([project.path])) == [("error", "drift", "legacy"), ("warning", "drift", "settle")]
    assert found(gate({"web/settle.ts": callbacks(41)})) == [("warning", "small-step", "settle")]


def test_a_pool_keeps_its_yardstick(gate, project):
    project.commit(files={BASELINE: pool_baselines([parse_baseline(WRITTEN, "x")] * 2).data})
    result = gate({"a.py": nested(depth=12), "b.py": branchy("plain", 16)})
    assert (result["yardstick"], found(result)) == ("baseline", [("error", "new-in-tail", "deep")])


def test_code_that_the_older_gate_passed_or_never_read_blocks_nobody(gate, project):
    deeper = "".join(f"{'    ' * level}while x.more({level}):\n" for level in range(1, 7)) + f"{'    ' * 7}x.pop()\n"
    legacy = branchy("legacy", LEGACY).replace("\n", f"\n{deeper}", 1)
    lua = "function walk(x)\n" + "".join(f"  if x == {at} then return x.next end\n" for at in range(70)) + "end\n"
    project.commit(files={"app/legacy.py": legacy, "app/walk.lua": lua})
    assert found(run_check([project.path])) == [("warning", "drift", "legacy"), ("warning", "drift", "walk")]
