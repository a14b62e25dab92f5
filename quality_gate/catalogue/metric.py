"""The record that describes a metric."""

from typing import Literal, NamedTuple

Level = Literal["file", "function", "package"]
FILE: tuple[Level, ...] = ("file",)
FUNCTION: tuple[Level, ...] = ("function",)
PACKAGE: tuple[Level, ...] = ("package",)
BOTH = FILE + FUNCTION


class Metric(NamedTuple):
    name: str
    meaning: str
    unit: str
    characteristic: str
    """`history` is what no edit can mend; `code`, `design` and any other are about the code as it is."""
    levels: tuple[Level, ...] = FILE
    bad: Literal["high", "low"] = "high"
    phrase: str = ""
    """The value in plain words. `{name}` is the value, and `{name:time/times}` adds a noun."""
    grows: bool = False
    """It rises with time alone, so it is compared with today's files and not with an old baseline."""
    told_by: tuple[str, ...] = ()
    """For a value that means little to a reader: plainer metrics, of which the first above 0 speaks for it."""
