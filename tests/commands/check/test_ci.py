"""The action's script and the docs' recipes, run as their services would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.commands.check.samples import nested
from tests.support import ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
STEPS = [step for step in ACTION["runs"]["steps"] if "run" in step]
WORKFLOW, GITLAB = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text("utf-8"), re.S)
BIN = Path(sys.executable).parent


@pytest.fixture
def checkout(project, tmp_path):
    project.git("switch", "-qc", "topic")
    project.commit(files={"app/new.py": nested()})
    return project.clone(tmp_path / "checkout")


def bash(repo, script, **env):
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    return subprocess.run(command, cwd=repo.path, env=os.environ | env, capture_output=True, text=True)


def judge(repo, folder, **given):
    summary = folder / "summary.md"
    summary.write_text("earlier\n")
    env = dict.fromkeys(STEPS[-1]["env"], "") | {"PROGRAM": str(BIN / "quality-gate")} | given
    done = bash(repo, STEPS[-1]["run"], RUNNER_TEMP=str(folder), GITHUB_STEP_SUMMARY=str(summary), **env)
    return done.returncode, done.stdout, summary.read_text()


def test_the_action_annotates_summarises_and_fails(checkout, tmp_path):
    code, log, summary = judge(checkout, tmp_path, TARGET_BRANCH="main", SARIF_FILE="out dir/a.sarif")
    assert (code, log[:24]) == (1, "::error file=app/new.py,")
    assert summary.startswith("earlier\n## Quality gate failed")
    assert "new-in-tail" in checkout.read("out dir/a.sarif")
    assert judge(checkout, tmp_path, BEFORE="0" * 40, DEFAULT_BRANCH="main", WARN_ONLY="true")[0] == 0
    assert judge(checkout, tmp_path, BASE="no such; branch")[0] == 2


def test_a_failure_of_review_does_not_change_the_verdict(checkout, tmp_path):
    program = tmp_path / "program"
    program.write_text(f'#!/bin/sh\n[ "$1" = check ] || exit 3\nexec "{BIN}/quality-gate" "$@"\n')
    program.chmod(0o755)
    code, log, _ = judge(checkout, tmp_path, BASE="HEAD", PROGRAM=str(program))
    assert (code, "The verdict stands" in log) == (0, True)


def test_inputs_reach_the_shell_only_through_the_environment():
    assert not any("${{" in step["run"] for step in STEPS)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on the PATH")
def test_actionlint(repo):
    """It reads only the header of an action, so the steps are also given to it as a reusable workflow."""
    inputs = {name: {"type": "string", "default": entry["default"]} for name, entry in ACTION["inputs"].items()}
    steps = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    repo.write(
        {
            "action.yml": (ROOT / "action.yml").read_bytes(),
            ".github/workflows/docs.yml": re.sub(r"OWNER/quality-gate@\S+", "./", WORKFLOW),
            ".github/workflows/steps.yml": yaml.dump(
                {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": steps}}
            ),
        }
    )
    done = bash(repo, "actionlint")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_gitlab_recipe(checkout):
    job = yaml.safe_load(GITLAB)["quality-gate"]
    env = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "CI_DEFAULT_BRANCH": "main"}
    done = bash(
        checkout, "\n".join(job["script"]), CI_MERGE_REQUEST_DIFF_BASE_SHA=checkout.git("rev-parse", "HEAD^"), **env
    )
    assert done.returncode == 1, done.stderr
    assert all("deep is new" in checkout.read(name) for name in job["artifacts"]["reports"].values())
