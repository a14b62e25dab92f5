"""The hook under the real pre-commit, under prek and under git alone."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.commands.check.samples import BASELINE, LEGACY, nested
from tests.support import ROOT, Repo, branchy

BAD, GOOD = {"app/tidy0.py": nested()}, {"app/tidy0.py": branchy()}
FINDING = "app/tidy0.py:1: error: deep"


@pytest.fixture(autouse=True)
def tools(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "author-a")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "author-a@example.com")


def sh(repo, *command, passes=True):
    done = subprocess.run(command, cwd=repo.path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert (done.returncode == 0) == passes, done.stdout
    return done.stdout


def commit(repo, *options, passes=True):
    output = sh(repo, "git", "commit", "-m", "Change", *options, passes=passes)
    assert ("Quality gate passed" if passes else FINDING) in output


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """The work tree as a hook repository, and a home in which each framework builds it once."""
    folder = tmp_path_factory.mktemp("published")
    for name in ("quality_gate", "hooks", "templates"):
        shutil.copytree(ROOT / name, folder / "source" / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder / "source")
    return folder


@pytest.fixture
def install(published, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(published / "pre-commit"))
    monkeypatch.setenv("PREK_HOME", str(published / "prek"))
    source = Repo(published / "source")
    revision = source.git("rev-parse", "--verify", "-q", "HEAD", check=False) or source.commit()

    def install_in(repo, tool="pre-commit"):
        hooks = f"repos: [{{repo: '{source.path.as_posix()}', rev: {revision}, hooks: [id: quality-gate]}}]\n"
        repo.stage({".pre-commit-config.yaml": hooks})
        if repo.git("rev-parse", "--verify", "-q", "HEAD", check=False):
            repo.commit("Add the hook")
        sh(repo, tool, "install", "-t", "pre-commit", "-t", "pre-merge-commit", "-t", "pre-push")

    return install_in


@pytest.fixture(params=["pre-commit", "prek", "git"])
def hooked(request, project, install):
    if request.param == "git":
        project.run("init")
        shutil.copy(ROOT / "hooks/pre-push", project.path / ".git/hooks")
    else:
        install(project, request.param)
    return project


def test_each_way_to_commit_judges_what_is_committed(hooked):
    hooked.stage(BAD)
    hooked.write(GOOD)
    commit(hooked, passes=False)
    commit(hooked, "-a")
    hooked.write(BAD | {"app/tidy1.py": "A = 1\n"})
    commit(hooked, "-a", passes=False)
    commit(hooked, "app/tidy0.py", passes=False)
    hooked.git("add", "app/tidy0.py")
    commit(hooked, "app/tidy1.py")
    commit(hooked, "--amend", passes=False)
    hooked.stage(GOOD | {"app/legacy.py": None, "app/-renamed.py": branchy("legacy", LEGACY)})
    commit(hooked, "--amend")
    hooked.stage({BASELINE: "{"})
    assert "is damaged" in sh(hooked, "git", "commit", "-m", "Damage", passes=False)


def test_a_worktree_a_merge_and_a_push(hooked, tmp_path):
    remote = Repo(tmp_path / "remote.git", "--bare")
    hooked.git("remote", "add", "origin", remote.path)
    hooked.git("push", "--no-verify", "origin", "main")
    hooked.git("worktree", "add", "-b", "topic", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    linked.stage(BAD)
    commit(linked, passes=False)
    linked.commit()
    hooked.commit(files={"app/tidy1.py": "A = 1\n"})
    assert FINDING in sh(hooked, "git", "push", "origin", "topic", passes=False)
    assert "Quality gate passed" in sh(hooked, "git", "push", "origin", "main")
    assert "Quality gate passed" in sh(hooked, "git", "merge", "--no-edit", "topic")


@pytest.mark.parametrize("update", ["merge", "rebase"])
def test_a_push_does_not_answer_for_what_it_took_from_main(hooked, tmp_path, update):
    hooked.git("remote", "add", "origin", Repo(tmp_path / "remote.git", "--bare").path)
    hooked.git("switch", "-qc", "topic")
    hooked.git("switch", "-q", "main")
    hooked.commit(files=BAD)
    hooked.git("switch", "-q", "topic")
    hooked.commit(files={"app/tidy1.py": branchy("pushed", 40) if update == "merge" else "A = 1\n"})
    hooked.git("push", "--no-verify", "origin", "main", "topic")
    hooked.git(update, "--no-verify", "main")
    sh(hooked, "git", "push", "--force", "origin", "topic")
    hooked.commit(files={"app/tidy2.py": nested("own")})
    assert "error: own" in sh(hooked, "git", "push", tmp_path / "remote.git", "topic:other", passes=False)


@pytest.mark.parametrize("tool", ["pre-commit", "prek"])
def test_all_files_and_a_range(project, install, tool):
    install(project, tool)
    assert "121 functions judged in 7 files" in sh(project, tool, "run", "--all-files")
    project.commit(files=BAD)
    assert FINDING in sh(project, tool, "run", "--all-files", passes=False)
    project.commit(files=GOOD)
    assert FINDING in sh(project, tool, "run", "--from-ref", "HEAD~2", "--to-ref", "HEAD~", passes=False)
    assert "Quality gate passed" in sh(project, tool, "run", "--from-ref", "HEAD~2", "--to-ref", "HEAD")


def test_a_first_push_and_a_branch_that_is_not_checked_out(hooked, tmp_path):
    hooked.git("remote", "add", "origin", Repo(tmp_path / "remote.git", "--bare").path)
    hooked.git("switch", "-qc", "topic")
    hooked.commit(files={"app/new.py": nested()})
    hooked.git("switch", "-q", "main")
    assert "app/new.py:1: error" in sh(hooked, "git", "push", "origin", "topic", passes=False)
    assert "Quality gate passed" in sh(hooked, "git", "push", "origin", "main")
    assert "app/new.py:1: error" in sh(hooked, "git", "push", "origin", "topic", passes=False)


def test_a_hook_on_the_server(project, tmp_path):
    server = Repo(tmp_path / "server.git", "--bare")
    server.write({"hooks/pre-receive": "#!/bin/sh\nread old new ref\nquality-gate check --base $old --rev $new\n"})
    (server.path / "hooks/pre-receive").chmod(0o755)
    sh(project, "git", "push", server.path, "main")
    project.commit(files=GOOD)
    sh(project, "git", "push", server.path, "main:topic")
    project.commit(files=BAD)
    assert FINDING in sh(project, "git", "push", server.path, "main", passes=False)
    sh(project, "git", "push", server.path, ":topic")


def test_the_first_commit(repo, install):
    install(repo)
    repo.stage({"app/tidy0.py": nested(depth=12)})
    commit(repo, passes=False)
    repo.stage(GOOD)
    commit(repo)


def test_try_repo(project, install, published):
    project.stage(BAD)
    assert FINDING in sh(project, "pre-commit", "try-repo", str(published / "source"), passes=False)
