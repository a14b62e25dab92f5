"""Reads typed values out of a TOML table, and collects every mistake so that all are reported together."""

import math
import re
import tomllib
from collections.abc import Collection, Iterator
from typing import Any, Self
lazy import unicodedata

from quality_gate.decoding import text_of
from quality_gate.errors import UserError, suggestion


def parse_toml(data: bytes, source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text_of(data, "strict"))
    except UnicodeDecodeError:
        raise UserError(f"{source} is not UTF-8 text. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"{source} is not valid TOML: {error}. {_remedy(error)}") from None


def _remedy(error: Exception) -> str:
    """Text that was pasted from a page has spaces and quotes that only look like TOML's."""
    sign = error.doc[error.pos : error.pos + 1] if isinstance(error, tomllib.TOMLDecodeError) else ""
    if sign.isascii():
        return "Mend it and run again."
    return f"Type a plain character in place of the {unicodedata.name(sign, 'unknown sign').lower()} there."


class Table:
    """Each getter returns its default for a missing or wrong value; `finish` raises for the wrong ones."""

    def __init__(self, values: dict[str, Any], prefix: str = "") -> None:
        self.values = values
        self._prefix = prefix
        self._asked: set[str] = set()
        self._problems: list[str] = []
        self._children: list[Self] = []
        self.path_patterns: list[tuple[str, str]] = []
        """Each that was read, with its key. A table shares this list with those in it."""

    def complain(self, key: str, problem: str) -> None:
        self._problems.append(f"{self._prefix}{key}: {problem}")

    def get(self, key: str, kind: type | tuple[type, ...], expected: str, default: Any = None) -> Any:
        self._asked.add(key)
        if key not in self.values:
            return default
        value = self.values[key]
        if isinstance(value, kind) and isinstance(value, bool) == (kind is bool):
            return value
        self.complain(key, f"expected {expected}, found {value!r}.")
        return default

    def flag(self, key: str, default: bool) -> bool:
        return bool(self.get(key, bool, "true or false", default))

    def number(self, key: str, default: float, low: float = 0, high: float = math.inf) -> float:
        expected = f"a number from {low:g}" + (" up" if high == math.inf else f" to {high:g}")
        value = self.get(key, (int, float), expected, default)
        if key not in self.values or (low <= value <= high and abs(value) < 1e300):
            return float(value)
        self.complain(key, f"expected {expected}, found {value!r}.")
        return default

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        value: str = self.get(key, str, "text", default)
        if value in choices:
            return value
        self.complain(key, f"'{value}' is unknown. {suggestion(value, choices)}")
        return default

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.get(key, (list, str), "a list of texts", [])
        values = [value] if isinstance(value, str) else value
        if all(isinstance(item, str) for item in values):
            return tuple(values)
        self.complain(key, f"expected a list of texts, found {value!r}.")
        return ()

    def paths(self, key: str) -> tuple[str, ...]:
        """Patterns as in .gitignore, where `./` also stands for the root."""
        patterns = tuple("**" if text in (".", "./") else re.sub(r"^(!?)\./", r"\1/", text) for text in self.texts(key))
        self.path_patterns += [(f"{self._prefix}{key}", pattern) for pattern in patterns]
        return patterns

    def patterns(self, key: str) -> tuple[str, ...]:
        """Regular expressions."""
        patterns = self.texts(key)
        for pattern in patterns:
            try:
                re.compile(pattern)
            except (re.error, OverflowError, RecursionError) as error:
                self.complain(key, f"{pattern!r} is not a regular expression: {error}.")
        return patterns

    def table(self, key: str) -> Self:
        return self._child(self.get(key, dict, "a table", {}), f"{key}.")

    def tables(self, key: str) -> list[Self]:
        items = self.get(key, list, "a list of tables", [])
        if all(isinstance(item, dict) for item in items):
            return [self._child(item, f"{key}[{index}].") for index, item in enumerate(items, 1)]
        self.complain(key, f"expected a list of tables, found {items!r}.")
        return []

    def finish(self, source: str) -> None:
        if problems := list(self._all_problems()):
            raise UserError("\n  ".join([f"Mend the settings in {source}:", *problems]))

    def _child(self, values: dict[str, Any], prefix: str) -> Self:
        self._children.append(type(self)(values, self._prefix + prefix))
        self._children[-1].path_patterns = self.path_patterns
        return self._children[-1]

    def _all_problems(self) -> Iterator[str]:
        yield from self._problems
        for key in self.values:
            if key not in self._asked:
                yield f"{self._prefix}{key}: unknown key. {suggestion(key, self._asked)}"
        for child in self._children:
            yield from child._all_problems()


def lookup(settings: Any, *keys: str) -> Any:
    """The value under a path of keys, or None."""
    for key in keys:
        settings = settings.get(key) if isinstance(settings, dict) else None
    return settings
