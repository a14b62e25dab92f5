"""Ways in which tangled code could pass unjudged, and harmless changes that look like them."""

import pytest

from tests.commands.check.samples import BASELINE, LEGACY, check, found, nested
from tests.support import branchy

DECISIONS = "".join(f"  if (a > {number}) {{ for (;;) {{ if (b) {{ g({number}); }} }} }}\n" for number in range(20))


def ifs(count, deep):
    """The first `deep` of them lie each inside the one before."""
    indents = ["    " * (1 + number * (number < deep)) for number in range(count)]
    return "def flat(a):\n" + "".join(f"{gap}if a.x{n}:\n{gap}    a.run({n})\n" for n, gap in enumerate(indents))


def test_indentation_alone_can_make_python_worse(gate, project):
    project.commit(files={"app/flat.py": ifs(12, 0)})
    assert found(gate({"app/flat.py": ifs(12, 12)})) == [("error", "worsened", "flat")]


def test_brackets_alone_can_break_a_limit(gate, project):
    text = "function f({}) {{\n  return a;\n}}\n"
    limit = "[gate.limits]\nparameters = 2\n"
    project.commit(files={"app/f.js": text.format("{a, b, c}"), "quality-gate.toml": limit})
    assert found(gate({"app/f.js": text.format("a, b, c")})) == [("error", "over-limit", "f")]


def test_small_steps_in_nesting_add_up(gate, project):
    project.commit(files={"app/flat.py": ifs(16, 0)})
    project.run("baseline")
    project.commit()
    rules = []
    for deep in range(2, 13):
        rules += [rule for level, rule, _ in found(gate({"app/flat.py": ifs(16, deep)})) if level == "error"]
        project.commit()
    assert set(rules) == {"drift"}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("app/a.cpp", f"static const auto h = [](int a) {{\n{DECISIONS}}};\n"),
        ("app/A.java", f"record A(int a) {{\n public A {{\n{DECISIONS} }}\n}}\n"),
        ("app/Program.cs", f'app.MapGet("/", (int a) => {{\n{DECISIONS}}});\n'),
        ("app/a.tsx", f"function A(a) {{\n  const b = <p>Takes image/* files</p>;\n{DECISIONS}  /* End. */\n}}\n"),
    ],
    ids=["C++ lambda", "Java record", "C# top level", "wildcard in JSX"],
)
def test_code_that_lizard_overlooks_is_judged(gate, path, text):
    assert [(level, rule) for level, rule, _ in found(gate({path: text}))] == [("error", "new-in-tail")]


def test_a_backtick_in_jsx_text_is_no_fault(gate, project):
    page = "function A() {{\n  return <p>Press {} to open</p>;\n}}\n"
    project.commit(files={"app/a.tsx": page.format("F1")})
    assert found(gate({"app/a.tsx": page.format("`")})) == []


def test_mending_a_file_excuses_only_what_was_in_it(gate, project):
    project.commit(files={"app/new.py": nested("old").encode("utf-16")})
    result = gate({"app/new.py": nested("old") + branchy("fresh", 25)})
    assert found(result) == [("error", "new-in-tail", "fresh"), ("warning", "new-in-tail", "old")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("quality-gate.toml", "[tool.gate]\nfloor = 1\n"),
        ("quality-gate.toml", "[tool.Quality-Gate.gate]\nfloor = 1\n"),
        ("pyproject.toml", "[tool.qualitygate.gate]\nfloor = 1\n"),
        ("pyproject.toml", "[quality-gate.gate]\nfloor = 1\n"),
        (".quality-gate.toml", "[gate]\nfloor = 1\n"),
    ],
)
def test_misnamed_settings_are_not_passed_over(project, name, text):
    project.stage({name: text})
    assert name in project.run("check", "--staged", expect=2).stderr


@pytest.mark.parametrize("name", [BASELINE, "quality-gate.toml"])
def test_a_change_cannot_break_the_gate_for_the_next(project, name):
    project.commit(files={"quality-gate.toml": "[gate]\n"})
    sound = project.read(name)
    project.commit(files={name: sound + "<<<<<<< HEAD\n"})
    assert name in project.run("check", "--base", "HEAD~", expect=2).stderr
    project.commit(files={name: sound})
    assert "repairs the base's damaged" in project.run("check", "--base", "HEAD~").stdout
    project.commit(files={"app/new.py": nested(depth=12)})
    assert found(check(project, "--base", "HEAD~2")) == [("error", "new-in-tail", "deep")]


def test_a_misspelt_path_does_not_pass_in_a_range(project):
    project.commit(files={"app/new.py": nested(), "app/tidy0.py": None})
    assert "does not exist" in project.run("check", "--base", "HEAD~", "ap", expect=2).stderr
    assert check(project, "--base", "HEAD~", "app/tidy0.py")["verdict"] == "pass"


def test_what_was_accepted_is_known_after_a_move_with_new_names(project):
    project.commit(files={"app/legacy.py": None, "app/moved.py": branchy("renamed", LEGACY).replace("x", "value")})
    assert found(check(project, "app/moved.py")) == []


def test_a_formatter_that_adds_braces_breaks_no_limit(gate, project):
    lines = [f"  if (a > {number})\n    g();\n" for number in range(3)]
    config = "[gate.limits]\nlength = 5\ntokens = 10\n"
    project.commit(files={"quality-gate.toml": config, "app/a.c": f"void f(int a) {{\n{''.join(lines)}}}\n"})
    braced = project.read("app/a.c").replace(")\n", ") {\n").replace("g();\n", "g();\n  }\n")
    assert found(gate({"app/a.c": braced})) == []
    assert {rule for _, rule, _ in found(gate({"app/a.c": braced.replace("g();", "g();\n    h();")}))} == {"over-limit"}


@pytest.mark.parametrize(
    ("above", "suppressed"),
    [
        ("# quality-gate: allow options\n" + "@option\n" * 6, True),
        ("# Quality_Gate allow options\n", True),
        ("# quality-gate: allow options\n@cache\n# A note.\n", True),
        ("# quality-gate: allow the imports\n" + "import os\n" * 4 + "\n\n", False),
        ('# Never write "quality-gate: allow" here\n', False),
        ("# quality-gate: allow REASON\n", False),
    ],
)
def test_which_comments_suppress(gate, above, suppressed):
    assert gate({"app/new.py": above + nested()})["verdict"] == ("pass" if suppressed else "fail")


def test_a_staged_deletion_is_no_unstaged_edit(gate):
    assert not any("Unstaged" in notice for notice in gate({"app/tidy0.py": None})["notices"])


def test_a_new_overload_is_no_improvement(project):
    edited = branchy("legacy", LEGACY).replace("None", "log()")
    project.commit(files={"app/legacy.py": "def legacy():\n    pass\n" + edited})
    assert project.json("report")["baseline"]["better"] == []
