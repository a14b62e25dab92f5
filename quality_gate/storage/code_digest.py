"""Names the code that makes a cached value, so that no edit or upgrade can be served an older one's result."""

import hashlib
import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(rb"\n(?:lazy )?from (quality_gate[\w.]*) import (\([^)]*|.*)")
# Its languages are loaded by name, which no import statement shows.
_TAKEN_WHOLE = "syntax"
_LIBRARIES = ("lizard-", "radon-", "tree_sitter", "pydriller-", "gitpython-")


@cache
def code_digest(*modules: str) -> str:
    """A digest of these modules of ours, of all that they import, and of the libraries that read code and history."""
    sources: dict[str, bytes] = {}
    waiting = [name.removeprefix("quality_gate.") for name in modules]
    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name], imported = _source_and_imports(name)
            waiting += imported
    return hashlib.blake2b(b"".join([_library_versions(), *sorted(sources.values())]), digest_size=16).hexdigest()


@cache
def installation_digest() -> str:
    """Of every file of ours, and of the release of every library."""
    whole = hashlib.blake2b(repr([name for name in _installed() if name.endswith("-info")]).encode(), digest_size=16)
    for folder, folders, names in _PACKAGE.walk():
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(names):
            whole.update((folder / name).read_bytes())
    return whole.hexdigest()


@cache
def _source_and_imports(name: str) -> tuple[bytes, list[str]]:
    """The digest of a module's source, and the names that it imports. Some of those are not modules."""
    place = _PACKAGE / name.replace(".", "/")
    if name == _TAKEN_WHOLE:
        files = sorted(file for file in place.rglob("*.*") if file.suffix != ".pyc")
    elif name.startswith(f"{_TAKEN_WHOLE}."):
        return b"", [_TAKEN_WHOLE]
    else:
        files = [file for file in (place.with_suffix(".py"), place / "__init__.py") if file.is_file()]
    source = b"".join(file.read_bytes() for file in files)
    imported = []
    for path, members in _IMPORT.findall(source):
        module = path.decode().removeprefix("quality_gate.")
        imported.append(module)
        if (_PACKAGE / module.replace(".", "/")).is_dir():
            imported += [f"{module}.{member}" for member in re.findall(r"\w+", members.decode())]
    return hashlib.blake2b(source).digest(), imported


@cache
def _library_versions() -> bytes:
    return repr([name for name in _installed() if name.lower().startswith(_LIBRARIES)]).encode()


@cache
def _installed() -> list[str]:
    """The folders' names, which hold the versions: importing `importlib.metadata` would be a fifth of a hook's time."""
    found: set[str] = set()
    for folder in sys.path:
        with suppress(OSError):
            found.update(os.listdir(folder))  # noqa: PTH208
    return sorted(found)
