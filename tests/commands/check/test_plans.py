import json
import subprocess
import sys

import pytest

from benchmarks.plans_by_rote import carried_out
from quality_gate.commands.explain.run import run_explain
from quality_gate.commands.report.run import run_report
from quality_gate.reporters.check import github, markdown, sarif, terminal
from quality_gate.summary.from_options import ReportOptions
from tests.commands.check.samples import nested

ORDER = """\
def price(order, rates, log):
    log.start(order)
    if not order.items:
        return 0

    total = 0
    for item in order.items:
        if item.taxed:
            for rate in rates:
                if rate.applies(item) and rate.active:
                    total += rate.of(item)
        else:
            total += item.price

    for coupon in order.coupons:
        if coupon.valid:
            if coupon.once or order.first:
                log.note(coupon)
                coupon.spend(order, log)
    log.finish(order, total)
    return total
"""
FLAT = "def kind(x):\n    if x == 0:\n        return 0\n" + "".join(
    f"    elif x == {at} or x == -{at}:\n        return {at}\n" for at in range(1, 20)
)


@pytest.fixture(autouse=True)
def limits(project):
    project.commit("Set limits", {"quality-gate.toml": "[gate.limits]\ncognitive = 15\nlength = 25\n"})


def test_a_plan_that_is_followed_passes(gate):
    (finding,) = gate({"app/order.py": ORDER})["findings"]
    (step,) = finding["plan"]
    assert (step["kind"], step["lines"], step["inputs"], step["outputs"]) == (
        "extract",
        (6, 13),
        ["order", "rates"],
        ["total"],
    )
    assert finding["advice"] == [
        "Move lines 6-13 into a function of (order, rates) that returns total: "
        "cognitive complexity 20 -> 8, which passes."
    ]
    assert gate({"app/order.py": carried_out(ORDER, [finding["plan"]])})["verdict"] == "pass"


def test_the_lines_that_the_change_added_are_preferred(project, gate):
    start, end = ORDER.index("    for coupon"), ORDER.index("    log.finish")
    project.commit("Add", {"app/order.py": ORDER[:start] + ORDER[end:]})
    (finding,) = gate({"app/order.py": ORDER})["findings"]
    assert [step["lines"] for step in finding["plan"]] == [(15, 19)]


def test_without_a_plan_the_costliest_places_are_named(gate):
    (finding,) = [each for each in gate({"app/kind.py": FLAT})["findings"] if each["advice"]]
    assert finding["plan"] == [] and finding["planned"] is None
    assert [(place["lines"], place["cognitive"]) for place in finding["costliest"]] == [
        ((4, 5), 2),
        ((6, 7), 2),
        ((8, 9), 2),
    ]
    assert finding["advice"][0].startswith("No plan was found.")


def test_a_long_plain_function_is_split_at_its_paragraphs(gate):
    paragraph = "".join(f"    out.write({at}, name)\n" for at in range(10)) + "\n"
    (finding,) = gate({"app/long.py": "def long(out, name):\n" + 4 * paragraph})["findings"]
    assert [step["lines"][1] - step["lines"][0] for step in finding["plan"]] == [20]
    assert finding["advice"][0].endswith("lines 41 -> 22, which passes.")


@pytest.mark.parametrize("reporter", [terminal, markdown, sarif, github])
def test_each_format_shows_it(gate, reporter):
    assert "Move lines 6-13 into a function of" in "".join(reporter.render(gate({"app/order.py": ORDER})))


def test_sarif_points_at_each_step(gate):
    (result,) = json.loads(sarif.render(gate({"app/order.py": ORDER})))["runs"][0]["results"]
    assert [each["physicalLocation"]["region"] for each in result["relatedLocations"]] == [
        {"startLine": 6, "endLine": 13}
    ]


def test_explain_and_the_report_give_the_same_plan(project, gate):
    (finding,) = gate({"app/order.py": ORDER})["findings"]
    project.commit("Add", {"app/order.py": ORDER})
    assert run_explain("app/order.py:9")["plan"] == finding["plan"]
    cold, warm = (run_report(ReportOptions())["plans"] for _ in range(2))
    assert cold == warm
    assert [entry["plan"] for entry in warm if entry["function"] == "price"] == [finding["plan"]]


@pytest.mark.parametrize(("text", "is_loaded"), [("def small():\n    return 1\n", False), (nested(), True)])
def test_only_a_failing_hook_loads_the_planner(project, text, is_loaded):
    project.stage({"app/new.py": text})
    command = [sys.executable, "-v", "-m", "quality_gate", "check", "--staged"]
    done = subprocess.run(command, cwd=project.path, capture_output=True, text=True)
    assert ("import 'quality_gate.plans" in done.stderr) == is_loaded
