"""What the gate's background process does. It never reads a history."""

import gc
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from quality_gate.errors import UserError
from quality_gate.gate.editor import as_saved, findings_to_show
from quality_gate.git.process import Git, environment
from quality_gate.git.remembering import Stamp
from quality_gate.git.repository import work_tree_above
from quality_gate.results.check import Finding
lazy from quality_gate.gate.session import Session, Whereabouts


class Buffer(NamedTuple):
    path: Path
    text: str
    isolated: bool
    """Whether it has crashed a parser."""


class Judgement(NamedTuple):
    """What the gate says of one buffer."""

    findings: list[Finding]
    """Without plans."""
    is_judged: bool
    syntax_errors: int
    functions: frozenset[str]


_sessions: dict[Path, Session] = {}
_latest: dict[Buffer, tuple[Session, list[Finding]]] = {}
_has_garbage = False


def judge(buffer: Buffer, unsaved: Mapping[Path, str], most_errors: int | None, read_disk: bool) -> Judgement | None:
    """A keystroke gives `most_errors`, and gets None for text with more syntax errors."""
    global _has_garbage
    _has_garbage = True
    _latest.clear()
    root, session, name = _locate(buffer.path)
    repository = session.repository
    data = as_saved(repository, name, buffer.text)
    errors, functions = session.legibility(name, data, buffer.isolated)
    if most_errors is not None and errors > most_errors:
        return None
    if read_disk:
        session.read_work_tree()
    others = {
        repository.relative(path): text for path, text in unsaved.items() if root and work_tree_above(path) == root
    }
    buffers = {other: as_saved(repository, other, text) for other, text in others.items()} | {name: data}
    check = session.check(name, buffers, buffer.isolated, hasty=most_errors is not None)
    _latest[buffer] = session, (findings := findings_to_show(check))
    return Judgement(findings, all(file["outcome"] != "not-judged" for file in check["files"]), errors, functions)


def plan(buffer: Buffer, unsaved: Mapping[Path, str]) -> list[Finding]:
    """The findings again, with their plans."""
    if buffer not in _latest:
        judge(buffer, unsaved, None, read_disk=False)
    session, findings = _latest.pop(buffer)
    session.add_plans()
    return findings


def whereabouts(buffer: Buffer, most_errors: int | None) -> Whereabouts | None:
    """None for text with more syntax errors."""
    if buffer not in _latest:
        _latest.clear()
    _, session, name = _locate(buffer.path)
    data = as_saved(session.repository, name, buffer.text)
    if most_errors is not None and session.legibility(name, data, buffer.isolated).syntax_errors > most_errors:
        return None
    return session.whereabouts(name, data, buffer.isolated)


def stamps(roots: Iterable[Path]) -> dict[Path, Stamp]:
    """Of the repositories that have open files, as far as git can read them. The others are forgotten."""
    found = {}
    for root in roots:
        with suppress(UserError, OSError):
            found[root] = _session(root).stamp
    for root in _sessions.keys() - found.keys():
        del _sessions[root]
    return found


def collect_garbage() -> None:
    """Each edit leaves a syntax tree that only a collection frees. From now on none starts amid a keystroke."""
    global _has_garbage
    gc.disable()
    if _has_garbage:
        gc.collect()
        _has_garbage = False
        _freeze_what_was_imported()


@cache
def _freeze_what_was_imported() -> None:
    gc.freeze()


def _locate(path: Path) -> tuple[Path | None, Session, str]:
    if root := work_tree_above(path):
        session = _session(root)
        return root, session, session.repository.relative(path)
    return None, _empty_session(), path.name


def _session(root: Path) -> Session:
    if root not in _sessions or not _sessions[root].is_current():
        _sessions[root] = Session(root)
    return _sessions[root]


@cache
def _empty_session() -> Session:
    """A file outside any repository is judged as the first file of a new one."""
    folder = tempfile.mkdtemp()
    Git(folder, environment(without=("GIT_",))).run("init", "--quiet", "--template=")
    return Session(Path(folder), warn_only=True)
