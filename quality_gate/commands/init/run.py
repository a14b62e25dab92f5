"""Sets a repository up: a baseline, and hooks where nobody else has any."""

import re
import shlex
import sys
from pathlib import Path

from quality_gate.baseline.file import NAME, parse_baseline
from quality_gate.baseline.making import write_baseline
from quality_gate.errors import UserError
from quality_gate.git.changes import hooks_folder
from quality_gate.git.repository import Repository
from quality_gate.resources import shipped_folder
from quality_gate.storage.files import read_inside, write_atomically

HOOKS = ("pre-commit", "pre-merge-commit")
FRAMEWORK_CONFIGS = (".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml")
_RUNS_US = re.compile(rb"^[^#\n]*\b(?:id|entry) *[:=][^#\n]*quality-gate", re.MULTILINE)
COMMAND = "quality-gate check --staged"
FRAMEWORK_ENTRY = """\
  - repo: local
    hooks:
      - id: quality-gate
        name: quality-gate
        entry: quality-gate check
        language: system
        require_serial: true
        verbose: true
        stages: [pre-commit, pre-merge-commit]"""


def set_up() -> list[str]:
    """Returns what it did, and what is left to do, as lines."""
    repository = Repository()
    if not repository.root:
        raise UserError("A bare repository makes no commits, so it needs no hook. Run this in a clone.")
    return [*_baseline(repository, repository.root), *_hooks(repository, repository.root)]


def _baseline(repository: Repository, root: Path) -> list[str]:
    if (data := read_inside(root, NAME)) is not None:
        parse_baseline(data, NAME)
        return [f"Kept {NAME}. Renew it with `quality-gate baseline`."]
    if not repository.find_commit("HEAD"):
        return ["There is no commit to make a baseline of. After the first, run `quality-gate baseline`."]
    notices = write_baseline()[2]
    return [*(f"Note: {notice}" for notice in notices), f"Wrote {NAME}. Commit it."]


def _hooks(repository: Repository, root: Path) -> list[str]:
    for name in FRAMEWORK_CONFIGS:
        if (config := read_inside(root, name)) is not None:
            if _RUNS_US.search(config):
                return [f"{name} already names quality-gate. Run `pre-commit install` if you have not."]
            advice = f"No hook was installed, since {name} manages them here. Add this under its `repos:`"
            return [advice, *FRAMEWORK_ENTRY.split("\n")]
    folder = hooks_folder(repository).resolve()
    if folder != (repository.common_folder / "hooks").resolve():
        # Such a folder is shared with other repositories, or is written by a hook manager.
        return [f"No hook was installed, since core.hooksPath is {folder}. Add `{COMMAND}` to its pre-commit hook."]
    return [_install(folder / name) for name in HOOKS]


def _install(path: Path) -> str:
    script = (shipped_folder("hooks") / "pre-commit").read_text("utf-8")
    if path.is_symlink() or (path.exists() and not _is_ours(path.read_text("utf-8", "replace"), script)):
        return f"Left {path} as it is. Unless it runs `{COMMAND}` already, add that line to it."
    write_atomically(path, [script.replace("python=''", f"python={shlex.quote(Path(sys.executable).as_posix())}")])
    path.chmod(0o755)
    return f"Installed {path}."


def _is_ours(found: str, script: str) -> bool:
    """With a line that someone added, it is theirs."""
    lines = [[line for line in text.split("\n") if not line.startswith("python=")] for text in (found, script)]
    return lines[0] == lines[1]
