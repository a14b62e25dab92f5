"""The coding agents that run a command after each edit, and hand its answer to the model."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Agent:
    settings_file: str
    event: str
    edit_tools: str
    """A pattern for the names of its tools that write files."""
    answer: Callable[[str], dict[str, Any]]
    """What to print, with exit code 0, for the model to read a text beside the edit's own result."""
    groups_hooks: bool = True
    """Whether a pattern stands above a list of commands. If not, it stands in each, in a file with a version."""
    next_step: str = ""


def _added_context(event: str) -> Callable[[str], dict[str, Any]]:
    return lambda text: {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}


AGENTS = frozendict(
    claude=Agent(
        ".claude/settings.json",
        "PostToolUse",
        "Edit|MultiEdit|Write",
        # The edit stays. In Codex and Gemini, "block" would hide the edit's result.
        lambda text: {"decision": "block", "reason": text},
    ),
    codex=Agent(
        ".codex/hooks.json",
        "PostToolUse",
        "apply_patch|Edit|Write",
        _added_context("PostToolUse"),
        next_step="Codex runs it once you have trusted it under /hooks.",
    ),
    copilot=Agent(
        ".github/hooks/quality-gate.json",
        "postToolUse",
        "apply_patch|create|edit|str_replace_editor",
        lambda text: {"additionalContext": text},
        groups_hooks=False,
    ),
    cursor=Agent(
        ".cursor/hooks.json", "postToolUse", "Write", lambda text: {"additional_context": text}, groups_hooks=False
    ),
    gemini=Agent(".gemini/settings.json", "AfterTool", "replace|write_file", _added_context("AfterTool")),
)
