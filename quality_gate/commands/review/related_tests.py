"""Finds the tests that changed with a piece of code, by the names that they use."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from quality_gate.changes.splitting.pieces import Piece
from quality_gate.changes.units import Unit
from quality_gate.collectors.product.records import without_numbers
from quality_gate.git.diffs import FileDiff
from quality_gate.git.objects import Objects
from quality_gate.syntax.scanning.lines import names_in

MOST_NAMED = 5
# Such a file goes by its folder's name.
_ENTRY_FILES = frozenset(("__init__", "index", "mod", "lib", "main"))
_AFFIXES = re.compile(r"^test[-_]|[-_.](?:test|spec)s?$|(?:Test|Spec|Suite)s?$")


class ChangedTests:
    def __init__(self, diffs: Sequence[FileDiff], objects: Objects) -> None:
        contents = objects.read([diff.blob for diff in diffs])
        self._words = {diff.path: set(names_in(contents[diff.blob])) for diff in diffs}

    def naming(self, piece: Piece) -> list[str]:
        """Those that name the function and its class. Failing that, those that are named after its file.

        The class alone says little: nearly every test names a project's main class.
        """
        names = set(names_in(_outermost_function(piece.unit).encode("utf-8", "replace")))
        found = [path for path, words in self._words.items() if names and names <= words]
        module = _module(piece.diff.path)
        return (found or [path for path in self._words if _subject(path) == module])[:MOST_NAMED]


def _outermost_function(unit: Unit) -> str:
    """A test cannot call a nested function by its name."""
    functions = unit.version.measurement.functions
    around = (other for other in functions if other.start <= unit.function.start and unit.function.end <= other.end)
    return without_numbers(next(around).name) if unit.name else ""


def _module(path: str) -> str:
    file = PurePosixPath(path)
    return file.parent.name if file.stem in _ENTRY_FILES else file.stem


def _subject(test: str) -> str:
    return _AFFIXES.sub("", _module(test))
