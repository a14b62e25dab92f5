"""Works out what `PATH[:LINE]` names."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
lazy import difflib

from quality_gate.errors import UserError
from quality_gate.git.repository import Repository
from quality_gate.languages import NOT_SOURCE
from quality_gate.paths import folder_of, is_within, name_of
from quality_gate.ranking.snapshot import Snapshot

# Also `:first-last`, as the report prints it, and `:line:column`, as compilers do.
_LINE = re.compile(r"(.+?):(\d{1,18})(?:[-:]\d+)?", re.DOTALL)
_ADVICE = {
    NOT_SOURCE: "Name a source file in a language that quality-gate reads.",
    "excluded by the config": "Take it out of `exclude` in the config to have it scored.",
}


class Target(NamedTuple):
    path: str
    """From the root, which is itself empty."""
    rows: list[int]
    """The files that it is or holds."""
    line: int | None


def path_and_line(repository: Repository, text: str, known_paths: Iterable[str]) -> tuple[str, int | None]:
    """A file whose own name ends like a line number wins."""
    path = repository.relative(Path(text))
    if (match := _LINE.fullmatch(text)) and not any(is_within(other, path) for other in known_paths):
        return repository.relative(Path(match[1])), int(match[2])
    return path, None


def find_target(repository: Repository, snapshot: Snapshot, text: str) -> Target:
    path, line = path_and_line(repository, text, [*snapshot.tree.files, *snapshot.tree.others])
    rows = [row for row, file in enumerate(snapshot.files) if is_within(file.path, path)]
    if not rows:
        raise UserError(_why_unscored(snapshot, path))
    if line is not None:
        file = snapshot.files[rows[0]]
        if file.path != path:
            raise UserError(f"'{path or '.'}' is a folder, so it has no line {line}. Leave the line out.")
        count = len(file.measurement.code_lines)
        if not 1 <= line <= count:
            advice = "Name one of them." if count else "Leave the line out."
            raise UserError(f"'{path}' has {count:,} lines as committed, so no line {line}. {advice}")
    return Target(path, rows, line)


def _why_unscored(snapshot: Snapshot, path: str) -> str:
    if reasons := sorted({entry["reason"] for entry in snapshot.skipped if is_within(entry["path"], path)}):
        advice = "Mend that to have it scored." if path in snapshot.failed else _ADVICE.get(reasons[0])
        advice = advice or "If it is product code, add it to `include` in the config."
        return f"'{path or '.'}' was left out: {', '.join(reasons)}. {advice}"
    missing = f"'{path or '.'}' is not in commit {str(snapshot.commit)[:10]}, and only committed code is scored."
    paths = [file.path for file in snapshot.files]
    folder, _, name = path.rpartition("/")
    namesakes = [other for other in paths if name_of(other) == name]
    neighbours = [other for other in paths if folder_of(other) == folder]
    if nearest := namesakes or difflib.get_close_matches(path, neighbours, n=1, cutoff=0.85):
        return f"{missing} Did you mean '{nearest[0]}'?"
    return f"{missing} Check the path, or commit it."
