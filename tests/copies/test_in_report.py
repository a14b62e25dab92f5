from quality_gate.commands.report.run import run_report
from quality_gate.reporters.report import markdown, terminal
from quality_gate.summary.from_options import ReportOptions
from tests.copies.samples import SETTLE, renamed

GUARD = "    assert total >= 0\n    shipping = rates"


def both(text):
    return {"a.py": text, "b.py": renamed(text)}


def test_copies_are_listed_by_what_happened_to_them(repo):
    repo.commit("Add the orders", both(SETTLE))
    assert run_report(ReportOptions())["copies"] == []
    text = SETTLE.replace("price, 2", "price, 3")
    repo.commit("Keep more digits", both(text))
    text = text.replace("> 0]", "> 1]")
    repo.commit("Fix the crash on single items", both(text))
    text = text.replace("    shipping = rates", GUARD)
    missed = repo.commit("Fix negative totals", {"a.py": text})
    report = run_report(ReportOptions())
    (copy,) = report["copies"]
    assert copy["places"] == [
        {"path": "a.py", "function": "settle", "lines": (1, 23)},
        {"path": "b.py", "function": "other_settle", "lines": (1, 22)},
    ]
    assert [(fix["commit"], fix["reached"]) for fix in copy["missed_fixes"]] == [(missed, 0)]
    assert (
        copy["reason"] == f"the fix {missed[:10]} reached only the first; changed together twice; fixed together once"
    )
    assert run_report(ReportOptions())["copies"] == [copy]
    assert all("b.py:1-22" in reporter.render(report) for reporter in (markdown, terminal))

    repo.commit("Fix negative totals here too", both(text))
    assert run_report(ReportOptions())["copies"][0]["missed_fixes"] == []
