import json
import shutil

import pytest

from quality_gate import api
from quality_gate.collectors.history.commits.mainline import Mainline
from quality_gate.collectors.history.commits.timeline import YEAR
from quality_gate.config.budget import parse_budget
from quality_gate.past.cuts import evenly_spaced
from quality_gate.past.hindsight import Hindsight
from quality_gate.past.past_ranking import PastRanking
from quality_gate.project import Project
from quality_gate.ranking.snapshot import read_past
from quality_gate.summary.builder import ReportBuilder
from tests.support import Repo, branchy


def module(name, value):
    troubled = branchy(f"{name}_troubled", 4).replace("x == 0", f"x == {1000 + value}")
    return f"{branchy(f'{name}_calm', 8)}\n\n{troubled}"


def fix_for_a_year(repo, paths):
    for number in range(24):
        path = paths[number % len(paths)]
        repo.commit(f"Fix crash {repo.now}", {path: module(path[3:-3], repo.now)}, days=365 / 24 + 0.001)


@pytest.fixture
def past(repo):
    """For three years, the same short functions in three of twenty files need fixing."""
    calm = {f"p{number % 5}/big{number}.py": branchy(f"big{number}", 12 + number) for number in range(17)}
    repo.commit("Start", calm | {f"p{number}/m{number}.py": module(f"m{number}", 0) for number in range(3)})
    for year in range(3):
        fix_for_a_year(repo, ["p0/m0.py", "p1/m1.py", "p2/m2.py"])
        repo.git("tag", f"v{year}")
    return repo


def row(backtest, level, name):
    return next(contender for contender in backtest[level] if contender["name"] == name)


def stands(repo, look, **options):
    with Project(repo.path) as project:
        hindsight = Hindsight(project, read_past(project, project.head))
        return [
            look(PastRanking(hindsight, cut, **options))
            for cut in evenly_spaced(Mainline(hindsight.today.history), 9, YEAR)
        ]


def fixed_functions(stand):
    regions = zip(stand.ranking.tables.regions(), stand.labels[1], strict=True)
    return {file.measurement.functions[region.function].name: fixes for (file, region), fixes in regions if fixes}


def test_it_finds_fixes_that_repeat(past):
    backtest = past.json("backtest")
    assert [cut["fixes"] for cut in backtest["cuts"]] == [24, 24]
    assert row(backtest, "functions", "our inspection list")["found"]["value"] == 1
    assert row(backtest, "functions", "largest first")["found"]["value"] == 0
    assert row(backtest, "files", "past fixes")["auc"] == {"value": 1, "low": 1, "high": 1}
    assert row(backtest, "packages", "chance")["popt"]["value"] == 0.5
    sentence = "in 20% of the lines, quality-gate's reading list found 100% of the next year's fixes"
    assert f"Better than size: {sentence}" in past.run("backtest").stdout
    assert sentence in past.run("backtest", "--format", "markdown").stdout


def test_it_says_when_it_loses(repo):
    """Small files were being fixed, and then the fixes turned to the large ones."""

    def source(name, branches, value):
        return branchy(name, branches).replace("x == 0", f"x == 9{value}")

    repo.commit("Start", {f"big{n}.py": source(f"big{n}", 20, "") for n in range(12)})
    for number in range(10):
        small = {f"small{n}.py": source(f"small{n}", 12, number) for n in range(number % 2, 20, 2)}
        repo.commit("Fix crash", small, days=100)
    for number in range(24):
        repo.commit("Fix crash", {f"big{number % 12}.py": source(f"big{number % 12}", 20, number)}, days=14)
    backtest = api.backtest(repo.path, at="HEAD~24", horizon=900, budget="50%")
    assert (backtest["against_size"]["result"], backtest["outcome"]) == ("worse", "loses")
    assert backtest["verdict"].startswith("Worse than size")
    assert "the fixes that have followed so far" in backtest["verdict"]


@pytest.mark.parametrize("commits", [1, 8])
def test_it_says_when_there_are_too_few_fixes(repo, commits):
    for number in range(commits):
        repo.commit("Fix crash", {"a.py": branchy(branches=number + 1)}, days=30)
    backtest = repo.json("backtest", "--gate", "--review", "--study")
    assert backtest["outcome"] == "too few fixes"
    assert "too few fixes to tell" in repo.run("backtest").stdout


