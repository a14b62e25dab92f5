"""The hook managers. Each function adds the gate to one and says what it did; nothing if the project lacks it."""

import posixpath
import re
import shlex
from pathlib import Path
from typing import Any

from quality_gate.commands.init.config_files import ConfigFile
from quality_gate.commands.init.scripts import COMMAND, FIRST_LINE, HOOKS, add_to_committed_hook
from quality_gate.config.checks import lookup
from quality_gate.storage.files import read_inside

NAME = "quality-gate"
PRE_COMMIT_HOOK = frozendict(
    id=NAME,
    name=NAME,
    entry="quality-gate check",
    language="system",
    always_run=True,
    require_serial=True,
    verbose=True,
    stages=list(HOOKS),
)
# Each list is in the order in which its manager looks.
_PRE_COMMIT_FILES = ("prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml")
_LEFTHOOK_FILES = tuple(
    f"{stem}.{suffix}"
    for suffix in ("yml", "yaml", "json", "jsonc", "toml")
    for stem in ("lefthook", ".lefthook", ".config/lefthook")
)
_SIMPLE_GIT_HOOKS_FILES = (
    *(f"{dot}simple-git-hooks.{suffix}" for dot in (".", "") for suffix in ("cjs", "js", "mjs")),
    ".simple-git-hooks.json",
    "simple-git-hooks.json",
)
# husky's one argument is the folder of its scripts, from the repository's root.
_STARTS_HUSKY = re.compile(r"(?<![\w./-])husky(?: install| init)?(?: ([\w.][\w./-]*))?(?![^\s;&|)])")


def pre_commit(root: Path) -> list[str]:
    """And prek, which reads the same file or its own."""
    name = _first_present(root, _PRE_COMMIT_FILES)
    if not name:
        return []
    config = ConfigFile(root, name)
    hooks = [hook for repo in _entries(config.settings, "repos") for hook in _entries(repo, "hooks")]
    if any(lookup(hook, "id") == NAME or _is_check(lookup(hook, "entry")) for hook in hooks):
        done = [f"{name} names the gate already."]
    else:
        # pre-commit.ci has no program on its PATH, and would fail each pull request.
        hosted = {"ci": {"skip": [NAME]}} if lookup(config.settings, "ci") else {}
        done = config.add({"repos": [{"repo": "local", "hooks": [dict(PRE_COMMIT_HOOK)]}], **hosted})
    install = "install " + " ".join(f"-t {hook}" for hook in HOOKS)
    step = f"`prek {install}`" if name == "prek.toml" else f"`pre-commit {install}`, or the same with prek"
    return [*done, f"Then run {step}."]


def lefthook(root: Path) -> list[str]:
    name = _first_present(root, _LEFTHOOK_FILES)
    if not name and not _depends_on(ConfigFile(root, "package.json").settings, "lefthook"):
        return []
    config = ConfigFile(root, name or _LEFTHOOK_FILES[0])
    addition = {hook: job for hook in HOOKS if (job := _lefthook_job(lookup(config.settings, hook)))}
    done = config.add(addition) if addition else [f"{name} names the gate already."]
    return [*done, "Then run `lefthook install`."]


def _lefthook_job(hook: Any) -> dict[str, Any] | None:
    """What the hook's settings lack, in the style that they have."""
    if any(_is_check(lookup(job, "run")) for job in (*_entries(hook, "jobs"), *_entries(hook, "commands"))):
        return None
    if _entries(hook, "jobs"):
        return {"jobs": [{"name": NAME, "run": COMMAND}]}
    return {"commands": {NAME: {"run": COMMAND}}}


def simple_git_hooks(root: Path) -> list[str]:
    name = _first_present(root, _SIMPLE_GIT_HOOKS_FILES)
    step = "Then run `npx simple-git-hooks`."
    if name:
        return [*(_start_commands(ConfigFile(root, name)) if name.endswith(".json") else _by_hand(root, name)), step]
    for package in _packages(root):
        if lookup(package.settings, "simple-git-hooks") or _depends_on(package.settings, "simple-git-hooks"):
            return [*_start_commands(package, "simple-git-hooks"), step]
    return []


