import csv
import io
import json

import pytest

from quality_gate.collectors.history.szz.introducers import find_bugs
from quality_gate.collectors.history.szz.spans import bugs_at, guilty_lines
from quality_gate.commands.bugs.run import BugsOptions, run_bugs
from quality_gate.project import Project
from quality_gate.ranking.snapshot import read_past


def source(**lines):
    """Sixty lines of C; `at30="x"` replaces the thirtieth."""
    return "".join(lines.get(f"at{number}", f"step_{number}x();") + "\n" for number in range(1, 61))


def causes(repo, **options):
    return {fix["commit"]: fix["introduced_by"] for fix in run_bugs(BugsOptions(repo.path, **options))["fixes"]}


def cause(repo, fix, **options):
    """The listing and --commit must say the same."""
    found = causes(repo, **options)[fix]
    assert causes(repo, commit=fix, **options) == {fix: found}
    return found


@pytest.fixture
def started(repo):
    repo.first = repo.commit(files={"a.c": source()})
    return repo


@pytest.fixture
def mended(started):
    started.bug = started.commit("Add a limit", {"a.c": source(at30="limit(1);")})
    started.commit("Add more", {"a.c": source(at30="limit(1);", at32="more();")})
    started.fix = started.commit("Fix the limit", {"a.c": source(at30="limit(2);", at32="more();")})
    return started


def test_the_document(mended):
    found = mended.json("bugs")
    assert (found["commit"], found["unlinked"], found["notices"]) == (mended.fix, 0, [])
    [fix] = found["fixes"]
    assert (fix["commit"], fix["introduced_by"], fix["files"]) == (mended.fix, [mended.bug], ["a.c"])
    assert fix["span"] == {"introduced": "2020-01-03", "fixed": "2020-01-05", "days": 2}
    assert fix["basis"] == "changed lines"
    assert mended.json("bugs") == found
    assert causes(mended, rev="HEAD~") == {}


def test_every_format_keeps_text_as_text_and_holds_no_address(mended):
    mended.commit("=Fix the <b>crash|\x1b[31m seen by author-b@example.com", {"a.c": source()})
    shown = {name: mended.run("bugs", "--format", name).stdout for name in ("terminal", "csv", "markdown", "json")}
    assert all(mended.bug[:10] in text and "@example" not in text for text in shown.values())
    assert "\x1b" not in shown["terminal"]
    assert r"\<b\>crash\|" in shown["markdown"]
    assert next(csv.DictReader(io.StringIO(shown["csv"])))["title"].startswith("'=Fix")


@pytest.mark.parametrize("line", ["*p = {};", "#define LIMIT {}"])
def test_code_that_looks_like_a_comment(started, line):
    bug = started.commit(files={"a.c": source(at30=line.format(1))})
    fix = started.commit("Fix the crash", {"a.c": source(at30=line.format(2))})
    assert cause(started, fix) == [bug]


def test_comments_and_blank_lines_blame_nobody(started):
    bug = started.commit(files={"a.c": source(at30="limit(1);")})
    started.commit(files={"a.c": source(at5="/*\nabout(it);\n*/\n", at30="limit(1);")})
    started.commit(files={"a.c": source(at5="/*\nabout(it);\n*/\n", at30="limit(1); // why")})
    fix = started.commit("Fix the crash", {"a.c": source(at5="/*\nabout(that);\n*/", at30="limit(2); // why")})
    assert cause(started, fix) == [bug]


def test_a_fix_that_only_adds_lines(started):
    bug = started.commit(files={"a.c": source(at30="buffer = get();\nuse(buffer);")})
    started.commit(files={"a.c": source(at5="more();", at30="buffer = get();\nuse(buffer);")})
    guarded = "buffer = get();\nif (!buffer) return;\nuse(buffer);"
    fix = started.commit("Fix the crash", {"a.c": source(at5="more();", at30=guarded)})
    assert cause(started, fix) == [bug]


