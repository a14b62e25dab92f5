"""The findings for one Python file as an editor holds it, saved or not."""

import io
import os
import tokenize
from functools import cache
from pathlib import Path

from quality_gate.changes.engine import Engine
from quality_gate.commands.check.run import check_scope
from quality_gate.gate.scope import work_tree_scope
from quality_gate.git.repository import Repository
from quality_gate.results.check import Finding


def findings_in_buffer(path: Path, text: str) -> list[Finding]:
    """Those that `quality-gate check PATH` would give once it is saved. None outside a repository."""
    folders = [folder for folder in path.absolute().parents if folder.is_dir()]
    if not any((folder / ".git").exists() for folder in folders):
        return []
    repository = Repository(folders[0])
    name = repository.relative(path.absolute())
    buffers = {name: text.encode(_encoding(text), "replace")}

    def findings(edited: list[str]) -> list[Finding]:
        scope = work_tree_scope(repository, {name}, edited, buffers)
        return check_scope(repository, scope, _engine(os.getpid()), tell_unseen=False)["findings"]

    # Other edits only excuse code that moved here, so the work tree is searched only if there is something to excuse.
    return findings([]) and findings(repository.uncommitted_paths())


def _encoding(text: str) -> str:
    try:
        return tokenize.detect_encoding(io.BytesIO(text.encode(errors="replace")).readline)[0]
    except SyntaxError:
        return "utf-8"


@cache
def _engine(process: int) -> Engine:
    """One for all the files of a process; flake8 forks. Its worker ends when the process does."""
    return Engine()
