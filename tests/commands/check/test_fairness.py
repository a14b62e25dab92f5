"""Changes that look guilty and are not, each beside the one that it must not excuse."""

import textwrap

import pytest

from tests.commands.check.samples import LEGACY, callbacks, found, nested, tidy_module
from tests.support import branchy

OLD = branchy("legacy", LEGACY)
TIDY = tidy_module("kept", 3) + "\n\n"
NEW_AND_TANGLED = [("error", "new-in-tail", "legacy")]


@pytest.mark.parametrize(
    ("meanwhile", "rule"), [(None, "new-in-tail"), (TIDY, "new-in-tail"), (branchy("legacy", 2), "worsened")]
)
def test_a_revert_only_warns(gate, project, meanwhile, rule):
    accepted = project.git("rev-parse", "HEAD")
    project.commit(files={"app/legacy.py": meanwhile})
    result = gate({"app/legacy.py": TIDY + OLD})
    assert (result["verdict"], found(result)) == ("pass", [("warning", rule, "legacy")])
    assert f"restores the code of {accepted[:10]}" in result["findings"][0]["message"]
    assert gate({"app/legacy.py": OLD.replace("None", "config.NOTHING")})["verdict"] == "pass"
    assert gate({"app/legacy.py": branchy("legacy", LEGACY + 1)})["verdict"] == "fail"
    assert gate({"app/legacy.py": OLD.replace("x", "kind").replace("'legacy", "'other")})["verdict"] == "fail"


def test_a_giant_file_may_be_restored(gate, project):
    giant = tidy_module("many", 500)
    project.commit(files={"app/giant.py": giant})
    project.commit(files={"app/giant.py": None})
    assert ("warning", "too-large", None) in found(gate({"app/giant.py": giant}))
    assert ("error", "too-large", None) in found(gate({"app/giant.py": giant + TIDY}))


def test_code_that_left_long_ago_is_new(gate, project):
    project.commit(files={"app/legacy.py": None})
    project.commit(days=91)
    assert found(gate({"app/legacy.py": OLD})) == NEW_AND_TANGLED


def test_code_that_only_moved_is_copied_and_not_restored(gate, project):
    project.commit(files={"app/legacy.py": TIDY + OLD})
    project.commit(files={"app/legacy.py": TIDY, "app/moved.py": OLD})
    assert NEW_AND_TANGLED[0] in found(gate({"app/legacy.py": TIDY + OLD}))


def test_a_copy_beside_its_namesake_is_not_restored(gate, project):
    project.commit(files={"app/legacy.py": TIDY + OLD})
    result = gate({"app/legacy.py": f"{TIDY}{OLD}class Twin:\n{textwrap.indent(OLD, '    ')}"})
    assert ("error", "new-in-tail", "Twin.legacy") in found(result)


def test_a_branch_restores_what_the_main_line_had_and_never_its_own_code(gate, project):
    project.git("switch", "-qc", "work")
    project.commit(files={"app/new.py": nested(), "app/legacy.py": None})
    project.commit(files={"app/new.py": None})
    assert gate({"app/legacy.py": OLD})["verdict"] == "pass"
    assert ("error", "new-in-tail", "deep") in found(gate({"app/new.py": nested()}))


def test_what_a_merged_branch_tried_and_dropped_was_never_accepted(gate, project):
    project.git("switch", "-qc", "work")
    project.commit(files={"app/new.py": nested()})
    project.commit(files={"app/new.py": TIDY})
    project.git("switch", "-q", "main")
    project.merge("work")
    assert found(gate({"app/new.py": TIDY + nested()})) == [("error", "new-in-tail", "deep")]


def test_the_new_half_of_a_split_is_blamed_and_not_the_old(gate):
    old_half = OLD.replace("def legacy(x", "def by_item(x, y")
    new_half = branchy("legacy", LEGACY + 4).replace("def legacy", "def by_walk").replace("return 'legacy2", "yield 'a")
    result = gate({"app/legacy.py": f"def legacy(x):\n    return by_item(x, 1)\n{old_half}{new_half}"})
    assert [each for each in found(result) if each[0] == "error"] == [("error", "new-in-tail", "by_walk")]


SCRIPTS = {
    "string": f"export const wasm = decode('{'AGFzbQ+/' * 20_000}');\n",
    "template string": f"export const wasm = decode(`{'AGFzbQ+/' * 20_000}`);\n",
    "numbers": f"export const wasm = [{'0x61, 115,' * 12_000}];\n",
    "EJS": "<% if (kind === 'a') { %>import a from 'a'<% } else { %>\nimport b from 'b'<% } %>\n"
    "export default {\n  title: <%= title %>,<% if (full) { %>\n  nav: [],<% } %>\n}\n",
    "Jinja": "export default {\n{% if full %}\n  nav: [],\n{% endif %}\n}\n",
}


@pytest.mark.parametrize("path", ["web/a.js", "web/a.ts"])
@pytest.mark.parametrize("name", SCRIPTS)
def test_embedded_data_and_tags_stop_nothing_and_hide_nothing(gate, name, path):
    result = gate({path: SCRIPTS[name]})
    assert (result["verdict"], found(result), result["summary"]["files"]) == ("pass", [], 1)
    tangle = callbacks(20).replace(": Row[]", "")
    assert found(gate({path: SCRIPTS[name] + tangle})) == [("error", "new-in-tail", "settle")]


def test_code_between_strings_that_look_like_tags_is_judged(gate):
    tangle = callbacks(20).replace("\n", " ")
    not_minified = "// A line.\n" * 200
    result = gate({"web/a.ts": f"{not_minified}{SCRIPTS['EJS']}open('<%'); {tangle} close('%>');\n"})
    assert found(result) == [("error", "new-in-tail", "settle")]
