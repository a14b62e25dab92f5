from math import prod

import pytest

from quality_gate import api
from quality_gate.languages import language_of
from quality_gate.syntax.scanning.identifiers import Identifiers

FILES = 24


def function(name, calls, value=0):
    first, second = calls
    return f"def {name}(x):\n    if {first}(x) > {value}:\n        return {second}(x)\n    return x\n"


def calls_of(number):
    return ("retry", "timeout") if number % 6 == 0 else (f"load{number % 3}", "store")


def grow(repo, fixes, message="Fix crash"):
    """Two functions are never touched, and differ only in their identifiers. One shares those of the fixed code."""
    twins = {"a/flaky.py": function("flaky", calls_of(0)), "a/sound.py": function("sound", calls_of(1))}
    repo.commit("Start", twins | {f"a/m{n}.py": function(f"f{n}", calls_of(n)) for n in range(FILES)})
    for number in range(fixes):
        file = 6 * (number % 4)
        repo.commit(f"{message} {number}", {f"a/m{file}.py": function(f"f{file}", calls_of(0), number + 1)}, days=7)
    return repo


def ratio_of_twins(repo, **options):
    risks = {stop["function"]: stop["risk"] for stop in api.report(repo.path, budget="100%", **options)["inspection"]}
    return risks["flaky"] / risks["sound"]


def test_it_learns_from_what_was_known_and_fades_with_few_fixes(repo):
    grow(repo, 24)
    assert ratio_of_twins(repo) > ratio_of_twins(repo, rev="HEAD~14") > 1
    assert ratio_of_twins(repo, rev="HEAD~20") == 1
    assert api.explain(repo.path / "a/flaky.py:1", rev="HEAD~20")["learnt"] is None
    repo.commit("Set up", {"quality-gate.toml": "[model]\nlearn = false\n"})
    assert ratio_of_twins(repo) == 1


def test_changes_without_fixes_teach_nothing(repo):
    assert ratio_of_twins(grow(repo, 22, "Extend")) == 1


def test_explain_gives_the_reason_and_splits_the_risk_exactly(repo):
    found = api.explain(grow(repo, 24).path / "a/flaky.py:1")
    learnt = found["learnt"]
    assert found["risk"] == pytest.approx(learnt["model_risk"] * learnt["factor"])
    assert learnt["factor"] == pytest.approx(learnt["rescaling"] * prod(e["factor"] for e in learnt["identifiers"]))
    assert [each["name"] for each in learnt["identifiers"][:2]] == ["retry", "timeout"]
    # 5 of the 26 functions, all of one length, had all the fixes.
    assert "code that uses `retry` and `timeout` was fixed 5.2 times as often" in found["reasons"]
    assert "its file: fixed 0 times" in [factor["words"] for factor in found["history"]]
    assert "What this repository's past adds" in repo.run("explain", "a/flaky.py:1").stdout


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_strings_comments_and_numbers_hold_no_identifiers(line_end):
    text = '\ufeffgröße = f(0xFF, "no") # never\n"""not\nthis"""\nretry(größe, x, retry)\nlater\n'
    identifiers = Identifiers(text.replace("\n", line_end).encode(), language_of("a.py"))
    assert identifiers.on([(1, 4)]) == ["größe".encode(), b"retry"]
    assert identifiers.on([(3, 3), (5, 5)]) == [b"later"]
