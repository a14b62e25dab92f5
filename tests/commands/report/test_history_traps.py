"""What goes wrong when a tool reads git: renames, merges, odd paths, settings, and clones that lack history."""

import os

import pytest

from quality_gate import api
from tests.support import Repo, branchy, by_path, fingerprint, run


def metrics(repo, path, **options):
    return by_path(api.report(repo.path, **options))[path]["metrics"]


def counts(repo, path):
    found = metrics(repo, path)
    return found["revisions"], found["lines_added"], found["lines_deleted"]


def grown(repo):
    for branches in (3, 4, 5, 6):
        repo.commit(f"Fix crash {branches}", {"a.py": branchy("a", branches), "b.py": branchy("b", 2)})
    return repo


def test_counts_follow_renames_and_match_git(repo):
    repo.commit(files={"old.py": branchy(branches=10)})
    repo.commit(files={"old.py": branchy(branches=12)})
    repo.commit(files={"old.py": None, "pkg/new.py": branchy(branches=11)})
    rows = [line.split() for line in repo.git("log", "--follow", "--numstat", "--format=", "pkg/new.py").split("\n")]
    assert counts(repo, "pkg/new.py") == (3, 26, 2) == (len(rows), *(sum(int(row[i]) for row in rows) for i in (0, 1)))


@pytest.mark.parametrize("first_name", ["tests/helper.py", "script", "Upper.PY"])
def test_history_from_before_a_file_was_product_code_counts(repo, first_name):
    repo.commit(files={first_name: branchy(branches=10)})
    repo.commit(files={first_name: branchy(branches=12)})
    repo.commit(files={first_name: None, "tool.py": branchy(branches=12)})
    assert counts(repo, "tool.py") == (3, 26, 0)


@pytest.mark.parametrize("gone", [{}, {"b.py": branchy("a", 6)}], ids=["deleted", "renamed"])
def test_a_new_file_on_an_old_path_starts_afresh(repo, gone):
    repo.commit(files={"a.py": branchy("a", 5)})
    repo.commit("Fix crash", {"a.py": branchy("a", 6)})
    repo.commit(files={"a.py": None, **gone})
    repo.commit(files={"a.py": branchy("a", 5)})
    assert counts(repo, "a.py") == (1, 12, 0)
    assert metrics(repo, "a.py")["bug_fixes"] == 0


def test_both_sides_of_a_merge_count_and_the_merge_does_not(repo):
    repo.commit(files={"a.py": branchy("one", 8) + branchy("two", 8)})
    repo.git("checkout", "-qb", "side")
    repo.commit(files={"a.py": None, "b.py": branchy("one", 9) + branchy("two", 8)})
    repo.git("checkout", "-q", "main")
    repo.commit(files={"a.py": branchy("one", 8) + branchy("two", 9)})
    repo.merge("side")
    repo.commit(files={"b.py": repo.read("b.py") + "x = 1\n"})
    assert counts(repo, "b.py") == (4, 41, 0)
    functions = by_path(api.report(repo.path))["b.py"]["functions"]
    assert [function["metrics"]["revisions"] for function in functions] == [2, 2]


def test_a_rewrite_is_churn_and_all_process_metrics_have_their_values(repo):
    repo.commit(files={"a.py": "a = 1\nb = 2\n", "notes.txt": "x", "more.txt": "y"}, author="author-a")
    repo.commit("Refactor the names", {"a.py": "c = 1\nd = 2\n"}, author="author-b", days=7)
    repo.commit("Fix wrong sum", {"a.py": "c = 1\nd = 3\n"}, author="author-b", days=7)
    expected = {
        "revisions": 3,
        "lines_added": 5,
        "lines_deleted": 3,
        "net_lines": 2,
        "churn": 8,
        "churn_max": 4,
        "churn_mean": 2.7,
        "changeset_max": 3,
        "changeset_mean": 1.7,
        "age": 2,
        "weighted_age": 1.2,
        "authors": 2,
        "ownership": 67,
        "bug_fixes": 1,
        "refactorings": 1,
        "days_since_change": 0,
    }
    assert {name: metrics(repo, "a.py")[name] for name in expected} == expected


def test_old_and_sweeping_commits_weigh_less(repo):
    repo.commit(files={"old.py": "x = 1\n"})
    repo.commit(files={f"wide{number}.py": f"x = {number}\n" for number in range(4)}, days=365)
    repo.commit(files={"new.py": "x = 9\n"}, days=0)
    assert [metrics(repo, path)["recent_revisions"] for path in ("new.py", "wide0.py", "old.py")] == [1, 0.5, 0.25]


def test_authors_go_through_the_mailmap_and_bots_are_left_out(repo):
    for number, author in enumerate(("author-a", "alias-a", "dependabot[bot]", "author-b")):
        repo.commit(files={"a.py": f"x = {number}\n"}, author=author)
    assert metrics(repo, "a.py")["authors"] == 3
    repo.commit(files={".mailmap": "author-a <author-a@example.com> <alias-a@example.com>\n"})
    assert (metrics(repo, "a.py")["authors"], metrics(repo, "a.py")["revisions"]) == (2, 4)


