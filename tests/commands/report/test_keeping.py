"""A report that is asked for again is recalled, unless anything that it depends on has changed."""

import pytest

from quality_gate.commands.report import keeping
from quality_gate.commands.report.keeping import run_or_recall_report
from quality_gate.commands.report.run import run_report
from quality_gate.reporters import render
from quality_gate.reporters.report.terminal import SHOWN
from quality_gate.summary.from_options import ReportOptions
from tests.support import branchy


def text(report, format_name="json"):
    return "".join(render("report", format_name, report))


@pytest.mark.parametrize("format_name", ["terminal", "json", "markdown", "csv"])
def test_a_recalled_report_reads_the_same_and_ranks_nothing(project, format_name, monkeypatch):
    options = ReportOptions(project.path, budget="100%", shown=SHOWN if format_name == "terminal" else frozendict())
    expected = text(run_report(ReportOptions(project.path, budget="100%")), format_name)
    assert text(run_or_recall_report(options), format_name) == expected
    monkeypatch.delattr(keeping, "report_with_digest")
    assert text(run_or_recall_report(options), format_name) == expected


CHANGES = {
    "commit": lambda repo: repo.commit(files={"lib/calm1.py": branchy("calm1", 9)}),
    "branch switch": lambda repo: repo.git("checkout", "-q", "HEAD~2"),
    "edit": lambda repo: repo.write({"core/hot.py": branchy()}),
    "settings": lambda repo: repo.write({"quality-gate.toml": 'exclude = "lib"'}),
    "owners": lambda repo: repo.write({".github/CODEOWNERS": "/core/ @example/core\n"}),
    "baseline": lambda repo: repo.run("baseline"),
    "mark": lambda repo: repo.run("mark", "core/hot.py:5"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_it_is_made_anew_after(project, change):
    options = ReportOptions(project.path)
    before = text(run_or_recall_report(options))
    CHANGES[change](project)
    assert text(run_or_recall_report(options)) == text(run_report(options)) != before


def test_it_is_made_anew_after_deepening(project, tmp_path):
    copy = project.clone(tmp_path / "copy", "--depth", "3")
    assert run_or_recall_report(ReportOptions(copy.path))["history"] == "shallow"
    copy.git("fetch", "-q", "--unshallow")
    assert run_or_recall_report(ReportOptions(copy.path))["history"] == "complete"


def test_each_folder_and_budget_has_its_own(project):
    asked = [ReportOptions(project.path), ReportOptions(project.path / "lib"), ReportOptions(project.path, budget="9")]
    assert len({text(run_or_recall_report(options)) for options in asked}) == len(asked)


def test_a_list_that_was_cut_does_not_pass_for_whole(project):
    files = run_or_recall_report(ReportOptions(project.path, shown=frozendict(files=1)))["files"]
    assert len(files) > len(files[:1]) == 1
    with pytest.raises(KeyError):
        list(files)
