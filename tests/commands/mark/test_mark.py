import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quality_gate import api
from quality_gate.storage.marks import NAME, MarksFile
from tests.support import branchy

FORMAT_1 = Path(__file__).with_name("marks-format-1.jsonl")
TOP, FIRST, SECOND = "import os\nLIMIT = 3\n\n", branchy("first", 6), branchy("second", 2)
SOURCE = TOP + FIRST + "\n" + SECOND


@pytest.fixture
def app(repo, monkeypatch):
    """`first` is lines 4 to 17 of a.py, and `second` starts at line 19."""
    repo.commit(files={"a.py": SOURCE, "b.py": branchy("other", 4)})
    monkeypatch.chdir(repo.path)
    return repo


def listed(**options):
    return [(stop["path"], stop["function"]) for stop in api.report(budget="100%", **options)["inspection"]]


def states(*places):
    return [(mark["path"], mark["function"], mark["status"]) for mark in api.mark(*places, action="list")["marks"]]


def test_a_read_stop_leaves_the_list_until_its_mark_is_removed(app):
    before = api.report(budget="100%")
    assert "a.py:4-17 first" in app.run("mark", "a.py:4-17", "--note", "fine | really\n\x1b[2J").stdout
    after = api.report(budget="100%")
    (stop,) = (stop for stop in before["inspection"] if stop["function"] == "first")
    assert after["inspection"] == [other for other in before["inspection"] if other != stop]
    share = stop["risk"] / sum(each["risk"] for each in before["inspection"])
    assert after["summary"]["read_share"] == pytest.approx(share, abs=1e-6)
    assert after["files"] == before["files"]
    shown = app.run("mark", "--list").stdout
    assert "fine | really" in shown
    assert "\x1b" not in shown
    api.mark("a.py:9", action="remove")
    assert api.report(budget="100%")["inspection"] == before["inspection"]


@pytest.mark.parametrize(
    ("files", "path", "function", "status"),
    [
        ({"a.py": TOP + SECOND + "\n\n" + FIRST}, "a.py", "first", "read"),
        (
            {"a.py": SOURCE.replace("'", '"').replace("    ", "\t").replace(":\n", ":  # why\r\n")},
            "a.py",
            "first",
            "read",
        ),
        ({"a.py": SOURCE.replace("second0", "edited")}, "a.py", "first", "read"),
        ({"a.py": None, "lib/c.py": SOURCE.replace("3\n", "4\n")}, "lib/c.py", "first", "read"),
        ({"a.py": TOP + SECOND, "c.py": FIRST.replace("'", '"')}, "c.py", "first", "read"),
        ({"a.py": SOURCE.replace("first1", "first 1")}, "a.py", "first", "changed"),
        ({"a.py": SOURCE.replace("    return None", "        return None")}, "a.py", "first", "changed"),
        ({"a.py": SOURCE.replace("x == 5", "x > 5"), "copy.py": FIRST}, "a.py", "first", "changed"),
        ({"a.py": SOURCE.replace("def first", "def renamed")}, "a.py", "renamed", "changed"),
        ({"a.py": TOP + SECOND, "c.py": FIRST.replace("x == 5", "x > 5")}, "c.py", "first", "changed"),
        ({"a.py": TOP + SECOND}, "a.py", "first", "gone"),
    ],
)
def test_only_a_change_to_its_code_brings_a_stop_back(app, files, path, function, status):
    api.mark("a.py:5")
    app.commit("Rework", files)
    assert states() == [(path, function, status)]
    assert ((path, function) in listed()) == (status == "changed")


def test_it_comes_back_saying_why_and_can_be_read_again(app):
    day = api.mark("a.py:5", note="subtle")["marks"][0]["date"]
    commit = app.commit("Widen the test", {"a.py": SOURCE.replace("x == 5", "x > 5")})
    (stop,) = (stop for stop in api.report(budget="100%")["inspection"] if stop["function"] == "first")
    assert stop["reasons"][0] == f"its code changed since it was read on {day}, last in {commit[:8]} (Widen the test)"
    api.mark("a.py:5")
    assert [(mark["status"], mark["note"]) for mark in api.report()["marks"]] == [("read", "subtle")]


def test_code_between_functions_and_whole_files_can_be_marked(app):
    api.mark("a.py")
    assert listed(unit="file") == [("b.py", None)]
    app.commit(files={"a.py": "# Licence\n" + SOURCE.replace(" = ", "=")})
    assert listed() == [("b.py", "other")]
    app.commit(files={"a.py": SOURCE.replace("= 3\n", "= 4\n")})
    assert set(listed()) == {("b.py", "other"), ("a.py", None)}
    assert ("a.py", None) in listed(unit="file")


def test_a_stop_inside_another_is_read_apart_from_it(app):
    def source(value, gap):
        inner = "".join(f"    step({value + number});{gap}" for number in range(8))
        return f"function outer(a) {{\n  start(a);\n  function inner() {{\n{inner}  }}\n  return inner;\n}}\n"

    app.commit(files={"c.js": source(0, "\n\n")})
    api.mark("c.js:1")
    for value, gap, status in ((5, "\n\n", "read"), (0, " ", "read"), (5, " ", "changed")):
        app.commit(files={"c.js": source(value, gap)})
        assert states() == [("c.js", "outer", status)]