def test_odd_paths_keep_their_own_history(repo):
    names = ["a => b.py", "[id].py", "i.py", "-x.py", 'quo"te.py', "tab\t.py", "new\nline.py", "é.py", ":(top)a.py"]
    names.append(os.fsdecode(b"caf\xe9.py"))
    repo.commit(files={name: branchy(f"f{number}") for number, name in enumerate(names)})
    repo.commit(files={"[id].py": branchy("f1", 4)})
    found = {path: file["metrics"]["revisions"] for path, file in by_path(repo.json("report")).items()}
    assert found == dict.fromkeys(names, 1) | {"[id].py": 2}
    for format_name in ("terminal", "csv", "markdown", "html"):
        assert "i.py" in repo.run("report", "--format", format_name).stdout


def test_odd_messages_and_dates_do_not_break_the_parser(repo):
    repo.commit("Add\n\ndiff --git a/x b/x\n@@ -1 +1 @@\n:100644 \x01\x1e\u2028", {"a.py": "x = 1\n"}, days=900)
    repo.stage({"a.py": "x = 2\n-- a\n++ b\n"})
    repo.git("-c", "i18n.commitEncoding=latin1", "commit", "-qF", "-", stdin=b"Fix crash in caf\xe9")
    repo.commit(files={"a.py": "x = 3"}, days=-800)
    repo.commit(files={"a.py": "x = 4\n"}, days=801)
    found = metrics(repo, "a.py")
    assert (found["revisions"], found["revisions_last_year"], found["bug_fixes"], found["lines_added"]) == (4, 3, 1, 6)


def test_no_git_setting_changes_the_report_or_runs_a_program(repo, tmp_path, monkeypatch):
    grown(repo).commit(files={"a.py": None, "c.py": branchy("a", 6), ".gitattributes": "*.py diff=x filter=x\n"})
    plain = repo.json("report")
    trap = tmp_path / "trap.sh"
    trap.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    trap.chmod(0o755)
    programs = "diff.external diff.x.textconv diff.x.command filter.x.clean filter.x.process core.fsmonitor gpg.program"
    settings = dict.fromkeys([*programs.split(), "core.pager"], trap) | {
        "log.showSignature": "true",
        "log.showRoot": "false",
        "diff.renames": "false",
        "diff.noprefix": "true",
        "diff.algorithm": "patience",
        "i18n.logOutputEncoding": "utf-16",
        "color.ui": "always",
        "core.bigFileThreshold": "1",
        "filter.x.required": "true",
        "blame.ignoreRevsFile": "missing",
        "blame.blankBoundary": "true",
    }
    for key, value in settings.items():
        repo.git("config", key, value)
    (repo.path / ".git/info/attributes").write_text("*.py -diff\n")
    os.utime(repo.path / "c.py", (1, 1))
    monkeypatch.setenv("GIT_DIFF_OPTS", "-u9")
    monkeypatch.setenv("QUALITY_GATE_CACHE", str(tmp_path / "cold"))
    assert repo.json("report") == plain
    for command in (["review", "--base", "HEAD~2"], ["review", "--staged"], ["bugs"], ["check"], ["explain", "c.py"]):
        repo.run(*command)
    assert not (tmp_path / "ran").exists()


def test_none_of_the_repositorys_code_is_imported(repo, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    modules = ("lizard", "lizard_ext", "radon", "numpy", "pickle", "sitecustomize", "ast", "pygments", "pathspec")
    repo.commit(files={f"{name}.py": trap for name in modules})
    assert len(repo.json("report")["files"]) == len(modules)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "command",
    [
        "report",
        pytest.param("report --miner pydriller", marks=pytest.mark.pydriller),
        "bugs",
        "backtest",
        "review",
        "check",
    ],
)
def test_the_repository_is_left_untouched(repo, command):
    grown(repo).stage({"b.py": branchy("b", 3)})
    os.utime(repo.path / "a.py", (1, 1))
    before = fingerprint(repo.path)
    repo.run(*command.split())
    assert fingerprint(repo.path) == before


@pytest.mark.parametrize("depth", [1, 3])
def test_a_shallow_clones_history_is_unknown_not_zero(repo, tmp_path, depth):
    report = grown(repo).clone(tmp_path / "copy", "--depth", depth).json("report")
    assert report["history"] == "shallow"
    assert "git fetch --unshallow" in report["notices"][0]
    assert [file["path"] for file in report["files"]] == ["a.py", "b.py"]
    for file in report["files"]:
        assert file["metrics"].get("revisions") is None
        assert file["metrics"].get("lines_added") is None
    assert report["files"][1]["metrics"].get("recent_revisions") is None


