"""The findings for one Python file as an editor holds it, saved or not."""

import io
import tokenize
from pathlib import Path

from quality_gate.gate.checking import check_scope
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
        return check_scope(repository, scope, tell_unseen=False)["findings"]

    # Other edits only excuse code that moved here, so the work tree is searched only if there is something to excuse.
    return findings([]) and findings(repository.uncommitted_paths())


def _encoding(text: str) -> str:
    try:
        return tokenize.detect_encoding(io.BytesIO(text.encode(errors="replace")).readline)[0]
    except SyntaxError:
        return "utf-8"
