"""Places, shapes of history, clocks and settings that few repositories have, and that must still come out right."""

import os
import sys

import pytest

from quality_gate import api
from tests.support import GIT_SUITS_PYDRILLER, START, Repo, branchy, by_path


def counts(repo, name="revisions"):
    return {path: file["metrics"][name] for path, file in by_path(api.report(repo.path)).items()}


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse these names.")
@pytest.mark.parametrize("name", ["new\nline", 'a "b" \\c', os.fsdecode(b"caf\xe9")])
def test_an_odd_root(tmp_path, name):
    repo = Repo(tmp_path / name)
    repo.commit(files={"pkg/a.py": branchy(), "b.py": branchy()})
    assert counts(repo) == {"pkg/a.py": 1, "b.py": 1}
    assert list(by_path(repo.json("report", "pkg"))) == ["pkg/a.py"]


def test_a_path_that_only_a_commit_has(repo, tmp_path):
    repo.commit(files={"old/a.py": branchy("a"), "b.py": branchy("b")})
    fix = repo.commit("Fix crash", {"old/a.py": branchy("a", 4)})
    repo.git("rm", "-rq", "old")
    repo.commit("Drop")
    bare = repo.clone(tmp_path / "bare.git", "--bare")
    for place in ("old", "old/a.py", bare.path / "old"):
        assert list(by_path(repo.json("report", place, "--rev", fix))) == ["old/a.py"]
        assert [found["commit"] for found in repo.json("bugs", place)["fixes"]] == [fix]
    assert "does not exist" in repo.run("report", "old", expect=2).stderr
    assert "does not exist" in repo.run("report", tmp_path / "nowhere", expect=2).stderr
    assert "Nothing under 'refs'" in bare.run("report", "refs", expect=2).stderr
    assert "No commit has anything under 'odl'" in repo.run("bugs", "odl", expect=2).stderr


def test_an_unborn_branch_points_to_rev(repo):
    repo.commit(files={"a.py": branchy()})
    repo.git("checkout", "-q", "--orphan", "new")
    assert "--rev" in repo.json("report")["notices"][0]
    assert list(by_path(repo.json("report", "--rev", "main"))) == ["a.py"]


def test_a_file_forked_by_two_renames_shares_only_its_past(repo):
    repo.commit(files={"a.py": branchy("a", 9)})
    repo.git("checkout", "-qb", "side")
    repo.commit(files={"a.py": None, "x.py": branchy("a", 9)})
    repo.git("checkout", "-q", "main")
    repo.commit(files={"a.py": None, "y.py": branchy("a", 9)})
    repo.merge("side")
    for branches in (10, 11, 12):
        repo.commit(f"Fix crash {branches}", {"x.py": branchy("a", branches)})
    assert (counts(repo), counts(repo, "bug_fixes")) == ({"x.py": 5, "y.py": 2}, {"x.py": 3, "y.py": 0})


def test_octopus_and_subtree_merges_keep_each_files_history(repo, tmp_path):
    repo.commit(files={"a.py": branchy("a")})
    for name in "xyz":
        repo.git("checkout", "-qb", name, "main")
        repo.commit(files={f"{name}.py": branchy(name)})
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "-m", "Merge", *"xyz")
    library = Repo(tmp_path / "library")
    for branches in (5, 6, 7):
        library.commit(files={"tool.py": branchy("tool", branches)})
    repo.git("fetch", "-q", library.path, "main:library")
    repo.git("merge", "-s", "ours", "--no-commit", "--allow-unrelated-histories", "library")
    repo.git("read-tree", "--prefix=lib/", "-u", "library")
    repo.commit("Merge the library")
    assert counts(repo) == {"a.py": 1, "x.py": 1, "y.py": 1, "z.py": 1, "lib/tool.py": 3}


def test_a_commit_dated_in_the_future_is_not_recent_for_ever(repo):
    repo.commit(files={"a.py": "x = 1\n"})
    repo.commit(files={"a.py": "x = 2\n"}, days=20_000)
    repo.now = START
    for days in (1, 800):
        repo.commit(files={"b.py": f"y = {days}\n"}, days=days)
    assert counts(repo, "revisions_last_year") == {"a.py": 0, "b.py": 1}
    assert not any("is dated" in notice for notice in api.report(repo.path)["notices"])


@pytest.mark.parametrize("days", [20_000, -10_000])
def test_a_wrong_clock_at_the_tip_is_pointed_out(repo, days):
    repo.commit(files={"a.py": "x = 1\n"})
    repo.commit(files={"a.py": "x = 2\n"}, days=days)
    assert any("those before it about 2020-01-02" in notice for notice in api.report(repo.path)["notices"])


def test_a_pattern_that_never_ends_is_stopped_and_named(repo):
    repo.commit("a" * 60 + "!", {"a.py": branchy(), "quality-gate.toml": "fixes.patterns = ['(a+)+$']\n"})
    assert "Simplify `fixes.patterns`" in repo.run("report", expect=2).stderr
    repo.write({"quality-gate.toml": "fixes.patterns = ['a{99999999999}']\n"})
    assert "not a regular expression" in repo.run("report", expect=2).stderr


