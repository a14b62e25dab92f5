"""What is known about one version of one source file, and what a collector of metrics looks like."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from quality_gate.catalogue import Metric
from quality_gate.languages import Language

type Status = Literal["analysed", "partial", "skipped"]


@dataclass(slots=True)
class Function:
    name: str
    """Qualified, and unique in its file: a second function of the same name is `name#2`."""
    start: int
    """With its decorators."""
    end: int
    metrics: dict[str, float]
    fingerprint: int = 0
    """Equal for equal code, whatever the function's name, place, comments and layout."""
    decorator_lines: int = 0
    """How far below `start` its name stands."""

    @property
    def name_line(self) -> int:
        return self.start + self.decorator_lines


@dataclass(slots=True)
class Measurement:
    status: Status = "analysed"
    reason: str = ""
    """Why it is partial or skipped."""
    metrics: dict[str, float] = field(default_factory=dict)
    """A metric that could not be measured is absent."""
    functions: list[Function] = field(default_factory=list)
    """In order of their first line."""
    outside: Function = field(default_factory=lambda: Function("", 1, 1, {}))
    """The code outside every function, measured as if it were one."""
    classes: list[tuple[str, int, int]] = field(default_factory=list)
    """Each as its qualified name, and its first and last line."""
    code_lines: bytes = b""
    """A byte for each line as git counts them: 1 where it holds code."""
    directives: list[tuple[int, str]] = field(default_factory=list)
    """Each comment that holds `quality-gate:`, as its line and the text after those words."""
    left_out: bool = False
    """Skipped on purpose (generated, minified or binary), and not because it could not be analysed."""

    def holds_code(self, line: int) -> bool:
        return self.code_lines[line - 1 : line] == b"\1"

    def mark_partial(self, reason: str) -> None:
        """The first fault is kept, since later ones often follow from it."""
        if self.status == "analysed":
            self.status, self.reason = "partial", reason


@dataclass(frozen=True)
class Source:
    language: Language
    extension: str
    text: str
    """Decoded, with a line feed at each line's end. Collectors number lines as in this text."""


@dataclass(frozen=True)
class Collector:
    """What an entry point in the group `quality_gate.collectors` names."""

    metrics: tuple[Metric, ...]
    measure: Callable[[Source, Measurement], None]
    """Adds its metrics to the file and its functions. Results are cached by content and package version."""


def without_numbers(name: str) -> str:
    """A function's name without the numbers that tell overloads apart, which shift when one is added."""
    return re.sub(r"#\d+", "", name) if "#" in name else name


def unqualified(name: str) -> str:
    """A function's name without those numbers, and without its class or the function around it."""
    return without_numbers(name).rpartition(".")[2]
