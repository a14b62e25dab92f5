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
    counts_fixes: bool = False
    """It means nothing where commit messages do not tell of fixes."""
    of_file: str = ""
    """For a function's metric that is its file's: the name of that one, whose words must fit "its file was"."""
    of_neighbours: bool = False
    """It is about the code on each side of a function. Its phrase has no value in it."""
    when_worse: str = ""
    """How a worse value compares, where "more" or "less" would not do."""
    when_zero: str = ""
    """Words for a value of 0 that is worth telling however many others share it."""
    enough: float | None = None
    """Where low is bad: a value this high is never given as a reason, however the others do."""
    remedy: str = "Rework it"
    """What a person does to better it."""