def _by_hand(root: Path, name: str) -> list[str]:
    """For a config that is a program."""
    if COMMAND.encode() in (read_inside(root, name) or b""):
        return [f"{name} names the gate already."]
    advice = f"Add these to the object in {name}. Where it has the key already, put that command after the `;`:"
    return [advice, *(f'  "{hook}": "{FIRST_LINE};",' for hook in HOOKS)]


def _start_commands(config: ConfigFile, *keys: str) -> list[str]:
    """For a manager that holds one shell command for each hook, in the table under `keys`."""
    commands = {hook: str(lookup(config.settings, *keys, hook) or "") for hook in HOOKS}
    addition: dict[str, Any] = {
        hook: f"{FIRST_LINE}; {command}" if command else COMMAND
        for hook, command in commands.items()
        if command != COMMAND and not command.startswith(FIRST_LINE)
    }
    if not addition:
        return [f"{config.name} names the gate already."]
    for key in reversed(keys):
        addition = {key: addition}
    return config.add(addition)


def husky(root: Path, hooks_folder: Path) -> list[str]:
    package = ConfigFile(root, "package.json")
    if lookup(package.settings, "husky", "hooks"):
        # Up to husky 4.
        return _start_commands(package, "husky", "hooks")
    folder = husky_scripts(root, hooks_folder) or _husky_scripts_after_install(root)
    if not folder:
        return []
    done = [line for hook in HOOKS for line in add_to_committed_hook(root, f"{folder}/{hook}")]
    step = f"Then install the project's packages. Unless that starts husky, run `npx husky {shlex.quote(folder)}`"
    step += " (before husky 9, `npx husky install`)."
    is_installed = hooks_folder.is_relative_to(root / folder) and (hooks_folder / HOOKS[0]).is_file()
    return done if is_installed else [*done, step]


def husky_scripts(root: Path, hooks_folder: Path) -> str | None:
    """The folder of the project's own scripts, if `core.hooksPath` is as husky sets it."""
    if hooks_folder.name == "_":
        # husky 9 writes this folder anew at each install. husky 8 pointed git at the scripts themselves.
        hooks_folder = hooks_folder.parent
    elif not (hooks_folder / "_/husky.sh").is_file():
        return None
    return hooks_folder.relative_to(root).as_posix() if hooks_folder.is_relative_to(root) else None


def _husky_scripts_after_install(root: Path) -> str | None:
    at_the_root, *_ = packages = _packages(root)
    scripts = [str(script) for package in packages for script in _entries(package.settings, "scripts")]
    starts = [found for script in scripts if (found := _STARTS_HUSKY.search(script))]
    if named := [found[1] for found in starts if found[1]]:
        return posixpath.normpath(named[0])
    return ".husky" if starts or _depends_on(at_the_root.settings, "husky") else None


def _packages(root: Path) -> list[ConfigFile]:
    """The root's package.json, then those one folder down, such as a front end's."""
    below = sorted(path for path in root.glob("*/package.json") if path.resolve() == path)
    return [ConfigFile(root, path.relative_to(root).as_posix()) for path in (root / "package.json", *below)]


def _depends_on(package: Any, name: str) -> bool:
    return any(lookup(package, kind, name) for kind in ("dependencies", "devDependencies", "optionalDependencies"))


def _first_present(root: Path, names: tuple[str, ...]) -> str | None:
    return next((name for name in names if (root / name).is_file()), None)


def _entries(settings: Any, key: str) -> list[Any]:
    """The items of a list, or the values of a table."""
    found = lookup(settings, key)
    if isinstance(found, dict):
        return list(found.values())
    return found if isinstance(found, list) else []


def _is_check(command: object) -> bool:
    return isinstance(command, str) and "quality-gate check" in command
