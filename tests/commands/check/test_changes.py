"""What fails the gate, and what never does."""

import textwrap

import pytest

from tests.commands.check.samples import BASELINE, LEGACY, found, nested, tidy_module
from tests.support import branchy

OLD = branchy("legacy", LEGACY)
ONE_MORE = branchy("legacy", LEGACY + 1)


def halves():
    body = OLD.split("\n")[1:]
    return "\n".join(["def first(x):", *body[:LEGACY], "", "", "def second(x):", *body[LEGACY:]])


def test_a_new_tangled_function_fails_with_all_that_is_needed_to_mend_it(gate):
    (finding,) = gate({"app/new.py": "import os\n\n\n" + branchy("fresh", 25)})["findings"]
    assert (finding["path"], finding["function"], finding["line"]) == ("app/new.py", "fresh", 4)
    assert (finding["rule"], finding["before"], finding["after"]["cyclomatic"]) == ("new-in-tail", None, 26)
    assert finding["percentile"] > finding["limit"]
    assert "complexity 24, cognitive complexity 23" in finding["remedy"]
    assert found(gate({"app/new.py": branchy("fresh", 15)})) == []


def test_a_large_step_fails_and_a_small_one_warns(gate):
    result = gate({"app/legacy.py": ONE_MORE})
    assert (result["verdict"], found(result)) == ("pass", [("warning", "small-step", "legacy")])
    assert result["findings"][0]["changed_line"] == 2 * LEGACY + 2
    result = gate({"app/legacy.py": branchy("legacy", LEGACY + 15)})
    assert found(result) == [("error", "worsened", "legacy")]
    assert "complexity 31 -> 46" in result["findings"][0]["message"]
    assert "keep it within cognitive complexity 44." in result["findings"][0]["remedy"]


NEVER_FAIL = {
    "comments": {"app/legacy.py": OLD.replace(":\n", ":  # why\n")},
    "formatting": {"app/legacy.py": OLD.replace("if x ==", "if (\n        x\n    ) ==").replace("'", '"')},
    "line ends": {"app/legacy.py": OLD.replace("\n", "\r\n")},
    "rename file": {"app/legacy.py": None, "app/other.py": OLD},
    "rename function": {"app/legacy.py": OLD.replace("def legacy", "def modern")},
    "rename all in it": {"app/legacy.py": branchy("modern", LEGACY).replace("x", "value")},
    "move and rename all": {
        "app/legacy.py": None,
        "app/tidy0.py": tidy_module("f0_") + "\n\n" + branchy("modern", LEGACY).replace("x", "value"),
    },
    "move function": {"app/legacy.py": "", "app/tidy0.py": tidy_module("f0_") + "\n\n" + OLD},
    "move into a class": {"app/legacy.py": "class A:\n" + textwrap.indent(OLD.replace("(x)", "(self, x)"), "    ")},
    "behind a wrapper": {"app/legacy.py": OLD.replace("def legacy(x", "def _it(x, y") + "def legacy(x): _it(x, 1)\n"},
    "into a stub": {"app/legacy.py": None, "app/tidy0.py": OLD.replace("def legacy(x", "def f0_0(x, y")},
    "out to the module": {"app/legacy.py": textwrap.dedent(OLD.partition("\n")[2]).replace("return", "y =")},
    "split function": {"app/legacy.py": halves()},
    "improve": {"app/legacy.py": branchy("legacy", LEGACY - 1)},
    "improve and move": {"app/legacy.py": "", "lib/b.py": branchy("legacy", LEGACY - 3).replace("def legacy", "def b")},
    "rewrite and move": {"app/legacy.py": None, "lib/b.py": nested("legacy", 7)},
    "delete": {"app/legacy.py": None},
    "tests": {"tests/test_it.py": branchy("test_it", 50)},
}


@pytest.mark.parametrize("name", NEVER_FAIL)
def test_these_never_fail(gate, name):
    assert found(gate(NEVER_FAIL[name])) == []


def test_formatting_breaks_no_limit_on_length(gate, project):
    project.commit(files={"quality-gate.toml": "[gate.limits]\nlength = 70\n"})
    assert found(gate(NEVER_FAIL["formatting"])) == []


def test_a_copy_is_new_and_so_is_a_stranger_in_a_deleted_functions_place(gate):
    assert found(gate({"app/copy.py": OLD})) == [("error", "new-in-tail", "legacy")]
    assert found(gate({"app/copy.py": None, "app/legacy.py": nested()})) == [("error", "new-in-tail", "deep")]