def test_reformatting_makes_no_new_stop_of_what_was_read_with_another(app):
    short = "const A = 1;\nfunction outer() {\n  function inner() { " + "step(); " * 12 + "}\n  return inner;\n}\n"
    app.commit(files={"c.js": short})
    api.mark("c.js")
    app.commit(files={"c.js": None, "d.js": short.replace(" ", "\n\t").replace("return\n", "return ")})
    assert {path for path, _ in listed()} == {"a.py", "b.py"}


def test_marks_hold_in_a_clone_that_lacks_the_code_as_it_was_read(app, tmp_path, monkeypatch):
    api.mark("a.py:5", "a.py:20")
    app.commit(files={"a.py": TOP + SECOND.replace("second0", "edited"), "c.py": FIRST})
    monkeypatch.chdir(app.clone(tmp_path / "shallow", "--depth", "1").path)
    assert states() == [("a.py", "second", "changed"), ("c.py", "first", "read")]


def test_two_peoples_marks_and_removals_merge_without_conflict(app):
    def on_both_sides(ours, theirs):
        app.git("switch", "-q", "-C", "theirs")
        theirs()
        app.commit("Their reading")
        app.git("switch", "-q", "main")
        ours()
        app.commit("Our reading")
        app.git("merge", "-q", "--no-edit", "theirs")
        return [function for _, function, _ in states()]

    assert on_both_sides(lambda: api.mark("a.py:4"), lambda: api.mark("a.py:19")) == ["first", "second"]
    assert on_both_sides(lambda: api.mark("a.py:19", action="remove"), lambda: api.mark("b.py:1")) == ["first", "other"]
    assert on_both_sides(lambda: api.mark("a.py:4", note="a"), lambda: api.mark("a.py:4", note="b")).count("first") == 2
    api.mark("a.py:4", action="remove")
    assert states() == [("b.py", "other", "read")]


def test_format_1_opens_whole(app):
    """The sample is frozen. Its digests are wrong on purpose: another release's need not be this one's."""
    (app.path / NAME).parent.mkdir()
    shutil.copy(FORMAT_1, app.path / NAME)
    app.commit(files={"a.py": "\n" + SOURCE.replace("second0", "edited")})
    marks = api.mark(action="list")["marks"]
    assert [(mark["function"], mark["status"], mark["date"], mark["note"]) for mark in marks] == [
        ("first", "read", "2020-01-02", 'Prüfung: "fine"\nbut slow'),
        ("second", "changed", "2020-01-03", None),
        ("lost", "gone", "2020-01-04", None),
    ]
    api.mark("gone.py:7", action="remove")
    assert len(states()) == 2


def test_marks_reach_neither_the_gate_nor_the_backtest(app):
    app.commit("Fix crash", {"b.py": branchy("other", 60)}, days=400)

    def judged():
        return app.json("check", "--base", "HEAD~1", expect=1)["findings"], api.backtest()

    before = judged()
    api.mark("a.py", "b.py")
    assert judged() == before


@pytest.mark.parametrize(
    ("places", "options", "message"),
    [
        ((), {}, "Name a stop"),
        (("a.py:3",), {}, "holds no code"),
        (("a.py:99",), {}, "no line 99"),
        (("a.py:4", "c.py:1"), {}, "not in commit"),
        ((".",), {}, "is a folder"),
        (("a.py:4",), {"action": "remove"}, "no mark at"),
        (("a.py:4",), {"note": "x" * 2001}, "at most"),
    ],
)
def test_a_wrong_place_changes_nothing(app, places, options, message):
    with pytest.raises(api.UserError, match=message):
        api.mark(*places, **options)
    assert not (app.path / NAME).exists()


@pytest.mark.parametrize(
    ("text", "message"), [('{"format": 2}', "Upgrade"), ('{"format": 1}\n{"path": 1}', "Line 2"), ("{}", "its format")]
)
def test_a_file_that_cannot_be_read_is_refused(text, message):
    with pytest.raises(api.UserError, match=message):
        MarksFile.parse(text.encode())


def test_the_file_is_read_however_it_was_saved_or_merged():
    text = FORMAT_1.read_text("utf-8")
    conflict = f"<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> theirs\n"
    for data in (text.encode("utf-16"), text.replace("\n", "\r\n").encode("utf-8-sig"), conflict.encode()):
        assert MarksFile.parse(data) == MarksFile.parse(text.encode())


_JSON = st.recursive(st.none() | st.integers() | st.text(max_size=3), lambda inner: st.lists(inner, max_size=2))
_SAMPLE = json.loads(FORMAT_1.read_text("utf-8").split("\n")[1])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.dictionaries(st.sampled_from([*_SAMPLE, "format", "removed", "more"]), _JSON, max_size=2), st.binary(max_size=2)
)
def test_a_damaged_mark_is_refused_or_kept_whole(tmp_path_factory, changes, junk):
    try:
        marks = MarksFile.parse(b'{"format": 1}\n' + json.dumps(_SAMPLE | changes).encode() + junk)
    except api.UserError:
        return
    root = tmp_path_factory.getbasetemp() / "marks"
    marks.write(root)
    assert MarksFile.parse((root / NAME).read_bytes()) == marks