def test_no_future_leaks_into_a_ranking(past, tmp_path):
    def ranking(stand):
        report = ReportBuilder(stand.ranking).report(parse_budget("100%")) | {"repository": None}
        return json.loads(json.dumps(report, default=list))

    other = Repo(shutil.copytree(past.path, tmp_path / "other"))
    other.git("reset", "-q", "--hard", "HEAD~12")
    other.now = int(other.git("log", "-1", "--format=%ct"))
    hindsight = {
        ".git-blame-ignore-revs": other.git("rev-list", "HEAD"),
        ".mailmap": "other <author-a@example.com>\n",
        ".gitattributes": "p1/** linguist-generated\n",
        "p0/m0.py": None,
        "p0/big0.py": module("m0", 1),
    }
    other.commit("Fix crash", hindsight, author="author-b", days=0)
    other.run("baseline")
    other.now = past.now
    other.commit("Add the baseline", days=0)
    rankings = stands(past, ranking)
    assert len(rankings) == 2
    assert stands(other, ranking) == rankings
    assert [file["risk"] for file in api.report(past.path, rev=rankings[0]["commit"])["files"]] == [
        file["risk"] for file in rankings[0]["files"]
    ]


def test_labels_follow_renames_insertions_and_branches_that_forked_earlier(repo):
    repo.commit("Start", {"a.py": branchy("one", 5) + branchy("two", 5) + branchy("three", 5)})
    repo.git("branch", "side")
    repo.commit(files={"a.py": branchy("zero", 5) + repo.read("a.py")}, days=200)
    repo.commit(files={"a.py": None, "b.py": branchy("new", 5) + repo.read("a.py")}, days=300)
    repo.commit("Fix crash", {"b.py": repo.read("b.py").replace("one1", "uno").replace("zero1", "nil")})
    repo.commit("Fix crash in new code", {"b.py": repo.read("b.py").replace("new1", "nova")})
    repo.git("checkout", "-q", "side")
    repo.commit("Fix leak", {"a.py": repo.read("a.py").replace("three1", "tres")})
    repo.git("checkout", "-q", "main")
    repo.now += 70 * 86_400
    repo.merge("side")
    assert stands(repo, fixed_functions) == [{"zero": 0.5, "one": 0.5, "three": 1}]
    assert stands(repo, lambda stand: stand.labels[0].tolist()) == [[3]]


def test_szz_labels_count_the_bugs_that_were_there(past):
    assert stands(past, fixed_functions, szz=True) == [{f"m{number}_troubled": 1 for number in range(3)}] * 2


def test_the_gate_and_the_review_are_replayed(past):
    past.commit("Add a parser", {"p0/new.py": branchy("tangle", 90)})
    past.commit("Fix crash", {"p0/new.py": branchy("tangle", 90).replace("x == 7:", "x == 700:")})
    past.commit("Add a helper", {"p0/small.py": branchy("small", 1)})
    backtest = api.backtest(past.path, at="v2", gate=True, review=True)
    gate, review = backtest["gate"], backtest["review"]
    assert [gate[name] for name in ("commits", "blocked", "blocked_with_bug", "passed_with_bug")] == [3, 1, 1, 0]
    assert [review[name] for name in ("changes", "with_bug", "auc", "commits_ordered", "found")] == [3, 1, 1, 1, 1]


def test_the_study_stands_at_releases_and_learns_from_process_metrics(past):
    backtest = api.backtest(past.path, study=True, cuts=2)
    assert [cut["name"] for cut in backtest["cuts"]] == ["v0", "v1"]
    rows = {(row["design"], row["subject"]): row for row in backtest["study"]}
    assert len(rows) == 12
    assert rows["across releases", "files: process metrics"]["linear"] > 0.95


def test_the_forest_learns_from_the_repositorys_own_past(past):
    report = api.report(past.path, model="forest")
    assert {file["path"] for file in report["files"][:3]} == {"p0/m0.py", "p1/m1.py", "p2/m2.py"}
    assert "48 past fixes" in report["notices"][0]
    with pytest.raises(api.UserError, match="past fixes to learn from"):
        api.report(past.path, model="forest", rev="v0~10")


def test_the_report_shows_a_backtest_only_when_asked(past):
    past.run("backtest", "-o", "../backtest.json")
    saved = past.path.parent / "backtest.json"
    for kind in ("terminal", "markdown", "html"):
        assert "Better than size" not in past.run("report", "--format", kind).stdout
        assert "Better than size" in past.run("report", "--format", kind, "--backtest-from", str(saved)).stdout
    saved.write_text(saved.read_text("utf-8"), "utf-16")
    trust = past.json("report", "--backtest")["backtest"]
    assert trust["against_size"] == "better"
    assert api.report(past.path, backtest=saved)["backtest"] == trust
    with pytest.raises(api.UserError, match="not in the history"):
        api.report(past.path, backtest=saved, rev="v1")
    with pytest.raises(api.UserError, match="usual list"):
        api.report(past.path, backtest=saved, unit="file")
    for text in ("", "[]", '{"commit": 1}'):
        saved.write_text(text)
        with pytest.raises(api.UserError, match="not the JSON of a backtest"):
            api.report(past.path, backtest=saved)


def test_a_budget_of_time_is_a_share_of_each_cut(past):
    by_time, by_lines = (api.backtest(past.path, budget=budget, cuts=1) for budget in ("6m", 40))
    assert by_time == by_lines
    assert 0 < by_time["budget"] < 0.2
