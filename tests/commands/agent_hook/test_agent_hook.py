"""The entry that `init` writes, with the input and output that each agent's docs give."""

import json
import re

import pytest
from click.testing import CliRunner

from quality_gate.cli.main import cli
from quality_gate.commands.init.agents import add_agent_hook
from quality_gate.config.checks import lookup
from tests.commands.check.samples import BASELINE, nested
from tests.support import branchy

PATCH = "*** Begin Patch\n*** Add File: b.py\n+...\n*** End Patch"
CONTEXT = ("hookSpecificOutput", "additionalContext")
# Its file and event, its call after an edit of app/b.py from within app/, and where it reads the answer.
AGENTS = {
    "claude": (".claude/settings.json", "PostToolUse", ("Write", {"file_path": "b.py"}), ("reason",)),
    "codex": (".codex/hooks.json", "PostToolUse", ("apply_patch", {"command": PATCH}), CONTEXT),
    "copilot": (".github/hooks/quality-gate.json", "postToolUse", ("edit", '{"path": "b.py"}'), ("additionalContext",)),
    "cursor": (".cursor/hooks.json", "postToolUse", ("Write", {"file_path": "b.py"}), ("additional_context",)),
    "gemini": (".gemini/settings.json", "AfterTool", ("write_file", {"file_path": "b.py"}), CONTEXT),
}


@pytest.fixture
def project(repo):
    repo.commit("Start", {"app/a.py": branchy(), ".gitignore": "scratch/\n"})
    return repo


def answer(call, arguments=("agent-hook", "claude")):
    done = CliRunner().invoke(cli, arguments, input=call if isinstance(call, str) else json.dumps(call))
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def after_writing(path):
    return answer({"tool_name": "Write", "tool_input": {"file_path": str(path)}})


@pytest.mark.parametrize("agent", AGENTS)
def test_each_agent_gets_the_finding_in_its_own_words(project, agent):
    file, event, (tool, arguments), keys = AGENTS[agent]
    for _ in range(2):
        add_agent_hook(project.path, agent)
    settings = json.loads(project.read(file))
    (entry,) = settings["hooks"][event]
    assert re.fullmatch(entry["matcher"], tool)
    (hook,) = [entry] if settings.get("version") == 1 else entry["hooks"]
    names = ("toolName", "toolArgs") if agent == "copilot" else ("tool_name", "tool_input")
    call = {"cwd": str(project.path / "app"), names[0]: tool, names[1]: arguments}

    project.write({"app/b.py": nested()})
    reply = answer(call, hook["command"].split()[1:])
    assert "app/b.py:1: error: deep is new" in lookup(reply, *keys)
    assert reply.get("decision") == ("block" if agent == "claude" else None)
    assert lookup(reply, "hookSpecificOutput", "hookEventName") in (None, event)
    project.write({"app/b.py": branchy("b")})
    assert answer(call, hook["command"].split()[1:]) == {}


def test_init_keeps_the_agents_other_settings_and_adds_nothing_unasked(project):
    theirs = {"matcher": "Bash", "hooks": [{"type": "command", "command": "true"}]}
    project.write({".claude/settings.json": json.dumps({"model": "a", "hooks": {"PostToolUse": [theirs]}})})
    project.run("init", "--agent", "claude")
    settings = json.loads(project.read(".claude/settings.json"))
    assert (settings["model"], settings["hooks"]["PostToolUse"][:-1]) == ("a", [theirs])
    assert project.git("status", "--porcelain").split() == ["??", ".claude/", "??", BASELINE]


def test_it_says_nothing_of_files_that_the_edit_left_alone_or_that_no_commit_gets(project, tmp_path):
    project.write({"app/b.py": nested(), "app/c.py": branchy("c"), "notes.md": "", "scratch/d.py": nested()})
    (tmp_path / "outside.py").write_text(nested())
    for name in ("app/a.py", "app/c.py", "notes.md", "scratch/d.py", "../outside.py"):
        assert after_writing(project.path / name) == {}, name


def test_what_cannot_be_judged_is_not_passed_over(project):
    project.write({"app/b.py": branchy("b"), BASELINE: "{"})
    assert "is damaged" in after_writing(project.path / "app/b.py")["reason"]
    for call in ("", "[]", {"tool_input": {"file_path": 3}}, {"tool_input": {"file_path": "a\0b"}}):
        assert "could not judge" in answer(call)["reason"]


def test_many_findings_fit_the_smallest_limit(project):
    project.write({"app/b.py": "\n".join(nested(f"deep{number}") for number in range(50))})
    text = after_writing(project.path / "app/b.py")["reason"]
    assert len(text.encode()) < 10_000 and text.endswith("for the rest.\n")