def test_a_part_may_move_into_a_smaller_function_but_not_make_a_worse_one(gate, project):
    def taker(count):
        return branchy("taker", 18).removesuffix("    return None\n") + "".join(OLD.splitlines(True)[-1 - 2 * count :])

    project.commit(files={"app/taker.py": taker(0)})
    assert found(gate({"app/taker.py": taker(10)})) == [("error", "worsened", "taker")]
    assert found(gate({"app/legacy.py": branchy("legacy", LEGACY - 10)})) == []
    assert found(gate({"app/taker.py": taker(LEGACY), "app/legacy.py": None})) == [("error", "worsened", "taker")]
    unrelated = {"app/taker.py": branchy("taker", 28).replace("x ==", "y >"), "app/legacy.py": branchy("legacy", 20)}
    assert found(gate(unrelated)) == [("error", "worsened", "taker")]


def test_a_rename_does_not_hide_a_worsening(gate):
    grown = branchy("legacy", LEGACY + 15).replace("def legacy", "def modern")
    assert found(gate({"app/legacy.py": None, "lib/new.py": grown})) == [("error", "worsened", "modern")]


def test_an_overload_added_in_front_shifts_no_blame(gate, project):
    def java(*sizes):
        bodies = ("".join(f"if (x == {at}) return {size}{at};\n" for at in range(size)) for size in sizes)
        return "class A {\n" + "".join(f"int f(int x) {{\n{body}return 0;\n}}\n" for body in bodies) + "}\n"

    project.commit(files={"A.java": java(2, 40)})
    assert found(gate({"A.java": java(1, 2, 40).replace("return 4039", "return -1")})) == []


def test_a_private_method_is_no_overload_of_another(gate, project):
    def method(name, variable, size):
        return (
            f"  {name}({variable}) {{\n"
            + "".join(f"if ({variable} > {at}) {variable}{at}();\n" for at in range(size))
            + "}\n"
        )

    project.commit(files={"a.js": f"class A {{\n{method('#old', 'x', 40)}}}\n"})
    rewritten = {"a.js": f"class A {{\n{method('#other', 'y', 45)}}}\n"}
    assert found(gate(rewritten)) == [("error", "new-in-tail", "A.#other")]


def test_code_outside_functions_is_judged(gate):
    script = "".join(f"if x == {index}:\n    y = {index}\n" for index in range(25))
    assert found(gate({"app/script.py": script})) == [("error", "new-in-tail", None)]


@pytest.mark.parametrize(("name", "start", "failures"), [("legacy", LEGACY, [20]), ("young", 16, [9])])
def test_small_steps_add_up(gate, project, name, start, failures):
    """Each step is committed even if it fails."""
    project.commit(files={f"app/{name}.py": branchy(name, start)})
    verdicts = []
    for step in range(1, 21):
        result = gate({f"app/{name}.py": branchy(name, start + step)})
        verdicts.append(result["verdict"])
        project.commit()
    assert [step for step, verdict in enumerate(verdicts, 1) if verdict == "fail"] == failures
    assert found(result) == [("error", "drift", name) if name == "legacy" else ("warning", "small-step", name)]
    beside = branchy(name, start + 20).replace("None", "0") + branchy("other", 1)
    assert found(gate({f"app/{name}.py": beside})) == []


@pytest.mark.parametrize("refactoring", ["rename file", "rename function", "move function", "move into a class"])
def test_what_was_accepted_follows_the_function(gate, project, refactoring):
    project.commit(files=NEVER_FAIL[refactoring])
    path, text = next((path, text) for path, text in NEVER_FAIL[refactoring].items() if text)
    for value in (3, 4):
        text = text.replace(f"'legacy{value}'", f"'legacy{value}' if x else 0")
        (finding,) = gate({path: text})["findings"]
        assert (finding["rule"], finding["accepted"]["cyclomatic"]) == ("small-step", LEGACY + 1)
        project.commit()


def test_the_tail_is_wider_in_a_risky_file(gate, project):
    project.commit(files={"app/more.py": "\n".join(branchy(f"m{index}", 40) for index in range(3))})
    for index in range(5):
        project.commit("Fix a crash", {"app/tidy1.py": tidy_module("f1_") + f"LIMIT = {index}\n"})
    project.run("baseline")
    project.commit()
    result = gate({path: project.read(path) + branchy("fresh", 25) for path in ("app/tidy1.py", "app/tidy2.py")})
    assert [finding["path"] for finding in result["findings"]] == ["app/tidy1.py"]
    assert "history is risky" in result["findings"][0]["message"]


