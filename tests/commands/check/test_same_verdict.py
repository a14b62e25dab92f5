"""However a change reaches the gate, it gets one verdict, with the same findings and the same outcome for each file."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from quality_gate.commands.check.run import run_check
from tests.commands.check.samples import BASELINE, LEGACY, found, nested, tidy_module
from tests.support import Repo, branchy

TOOLS = Path(sys.executable).parent
HOOK = "{id: q, name: q, entry: quality-gate check -o ../result.json, language: system, always_run: true}"
THERE_BEFORE = {
    "quality-gate.toml": "[gate]\n",
    ".pre-commit-config.yaml": f"repos: [{{repo: local, hooks: [{HOOK}]}}]\n",
    "tests/test_rows.py": "import pytest\n" + nested("test_rows", 9),
    "app/broken.py": "def broken(x:\n    if x:\n        return (1\n",
}
CHECKOUTS = (
    {"core.autocrlf": "true"},
    {"attribute": "working-tree-encoding=UTF-16"},
    {
        "attribute": "filter=wide",
        "filter.wide.clean": "iconv -f UTF-16 -t UTF-8",
        "filter.wide.smudge": "iconv -t UTF-16",
    },
)


def drawn_change(draw):
    edits = [
        {"app/new.py": nested(depth=draw.choice([3, 9]))},
        {"app/legacy.py": branchy("legacy", LEGACY + draw.choice([-5, 1, 12]))},
        {"app/legacy.py": None, "lib/moved.py": branchy("legacy", LEGACY + draw.choice([0, 12]))},
        {"tests/test_rows.py": None, "app/rows.py": THERE_BEFORE["tests/test_rows.py"]},
        {"app/made.py": "# @generated\n" + branchy("made", draw.choice([2, 25]))},
        {"app/table.py": "# quality-gate: allow a table\n" + branchy("table", 26)},
        {"app/broken.py": THERE_BEFORE["app/broken.py"] + "    while x if\n"},
        {"quality-gate.toml": draw.choice(['exclude = ["app/"]\n', "[gate.limits]\ncyclomatic = 3\n"])},
        {"app/tidy1.py": None, "README": "Words\n"},
    ]
    change = {"app/tidy0.py": tidy_module("f0_", 21)}
    for edit in draw.sample(edits, 3):
        change |= edit
    return change


def essence(result):
    """pre-commit names no deleted file."""
    return result["verdict"], found(result), [file for file in result["files"] if file["outcome"] != "left-out"]


@pytest.fixture
def judged(monkeypatch):
    def judge(folder, env={}, **options):  # noqa: B006
        with monkeypatch.context() as patch:
            patch.chdir(folder)
            for name, value in env.items():
                patch.setenv(name, value)
            return essence(run_check(**options))

    return judge


def through(tool, repo, *arguments):
    homes = {name: str(repo.path.parent / name) for name in ("PRE_COMMIT_HOME", "PREK_HOME")}
    env = os.environ | homes | {"PATH": f"{TOOLS}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run([TOOLS / tool, "run", *arguments], cwd=repo.path, env=env, capture_output=True)
    written = repo.path.parent / "result.json"
    result = json.loads(written.read_text())
    written.unlink()
    assert (done.returncode == 0) == (result["verdict"] == "pass")
    return essence(result)


def in_another_checkout(project, place, settings, judged):
    """The last commit as uncommitted edits, in a work tree whose bytes are not the repository's."""
    copy = project.clone(place, "--no-checkout")
    for key, value in settings.items():
        if key == "attribute":
            copy.write({".git/info/attributes": f"*.py {value}\n"})
        else:
            copy.git("config", key, value)
    copy.git("checkout", "-q", "topic")
    copy.git("reset", "-q", "HEAD~")
    assert copy.git("show", "HEAD:app/tidy2.py").encode() != (copy.path / "app/tidy2.py").read_bytes().strip()
    return judged(copy.path)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 6))))
def test_one_change_has_one_verdict(project, judged, tmp_path, seed):
    base = project.commit(files=THERE_BEFORE | ({BASELINE: None} if seed % 5 == 4 else {}))
    project.git("switch", "-qc", "topic")
    project.git("worktree", "add", "-q", "-b", "linked", tmp_path / "linked")
    linked, change = Repo(tmp_path / "linked"), drawn_change(random.Random(seed))
    project.write(change)
    ways = {"work tree": judged(project.path)}
    for repo in (project, linked):
        repo.stage(change if repo is linked else {})
    ways["subfolder"] = judged(project.path / "app", staged=True)
    own = linked.git("rev-parse", "--absolute-git-dir")
    ways["linked"] = judged(linked.path / "app", {"GIT_DIR": own, "GIT_INDEX_FILE": f"{own}/index"})
    ways["pre-commit"], ways["prek"] = through("pre-commit", project), through("prek", project)
    staged = judged(project.path, staged=True)
    tip = project.commit()
    ways["range"] = judged(project.path, base="main")
    ways["checkout"] = in_another_checkout(project, tmp_path / "copy", CHECKOUTS[seed % len(CHECKOUTS)], judged)
    project.git("switch", "-q", "main")
    push = {"PRE_COMMIT_REMOTE_NAME": "origin", "PRE_COMMIT_FROM_REF": base, "PRE_COMMIT_TO_REF": tip}
    ways["push"] = judged(project.path, push)
    ways["another branch"] = through("prek", project, "--from-ref", base, "--to-ref", tip)
    assert ways == dict.fromkeys(ways, staged)
