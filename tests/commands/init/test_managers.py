"""`init` under the real hook managers: follow its advice, reinstall the manager, and a tangle is still refused."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from quality_gate.commands.init import managers
from quality_gate.commands.init.managers import PRE_COMMIT_HOOK
from quality_gate.commands.init.run import set_up
from quality_gate.commands.init.scripts import COMMAND, add_to_committed_hook
from tests.commands.check.samples import BASELINE, nested
from tests.support import ROOT, branchy

# The project's own check, which must keep its say.
THEIRS = "test ! -e veto"


def package(**entries):
    return {"package.json": json.dumps({"name": "app"} | entries, indent=2)}


PRE_COMMIT = f"""\
repos:
-   repo: local
    hooks:
    -   {{id: theirs, name: theirs, entry: {THEIRS}, language: system, pass_filenames: false}}

# The hosted service.
ci:
    autofix_prs: false
"""
PREK = f"""\
[[repos]]
repo = "local"
hooks = [{{ id = "theirs", name = "theirs", entry = "{THEIRS}", language = "system", pass_filenames = false }}]
"""
HUSKY = package(scripts={"prepare": "husky"}) | {".husky/pre-commit": f"exec {THEIRS}\n"}
# The files of a project, what installs its manager, and whether that was run before `init`.
PROJECTS = {
    "pre-commit": ({".pre-commit-config.yaml": PRE_COMMIT}, "pre-commit install", False),
    "prek": ({"prek.toml": PREK}, "prek install", True),
    "husky": (HUSKY, "npm run prepare", True),
    "husky in a fresh clone": (HUSKY, "npm run prepare", False),
    "husky of a front end": (
        {"web/package.json": '{"scripts": {"prepare": "cd .. && husky web/.husky"}}', "web/.husky/pre-commit": THEIRS},
        "npm run --prefix web prepare",
        False,
    ),
    "lefthook": ({"lefthook.yml": f"pre-commit:\n  jobs:\n    - run: {THEIRS}\n"}, "lefthook install --force", True),
    "lefthook in TOML": (
        {".config/lefthook.toml": f'[pre-commit.commands.theirs]\nrun = "{THEIRS}"\n'},
        "lefthook install --force",
        False,
    ),
    "simple-git-hooks": (package(**{"simple-git-hooks": {"pre-commit": f"true; {THEIRS}"}}), "simple-git-hooks", True),
    "core.hooksPath": (
        {".githooks/pre-commit": f"#!/usr/bin/env bash\nexec {THEIRS}\n"},
        "git config core.hooksPath .githooks",
        True,
    ),
}


@pytest.fixture(scope="session")
def node_programs(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("npm is not on the PATH")
    folder = tmp_path_factory.mktemp("managers")
    shutil.copy(Path(__file__).with_name("package.json"), folder)
    subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=folder, check=True)
    return folder / "node_modules/.bin"


@pytest.fixture
def project(repo, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("PREK_HOME", str(tmp_path / "prek"))
    monkeypatch.setenv("npm_config_update_notifier", "false")
    # lefthook installs nothing on a CI service.
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.chdir(repo.path)
    repo.git("config", "user.name", "author-a")
    repo.git("config", "user.email", "author-a@example.com")
    repo.commit("Start", {"app/a.py": branchy()})
    return repo


def sh(command, passes=True):
    done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert (done.returncode == 0) == passes, done.stdout
    return done.stdout


def assert_gated(project):
    project.stage({"app/b.py": nested()})
    assert "deep is new" in sh("git commit -m Tangle", passes=False)
    project.stage({"app/b.py": branchy("b"), "veto": ""})
    assert "Quality gate passed" in sh("git commit -m Vetoed", passes=False)
    project.git("reset", "-q", "--hard")


@pytest.mark.parametrize("kind", PROJECTS)
def test_the_gate_runs_after_the_manager_is_reinstalled(project, kind, node_programs, monkeypatch):
    monkeypatch.setenv("PATH", str(node_programs), prepend=os.pathsep)
    files, install, was_installed = PROJECTS[kind]
    project.commit("Add the manager", files)
    if was_installed:
        sh(install)
    advice = "\n".join(set_up())
    project.commit("Add the gate")
    for command in re.findall(r"Then run `(?:npx )?(.*?)`", advice):
        sh(command)
    sh(install)
    assert_gated(project)
    project.git("switch", "-qc", "topic")
    project.commit("Past the hook", {"app/c.py": branchy("c")})
    project.git("switch", "-q", "main")
    assert "Quality gate passed" in sh("git merge --no-ff --no-edit topic")
    set_up()
    assert project.git("status", "--porcelain") == ""


def test_the_lines_for_a_config_that_is_a_program(project, node_programs):
    project.commit(files=package() | {".simple-git-hooks.cjs": f'module.exports = {{"pre-commit": "{THEIRS}"}}'})
    entries = "".join(line.replace(';"', f'; {THEIRS}"') for line in set_up() if line.startswith("  "))
    project.commit(files={".simple-git-hooks.cjs": f"module.exports = {{{entries}}}"})
    sh(str(node_programs / "simple-git-hooks"))
    assert_gated(project)


@pytest.mark.parametrize("shared", [False, True])
def test_the_line_for_a_script_that_git_does_not_track(project, tmp_path, shared):
    hook = (tmp_path / "shared" if shared else project.path / ".git/hooks") / "pre-commit"
    if shared:
        hook.parent.mkdir()
        project.git("config", "core.hooksPath", hook.parent)
    hook.write_text(theirs := f"#!/bin/sh\nexec {THEIRS}\n")
    hook.chmod(0o755)
    lines = set_up()
    assert hook.read_text() == theirs
    line = lines[lines.index(f"Left {hook} as it is. Add this line above its first command:") + 1]
    hook.write_text(theirs.replace("exec", f"{line}\nexec"))
    assert f"{hook} runs the gate already." in set_up()
    assert_gated(project)


def test_the_lines_for_a_hook_in_another_language(project):
    hook = project.path / ".git/hooks/pre-commit"
    hook.write_text(f"#!{sys.executable}\nimport os\nraise SystemExit(os.path.exists('veto'))\n")
    hook.chmod(0o755)
    lines = set_up()
    hook.rename(hook.with_suffix(".own"))
    hook.write_text("\n".join(lines[lines.index("#!/bin/sh") :][:3]))
    hook.chmod(0o755)
    assert_gated(project)


def test_the_hosted_pre_commit_is_told_to_skip_a_program_that_it_lacks(project):
    project.write({".pre-commit-config.yaml": PRE_COMMIT})
    managers.pre_commit(project.path)
    assert yaml.safe_load(project.read(".pre-commit-config.yaml"))["ci"]["skip"] == ["quality-gate"]


@pytest.mark.parametrize(
    ("script", "counts"),
    [
        (f"true\n{COMMAND}\n", True),
        ((ROOT / "hooks/pre-commit").read_text("utf-8"), True),
        (f"exec true\n{COMMAND}\n", False),
        (f"{COMMAND}\ntrue\n", False),
        (f"{COMMAND} || exit 0\n", False),
        (f"# {COMMAND}\n", False),
    ],
)
def test_only_a_line_that_can_refuse_a_commit_counts(tmp_path, script, counts):
    (tmp_path / "hook").write_text(script)
    add_to_committed_hook(tmp_path, "hook")
    assert (tmp_path / "hook").read_text() == (script if counts else f"{COMMAND} || exit\n{script}")


def test_without_a_manager_it_installs_its_own_hooks_and_makes_the_baseline_once(project):
    assert [line.split()[0] for line in set_up()[-3:]] == ["Wrote", "Installed", "Installed"]
    baseline = project.read(BASELINE)
    project.commit(files={"app/b.py": nested()})
    assert [line.split()[0] for line in project.run("init").stdout.splitlines()] == ["Kept", "Installed", "Installed"]
    assert project.read(BASELINE) == baseline


def test_the_local_entry_runs_as_the_published_one():
    published, *_ = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    same = PRE_COMMIT_HOOK.keys() - {"language", "stages"}
    assert {key: published[key] for key in same} == {key: PRE_COMMIT_HOOK[key] for key in same}