def test_each_language_with_enough_functions_has_its_own_tail(gate, project):
    def c(name, size):
        return f"int {name}(int x) {{\n" + "".join(f"if (x == {at}) {name}_{at}();\n" for at in range(size)) + "}\n"

    project.commit(files={"a.c": "".join(c(f"f{index}", 20 + index % 30) for index in range(100))})
    project.run("baseline")
    project.commit()
    result = gate({"b.c": c("in_c", 25), "app/b.py": branchy("in_python", 25)})
    assert found(result) == [("error", "new-in-tail", "in_python")]


@pytest.mark.parametrize(
    "text",
    [
        "# quality-gate: allow one branch an opcode\n@wrap\n" + branchy("fresh", 25),
        branchy("fresh", 25).replace(":\n", ":  # quality-gate: allow - one branch an opcode\n", 1),
    ],
)
def test_a_suppression_covers_one_function_and_is_listed(gate, text):
    result = gate({"app/new.py": text + "\n\n" + nested()})
    assert found(result) == [("error", "new-in-tail", "deep")]
    assert [(entry["function"], entry["reason"]) for entry in result["suppressed"]] == [
        ("fresh", "one branch an opcode")
    ]


@pytest.mark.parametrize("words", ["allow", "alow a table", "allowed a table"])
def test_a_suppression_needs_a_reason_and_a_comment(gate, words):
    result = gate({"app/new.py": f"# quality-gate: {words}\nA = 'quality-gate: allow it'\n" + branchy("fresh", 25)})
    assert found(result) == [("error", "new-in-tail", "fresh"), ("warning", "no-reason", None)]


def test_limits_overrides_and_warn_only(gate, project):
    config = """
        [gate.limits]
        cyclomatic = 5
        [[gate.overrides]]
        paths = ["old/"]
        warn-only = true
        [[gate.overrides]]
        paths = ["free/"]
        tail = 0
        limits.cyclomatic = 100
    """
    files = {"app/a.py": branchy("a", 5), "old/b.py": branchy("b", 5), "free/c.py": nested()}
    project.commit(files={"quality-gate.toml": config})
    result = gate(files | {"app/legacy.py": OLD.replace("None", "0")})
    assert found(result) == [("error", "over-limit", "a"), ("warning", "over-limit", "b")]
    assert gate(staged=True, warn_only=True)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("content", "level"),
    [
        (OLD.encode("utf-16"), "error"),
        (OLD + "call(\n", "error"),
        (OLD + "# \0\n", "error"),
        (bytes(range(256)), "error"),
    ],
    ids=["UTF-16", "broken", "stray NUL", "binary"],
)
def test_a_file_that_can_no_longer_be_analysed_is_a_finding_and_mending_it_is_not(gate, project, content, level):
    assert found(gate({"app/legacy.py": content})) == [(level, "not-analysed", None)]
    project.commit()
    assert gate({"app/legacy.py": OLD})["verdict"] == "pass"


@pytest.mark.parametrize(
    "content", [(nested() + "# \0\x1b\n").encode(), nested().encode("utf-16-le")], ids=["NUL", "LE"]
)
def test_new_source_that_git_takes_for_binary_does_not_pass(gate, content):
    assert found(gate({"app/new.py": content})) == [("error", "not-analysed", None)]


def test_without_a_baseline_it_says_what_it_used(gate, project):
    project.commit(files={BASELINE: None})
    result = gate({"app/a.py": branchy("tangled", 24), "app/b.py": branchy("plain", 15)})
    assert (result["yardstick"], found(result)) == ("built-in", [("error", "new-in-tail", "tangled")])
    assert "`quality-gate baseline`" in result["notices"][0]


def test_a_tail_that_was_narrowed_is_not_stretched(gate, project):
    project.commit(files={BASELINE: None, "quality-gate.toml": "[gate]\ntail = 0.5\n"})
    assert found(gate({"app/a.py": branchy("tangled", 24)})) == []


def test_a_branch_may_undo_its_own_split_but_not_keep_a_copy(gate, project):
    project.git("switch", "-qc", "work")
    project.commit("Split it", {"app/legacy.py": halves()})
    assert found(gate({"app/legacy.py": OLD})) == []
    project.commit("Move it", {"app/legacy.py": "", "app/other.py": OLD})
    assert ("error", "new-in-tail", "legacy") in found(gate({"app/legacy.py": OLD}))