def test_a_fix_that_only_dedents(repo):
    repo.commit(files={"a.py": "def f(y):\n    for x in y:\n        g(x)\n"})
    bug = repo.commit(files={"a.py": "def f(y):\n    for x in y:\n        g(x)\n        return 1\n"})
    fix = repo.commit("Fix the loop", {"a.py": "def f(y):\n    for x in y:\n        g(x)\n    return 1\n"})
    assert cause(repo, fix) == [bug]


def test_a_fix_that_only_adds_a_file_is_counted_as_unlinked(started):
    fix = started.commit("Fix the crash", {"b.c": "int missing;\n"})
    assert cause(started, fix) == []
    assert started.json("bugs")["unlinked"] == 1


@pytest.mark.parametrize("message", ["Fix the crash\n\nFixes: {:.12}", 'Revert "Add b"\n\nThis reverts commit {}.'])
def test_the_message_is_believed_unless_blame_only(started, message):
    named = started.commit("Add b", {"b.c": "int b;\n"})
    fix = started.commit(message.format(named), {"a.c": source(at30="other();")})
    assert cause(started, fix) == [named]
    assert cause(started, fix, blame_only=True) == [started.first]


def test_a_hash_that_is_no_ancestor_is_not_believed(started):
    started.git("switch", "-qc", "side")
    elsewhere = started.commit(files={"b.c": "int b;\n"})
    started.git("switch", "-q", "main")
    fix = started.commit(f"Fix it\n\nFixes: {elsewhere}\nFixes: 0123abc4", {"a.c": source(at30="other();")})
    assert cause(started, fix) == [started.first]


def test_through_renames_merges_and_a_sweeping_reformat(started):
    others = {f"m{number}.c": f"f({number});\n" for number in range(10)}
    started.commit(files=others)
    started.git("switch", "-qc", "side")
    bug = started.commit(files={"a.c": source(at30="limit(1);")})
    started.git("switch", "-q", "main")
    started.commit(files={"a.c": None, "[b] c.c": source(at2="more();")})
    started.merge("side")
    wrapped = {path: text.replace("(", "(\n") for path, text in others.items()}
    started.commit("Reformat the code", wrapped | {"[b] c.c": source(at2="more();", at30="(limit)(1);")})
    started.git("mv", "[b] c.c", "d.c")
    started.commit()
    fix = started.commit("Fix the crash", {"d.c": source(at2="more();", at30="(limit)(2);")})
    assert cause(started, fix) == [bug]


def test_a_tracker_decides_what_is_a_fix_and_rules_out_later_suspects(started, tmp_path):
    early = started.commit(files={"a.c": source(at10="early(1);")})
    late = started.commit(files={"a.c": source(at10="early(1);", at50="late(1);")}, days=30)
    fix = started.commit("Change both (#1)", {"a.c": source(at10="early(2);", at50="late(2);")})
    wish = started.commit("Fix #2", {"a.c": source()})
    export = tmp_path / "issues.json"
    issues = [
        {"number": number, "labels": [{"name": label}], "createdAt": "2020-01-10T00:00:00Z"}
        for number, label in ((1, "bug"), (2, "enhancement"))
    ]
    export.write_text(json.dumps(issues))
    assert list(causes(started)) == [wish]
    assert causes(started, commit=fix) == {fix: [late]}
    assert cause(started, fix, issues=[export]) == [early]
    assert [(f["commit"], f["issue"]) for f in started.json("bugs", "--issues", export)["fixes"]] == [(fix, "1")]


def test_any_commit_can_be_named(started):
    bug = started.commit(files={"tests/test_a.py": "check(1)\n"})
    started.git("switch", "-qc", "side")
    in_tests = started.commit("Change a test", {"tests/test_a.py": "check(2)\n"})
    started.commit("Change it again", {"tests/test_a.py": "check(3)\n"})
    started.git("switch", "-q", "main")
    assert causes(started, commit=in_tests) == {in_tests: [bug]}
    docs = started.commit(files={"README.md": "a\n"})
    merge = started.merge("side")
    assert causes(started, commit=merge) == {merge: [bug]}
    assert causes(started, commit=started.first) == {started.first: []}
    assert "no code" in started.json("bugs", "--commit", docs)["notices"][0]
    assert "whole commit" in started.json("bugs", "a.c", "--commit", in_tests)["notices"][0]
    assert "not a commit" in started.run("bugs", "--commit", "nothing", expect=2).stderr


