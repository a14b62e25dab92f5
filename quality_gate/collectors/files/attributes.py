"""Reads `.gitattributes` files given as bytes. `git check-attr` cannot read a commit's before git 2.40."""

import re
from collections.abc import Iterable, Iterator, Mapping
lazy from glob import escape

from quality_gate.decoding import text_of
from quality_gate.languages import language_of
from quality_gate.paths import folder_of, folders_above
lazy from quality_gate.config.globs import Globs, unescaped

_LINE = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*)"|([^\s#!]\S*))\s+(.*)')
_MACRO = "[attr]"

type _AttributeValues = dict[str, bool | None]


class Attributes:
    def __init__(self, files: Mapping[str, bytes], wanted: tuple[str, ...]) -> None:
        self._wanted = wanted
        self._macros: dict[str, _AttributeValues] = {}
        # A later line overrides an earlier one, and a deeper file those above it.
        rules = [rule for path in sorted(files, key=len) for rule in self._parse(folder_of(path), files[path])]
        self._values = [values for _, values in rules]
        self._globs = Globs((pattern, number) for number, (pattern, _) in enumerate(rules)) if rules else None

    def of(self, path: str) -> dict[str, bool]:
        """The wanted attributes that are set (True) or unset (False) for a file."""
        found: _AttributeValues = {}
        for number in sorted(self._globs.matching(path)) if self._globs else ():
            found |= self._values[number]
        return {name: value for name, value in found.items() if value is not None}

    def _parse(self, folder: str, data: bytes) -> Iterator[tuple[str, _AttributeValues]]:
        """Each line that sets a wanted attribute, with its pattern as a glob from the root."""
        for line in text_of(data, "surrogateescape").split("\n"):
            if not (match := _LINE.match(line)):
                continue
            pattern, settings = match[1] or match[2] or "/", self._settings(match[3])
            if pattern.startswith(_MACRO):
                self._macros[pattern.removeprefix(_MACRO)] = settings
            elif settings and not pattern.endswith("/"):
                yield f"{escape(folder)}/{_as_glob(pattern)}", settings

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


def _as_glob(pattern: str) -> str:
    anchored = pattern if "/" in pattern else f"**/{pattern}"
    if anchored.endswith("/**"):
        anchored += "/*"
    return unescaped(anchored.replace("[[:space:]]", "[ \t]").replace("[^", "[!"))
