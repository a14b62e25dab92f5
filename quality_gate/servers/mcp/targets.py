"""From the path, function and line that an agent names, to committed code inside the repository."""

import difflib
import os
from pathlib import Path

from quality_gate.collectors.product.records import Function
from quality_gate.errors import UserError
from quality_gate.git.objects import LARGEST_BLOB
from quality_gate.git.repository import Repository
from quality_gate.git.work_tree import is_checkout_of, on_disk
from quality_gate.servers.line_map import LineMap
lazy from quality_gate.ranking.target import Target, find_target, path_and_line
lazy from quality_gate.servers.open_projects import OpenProject

_EDITED = "This file has uncommitted edits. The lines in this answer are those of the last commit."


def place_inside(repository: Repository, path: str) -> Path:
    """Neither `..`, nor an absolute path, nor a link leads out of the repository."""
    if "\0" in path:
        raise UserError("A path cannot hold a NUL character. Name a path from the repository's root.")
    root = Path(repository.git.folder)
    if not (place := Path(os.path.realpath(root / path))).is_relative_to(root):
        raise UserError(f"'{path}' is outside the repository at {root}. Name a path inside it, from its root.")
    return place


def target_of(opened: OpenProject, text: str, function: str | None, line: int | None) -> tuple[Target, list[str]]:
    """With any notice on it. A line is one of the file as it is on disk."""
    repository = opened.project.repository
    place = place_inside(repository, text)
    snapshot = opened.ranked[0].snapshot
    path, line_in_text = path_and_line(repository, str(place), snapshot.tree.files)
    place, line = Path(repository.git.folder, path), line or line_in_text
    target, blob = find_target(repository, snapshot, str(place)), snapshot.tree.files.get(path)
    if function and not blob:
        raise UserError(f"'{path or '.'}' is a folder. To ask about a function, name its file.")
    data = on_disk(repository, path, LARGEST_BLOB) if blob else None
    is_edited = blob and data is not None and not is_checkout_of(repository, data, blob)
    if function:
        found = _function_named(snapshot.files[target.rows[0]].measurement.functions, function)
        line = found.name_line
    elif line and blob and data and is_edited:
        committed = opened.project.objects.read([blob])[blob]
        line = LineMap(_text(data), _text(committed).removesuffix("\n")).new_line(line)
    return find_target(repository, snapshot, f"{place}:{line}") if line else target, [_EDITED] if is_edited else []


def _text(data: bytes) -> str:
    return data.decode(errors="replace").replace("\r\n", "\n")


def _function_named(functions: list[Function], name: str) -> Function:
    """Its class may be left out."""
    exact = [function for function in functions if function.name == name]
    matches = exact or [function for function in functions if function.name.endswith(f".{name}")]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise UserError(f"Several functions are named '{name}'. Name one of: {', '.join(f.name for f in matches)}.")
    nearest = difflib.get_close_matches(name, [function.name for function in functions], n=1)
    hint = f"Did you mean '{nearest[0]}'?" if nearest else "Leave out `function` to see those that it has."
    raise UserError(f"As committed, this file has no function '{name}'. {hint}")
