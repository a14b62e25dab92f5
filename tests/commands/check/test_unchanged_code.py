"""Named files that have no edits, as under `pre-commit run --all-files`, get the verdict that their commits got."""

import re

from quality_gate.commands.check.run import run_check
from tests.commands.check.samples import LEGACY, found, nested
from tests.support import branchy


def test_twins_that_the_baseline_was_made_on_pass(gate, project):
    project.commit(files={"app/twins.py": branchy("first", 40) + branchy("second", 40)})
    project.run("baseline")
    project.commit("Renew the baseline")
    assert found(run_check([project.path])) == []


def test_an_unreadable_file_passes_only_as_the_baseline_found_it(gate, project):
    project.commit(files={"app/wide.py": branchy("wide", 2).encode("utf-16")})
    assert run_check([project.path])["verdict"] == "not-judged"
    project.run("baseline")
    project.commit("Renew the baseline")
    result = run_check([project.path])
    assert (result["verdict"], found(result)) == ("pass", [("warning", "not-analysed", None)])
    project.commit(files={"app/wide.py": branchy("wide", 40).encode("utf-16")})
    assert run_check([project.path])["verdict"] == "not-judged"


def test_steps_that_each_passed_do_not_fail_until_one_does(gate, project):
    for size in (LEGACY + 8, LEGACY + 16):
        assert gate({"app/legacy.py": branchy("legacy", size)})["verdict"] == "pass"
        project.commit()
    assert found(run_check([project.path])) == [("warning", "drift", "legacy")]
    assert gate({"app/legacy.py": branchy("legacy", LEGACY + 21)})["verdict"] == "fail"
    project.commit()
    project.commit(files={"app/legacy.py": branchy("legacy", LEGACY + 22)})
    assert found(run_check([project.path])) == [("error", "drift", "legacy")]


def test_a_remedy_asks_for_less_than_there_is(gate):
    files = {"a.py": "".join(branchy(f"wide{size}", size) for size in range(24, 34)), "b.py": nested(depth=7)}
    findings = [finding for finding in gate(files)["findings"] if finding["rule"] == "new-in-tail"]
    assert findings
    for finding in findings:
        cyclomatic, cognitive = map(int, re.findall(r"\d+", finding["remedy"]))
        assert cyclomatic < finding["after"]["cyclomatic"]
        assert cognitive < finding["after"]["cognitive"]
