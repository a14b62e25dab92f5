import csv
from datetime import UTC, datetime

import pytest

from quality_gate import api
from quality_gate.reporters import render
from quality_gate.trend import gauge
from tests.support import DAY, branchy, fingerprint

CALM = {f"lib/m{number}.py": branchy(f"calm{number}", 1 + number % 3) for number in range(8)}


@pytest.fixture
def story(repo):
    """`work` is tangled and later simplified; in between, code only moves."""
    repo.commit("Start", {"README.md": "x", "CODEOWNERS": "/app/ @org/app\n"})
    repo.commit("Add the code", CALM | {"old/a.py": branchy("work", 3), "app/b.py": branchy("b", 2)}, days=30)
    repo.tangle = repo.commit("Fix crash in work", {"old/a.py": branchy("work", 40)}, days=30)
    repo.commit("Move it", {"old/a.py": None, "app/a.py": branchy("work", 40)}, days=30)
    reformatted = "# Header\n" + branchy("work", 40).replace("'", '"').replace("    if", "\n    if")
    repo.commit("Reformat", {"app/a.py": reformatted, "tests/test_a.py": branchy("test_a", 90)}, days=30)
    repo.mend = repo.commit("Simplify work", {"app/a.py": branchy("work", 1)}, days=30)
    return repo


@pytest.mark.parametrize(
    ("path", "team", "files"), [(".", None, 10), ("app", None, 2), ("app/a.py", None, 1), (".", "app", 2)]
)
def test_the_line_moves_only_with_the_code_and_names_what_moved_it(story, path, team, files):
    trend = api.trend(story.path / path, team=team)
    first, tangled, moved, reformatted, mended = (point["quality"] for point in trend["points"])
    assert mended > first > tangled == moved == reformatted
    assert [point["tail_share"] > 0 for point in trend["points"]] == [False, True, True, True, False]
    assert [(point["fixes"], point["files"]) for point in trend["points"]] == [(n, files) for n in (None, 1, 0, 0, 0)]
    for movers, commit, effect in (
        (trend["worse"], story.tangle, tangled - first),
        (trend["better"], story.mend, mended - moved),
    ):
        (function,), (only,) = movers["functions"], movers["commits"]
        assert (function["path"], function["function"], function["line"]) == ("app/a.py", "work", 1)
        assert function["commit"]["commit"] == only["commit"] == commit
        assert function["effect"] == only["effect"] == pytest.approx(effect, abs=1e-8)


def test_it_writes_nothing_and_later_commits_leave_earlier_points_alone(story):
    before = fingerprint(story.path)
    cold = api.trend(story.path)
    assert fingerprint(story.path) == before
    assert api.trend(story.path) == cold
    story.commit("Add a tangle", {"new.py": branchy("new", 50)})
    assert api.trend(story.path)["points"][:-1] == cold["points"]
    rows = list(csv.DictReader("".join(render("trend", "csv", cold)).splitlines()))
    assert [float(row["quality"]) for row in rows] == [point["quality"] for point in cold["points"]]
    assert "Simplify work" in story.run("trend").stdout


def test_a_commit_on_a_merged_branch_is_found_between_two_points(story):
    story.git("switch", "-qc", "side")
    tangle = story.commit("Extend b", {"app/b.py": branchy("b", 30)})
    story.git("switch", "-q", "main")
    story.commit("Add a helper", {"lib/more.py": branchy("more", 0)})
    story.merge("side")
    trend = api.trend(story.path, since=story.mend, points=2)
    assert [commit["commit"] for commit in trend["worse"]["commits"]] == [tangle]
    assert trend["better"]["functions"] == []
    assert api.trend(story.path, since=tangle, points=2)["worse"]["commits"] == []


def test_code_that_cannot_be_read_has_not_got_better(story):
    story.commit("Break it", {"app/b.py": b"\0" + b"def ("}, days=30)
    story.commit("Break more", {"lib/m2.py": "def calm2(:\n  ]]"}, days=30)
    trend = api.trend(story.path, since=story.mend)
    assert trend["better"]["functions"] == []
    assert trend["points"][-1]["not_measured"] > 0
    assert "could not be analysed" in trend["notices"][-1]


def test_a_busy_history_has_a_point_at_the_end_of_each_month(repo):
    def commit(day):
        return f"commit refs/heads/main\ncommitter a <a@example.com> {repo.now + day * DAY} +0000\ndata 4\nWork\n"

    files = "M 100644 inline a.py\ndata 6\nA = 1\n\n"
    repo.git("fast-import", "--quiet", stdin=(commit(0) + files + "".join(map(commit, range(1, 500)))).encode())
    dates = [point["date"] for point in api.trend(repo.path)["points"]]
    assert (len(dates), dates[0], dates[-2]) == (12, "2020-06-30", "2021-04-30")
    assert dates[-1] == f"{datetime.fromtimestamp(repo.now + 499 * DAY, UTC):%F}"
    assert [point["date"] for point in api.trend(repo.path, rev="HEAD~7")["points"]][:-1] == dates[:-1]


@pytest.mark.parametrize("since", ["HEAD~2", "20d", "2 weeks ago", "2020-05-20"])
def test_the_digest_says_what_got_worse_and_better_and_what_to_read(story, since):
    story.commit("Extend *b*", {"app/b.py": branchy("b", 30)}, days=1)
    digest = "".join(render("report", "terminal", api.report(story.path, since=since)))
    _, worse, better, to_read = digest.split("\n## ")
    assert "`b` in `app/b.py:1`, complexity 3 -> 31" in worse
    assert "Extend \\*b\\*" in worse
    assert "`work` in `app/a.py:1`" in better
    assert "min" in to_read


def test_a_digest_of_nothing_says_so_and_a_wrong_start_is_refused(story, tmp_path):
    shallow = story.clone(tmp_path / "shallow", "--depth", "1")
    digest = "".join(render("report", "markdown", api.report(shallow.path, since="1y")))
    assert "nothing earlier to compare with" in digest
    assert "What got worse" not in digest
    assert "no commit has landed" in story.run("report", "--since", "HEAD").stdout
    with pytest.raises(api.UserError, match="not a commit here"):
        api.report(story.path, since="--nowhere")
    with pytest.raises(api.UserError, match="from 2 to"):
        api.trend(story.path, points=1)


def test_a_piece_that_was_split_off_did_not_make_it_worse(repo):
    repo.commit("Start", CALM | {"a.py": branchy("work", 40)})
    repo.commit("Split work", {"a.py": branchy("work", 20) + branchy("piece", 20)})
    trend = api.trend(repo.path)
    assert (trend["worse"]["functions"], [each["function"] for each in trend["better"]["functions"]]) == ([], ["work"])


def test_holding_few_files_at_once_changes_no_figure(story, monkeypatch, tmp_path):
    whole = api.trend(story.path)
    monkeypatch.setattr(gauge, "FILES_AT_ONCE", 2)
    monkeypatch.setenv("QUALITY_GATE_CACHE", str(tmp_path / "another cache"))
    assert api.trend(story.path) == whole