def test_other_tools_settings_are_not_read(repo):
    shared = '[tool.radon]\nx = "100%"\n[tool.other]\nformat = "%(a)s %"\n[tool.quality-gate]\nbudget = "100%"\n'
    repo.commit(files={"a.py": branchy(), "pyproject.toml": shared})
    report = repo.json("report")
    assert report["summary"]["budget"] == 8
    assert "maintainability_index" in report["files"][0]["metrics"]


def test_outside_metrics_say_what_was_not_taken_as_given(repo, tmp_path):
    repo.commit(files={"a.py": branchy()})
    (tmp_path / "m.csv").write_text("path,sloc\na.py,500\ngone.py,2\n")
    report = api.report(repo.path, metrics=tmp_path / "m.csv")
    assert [report["files"][0]["metrics"][name] for name in ("sloc", "outside_sloc")] == [8, 500]
    assert report["notices"][-3:] == [
        f"Left out of {tmp_path / 'm.csv'}, as no one file here matches: gone.py.",
        "High counts as bad for outside_sloc. Where more is better, use --low-is-bad.",
        "Column 'sloc' of m.csv is shown as outside_sloc, since sloc is a built-in metric.",
    ]


def test_a_review_links_to_committed_lines_only(repo):
    repo.commit(files={"a.py": branchy()})
    tip = repo.commit(files={"a.py": branchy(branches=4)})
    repo.git("remote", "add", "origin", "https://user:secret@github.com/team/app.git")
    page = repo.run("review", "--base", "HEAD~1", "--format", "html").stdout
    assert f'href="https://github.com/team/app/blob/{tip}/a.py#L8"' in page
    assert "secret" not in page
    repo.stage({"a.py": branchy(branches=5)})
    assert "github.com/team" not in repo.run("review", "--staged", "--format", "html").stdout


def test_a_model_over_what_nothing_measured_says_so(repo):
    repo.commit(files={"a.py": branchy(), "quality-gate.toml": "model.files.parts = {coverage = 1, sloc = 1}\n"})
    assert any("No file has a value for coverage, so" in notice for notice in api.report(repo.path)["notices"])


def test_counts_that_only_grow_are_not_held_to_an_old_baseline(repo):
    model = "model.files.parts = {revisions = 1, lines_added = 1, age = 1}\n"
    repo.commit(files={"a.py": "x = 0\n", "b.py": "y = 0\n", "quality-gate.toml": model})
    repo.run("baseline")
    for number in (1, 2, 3):
        repo.commit(files={"a.py": f"x = {number}\n", "b.py": f"y = {number}\n"}, days=400)
    report = api.report(repo.path)
    assert report["baseline"]
    assert [file["quality"] for file in report["files"]] == [1, 1]


def test_tables_are_plain_where_the_encoding_has_no_rules(repo):
    repo.commit(files={"a.py": branchy()})
    shown = repo.run("report", env={"PYTHONIOENCODING": "cp1252"}).stdout
    assert "-----" in shown
    assert "\\u" not in shown


def test_empty_files_are_nothing_to_read(repo):
    repo.commit(files={"a.py": ""})
    assert "There is no code to read." in repo.run("report").stdout
    assert "Leave the line out" in repo.run("explain", "a.py:1", expect=2).stderr


def test_an_option_that_has_no_effect_says_so(project, tmp_path):
    (tmp_path / "m.csv").write_text("path,tests\ncore/hot.py,5\n")
    for options, told in (((), True), (("--low-is-bad", "Tests,tests"), False)):
        notices = project.json("report", "--metrics", tmp_path / "m.csv", *options)["notices"]
        assert any("High counts as bad for tests" in notice for notice in notices) == told
    with pytest.raises(api.UserError, match="Did you mean 'tests'"):
        api.report(project.path, metrics=tmp_path / "m.csv", low_is_bad="tesst")
    with pytest.raises(api.UserError, match="--metrics"):
        api.report(project.path, low_is_bad="tests")
    assert "not of 'core' alone" in api.backtest(project.path / "core")["notices"][-1]


def test_a_git_folder_is_named_after_its_project(project):
    assert api.report(project.path / ".git")["repository"] == "repo"


def test_pydriller_on_an_older_git_says_what_to_do(project):
    if GIT_SUITS_PYDRILLER:
        pytest.skip("needs a git older than 2.52")
    assert "needs git 2.52 or later" in project.run("report", "--miner", "pydriller", expect=2).stderr


@pytest.mark.pydriller
def test_pydriller_reads_a_shallow_clone(project, tmp_path):
    copy = project.clone(tmp_path / "copy", "--depth=3")
    assert api.report(copy.path, miner="pydriller")["files"] == api.report(copy.path)["files"]


@pytest.mark.parametrize(("options", "message"), [({"cuts": 0}, "whole number"), ({"budgett": "5%"}, "'budget'")])
def test_the_api_refuses_what_the_command_would(project, options, message):
    with pytest.raises(api.UserError, match=message):
        api.backtest(project.path, **options)
