"""The MCP server, through the official client."""

import json
import os
import sys
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from quality_gate.commands.check.run import run_check
from quality_gate.commands.explain.run import run_explain
from quality_gate.commands.review.run import ReviewOptions, run_review
from tests.servers.samples import TANGLE
from tests.support import branchy, fingerprint


class Agent:
    def __init__(self, portal, client):
        self.tools = portal.call(client.list_tools).tools
        self._call = lambda tool, arguments: portal.call(client.call_tool, tool, arguments)

    def ask(self, tool, **arguments):
        result = self._call(tool, arguments)
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self._call(tool, arguments)
        assert result.is_error
        return result.content[0].text


@contextmanager
def agent_in(folder):
    command = ["-P", "-m", "quality_gate", "mcp"]
    server = StdioServerParameters(command=sys.executable, args=command, cwd=folder, env=dict(os.environ))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Agent(portal, client)


@pytest.fixture(scope="module")
def agent(fixed):
    with agent_in(fixed.path / "app") as started:
        yield started


@pytest.fixture(autouse=True)
def restored(fixed, monkeypatch):
    monkeypatch.chdir(fixed.path)
    yield
    fixed.git("switch", "-qf", "main")
    fixed.git("clean", "-qfd")


def test_the_tools_are_few_read_only_and_structured(agent):
    names = [tool.name for tool in agent.tools]
    assert names == ["before_editing", "check_change", "what_to_read_first", "where_is_the_risk"]
    assert all(tool.annotations.read_only_hint and tool.output_schema and tool.description for tool in agent.tools)


def test_a_briefing_is_that_of_explain_with_text_as_data(agent, fixed):
    before, explained = fingerprint(fixed.path), run_explain("app/a.py:6")
    briefing = agent.ask("before_editing", path="app/a.py", function="parse")
    assert [briefing[key] for key in ("function", "rank", "reasons")] == ["parse", 1, explained["reasons"]]
    assert [fix["commit"] for fix in briefing["past_fixes"]] == [fix["commit"][:10] for fix in explained["fixes"]]
    assert briefing["fix_count"] == 3
    assert all(fix["title"].isprintable() for fix in briefing["past_fixes"])
    assert agent.ask("before_editing", path="app/a.py:7") == briefing
    assert agent.ask("before_editing", path=str(fixed.path / "app"))["riskiest_parts"][0]["path"] == "app/a.py"
    assert fingerprint(fixed.path) == before


def test_a_line_is_one_of_the_edited_file(agent, fixed):
    fixed.write({"app/a.py": "\n" * 40 + fixed.read("app/a.py")})
    assert [agent.ask("before_editing", path="app/a.py", line=line)["function"] for line in (42, 47)] == [
        "tidy",
        "parse",
    ]
    assert "uncommitted edits" in agent.ask("before_editing", path="app/a.py")["notices"][0]


def test_a_verdict_and_its_plan_are_those_of_check(agent, fixed):
    assert agent.ask("check_change")["verdict"] == "pass"
    fixed.write({"app/new.py": TANGLE})
    answer, (finding,) = agent.ask("check_change"), run_check()["findings"]
    assert (answer["verdict"], answer["findings"][0]["message"]) == ("fail", finding["message"])
    assert (
        [tuple(step["lines"]) for step in answer["findings"][0]["plan"]] == [s["lines"] for s in finding["plan"]] != []
    )
    assert agent.ask("check_change", staged=True)["verdict"] == "pass"
    assert agent.ask("check_change", paths=["app/a.py"])["verdict"] == "pass"


def test_a_new_commit_is_reviewed_and_ranked(agent, fixed):
    fixed.git("switch", "-qc", "feature")
    assert agent.ask("what_to_read_first")["stops"] == []
    fixed.commit("Add work", {"app/new.py": TANGLE, "app/calm0.py": branchy("calm0", 2)})
    answer, review = agent.ask("what_to_read_first"), run_review(ReviewOptions())
    assert [stop["function"] for stop in answer["stops"]] == [stop["function"] for stop in review["inspection"]]
    assert (answer["verdict"], answer["stops"][0]["function"]) == ("fail", "tangle")
    assert agent.ask("check_change", base="main")["verdict"] == "fail"
    assert agent.ask("before_editing", path="app/new.py", function="tangle")["plan"]


@pytest.mark.parametrize(("unit", "count"), [("file", 13), ("function", 14)])
def test_pages_hold_every_place_once(agent, unit, count):
    first, second = (agent.ask("where_is_the_risk", unit=unit, page=page) for page in (1, 2))
    places = first["places"] + second["places"]
    assert (first["pages"], len(first["places"]), places[0]["path"]) == (2, 10, "app/a.py")
    assert len({(place["path"], place["function"]) for place in places}) == len(places) == count
    assert [place["rank"] for place in places] == sorted(place["rank"] for place in places)
    assert "from 1 to 2" in agent.refusal("where_is_the_risk", unit=unit, page=3)


def test_nothing_outside_the_repository_is_read(agent, fixed, tmp_path):
    (tmp_path / "a.py").write_text(TANGLE)
    (fixed.path / "folder").symlink_to(tmp_path)
    (fixed.path / "file.py").symlink_to(tmp_path / "a.py")
    for path in ("../a.py", str(tmp_path / "a.py"), "folder/a.py", "file.py"):
        assert "outside the repository" in agent.refusal("check_change", paths=[path])
        assert "outside the repository" in agent.refusal("before_editing", path=path)
        assert "outside the repository" in agent.refusal("where_is_the_risk", path=path)
    fixed.git("switch", "-qc", "linked")
    fixed.commit("Add a folder", {"lib/a.py": branchy()})
    fixed.write({"lib/a.py": None})
    (fixed.path / "lib").rmdir()
    (fixed.path / "lib").symlink_to(tmp_path)
    assert agent.ask("check_change")["findings"] == []


@pytest.mark.parametrize(
    ("tool", "arguments", "next_step"),
    [
        ("before_editing", {"path": "a.py"}, "Did you mean 'app/a.py'?"),
        ("before_editing", {"path": "app/a.py", "function": "prase"}, "Did you mean 'parse'?"),
        ("before_editing", {"path": "app/a.py", "line": 999}, "Name one of them"),
        ("before_editing", {"path": "app", "function": "parse"}, "name its file"),
        ("check_change", {"paths": ["nowhere.py"]}, "Check the path"),
        ("check_change", {"base": "main", "staged": True}, "Leave out either"),
        ("what_to_read_first", {"base": "nowhere"}, "Check the name"),
    ],
)
def test_an_error_names_the_next_step(agent, tool, arguments, next_step):
    assert next_step in agent.refusal(tool, **arguments)


def test_outside_a_repository_it_starts_and_says_so(tmp_path):
    with agent_in(tmp_path) as agent:
        assert "not in a git repository" in agent.refusal("where_is_the_risk")
