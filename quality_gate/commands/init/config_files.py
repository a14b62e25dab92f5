"""Adds entries to another tool's JSON, TOML or YAML file, and keeps all that it held."""

import codecs
import json
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import tomlkit
import yaml

from quality_gate.commands.init.yaml_text import as_yaml, yaml_with
from quality_gate.storage.files import read_inside, write_atomically

type ToolSettings = dict[str, Any]


def merged(old: Any, addition: Any) -> Any:
    """Tables are merged and lists are joined; any other value is replaced."""
    if old is None or isinstance(addition, str | int):
        return addition
    if isinstance(old, dict) and isinstance(addition, dict):
        return old | {key: merged(old.get(key), value) for key, value in addition.items()}
    if isinstance(old, list) and isinstance(addition, list):
        return old + addition
    raise ValueError("a setting has an unexpected type")


def _json_with(text: str, addition: ToolSettings) -> str:
    indent = re.search(r"^[ \t]+", text, re.MULTILINE)
    settings = merged(json.loads(text or "{}"), addition)
    return json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"


def _toml_with(text: str, addition: ToolSettings) -> str:
    def add(table: Any, entries: ToolSettings) -> None:
        for key, value in entries.items():
            if key not in table:
                table[key] = value
            elif isinstance(value, list):
                table[key].extend(value)
            else:
                add(table[key], value)

    document = tomlkit.parse(text)
    add(document, addition)
    return document.as_string()


class _Notation(NamedTuple):
    parse: Callable[[str], Any]
    write: Callable[[ToolSettings], str]
    add: Callable[[str, ToolSettings], str]


_JSON = _Notation(json.loads, lambda settings: _json_with("", settings), _json_with)
_TOML = _Notation(lambda text: tomlkit.parse(text).unwrap(), tomlkit.dumps, _toml_with)
_YAML = _Notation(yaml.safe_load, as_yaml, yaml_with)
_NOTATIONS = frozendict({".json": _JSON, ".jsonc": _JSON, ".toml": _TOML, ".yaml": _YAML, ".yml": _YAML})
_UNREADABLE = (ValueError, RecursionError, yaml.YAMLError, tomlkit.exceptions.TOMLKitError)


class ConfigFile:
    """A file of the work tree, which need not exist yet."""

    def __init__(self, root: Path, name: str) -> None:
        self.name = name
        self._path = (root / name).resolve()
        self._notation = _NOTATIONS[PurePosixPath(name).suffix]
        self._data = read_inside(root, name) or b""

    @property
    def settings(self) -> Any:
        """None for a file that is empty or cannot be read."""
        try:
            return self._parse(self._text())
        except _UNREADABLE:
            return None

    def add(self, addition: ToolSettings) -> list[str]:
        """Says what it did, or which lines to add by hand."""
        try:
            text = self._text_with(addition)
        except _UNREADABLE as error:
            cause = str(error).partition("\n")[0]
            advice = f"{self.name} cannot be edited safely ({cause}). Add this to what it holds:"
            return [advice, *self._notation.write(addition).splitlines()]
        mark = "\ufeff" if self._data.startswith(codecs.BOM_UTF8) else ""
        write_atomically(self._path, [mark, text.replace("\n", "\r\n") if b"\r\n" in self._data else text])
        return [f"Added the gate to {self.name}. Commit it."]

    def _text_with(self, addition: ToolSettings) -> str:
        old = self._text()
        expected = merged(self._parse(old), addition)
        new = self._notation.add(old if old.strip() else "", addition)
        if self._parse(new) != expected:
            raise ValueError("the edit would change other settings too")
        return new

    def _text(self) -> str:
        return self._data.decode("utf-8-sig").replace("\r\n", "\n")

    def _parse(self, text: str) -> Any:
        return self._notation.parse(text) if text.strip() else None
