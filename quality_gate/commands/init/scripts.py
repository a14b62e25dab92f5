"""Hooks that are shell scripts: git's own, those under `core.hooksPath`, and husky's."""

import re
import shlex
import sys
from pathlib import Path

from quality_gate.config.shipped import shipped_folder
from quality_gate.storage.files import read_inside, write_atomically

HOOKS = ("pre-commit", "pre-merge-commit")
COMMAND = "quality-gate check --staged"
# It goes first, so that no `exec` skips it, and the script's last command still decides the exit code.
FIRST_LINE = f"{COMMAND} || exit"
_SHELL = re.compile(r"#!.*\b(?:a|ba|da|k|z)?sh\b")
# husky 8 starts the script anew from the line that reads husky.sh.
_HEADER = re.compile(r"(?:#!.*\n)?(?:\s*\. .*/husky\.sh.*\n)?")
_LEAVES = re.compile(r"^[^#\n]*\b(?:exec|exit)\b", re.MULTILINE)
# The lines whose failure ends a script. The last is from the hook that we ship.
_GATE_LINES = (
    rf"{COMMAND} \|\| exit(?: [12]| \$\?)?\s*$",
    rf"exec {COMMAND}\s*$",
    rf"{COMMAND}\s*\Z",
    r' +exec "\$python" -P -m quality_gate check',
)
_RUNS_THE_GATE = re.compile(f"^(?:{'|'.join(_GATE_LINES)})", re.MULTILINE)


def install_private_hook(path: Path) -> list[str]:
    """In the clone's own folder of hooks, where git would not show an edit of someone else's script."""
    script = (shipped_folder("hooks") / "pre-commit").read_text("utf-8")
    if path.is_symlink() or (path.exists() and not _is_ours(_text_of(path), script)):
        return advice_for(path)
    write_atomically(path, [script.replace("python=''", f"python={shlex.quote(Path(sys.executable).as_posix())}")])
    path.chmod(0o755)
    return [f"Installed {path}."]


def add_to_committed_hook(root: Path, name: str) -> list[str]:
    """A script of the work tree, which the whole team runs."""
    path = (root / name).resolve()
    text = (read_inside(root, name) or b"#!/bin/sh").decode(errors="replace").removesuffix("\n") + "\n"
    # Bytes that are not UTF-8 would not be written back as they were.
    if _runs_the_gate(text) or not _is_shell(text) or "\N{REPLACEMENT CHARACTER}" in text:
        return advice_for(path)
    start = _HEADER.match(text).end()  # type: ignore[union-attr]
    write_atomically(path, [text[:start], f"{FIRST_LINE}\n", text[start:]])
    path.chmod(path.stat().st_mode | 0o111)
    return [f"Added the gate to {name}. Commit it."]


def advice_for(path: Path) -> list[str]:
    """How to make a hook that we do not edit run the gate."""
    quoted = shlex.quote(str(path))
    if not path.is_file():
        return [f"Write these lines to {path}, then run `chmod +x {quoted}`:", "#!/bin/sh", FIRST_LINE]
    text = _text_of(path)
    switch_on = [] if path.stat().st_mode & 0o100 else [f"git runs it only after `chmod +x {quoted}`."]
    if _runs_the_gate(text):
        return [f"{path} runs the gate already.", *switch_on]
    if _is_shell(text):
        return [f"Left {path} as it is. Add this line above its first command:", FIRST_LINE, *switch_on]
    advice = f"Left {path} as it is. Rename it to {path.name}.own, and put an executable file with these lines there:"
    return [advice, "#!/bin/sh", FIRST_LINE, 'exec "$0.own" "$@"']


def _text_of(path: Path) -> str:
    return path.read_text("utf-8", "replace")


def _runs_the_gate(script: str) -> bool:
    found = _RUNS_THE_GATE.search(script)
    return found is not None and not _LEAVES.search(script, 0, found.start())


def _is_shell(script: str) -> bool:
    """Without `#!`, git and husky both give it to sh."""
    return bool(_SHELL.match(script)) if script.startswith("#!") else "\0" not in script


def _is_ours(found: str, script: str) -> bool:
    """With a line that someone added, it is theirs."""
    lines = [[line for line in text.split("\n") if not line.startswith("python=")] for text in (found, script)]
    return lines[0] == lines[1]
