"""Matches a path against many glob patterns at once, in a time that does not grow with their number."""

import glob
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache

ANY_DEPTH = "**"
_WILDCARD = re.compile(r"[*?\[]")


class _GlobStep[Value]:
    """A step in the patterns that begin alike."""

    def __init__(self, repeats: bool = False) -> None:
        self.repeats = repeats
        self.plain: dict[str, _GlobStep[Value]] = {}
        self.wild: dict[str, _GlobStep[Value]] = {}
        self.any_depth: _GlobStep[Value] | None = None
        self.values: list[Value] = []

    def child(self, part: str) -> _GlobStep[Value]:
        if part != ANY_DEPTH:
            return (self.wild if _WILDCARD.search(part) else self.plain).setdefault(part, _GlobStep())
        if self.repeats:
            return self
        self.any_depth = self.any_depth or _GlobStep(repeats=True)
        return self.any_depth

    def after(self, name: str) -> list[_GlobStep[Value]]:
        nodes = [node for pattern, node in self.wild.items() if fnmatchcase(name, pattern)]
        if name in self.plain:
            nodes.append(self.plain[name])
        if self.repeats:
            nodes.append(self)
        return nodes


class Globs[Value]:
    """A pattern is anchored at the root. Its parts are as in `fnmatch`, and `**` is any number of parts, or none."""

    def __init__(self, patterns: Iterable[tuple[str, Value]]) -> None:
        self._root = _GlobStep[Value]()
        self._at_folder = cache(self._reached)
        for pattern, value in patterns:
            node = self._root
            for part in filter(None, pattern.split("/")):
                node = node.child(part)
            node.values.append(value)

    def matching(self, path: str) -> list[Value]:
        """The value of each pattern that matches, in no order."""
        return [value for node in self._reached(path) for value in node.values]

    def _reached(self, path: str) -> set[_GlobStep[Value]]:
        folder, _, name = path.rpartition("/")
        nodes = {after for node in self._at_folder(folder) for after in node.after(name)} if path else {self._root}
        return nodes | {node.any_depth for node in nodes if node.any_depth}


def unescaped(pattern: str) -> str:
    """From git's way of making a sign plain, a backslash before it, to that of `fnmatch`."""
    return re.sub(r"\\(.)", lambda found: glob.escape(found[1]), pattern)
