"""The cache changes only speed, whatever happens to it or to the repository."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from quality_gate import api
from quality_gate.collectors.files import measuring
from quality_gate.project import Project
from quality_gate.summary.from_options import ReportOptions, report_on
from tests.support import ROOT, branchy


def cache_file():
    (file,) = Path(os.environ["QUALITY_GATE_CACHE"]).glob("*.sqlite")
    return file


def entries():
    with closing(sqlite3.connect(cache_file())) as database:
        return database.execute("SELECT count(*) FROM entries").fetchone()[0]


def amend(repo):
    repo.stage({"core/hot.py": branchy("troubled", 2)})
    repo.git("commit", "-q", "--amend", "-m", "Rework", author="author-c")


def amend_and_prune(repo):
    amend(repo)
    repo.git("reflog", "expire", "--expire=now", "--all")
    repo.git("gc", "-q", "--prune=now")


def rebase(repo):
    repo.git("checkout", "-qb", "side", "HEAD~3")
    repo.commit("Fix leak", {"lib/calm1.py": branchy("calm1", 9)}, author="author-c")
    repo.git("rebase", "-q", "side", "main")


CHANGES = {
    "amend": amend,
    "amend and prune": amend_and_prune,
    "rebase": rebase,
    "branch switch": lambda repo: repo.git("checkout", "-q", "HEAD~2"),
    "mailmap": lambda repo: repo.commit(files={".mailmap": "author-a <author-a@example.com> <author-b@example.com>\n"}),
    "ignore-revs": lambda repo: repo.commit(files={".git-blame-ignore-revs": repo.git("rev-parse", "HEAD~1")}),
    "config": lambda repo: repo.write({"quality-gate.toml": 'include = "tests"\nfixes.not-patterns = ["crash 3"]'}),
}


@pytest.mark.parametrize("change", CHANGES)
def test_warm_equals_cold_after(project, change, monkeypatch, tmp_path):
    before = api.report(project.path)
    CHANGES[change](project)
    warm = api.report(project.path)
    monkeypatch.setenv("QUALITY_GATE_CACHE", str(tmp_path / "cold"))
    assert warm == api.report(project.path)
    assert warm["files"] != before["files"]


def test_warm_equals_cold_after_deepening(project, tmp_path):
    copy = project.clone(tmp_path / "copy", "--depth", "3")
    api.report(copy.path)
    copy.git("fetch", "-q", "--unshallow")
    assert api.report(copy.path)["files"] == api.report(project.path)["files"]


def test_a_second_run_does_only_what_is_new(project):
    api.report(project.path)
    with Project(project.path) as opened:
        opened.workers.__exit__()
        assert report_on(opened, ReportOptions())[1]["files"]
    before = entries()
    project.commit(files={"lib/calm1.py": branchy("calm1", 9)})
    api.report(project.path)
    assert entries() - before == len(["the commit", "the blob", "the file's line history"])


def test_another_version_of_lizard_measures_afresh(project, monkeypatch):
    files = api.report(project.path)["files"]
    before = entries()
    monkeypatch.setattr(measuring, "engine_versions", lambda: {"lizard": "99"})
    assert api.report(project.path)["files"] == files
    assert entries() - before >= len(files)


@pytest.mark.parametrize("seed", range(6))
def test_a_damaged_cache_is_rebuilt(project, seed):
    expected = api.report(project.path)
    data, chance = bytearray(cache_file().read_bytes()), random.Random(seed)
    for _ in range(10 ** (seed % 4 + 1)):
        data[chance.randrange(len(data))] = chance.randrange(256)
    cache_file().write_bytes(data[: len(data) // 2] if seed == 5 else data)
    assert api.report(project.path) == api.report(project.path) == expected


def test_a_cache_folder_that_cannot_be_written_costs_only_time(project, monkeypatch, tmp_path):
    expected = api.report(project.path)
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("QUALITY_GATE_CACHE", str(tmp_path / "file/cache"))
    assert api.report(project.path) == expected


def test_eight_runs_at_once(project):
    with ThreadPoolExecutor(8) as threads:
        outputs = set(threads.map(lambda _: project.run("report", "--format", "json").stdout, range(8)))
    assert outputs == {project.run("report", "--format", "json").stdout}


def test_an_edit_to_the_code_that_made_a_value_changes_its_key(tmp_path):
    package = shutil.copytree(ROOT / "quality_gate", tmp_path / "quality_gate", ignore=lambda *_: ["__pycache__"])
    script = "from quality_gate.storage.code_digest import code_digest as d; print(d('%s'))"
    command = [sys.executable, "-B", "-c", script % "quality_gate.collectors.history.commits.records"]
    keys = []
    for edited in ("errors.py", "cli/report.py", "collectors/fixes/fix_words.py"):
        with (package / edited).open("a") as file:
            file.write("# edited\n")
        keys.append(subprocess.check_output(command, cwd=tmp_path))
    assert keys[0] == keys[1] != keys[2]


def test_what_has_long_been_unused_is_dropped(project):
    api.report(project.path)
    with closing(sqlite3.connect(cache_file())) as database, database:
        database.execute("UPDATE entries SET used = 0")
    api.report(project.path)
    with closing(sqlite3.connect(cache_file())) as database, database:
        [[used]] = database.execute("SELECT count(*) FROM entries WHERE used > 0")
        database.execute("INSERT INTO entries VALUES ('old', 'key', 0, 0, '')")
        database.execute("UPDATE entries SET used = used - 100")
        database.execute("PRAGMA user_version = 0")
    ours, theirs = (cache_file().with_name(name) for name in ("0" * 32 + ".sqlite", "notes.db"))
    for file in (ours, theirs):
        file.touch()
        os.utime(file, (0, 0))
    api.report(project.path)
    assert (ours.exists(), theirs.exists(), entries()) == (False, True, used)
    assert used
