"""The action's steps and the docs' recipes, run as their services would."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from quality_gate.cli.main import cli
from quality_gate.config.checks import lookup
from quality_gate.reporters.job_markdown import MARKER
from tests.commands.check.samples import nested
from tests.commands.ci import stand_in
from tests.commands.ci.jobs import GITHUB, GITLAB, TANGLE_LINE
from tests.support import ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"] if "run" in step}
WORKFLOW, JOB, AFTER_SCRIPT = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text("utf-8"), re.S)
BIN = Path(sys.executable).parent
MAIN = "refs/heads/main"


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {' and '.join(programs)}")


def bash(repo, script, env):
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    return subprocess.run(command, cwd=repo.path, env=os.environ | env, capture_output=True, text=True)


def run_step(name, clone, env, outputs=None, **given):
    """Returns how it ended, and its outputs."""
    folder = clone.path.parent
    context = {
        "inputs": {name: entry["default"] for name, entry in ACTION["inputs"].items()} | given,
        "github": {"event": json.loads(Path(env["GITHUB_EVENT_PATH"]).read_bytes())},
        "steps": {"install": {"outputs": {"program": str(BIN / "quality-gate")}}, "judge": {"outputs": outputs}},
    }

    def value(expression):
        choices = (lookup(context, *choice.split(".")) for choice in expression.strip("${} ").split(" || "))
        return str(next(filter(None, choices), ""))

    files = {"RUNNER_TEMP": folder, "GITHUB_STEP_SUMMARY": folder / "summary.md", "GITHUB_OUTPUT": folder / "output"}
    own = {variable: value(expression) for variable, expression in STEPS[name]["env"].items()}
    done = bash(clone, STEPS[name]["run"], env | own | {variable: str(path) for variable, path in files.items()})
    return done, dict(re.findall(r"(\w+)=(.*)", (folder / "output").read_text()))


@pytest.fixture
def api(monkeypatch, tmp_path):
    """With two pages of other comments, one of them dressed as ours."""
    for name, value in {
        "GH_CONFIG_DIR": tmp_path / "gh",
        "GH_NO_UPDATE_NOTIFIER": "1",
        "GH_TELEMETRY": "false",
        "GLAB_CONFIG_DIR": tmp_path / "glab",
        "GLAB_CHECK_UPDATE": "false",
        "GLAB_SEND_TELEMETRY": "false",
        "XDG_STATE_HOME": tmp_path / "state",
    }.items():
        monkeypatch.setenv(name, str(value))
    with stand_in.serving() as started:
        for body in (MARKER, *["Looks fine"] * 40):
            stand_in.new_comment(started.comments, stand_in.STRANGER, body)
        yield started


def ours(api):
    assert api.comments[0]["body"] == MARKER
    return [comment["body"] for comment in api.comments[41:]]


def from_a_fork(server):
    request = server.pull_request(server.topic(tangled=True))
    server.trial_merge("refs/pull/7/merge")
    return server.checkout(MAIN), server.github("pull_request_target", MAIN, pull_request=request), request


def test_the_action_fetches_a_forks_head_and_annotates_its_lines(server):
    clone, env, request = from_a_fork(server)
    (server.folder / "summary.md").write_text("earlier\n")
    done, outputs = run_step("judge", clone, env, **{"sarif-file": "out dir/a.sarif"})
    assert done.returncode == 1, done.stderr
    assert done.stdout.startswith(f"::error file=app/a.py,line={TANGLE_LINE},")
    assert "new-in-tail" in clone.read("out dir/a.sarif")
    assert "def deep" not in clone.read("app/a.py")
    summary, comment = (server.folder / "summary.md").read_text(), Path(outputs["comment"]).read_text()
    assert summary.startswith("earlier\n## Quality gate failed") and "What to read first" in summary
    link = f"({GITHUB}/team/app/blob/{request['head']['sha']}/app/a.py#L{TANGLE_LINE}"
    verdict, stops = comment.split("### What to read first")
    assert link in verdict and link in stops
    assert re.search(r"Show lines \[(\d+)-(\d+)\]\(\S+/app/a.py#L\1-L\2\)", verdict)

    done, outputs = run_step("judge", clone, env, base="no such; branch")
    assert done.returncode == 2
    assert Path(outputs["comment"]).read_text().startswith(f"{MARKER}\n## Quality gate could not judge")


def test_the_action_judges_a_forced_push_to_the_default_branch(server):
    before = server.git("rev-parse", "main")
    server.on("main", {"app/b.py": nested()}, server.start)
    done, _ = run_step("judge", server.checkout(MAIN), server.push(MAIN, before), **{"warn-only": "true"})
    assert (done.returncode, done.stdout[:24]) == (0, "::warning file=app/b.py,")


def test_a_file_that_was_not_judged_ends_the_job_with_2(server):
    before = server.git("rev-parse", "main")
    server.on("main", {"app/b.py": "def broken(:\n" + "(" * 3000})
    server.run("ci", "--warn-only", "--comment=comment.md", env=server.push(MAIN, before), expect=2)
    assert "app/b.py" in server.read("comment.md") and "passed" not in server.read("comment.md")


def test_a_failure_of_review_does_not_change_the_verdict(server, monkeypatch):
    before = server.git("rev-parse", "main")
    server.on("main", {"app/b.py": "B = 1\n"})
    for name, value in server.push(MAIN, before).items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(server.path)
    monkeypatch.setattr("quality_gate.cli.ci.run_review", lambda options: 1 / 0)
    cli.main(["ci", "--comment=comment.md", "-o", "a.txt"], standalone_mode=False)
    assert "Quality gate passed" in server.read("comment.md")


@needs("gh")
@pytest.mark.parametrize("token", ["workflow", "personal"])
def test_the_action_keeps_one_comment(server, api, token):
    env = server.github("pull_request", MAIN, pull_request={"number": 7})
    env |= {"GITHUB_API_URL": api.address, "GITHUB_SERVER_URL": api.address}
    (server.folder / "output").touch()

    def post(text, token):
        server.write({"comment.md": f"{MARKER}\n{text}"})
        done, _ = run_step("comment", server, env, {"comment": "comment.md"}, token=token)
        assert done.returncode == 0
        return done.stdout

    assert "The verdict stands" in post("From a fork", "read-only")
    assert post("First", token) == post('Second "$(é)"', token) == ""
    assert ours(api) == [f'{MARKER}\nSecond "$(é)"']


@needs("glab", "jq")
def test_the_gitlab_recipe(server, api):
    job = yaml.safe_load(JOB + AFTER_SCRIPT)["quality-gate"]
    head, clone = server.topic(tangled=True), server.checkout("refs/heads/topic")
    request = {"MERGE_REQUEST_IID": "7", "MERGE_REQUEST_PROJECT_ID": "5", "MERGE_REQUEST_DIFF_BASE_SHA": server.start}
    env = server.gitlab("merge_request_event", head, SERVER_URL=api.address, SERVER_PROTOCOL="http", **request)
    env["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    done = bash(clone, "\n".join(job["script"]), env)
    assert done.returncode == 1, done.stderr
    assert all("deep is new" in clone.read(name) for name in job["artifacts"]["reports"].values())

    after = "\n".join(line for line in job["after_script"] if not line.startswith("apt-get"))
    assert (bash(clone, after, env).returncode, ours(api)) == (0, [])
    env |= {"GITLAB_TOKEN": "personal"}
    done = bash(clone, after, env)
    assert f"({GITLAB}/-/blob/{head}/app/a.py#L{TANGLE_LINE})" in "".join(ours(api)), done.stderr
    clone.write({"comment.md": f"{MARKER}\nLater"})
    assert (bash(clone, after, env).returncode, ours(api)) == (0, [f"{MARKER}\nLater"])


def test_inputs_reach_the_shell_only_through_the_environment():
    assert not any("${{" in step["run"] for step in STEPS.values())


@needs("actionlint")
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
    done = bash(repo, "actionlint", {})
    assert done.returncode == 0, done.stdout + done.stderr
