import pytest

from quality_gate import api
from quality_gate.collectors.history.commits.people import BOT, number_people
from tests.support import branchy, by_path

HOST = "users.noreply.github.com"


def count_people(*contacts):
    identities = [tuple(contact.removesuffix(">").split(" <")) for contact in contacts]
    return len(set(number_people(identities, {})[0].values()) - {BOT})


@pytest.mark.parametrize(
    "contacts",
    [
        ("Author One <a@example.org>", "author <a@example.org>", "Author O <A@example.org>", "A. One <a@example.org>"),
        ("Author One <a@example.org>", "One, Áuthor <b@example.org>"),
        (f"Author One <7+login@{HOST}>", f"Other Name <login@{HOST}>", f"Third <7+renamed@{HOST}>"),
        (f"Author One <7+login@{HOST}>", "login <a@example.org>"),
        ("Author One <a@example.org>", "Author One <b@example.org>", "handle <b@example.org>"),
        ("Author One <robot@example.org>", "Claude <noreply@anthropic.com>", f"Copilot <1+Copilot@{HOST}>"),
    ],
)
def test_what_is_plainly_one_person_is_joined(contacts):
    assert count_people(*contacts) == count_people(*reversed(contacts)) == 1


@pytest.mark.parametrize(
    "contacts",
    [
        ("first <none@none>", "second <none@none>"),
        ("first <>", "second <>"),
        ("first <you@example.com>", "second <you@example.com>"),
        ("First Writer <import@example.org>", "Second Author <import@example.org>"),
        ("Author <a@example.org>", "Author <b@example.org>"),
        ("root <a@example.org>", "root <b@example.org>"),
    ],
)
def test_a_placeholder_or_a_given_name_joins_nobody(contacts):
    assert count_people(*contacts) == 2


def test_co_authors_count_and_agents_do_not(repo):
    trailers = "Co-authored-by: author-b <author-b@example.com>\nCo-Authored-By: Claude <noreply@anthropic.com>"
    repo.commit(f"Add it\n\n{trailers}", {"a.py": branchy()})
    file = by_path(api.report(repo.path))["a.py"]
    assert file["metrics"]["authors"] == file["functions"][0]["metrics"]["authors"] == 2
    assert {(author["name"], author["share"]) for author in file["main_authors"]} == {
        ("author-a", 0.5),
        ("author-b", 0.5),
    }


def test_a_bots_bump_is_no_fix_and_an_agents_fix_is_one(repo):
    repo.commit(files={"a.py": "x = 0\n"})
    repo.commit("fix(deps): update all", {"a.py": "x = 1\n"}, author="renovate[bot]")
    repo.commit("fix: upgrade left-pad from 1.0 to 1.1", {"a.py": "x = 2\n"}, author="unheard-of[bot]")
    repo.commit("Fix the crash on empty input", {"a.py": "x = 3\n"}, author="unheard-of[bot]")
    metrics = by_path(api.report(repo.path))["a.py"]["metrics"]
    assert (metrics["bug_fixes"], metrics["authors"], metrics["ownership"]) == (1, 1, 100)


@pytest.mark.parametrize(
    ("message", "branches"),
    [("Do the same", 4), ("[1.x] Fix the crash (#5) (#6)", 5), ("Adapt\n\n(cherry picked from commit {})", 5)],
)
def test_a_backport_that_was_merged_back_counts_once(repo, message, branches):
    repo.commit(files={"a.py": branchy() + "x = 0\n"})
    repo.git("branch", "stable")
    fix = repo.commit("Fix the crash (#5)", {"a.py": branchy(branches=4) + "x = 0\n"})
    repo.git("switch", "-q", "stable")
    repo.commit(message.format(fix), {"a.py": branchy(branches=branches) + "x = 0\n"}, author="author-b")
    repo.git("switch", "-q", "main")
    repo.merge("stable", files={"a.py": branchy(branches=4) + "x = 2\n"})
    file = by_path(api.report(repo.path))["a.py"]
    for metrics in (file["metrics"], file["functions"][0]["metrics"]):
        assert (metrics["revisions"], metrics["bug_fixes"], metrics["authors"]) == (2, 1, 1)


def test_a_change_is_a_fix_even_if_only_its_backport_says_so(repo):
    repo.commit(files={"a.py": branchy()})
    repo.git("branch", "stable")
    repo.commit("Cover a fourth case", {"a.py": branchy(branches=4)})
    repo.git("switch", "-q", "stable")
    backport = repo.commit("Fix the crash", {"a.py": branchy(branches=4)})
    repo.commit(files={"a.py": branchy(branches=4) + "x = 1\n"})
    repo.git("switch", "-q", "main")
    repo.commit(files={"a.py": "y = 1\n" + branchy(branches=4)})
    repo.merge("stable")
    assert [fix["commit"] for fix in api.explain(repo.path / "a.py")["fixes"]] == [backport]


def test_a_name_that_holds_the_letters_of_test_is_no_test(repo):
    repo.commit(files={"a.py": branchy(), "docs/latest.md": "a"})
    repo.commit(files={"b.py": branchy("other", 6), "tests/data.txt": "a"})
    files = by_path(api.report(repo.path))
    assert files["a.py"]["metrics"]["tested_revisions"] == 0 < files["b.py"]["metrics"]["tested_revisions"]
