import pytest

from quality_gate import api
from quality_gate.project import Project
from quality_gate.ranking.snapshot import read_past

CODE = 'def total(items):\n    """Sums them."""\n    for item in items:\n        add(item)\n        return done()\n'


def fixes_in(repo):
    with Project(repo.path, cores=1) as project:
        past = read_past(project, project.head)
    return {past.history.commits[number].id: fix for number, fix in past.fixes.items()}


@pytest.fixture
def started(repo):
    repo.commit(files={"app.py": CODE, "other.py": "x = 1\n", "tests/test_app.py": "x = 1\n", "README.md": "a\n"})
    return repo


def test_a_fix_must_change_product_code(started):
    for files in (
        {"app.py": f"# Totals\n{CODE}"},
        {"app.py": CODE.replace("Sums them", "Adds them up")},
        {"app.py": CODE.replace("add(item)", "add( item )\n")},
        {"README.md": "b\n"},
        {"tests/test_app.py": "x = 2\n"},
        {"other.py": None, "moved.py": "x = 1\n"},
        {"app.py": CODE},
    ):
        started.commit("Fix the crash", files)
    dedent = started.commit("Fix the crash", {"app.py": CODE.replace("    return", "return")})
    assert list(fixes_in(started)) == [dedent]


def test_a_merged_pull_requests_title_makes_its_commits_one_fix(started):
    started.git("switch", "-qc", "side")
    first = started.commit("Try this", {"other.py": "x = 2\n"})
    started.commit("Say so", {"README.md": "b\n"})
    second = started.commit("Address the review", {"other.py": "x = 3\n"})
    started.git("switch", "-q", "main")
    started.merge("side", "Merge pull request #7 from author-b/side\n\nFix the crash on empty input")
    fixes = fixes_in(started)
    assert list(fixes) == [first, second]
    assert len({(fix.group, fix.title) for fix in fixes.values()}) == 1
    assert fixes[first].title == "Fix the crash on empty input"


def test_a_merge_does_not_count_its_branchs_fix_again(started):
    started.git("switch", "-qc", "side")
    fix = started.commit("Fix the crash", {"other.py": "x = 2\n"})
    started.commit("Add more", {"more.py": "y = 1\n"})
    started.git("switch", "-q", "main")
    started.merge("side", "Merge pull request #7 from author-b/side\n\nFix the crash")
    assert list(fixes_in(started)) == [fix]


@pytest.mark.parametrize("adapted", [False, True])
def test_a_fix_picked_onto_two_branches_counts_once(started, adapted):
    started.git("branch", "stable")
    fix = started.commit("Fix the crash", {"other.py": "x = 2\n"})
    started.git("switch", "-q", "stable")
    note = f"\n\n(cherry picked from commit {fix})" * adapted
    started.commit(f"Fix the crash{note}", {"other.py": f"x = {2 + adapted}\n"})
    started.git("switch", "-q", "main")
    started.merge("stable", files={"other.py": "x = 2\n"})
    assert list(fixes_in(started)) == [fix]


def test_the_same_fix_made_again_later_counts_again(started):
    first = started.commit("Fix the crash", {"other.py": "x = 2\n"})
    started.commit("Go back to one", {"other.py": "x = 1\n"})
    second = started.commit("Fix the crash", {"other.py": "x = 2\n"})
    assert list(fixes_in(started)) == [first, second]


@pytest.mark.parametrize(
    ("row", "notice"),
    [("OTHER-1,Bug", "such as OTHER-1"), ("PROJ-1,Fehler", "has a known type"), ("PROJ-1,Bug", None)],
)
def test_an_export_that_can_confirm_no_fix_says_so(repo, tmp_path, row, notice):
    repo.commit(files={"a.py": "x = 0\n"})
    repo.commit("PROJ-1 fix the port", {"a.py": "x = 1\n"})
    (export := tmp_path / "issues.csv").write_text(f"Issue key,Issue Type\n{row}\n")
    for result in (api.report(repo.path, issues=[export]), api.bugs(repo.path, issues=[export])):
        assert [notice in told for told in result["notices"]] == ([True] if notice else [])


@pytest.mark.parametrize(
    ("path", "text", "is_fix"),
    [
        ("a.py", 'QUERY = """\n    select name from {} people\n"""\n', True),
        ("a.py", 'def f():\n    """Finds them.\n\n    select name from {} people\n    """\n', False),
        ("a.c", "/*\n  select name from {} people\n*/\nint a;\n", False),
        ("a.c", "int a =\n  {}\n  + 1;\n", True),
    ],
)
def test_the_whole_file_settles_what_a_patch_cannot_show(repo, path, text, is_fix):
    repo.commit(files={path: text.format("old")})
    fix = repo.commit("Fix the crash", {path: text.format("new")})
    assert (fix in fixes_in(repo)) == is_fix
