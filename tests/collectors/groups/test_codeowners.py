"""The expected owners are those of GitHub's and GitLab's documentation."""

import glob
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quality_gate.collectors.groups.codeowners import CodeOwners, Host, dialect_of
from quality_gate.config.globs import Globs

GITHUB, GITLAB = Host


@pytest.mark.parametrize(
    ("pattern", "path", "on_github", "on_gitlab"),
    [
        ("*", "a/b/.c.py", True, True),
        ("*.js", "web/ui.js", True, True),
        ("*.js", "web/ui.JS", False, False),
        ("/build/logs/", "build/logs/old/a.py", True, True),
        ("/build/logs/", "src/build/logs/a.py", False, False),
        ("apps/", "src/apps/one/a.py", True, True),
        ("apps/", "src/apps", False, False),
        ("docs/*", "docs/a.py", True, True),
        ("docs/*", "docs/deep/a.py", False, False),
        ("docs/*", "src/docs/a.py", False, True),
        ("/apps/github", "apps/github/a.py", True, False),
        ("**/logs", "deep/down/logs/a.py", True, False),
        ("/src/**/index.js", "src/index.js", True, True),
        ("/src/**/index.js", "src/a/b/index.js", True, True),
        ("/src/**", "src/a/b.py", True, False),
        ("/src/**", "src/b.py", True, True),
        ("/src/*/a.py", "src/x/y/a.py", False, False),
        ("a?.py", "src/ab.py", True, True),
        (r"my\ folder/", "my folder/a.py", True, True),
        (r"/app/\[id\]/", "app/[id]/page.ts", True, True),
        ("*.[ch]", "a.c", False, True),
        (r"\#a.py", "#a.py", False, True),
    ],
)
def test_patterns(pattern, path, on_github, on_gitlab):
    found = [bool(CodeOwners(f"{pattern} @org/a\n", dialect).of(path)) for dialect in Host]
    assert found == [on_github, on_gitlab]


def test_on_github_the_last_valid_match_wins_and_may_have_no_owner():
    text = "* @o/all\r\n/apps/ @o/a @O/b # not @o/c\r\n/apps/free\r\n/apps/x.py nobody\r\n!/apps/y.py\r\n*.go\t@o/B"
    owners = CodeOwners(text, GITHUB)
    assert [owners.of(path) for path in ("a.py", "apps/x.py", "apps/y.py", "apps/free/a.py", "apps/free/a.go")] == [
        ("@o/all",),
        ("@o/a", "@O/b"),
        ("@o/a", "@O/b"),
        (),
        ("@O/b",),
    ]
    assert owners.invalid_lines == [4, 5]


def test_on_gitlab_each_section_has_its_own_last_match_defaults_and_exclusions():
    text = """
        * @g/all
        !/generated/
        /generated/kept.py @g/late
        [Data base][2] @g/db @@maintainer
        /db/
        /db/setup.py @g/ops junk # or @g/docs
        ^[Python]
        *.py @g/python
        [DATA BASE]
        /db/old.py @g/archive
    """
    owners = CodeOwners(text, GITLAB)
    assert owners.of("db/a.py") == ("@g/all", "@g/db", "@@maintainer", "@g/python")
    assert owners.of("db/setup.py") == ("@g/all", "@g/ops", "@g/docs", "@g/python")
    assert set(owners.of("db/old.py")) == {"@g/all", "@g/archive", "@g/python"}
    assert owners.of("generated/kept.py") == ("@g/python",)


@pytest.mark.parametrize(
    ("place", "text", "host", "dialect"),
    [
        ("CODEOWNERS", "[Dd]ocs/ @a\n# [Old]", GITHUB, GITHUB),
        ("CODEOWNERS", "[Docs] @a\ndocs/", GITHUB, GITLAB),
        ("docs/CODEOWNERS", "* @a", GITLAB, GITLAB),
        (".gitlab/CODEOWNERS", "* @a", GITHUB, GITLAB),
        (".github/CODEOWNERS", "* @a", GITLAB, GITHUB),
    ],
)
def test_the_dialect(place, text, host, dialect):
    assert dialect_of(place, text, host) is dialect


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"ab/*?[]^!\\#@ \t\r\n-.\0\x0c\u2028é", "**", "@o/t"]), max_size=30).map("".join))
def test_any_text_is_read(text):
    for dialect in Host:
        owners = CodeOwners(text, dialect)
        assert set(owners.of("a/b/ab")) <= set(owners.names.values())


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(["a", "b", "*", "a*", "?b", "**"]), max_size=4), max_size=5),
    st.lists(st.sampled_from(["a", "b", "ab"]), min_size=1, max_size=5).map("/".join),
)
def test_many_globs_match_as_each_does_alone(beginnings, path):
    patterns = ["/".join([*parts, "*b"]) for parts in beginnings]
    expected = [each for each in patterns if re.match(glob.translate(each, recursive=True, seps="/"), path)]
    assert sorted(Globs((each, each) for each in patterns).matching(path)) == sorted(expected)


def test_a_pattern_of_many_stars_is_matched_without_backtracking():
    assert not CodeOwners(f"{'**/a/' * 50}{'*a' * 50}b @o/t", GITHUB).of("a/" * 100 + "a" * 200)
