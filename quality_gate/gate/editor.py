"""The findings for one file as an editor holds it, saved or not."""

import codecs
from pathlib import Path

from quality_gate.config.settings import RULE_FILES
from quality_gate.gate.checking import check_scope
from quality_gate.gate.scope import work_tree_scope
from quality_gate.git.repository import Repository, work_tree_above
from quality_gate.git.work_tree import as_committed
from quality_gate.languages import language_of
from quality_gate.results.check import Check, Finding
from quality_gate.syntax.text import encode

_WIDE_MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def findings_in_buffer(path: Path, text: str) -> list[Finding]:
    """Those that `quality-gate check PATH` would give once it is saved. None outside a repository."""
    if not work_tree_above(path.absolute()):
        return []
    repository = Repository(path.absolute(), on_disk=False)
    name = repository.relative(path.absolute())
    buffers = {name: as_saved(repository, name, text)}

    def findings(edited: list[str]) -> list[Finding]:
        scope = work_tree_scope(repository, {name}, edited, buffers)
        scope.trusts_untracked_rules = True
        return findings_to_show(check_scope(repository, scope, tell_unseen=False))

    # Other edits only excuse code that moved here, so the work tree is searched only if there is something to excuse.
    if (alone := findings([*RULE_FILES])) and set(edited := repository.uncommitted_paths()) - {name}:
        return findings(edited)
    return alone


def findings_to_show(check: Check) -> list[Finding]:
    """Merely opening a file must not flag the code that was already there."""
    return [finding for finding in check["findings"] if finding["rule"] != "already-in-tail"]


def as_saved(repository: Repository, name: str, text: str) -> bytes:
    """What git would be given. An editor keeps a file's UTF-16, and Python declares its own encoding."""
    if (mark := _first_bytes(Path(repository.git.folder, name))) in _WIDE_MARKS:
        return as_committed(repository, name, mark + text.removeprefix("\ufeff").encode(_WIDE_MARKS[mark], "replace"))
    return encode(text, language_of(name))


def _first_bytes(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(2)
