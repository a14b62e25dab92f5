"""Gives each function a name that is qualified, unique in its file and independent of its line."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from quality_gate.collectors.product.layout import Unit
from quality_gate.collectors.product.reading import Reading
from quality_gate.collectors.product.records import ANONYMOUS

_INDENTED_SCOPES = {"python": {"class"}, "ruby": {"class", "module"}}
_BRACED_SCOPES = {
    "javascript": {"class"},
    "typescript": {"class", "namespace"},
    "rust": {"impl", "trait", "mod"},
    "kotlin": {"class", "object", "interface"},
    "swift": {"class", "struct", "enum", "extension", "actor", "protocol"},
    "scala": {"class", "object", "trait"},
}
_DECLARERS = frozenset((";", "}", "fun", "func", "fn", "def", "var", "let"))
_LONGEST_HEAD = 300
_GO_RECEIVER = re.compile(r"\((?:\w+\b\s*)??\*?\s*(\w+)\s*(?:\[.*?\])?\s*,?\s*\)\s*\w")
_DECLARED = re.compile(r"\s*\w+\s+(\w+(?:::\w+)*)")
_TYPE_ARGUMENTS = re.compile(r"<[^<>]*>")


class _Scope(NamedTuple):
    begin: int
    finish: int
    name: str


def bare_name(unit: Unit) -> str:
    name: str = unit.info.name.replace("::", ".").rpartition(".")[2].strip()
    return name if name and not name.startswith("anonymous__") else ANONYMOUS


def qualified_names(units: list[Unit], reading: Reading, language: str, text: str) -> dict[Unit, str]:
    upcoming = sorted(_scopes(reading, language, text), reverse=True) if len(units) > 1 else []
    names, uses = {units[0]: ""}, Counter[str]()
    around: list[_Scope] = []
    for unit in units[1:]:
        while upcoming and upcoming[-1].begin < unit.begin:
            around.append(upcoming.pop())
        around = [scope for scope in around if scope.finish >= unit.begin]
        parent = unit.parent or units[0]
        classes = [scope.name for scope in around if scope.begin >= parent.begin]
        own = _top_level_name(unit, language) if parent is units[0] else bare_name(unit)
        name = ".".join(filter(None, (names[parent], *classes, own)))
        uses[name] += 1
        names[unit] = name if uses[name] == 1 else f"{name}#{uses[name]}"
    return names


def _top_level_name(unit: Unit, language: str) -> str:
    if language == "go" and unit.info.name and (receiver := _GO_RECEIVER.match(unit.info.long_name)):
        return f"{receiver[1]}.{unit.info.name}"
    if language in ("python", "go"):
        return bare_name(unit)
    return " ".join(unit.info.name.replace("::", ".").split()) or ANONYMOUS


def _scopes(reading: Reading, language: str, text: str) -> list[_Scope]:
    """The classes and the like, for the languages in which lizard leaves them out of names."""
    if language in _INDENTED_SCOPES and not _INDENTED_SCOPES[language].isdisjoint(reading.tokens):
        return _indented_scopes(reading, _INDENTED_SCOPES[language], text.split("\n"))
    if language in _BRACED_SCOPES and not _BRACED_SCOPES[language].isdisjoint(reading.tokens):
        return _braced_scopes(reading.tokens, _BRACED_SCOPES[language])
    return []


def _indented_scopes(reading: Reading, keywords: set[str], lines: list[str]) -> list[_Scope]:
    tokens, scopes = reading.tokens, []
    opened: list[tuple[int, int, str]] = []
    # Only Python's reader tells where statements start.
    starts = reading.line_starts or (at for at, (was, now) in enumerate(pairwise(reading.lines), 1) if was != now)
    for index in dict.fromkeys((0, *starts)):
        if index >= len(tokens) or not (opened or tokens[index] in keywords):
            continue
        line = lines[min(reading.lines[index], len(lines)) - 1]
        indent = len(line) - len(line.lstrip())
        while opened and opened[-1][0] >= indent:
            _, begin, name = opened.pop()
            scopes.append(_Scope(begin, index, name))
        if tokens[index] in keywords and (declared := _DECLARED.match(line)):
            opened.append((indent, index, declared[1].replace("::", ".")))
    return scopes + [_Scope(begin, len(tokens), name) for _, begin, name in opened]


def _braced_scopes(tokens: list[str], keywords: set[str]) -> list[_Scope]:
    notable = {"{", "}", "${", *keywords}
    scopes, keyword = [], None
    opened: list[tuple[int, str]] = []
    for index in [index for index, token in enumerate(tokens) if token in notable]:
        if tokens[index] in keywords:
            keyword = index if _declares(tokens, index) else keyword
        elif tokens[index] != "}":
            near = keyword is not None and index - keyword < _LONGEST_HEAD
            opened.append((index, _declared_name(tokens[keyword:index]) if near else ""))
            keyword = None
        elif opened:
            begin, name = opened.pop()
            if name:
                scopes.append(_Scope(begin, index, name))
    return scopes


def _declares(tokens: list[str], index: int) -> bool:
    before = tokens[index - 1] if index else ";"
    if tokens[index] == "impl":  # Elsewhere it is a type, as in `-> impl Iterator`.
        return before in (";", "{", "}", "unsafe") or before.endswith("]")
    return before not in (".", "::", "?.")


def _declared_name(head: list[str]) -> str:
    """The name in what stands between a keyword and a brace, or nothing if the brace is not that declaration's."""
    keyword, *rest = head
    if keyword == "impl":
        return _implemented_type(rest)
    words = list(takewhile(lambda token: token != "(", rest))
    if not words or not _DECLARERS.isdisjoint(words) or {"fun", "def"}.intersection(rest):
        return ""
    return words[0] if words[0].isidentifier() and words[0] != "extends" else ""


def _implemented_type(head: list[str]) -> str:
    text, removed = " ".join(takewhile(lambda token: token != "where", head)).replace("->", ""), 1
    while removed:
        text, removed = _TYPE_ARGUMENTS.subn("", text)
    words = re.findall(r"(?<!')\b\w+", text.rpartition(" for ")[2])
    return words[-1] if words else ""
