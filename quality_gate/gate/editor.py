"""The findings for one file as an editor holds it, saved or not."""

import io
from pathlib import Path
lazy import tokenize

from quality_gate.config.settings import RULE_FILES
from quality_gate.gate.checking import check_scope
from quality_gate.gate.scope import work_tree_scope
from quality_gate.git.repository import Repository
from quality_gate.languages import language_of
from quality_gate.results.check import Finding


def findings_in_buffer(path: Path, text: str) -> list[Finding]:
    """Those that `quality-gate check PATH` would give once it is saved. None outside a repository."""
    folders = [folder for folder in path.absolute().parents if folder.is_dir()]
    if not any((folder / ".git").exists() for folder in folders):
        return []
    repository = Repository(folders[0])
    name = repository.relative(path.absolute())
    buffers = {name: text.encode(_encoding(name, text), "replace")}

    def findings(edited: list[str]) -> list[Finding]:
        scope = work_tree_scope(repository, {name}, edited, buffers)
        scope.trusts_untracked_rules = True
        return check_scope(repository, scope, tell_unseen=False)["findings"]

    # Other edits only excuse code that moved here, so the work tree is searched only if there is something to excuse.
    if (alone := findings([*RULE_FILES])) and set(edited := repository.uncommitted_paths()) - {name}:
        return findings(edited)
    return alone


def _encoding(name: str, text: str) -> str:
    """Python declares its own."""
    if (language := language_of(name)) is None or language.name != "python":
        return "utf-8"
    try:
        return tokenize.detect_encoding(io.BytesIO(text.encode(errors="replace")).readline)[0].removesuffix("-sig")
    except SyntaxError:
        return "utf-8"
