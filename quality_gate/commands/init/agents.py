"""Adds the gate to a coding agent's hooks."""

import json
from pathlib import Path

from quality_gate.commands.init.config_files import ConfigFile, ToolSettings
from quality_gate.config.agents import AGENTS
from quality_gate.config.checks import lookup


def add_agent_hook(root: Path, name: str) -> list[str]:
    agent, command = AGENTS[name], f"quality-gate agent-hook {name}"
    config = ConfigFile(root, agent.settings_file)
    if command in json.dumps(lookup(config.settings, "hooks", agent.event)):
        return [f"{config.name} names the gate already."]
    hook = {"type": "command", "command": command}
    addition: ToolSettings
    if agent.groups_hooks:
        addition = {"hooks": {agent.event: [{"matcher": agent.edit_tools, "hooks": [hook]}]}}
    else:
        addition = {"version": 1, "hooks": {agent.event: [{"matcher": agent.edit_tools} | hook]}}
    return [*config.add(addition), *filter(None, [agent.next_step])]