def test_a_path_keeps_the_fixes_in_it(mended):
    mended.commit(files={"lib/b.c": "f(1);\n"})
    fix = mended.commit("Fix the crash", {"lib/b.c": "f(2);\n"})
    assert [found["commit"] for found in mended.json("bugs", "lib")["fixes"]] == [fix]


def test_a_shallow_clone_does_not_blame_its_oldest_commit(mended, tmp_path):
    copy = mended.clone(tmp_path / "copy", "--depth=2")
    assert cause(copy, mended.fix) == []
    assert "shallow" in copy.json("bugs")["notices"][0]
    copy.git("-c", "protocol.file.allow=always", "fetch", "-q", "--unshallow")
    assert cause(copy, mended.fix) == [mended.bug]


def test_a_blobless_clone_says_what_it_lacks(mended, tmp_path):
    mended.git("config", "uploadpack.allowFilter", "true")
    copy = mended.clone(tmp_path / "copy", "--filter=blob:none")
    assert cause(copy, mended.fix) == []
    assert "lacks" in copy.json("bugs", "--commit", "HEAD")["notices"][0]


def test_a_repository_without_commits(repo):
    assert "no commits" in repo.run("bugs", expect=2).stderr


def test_where_and_when_a_bug_lived(started):
    started.git("branch", "side")
    bug = started.commit(files={"a.c": source(at30="limit(1);")})
    later = started.commit(files={"a.c": None, "b.c": "one();\ntwo();\n" + source(at30="limit(1);")})
    fix = started.commit("Fix the limit", {"b.c": "one();\ntwo();\n" + source(at30="limit(2);")})
    started.git("switch", "-q", "side")
    beside = started.commit(files={"c.c": "int c;\n"})
    started.git("switch", "-q", "main")
    merge = started.merge("side")
    with Project(started.path) as project:
        past = read_past(project, merge)
        history, is_product = past.history, past.is_product
        bugs = find_bugs(history, past.fixes, project.objects, is_product)
    numbers, file = history.graph.numbers, history.versions[history.current["b.c"]].file
    commits = (started.first, bug, later, fix, beside, merge)
    assert [len(bugs_at(history, bugs, numbers[id])) for id in commits] == [0, 1, 1, 0, 0, 0]
    assert bugs[0].files == (file,)
    assert guilty_lines(history, bugs[0]) == {history.versions_of(numbers[bug])[0]: [30]}


def test_the_fixes_of_a_file_follow_its_renames(started):
    started.commit(files={"a.c": source(at30="limit(1);")})
    fix = started.commit("Fix the limit", {"a.c": source(at30="limit(2);")})
    started.commit(files={"a.c": None, "lib/b.c": source(at30="limit(2);")})
    for path in ("lib/b.c", "lib"):
        assert [found["commit"] for found in started.json("bugs", path)["fixes"]] == [fix]


def test_edits_from_before_a_file_had_its_extension_can_be_guilty(repo):
    script = "a = 1\nb = 2\nc = {}\nd = 4\n"
    repo.commit(files={"tool": script.format(3)})
    bug = repo.commit("Tune c", {"tool": script.format(33)})
    repo.commit(files={"tool": None, "tool.py": script.format(33)})
    assert cause(repo, repo.commit("Fix c", {"tool.py": script.format(34)})) == [bug]


def test_a_merged_branch_is_one_fix_as_in_the_report(started):
    started.git("switch", "-qc", "side")
    first, _ = (started.commit("Work", {"a.c": source(at30=f"limit({number});")}) for number in range(2))
    started.git("switch", "-q", "main")
    started.git("merge", "--no-ff", "-m", "Fix crash on start", "side")
    assert [fix["group"] for fix in started.json("bugs")["fixes"]] == [first, first]
    assert "1 fix in 2 commits" in started.run("bugs").stdout
