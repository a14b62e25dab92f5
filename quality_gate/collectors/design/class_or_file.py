"""What can use a class, or be used."""

from typing import NamedTuple

from quality_gate.syntax.outlines.records import NO_CLASS


class ClassOrFile(NamedTuple):
    """A class, by its position in the file's outline, or the rest of the file."""

    path: str
    position: int = NO_CLASS


THIRD_PARTY = ClassOrFile("")
"""Anything that is neither in the repository nor in the standard library."""
