import pytest

from tests.copies.samples import plain
from tests.support import ROOT

FORMAT_1 = (ROOT / "tests/baseline/data/baseline-format-1.json").read_bytes()


def methods(count, name="Everything"):
    return f"class {name}:\n" + "".join(
        f"    def step_{at}(self):\n        return self.value_{at}\n\n" for at in range(count)
    )


def functions(count):
    return "".join(f"def step_{at}(x):\n    return x.value_{at}\n\n" for at in range(count))


def giants(result):
    return [
        finding["message"].partition(" Keep it")[0] for finding in result["findings"] if finding["rule"] == "too-large"
    ]


@pytest.mark.parametrize("baseline", [{}, {".quality-gate-baseline.json": FORMAT_1}], ids=["no baseline", "format 1"])
def test_each_kind_of_giant_gets_one_finding(judge, baseline):
    result = judge(baseline, {"a.py": plain("settle", 830), "b.py": methods(1000), "c.py": functions(1500)})
    assert sorted(giants(result)) == [
        "The class Everything is too large: 2,001 lines of code, where the limit for a class is 1,000.",
        "This file is too large: 3,000 lines of code, where the limit for a file is 2,000.",
        "settle is too large: 832 lines of code, where the limit for a function is 150.",
    ]


@pytest.mark.parametrize(
    ("before", "after", "levels"),
    [(300, 320, []), (300, 340, ["warning"]), (300, 460, ["error"]), (145, 155, ["warning"]), (90, 140, [])],
)
def test_a_function_fails_only_if_the_change_wrote_a_giant(judge, before, after, levels):
    files = {"a.py": plain("settle", before)}
    assert [finding["level"] for finding in judge(files, {"a.py": plain("settle", after)})["findings"]] == levels


def test_a_long_table_only_warns(judge):
    result = judge({}, {"a.py": "ROWS = [\n" + "    (1, 2),\n" * 3000 + "]\n"})
    assert (result["verdict"], len(giants(result))) == ("pass", 1)


def test_a_class_and_a_file_that_clearly_grew_are_told(judge):
    result = judge({"a.py": methods(600), "b.py": functions(1100)}, {"a.py": methods(800), "b.py": functions(1400)})
    assert [message.partition(" lines")[0] for message in sorted(giants(result))] == [
        "The class Everything is too large: 1,201 -> 1,601",
        "This file is too large: 2,200 -> 2,800",
    ]


def test_moving_renaming_and_wrapping_make_no_giant(judge):
    before = {"a.py": plain("settle", 300) + "x = 1\n", "b.py": methods(600), "c.py": plain("refund", 100)}
    after = {
        "a.py": "x = 1\n",
        "b.py": methods(600, "Renamed"),
        "c.py": plain("refund", 100).replace(", ", ",\n        "),
        "d.py": plain("moved", 301),
    }
    assert giants(judge(before, after)) == []


def test_the_limit_follows_a_baseline_of_long_functions(repo, judge):
    repo.commit("Start", {f"old{at}.py": plain(f"old{at}", 120) for at in range(31)})
    repo.run("baseline")
    result = judge({}, {"a.py": plain("usual", 200), "b.py": plain("giant", 300)})
    assert giants(result) == ["giant is too large: 302 lines of code, where the limit for a function is 242."]


def test_comments_and_the_config_allow_giants(judge):
    allow = "# quality-gate: allow it follows the standard\n"
    config = {"quality-gate.toml": '[[gate.overrides]]\npaths = ["d.py"]\nfunction-lines = 900\n'}
    files = {
        "a.py": allow + plain("settle", 200),
        "b.py": allow + methods(600),
        "c.py": allow + "import os\n" * 5 + "\n" + "import re\n" + functions(1100),
    }
    result = judge(config, files | {"d.py": plain("refund", 830)})
    assert giants(result) == []
    assert sorted(each["path"] for each in result["suppressed"] if each["rule"] == "too-large") == sorted(files)
