"""From an agent's account of a tool call to the gate's verdict on the edited file."""

import json
from pathlib import Path
from typing import Any

from quality_gate.errors import UserError
from quality_gate.gate.checking import check_scope
from quality_gate.gate.scope import work_tree_scope
from quality_gate.git.repository import Repository, work_tree_above
from quality_gate.results.check import Check

_PATH_KEYS = ("file_path", "filePath", "path")


def judge_edit(payload: bytes) -> Check | None:
    """None where no commit would be affected. A patch names no one file, so then all uncommitted edits are judged."""
    place = _edited_place(payload)
    if not work_tree_above(place):
        return None
    repository = Repository(place, on_disk=False)
    edited = repository.uncommitted_paths()
    named = set() if place.is_dir() else {repository.relative(place)}
    if not edited or not named.issubset(edited):
        return None
    return check_scope(repository, work_tree_scope(repository, named, edited))


def _edited_place(payload: bytes) -> Path:
    """The file, or else the agent's working folder."""
    try:
        call = json.loads(payload)
        arguments = _as_object(call.get("tool_input", call.get("toolArgs")))
        name = next((arguments[key] for key in _PATH_KEYS if arguments.get(key)), "")
        return Path(call.get("cwd") or "", name).resolve()
    except ValueError, TypeError, AttributeError:
        raise UserError("The input is not an agent's tool call in JSON. By hand, run `quality-gate check`.") from None


def _as_object(arguments: Any) -> dict[str, Any]:
    """Copilot and Cursor may give the arguments as JSON in a string, and a patch as its bare text."""
    if isinstance(arguments, str) and arguments.startswith("{"):
        arguments = json.loads(arguments)
    return arguments if isinstance(arguments, dict) else {}
