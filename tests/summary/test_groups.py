"""Teams, packages and time in the report."""

import json

import pytest

from quality_gate import api
from quality_gate.config.budget import parse_budget
from quality_gate.reporters import render
from tests.support import branchy, by_path

OWNERS = "/core/ @org/core\n/web/ @org/web @org/core\n/web/b.py @zoe @adam me@example.com\n"


@pytest.fixture
def owned(repo):
    files = {path: branchy(f"f{size}", size) for size, path in enumerate(("web/a.py", "web/b.py", "free.py"), 4)}
    repo.commit(files=files | {"core/a.py": branchy("big", 40), "tiny/a.py": "A = 1\n", ".github/CODEOWNERS": OWNERS})
    return repo


def test_risk_is_lifted_to_teams_and_people_are_not_ranked(owned):
    report = api.report(owned.path)
    files, teams = by_path(report), {team["name"]: team for team in report["teams"]}
    assert [(name, team["rank"]) for name, team in teams.items()] == [
        ("@org/core", 1),
        ("@org/web", 2),
        ("(individual owners)", None),
        ("@adam", None),
        ("@zoe", None),
    ]
    assert teams["@org/core"]["risk"] == pytest.approx(files["core/a.py"]["risk"] + files["web/a.py"]["risk"])
    assert teams["@org/core"]["sloc"] == 82 + 10
    assert report["unowned"]["files"] == ["free.py", "tiny/a.py"]
    assert "example.com" not in json.dumps(report)
    assert "zoe" not in json.dumps(api.report(owned.path, author_names=False))
    for format_name in ("terminal", "markdown"):
        text = "".join(render("report", format_name, report))
        assert "Nobody owns 2 files" in text
        assert "@org/core" in text
        assert text.index("Not ranked") < text.index("adam") < text.index("zoe")


@pytest.mark.parametrize(
    ("team", "paths"),
    [
        ("@org/web", {"web/a.py"}),
        ("Core", {"core/a.py", "web/a.py"}),
        ("me@example.com", {"web/b.py"}),
        ("unowned", {"free.py", "tiny/a.py"}),
    ],
)
def test_a_team_has_its_own_list(owned, team, paths):
    whole, own = (api.report(owned.path, budget="100%", team=name) for name in (None, team))
    assert own["inspection"] == [stop for stop in whole["inspection"] if stop["path"] in paths]
    assert by_path(own).keys() == paths
    assert "example.com" not in json.dumps(own)


def test_an_unknown_team_is_refused(owned):
    with pytest.raises(api.UserError, match="Did you mean '@org/core'"):
        api.report(owned.path, team="@org/cor")
    owned.write({".github/CODEOWNERS": None})
    assert api.report(owned.path)["unowned"] is None
    with pytest.raises(api.UserError, match="There are no teams"):
        api.report(owned.path, team="core")


def test_each_host_has_its_own_first_place_and_the_settings_come_before_all(owned):
    def names():
        return [team["name"] for team in api.report(owned.path)["teams"]]

    owned.write({"docs/CODEOWNERS": "* @org/docs".encode("utf-16"), ".gitlab/CODEOWNERS": "* @org/lab"})
    assert names()[0] == "@org/core"
    owned.git("remote", "add", "origin", "git@gitlab.com:org/app.git")
    assert names() == ["@org/docs"]
    owned.write({"quality-gate.toml": '[teams]\nfront = ["web/", "!b.py"]\nback = "core/"'})
    assert names() == ["back", "front"]


def test_a_tiny_folder_leads_only_kameis_order(owned):
    report = api.report(owned.path)
    assert report["folders"][0]["path"] == "tiny"
    assert report["packages"][-1]["path"] == "tiny"


def test_declared_packages_take_the_place_of_folders(owned):
    owned.commit(files={"package.json": '{"workspaces": ["*"]}', "web/package.json": '{"name": "@app/web"}'})
    report = api.report(owned.path)
    assert sorted((each["path"], each["name"], each["files"]) for each in report["packages"]) == [
        (".", ".", 3),
        ("web", "@app/web", 2),
    ]
    assert sum(each["risk"] for each in report["packages"]) == pytest.approx(report["summary"]["risk"], abs=1e-5)
    assert len(report["folders"]) == 4


@pytest.mark.parametrize(("text", "lines"), [("2h", 800), ("45m", 300), ("1h30m", 600), ("1.5 H", 600), ("3 min", 20)])
def test_time_is_turned_into_lines(text, lines):
    assert parse_budget(text).lines(10_000, 400) == lines


@pytest.mark.parametrize("text", ["0h", "h", "2d", "-1h", "30m1h", "1,5h"])
def test_a_wrong_time_is_refused(text):
    with pytest.raises(api.UserError, match="such as 2h"):
        parse_budget(text)


def test_the_pace_sets_every_budget_and_each_stops_time(owned):
    owned.commit(files={"quality-gate.toml": 'lines-an-hour = 60\nbudget = "30m"', "new.py": branchy("new", 30)})
    report = api.report(owned.path)
    assert report["summary"]["budget"] == 30
    assert [stop["minutes"] for stop in report["inspection"]] == [stop["effort"] for stop in report["inspection"]] != []
    assert api.review(owned.path, base="HEAD~1", budget="10m")["budget"] == 10