@pytest.mark.parametrize(("omit", "revisions"), [("blob:none", 4), ("tree:0", None)])
def test_a_partial_clone_is_read_without_fetching(repo, tmp_path, omit, revisions):
    grown(repo).git("config", "uploadpack.allowFilter", "true")
    copy = repo.clone(tmp_path / "copy", f"--filter={omit}")
    before = fingerprint(copy.path)
    report = copy.json("report")
    assert (report["history"], fingerprint(copy.path)) == ("partial", before)
    assert "--filter" in report["notices"][0]
    found = by_path(report)["a.py"]["metrics"]
    assert (found.get("revisions"), found.get("lines_added")) == (revisions, None)


def test_links_and_submodules_are_listed_and_not_read(repo):
    head = repo.commit(files={"a.py": "x = 1\n", "link.py": "y = 1\n"})
    repo.write({"link.py": None})
    (repo.path / "link.py").symlink_to("/etc/passwd")
    repo.git("add", "-A")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{head},module.py")
    repo.git("commit", "-qm", "Add links")
    report = repo.json("report")
    assert list(by_path(report)) == ["a.py"]
    assert report["skipped"] == [
        {"path": "link.py", "reason": "symbolic link"},
        {"path": "module.py", "reason": "submodule"},
    ]


def test_bare_clones_worktrees_and_subfolders_give_the_same_files(repo, tmp_path):
    grown(repo).commit(files={"pkg/c.py": branchy("c")})
    repo.git("update-index", "--index-version", "4")
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    expected = repo.json("report")["files"]
    assert repo.clone(tmp_path / "bare.git", "--bare").json("report")["files"] == expected
    assert Repo(tmp_path / "linked").json("report")["files"] == expected
    assert (
        run("report", "--format", "csv", cwd=repo.path / "pkg").stdout == repo.run("report", "--format", "csv").stdout
    )


def test_sha256(tmp_path):
    report = grown(Repo(tmp_path / "new", "--object-format=sha256")).json("report")
    assert (len(report["commit"]), by_path(report)["a.py"]["metrics"]["bug_fixes"]) == (64, 4)


def test_rev_gives_what_the_report_gave_then(repo):
    then = grown(repo).json("report")
    repo.commit("Fix crash", {"a.py": None, ".mailmap": "other <author-a@example.com>\n"}, days=400)
    assert repo.json("report", "--rev", "HEAD~1") == then


def test_no_commits_is_an_empty_report(repo):
    report = repo.json("report")
    assert (report["history"], report["commit"], report["files"]) == ("none", None, [])
    for format_name in ("terminal", "markdown", "html"):
        assert "no commits yet" in repo.run("report", "--format", format_name).stdout


def test_uncommitted_edits_are_left_out_and_mentioned(repo):
    clean = grown(repo).json("report")
    repo.write({"a.py": branchy("a", 30)})
    dirty = repo.json("report")
    assert (clean["notices"], dirty["notices"]) == ([], ["Uncommitted edits are not included: a.py."])
    assert dirty["files"] == clean["files"]


def test_a_hooks_variables_do_not_leak_into_another_repository(repo, tmp_path):
    other = Repo(tmp_path / "other")
    other.commit(files={"other.py": "x = 1\n"})
    env = {"GIT_DIR": str(grown(repo).path / ".git"), "GIT_INDEX_FILE": str(repo.path / ".git/index")}
    assert list(by_path(repo.json("report", other.path, env=env))) == ["other.py"]


def test_set_up_mistakes_name_the_next_step(repo, tmp_path):
    grown(repo)
    assert "not in a git repository" in run("report", cwd=tmp_path, expect=2).stderr
    assert "does not exist" in repo.run("report", "nowhere", expect=2).stderr
    assert "is not a commit" in repo.run("report", "--rev=--output=x", expect=2).stderr
    assert "Install git" in repo.run("report", env={"PATH": str(tmp_path)}, expect=2).stderr
    assert "safe.directory" in repo.run("report", env={"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}, expect=2).stderr


@pytest.mark.pydriller
def test_pydriller_gives_the_same_files(repo):
    grown(repo).git("checkout", "-qb", "side")
    repo.commit("Fix leak", {"a.py": None, "pkg/é.py": branchy("a", 7), "logo.png": b"\0\1"}, author="author-b")
    repo.git("checkout", "-q", "main")
    repo.commit("Refactor", {"a.py": "import os\n" + branchy("a", 6), "b.py": None, "c.js": "let x = 1", "d.py": ""})
    repo.merge("side")
    repo.commit("Fix typo in a comment", {"b.py": "# new\n", "c.js": "let x = 1 // one\n"}, days=300)
    ours, theirs = api.report(repo.path), api.report(repo.path, miner="pydriller")
    assert by_path(ours)["pkg/é.py"]["metrics"]["revisions"] == 6
    assert theirs["files"] == ours["files"]
