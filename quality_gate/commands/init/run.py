"""Sets a repository up: a baseline, and the gate in whatever runs its hooks."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from quality_gate.baseline.file import NAME, parse_baseline
from quality_gate.baseline.making import write_baseline
from quality_gate.commands.init import managers
from quality_gate.commands.init.agents import add_agent_hook
from quality_gate.commands.init.scripts import HOOKS, add_to_committed_hook, advice_for, install_private_hook
from quality_gate.errors import UserError
from quality_gate.git.changes import hooks_folder
from quality_gate.git.repository import Repository
from quality_gate.storage.files import read_inside


def set_up(agents: Sequence[str] = ()) -> list[str]:
    """Returns what it did, and what is left to do, as lines."""
    repository = Repository()
    if not (root := repository.root):
        raise UserError("A bare repository makes no commits, so it needs no hook. Run this in a clone.")
    lines = _baseline(repository, root)
    shared = _shared_hooks(repository, root)
    if not shared:
        lines += [line for hook in HOOKS for line in install_private_hook(repository.common_folder / "hooks" / hook)]
    shared += [line for agent in agents for line in add_agent_hook(root, agent)]
    if shared and not shutil.which("quality-gate"):
        shared.append("Put quality-gate on the PATH, or these hooks will not find it.")
    return lines + shared


def _baseline(repository: Repository, root: Path) -> list[str]:
    if (data := read_inside(root, NAME)) is not None:
        parse_baseline(data, NAME)
        return [f"Kept {NAME}. Renew it with `quality-gate baseline`."]
    if not repository.find_commit("HEAD"):
        return ["There is no commit to make a baseline of. After the first, run `quality-gate baseline`."]
    notices = write_baseline()[2]
    return [*(f"Note: {notice}" for notice in notices), f"Wrote {NAME}. Commit it."]


def _shared_hooks(repository: Repository, root: Path) -> list[str]:
    """Each manager that the project has gets the gate, since the one installed last takes the hooks over."""
    folder = hooks_folder(repository).resolve()
    lines = managers.husky(root, folder)
    is_the_default = folder == (repository.common_folder / "hooks").resolve()
    if not is_the_default and not managers.husky_scripts(root, folder):
        lines += _under_hooks_path(repository, root, folder)
    # pre-commit does not install itself under core.hooksPath, which husky sets too.
    return [*(lines or managers.pre_commit(root)), *managers.lefthook(root), *managers.simple_git_hooks(root)]


def _under_hooks_path(repository: Repository, root: Path, folder: Path) -> list[str]:
    if folder.exists() and not folder.is_dir():
        return [f"core.hooksPath is {folder}, so git runs no hook. Unset it, and run this again."]
    if folder.is_relative_to(repository.common_folder.resolve()):
        return [line for hook in HOOKS for line in install_private_hook(folder / hook)]
    if folder.is_relative_to(root):
        names = [(folder / hook).relative_to(root).as_posix() for hook in HOOKS]
        return [line for name in names for line in add_to_committed_hook(root, name)]
    cause = f"No hook was installed, since core.hooksPath is {folder}, which other repositories may share."
    return [cause, *(line for hook in HOOKS for line in advice_for(folder / hook))]
