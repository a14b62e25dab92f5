"""What the manifest of each build system says: the name of its package, and the members of its workspace."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any, NamedTuple
lazy from xml.etree import ElementTree

lazy import yaml

from quality_gate.config.checks import lookup

_QUOTED = re.compile(r"""["']([^"'\n]+)["']""")
_SLASH_COMMENT = re.compile(r"(?:^|\s)//.*|(?s:/\*.*?(?:\*/|\Z))")


class Manifest(NamedTuple):
    name: str | None = None
    """None if its folder is no package, and empty for a package that has no name."""
    members: tuple[str, ...] = ()
    """Globs of the folders that may be packages, from its own folder. One that starts with `!` leaves some out."""
    projects: tuple[tuple[str, str], ...] = ()
    """The folder and the name of each package that needs no manifest of its own."""


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(value for value in values if isinstance(value, str)) if isinstance(values, list) else ()


def _name(value: Any) -> str | None:
    return value if isinstance(value, str) else None


def _without(workspace: Any) -> tuple[str, ...]:
    return tuple(f"!{pattern}/**" for pattern in _texts(lookup(workspace, "exclude")))


def _npm(text: str) -> Manifest:
    values = json.loads(text)
    members = _texts(lookup(values, "workspaces")) or _texts(lookup(values, "workspaces", "packages"))
    return Manifest(_name(lookup(values, "name")) or "", members)


def _lerna(text: str) -> Manifest:
    return Manifest(members=_texts(lookup(json.loads(text), "packages")))


def _pnpm(text: str) -> Manifest:
    try:
        return Manifest(members=_texts(lookup(yaml.safe_load(text), "packages")))
    except yaml.YAMLError as error:
        raise ValueError(error) from None


def _cargo(text: str) -> Manifest:
    """A crate that a member depends on is a member without being listed, so only `exclude` leaves one out."""
    values = tomllib.loads(text)
    members = ("**", *_without(values["workspace"])) if "workspace" in values else ()
    return Manifest(_name(lookup(values, "package", "name")), members)


def _go_module(text: str) -> Manifest:
    module = re.search(r'^module\s+"?([^\s"]+)', text, re.MULTILINE)
    return Manifest(module[1] if module else "")


def _go_workspace(text: str) -> Manifest:
    uses = re.findall(r"^\s*use\b\s*(\([^)]*|\S+)", _SLASH_COMMENT.sub("", text), re.MULTILINE)
    return Manifest(members=tuple(word.strip('"') for use in uses for word in use.lstrip("(").split()))


def _maven(text: str) -> Manifest:
    project = ElementTree.fromstring(text.strip())
    listed = (*project.iterfind(".//{*}modules/{*}module"), *project.iterfind(".//{*}subprojects/{*}subproject"))
    # A module may list further ones anywhere below it.
    members = tuple(f"{(entry.text or '').strip().removesuffix('/pom.xml')}/**" for entry in listed)
    return Manifest(project.findtext("{*}artifactId", "").strip(), members)


def _gradle(text: str) -> Manifest:
    """The settings are a program. This reads the plain calls in it."""
    code = _SLASH_COMMENT.sub("", text)
    calls = re.findall(r"\binclude\b\s*(\([^)]*|(?:.*,\s*\n)*.*)", code)
    folders = {name.lstrip(":"): name.strip(":").replace(":", "/") for call in calls for name in _QUOTED.findall(call)}
    for name, place in re.findall(r"""\bproject\(["']:?([^"']+)["']\)\.projectDir\s*=(.*)""", code):
        for folder in _QUOTED.findall(place)[-1:]:
            folders[name] = re.sub(r"^\$\{?\w+\}?/", "", folder)
    root = re.search(r"""rootProject\.name\s*=\s*["']([^"']+)""", code)
    return Manifest(root[1] if root else "", projects=tuple((folder, name) for name, folder in folders.items()))


def _python(text: str) -> Manifest:
    values = tomllib.loads(text)
    workspace = lookup(values, "tool", "uv", "workspace")
    name = _name(lookup(values, "project", "name")) or _name(lookup(values, "tool", "poetry", "name"))
    return Manifest(name, (*_texts(lookup(workspace, "members")), *_without(workspace)))


def _setuptools(text: str) -> Manifest:
    if not re.search(r"\bsetuptools\b|\bdistutils\b", text):
        return Manifest()
    name = re.search(r"""\bsetup\(\s*name\s*=\s*["']([^"']+)""", text)
    return Manifest(name[1] if name else "")


READERS: frozendict[str, tuple[str, Callable[[str], Manifest]]] = frozendict(
    {
        "package.json": ("npm", _npm),
        "pnpm-workspace.yaml": ("npm", _pnpm),
        "lerna.json": ("npm", _lerna),
        "Cargo.toml": ("cargo", _cargo),
        "go.mod": ("go", _go_module),
        "go.work": ("go", _go_workspace),
        "pom.xml": ("maven", _maven),
        "settings.gradle": ("gradle", _gradle),
        "settings.gradle.kts": ("gradle", _gradle),
        "pyproject.toml": ("python", _python),
        "setup.py": ("python", _setuptools),
    }
)
"""By file name: the build system, and a reader that raises ValueError or SyntaxError for a damaged file."""
