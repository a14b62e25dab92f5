"""Reads `.gitattributes` files given as bytes. `git check-attr` cannot read a commit's before git 2.40."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import translate
from typing import NamedTuple

from quality_gate.decoding import text_of
from quality_gate.languages import language_of
from quality_gate.paths import folders_above

_LINE = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*)"|([^\s#!]\S*))\s+(.*)')
_MACRO = "[attr]"

_AttributeValues = dict[str, bool | None]


class _AttributeRule(NamedTuple):
    parts: tuple[re.Pattern[str] | None, ...]
    """One for each part of the path; None is `**`."""
    settings: _AttributeValues

    def matches(self, names: list[str]) -> bool:
        last = self.parts[-1]
        if last and not last.match(names[-1]):
            return False
        reached = {0}
        for part in self.parts:
            if part is None:
                reached = set(range(min(reached), len(names) + 1))
            elif not (reached := {at + 1 for at in reached if at < len(names) and part.match(names[at])}):
                return False
        return len(names) in reached


class Attributes:
    def __init__(self, files: Mapping[str, bytes], wanted: tuple[str, ...]) -> None:
        self._wanted = wanted
        self._macros: dict[str, _AttributeValues] = {}
        self._rules: list[tuple[str, list[_AttributeRule]]] = []
        for path in sorted(files, key=len):  # A deeper file overrides those above it.
            if rules := self._parse(files[path]):
                self._rules.append((path.removesuffix(".gitattributes"), rules))

    def of(self, path: str) -> dict[str, bool]:
        """The wanted attributes that are set (True) or unset (False) for a file."""
        found: _AttributeValues = {}
        for folder, rules in self._rules:
            if path.startswith(folder):
                names = path[len(folder) :].split("/")
                for rule in rules:
                    if rule.matches(names):
                        found |= rule.settings
        return {name: value for name, value in found.items() if value is not None}

    def _parse(self, data: bytes) -> list[_AttributeRule]:
        rules = []
        for line in text_of(data, "surrogateescape").split("\n"):
            if not (match := _LINE.match(line)):
                continue
            pattern, settings = match[1] or match[2] or "/", self._settings(match[3])
            if pattern.startswith(_MACRO):
                self._macros[pattern.removeprefix(_MACRO)] = settings
            elif settings and not pattern.endswith("/"):
                rules.append(_AttributeRule(_parts(pattern), settings))
        return rules

    def _settings(self, words: str) -> _AttributeValues:
        settings: _AttributeValues = {}
        for word in words.split():
            name, _, value = word.lstrip("-!").partition("=")
            if name in self._wanted:
                settings[name] = None if word[0] == "!" else word[0] != "-" and value != "false"
            settings |= self._macros.get(word, {})
        return settings


def attribute_files(paths: Iterable[str]) -> list[str]:
    """Only the folders above these files can have a say about them."""
    folders = {folder for path in paths if language_of(path) for folder in folders_above(path)}
    return [f"{folder}/.gitattributes".removeprefix("/") for folder in sorted(folders)]


def _parts(pattern: str) -> tuple[re.Pattern[str] | None, ...]:
    names = pattern.removeprefix("/").split("/") if "/" in pattern else ["**", pattern]
    if names[-1] == "**":
        names.append("*")
    return tuple(None if name == "**" else re.compile(translate(_as_fnmatch(name))) for name in names)


def _as_fnmatch(name: str) -> str:
    name = name.replace("[[:space:]]", "[ \t]").replace("[^", "[!")
    return re.sub(r"\\(.)", lambda escape: f"[{escape[1]}]" if escape[1] in "*?[" else escape[1], name)
