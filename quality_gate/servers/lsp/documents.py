"""An open file, with what was last found in it."""

import asyncio
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from quality_gate.git.repository import work_tree_above
from quality_gate.servers.line_map import LineMap
from quality_gate.servers.lsp.gate_jobs import Buffer
from quality_gate.servers.lsp.problems import Problem


@dataclass
class Document:
    uri: str
    path: Path
    text: str = ""
    version: int = 0
    is_saved: bool = True
    has_crashed: bool = False
    judged_text: str = ""
    """The last text that was not half typed."""
    syntax_errors: int | None = None
    problems: list[Problem] = field(default_factory=list)
    """These two are of `judged_text`."""
    shown: tuple[int, list[Problem]] | None = None
    """The version and the problems that the editor was last sent."""
    task: asyncio.Task[None] | None = None

    @property
    def root(self) -> Path | None:
        return work_tree_above(self.path)

    @property
    def buffer(self) -> Buffer:
        return Buffer(self.path, self.text, self.has_crashed)

    @property
    def is_being_typed(self) -> bool:
        return self.syntax_errors is not None and self.text != self.judged_text

    def take(self, text: str, version: int) -> None:
        """A bare carriage return ends a line for an editor, but not for the gate, which counts as git does."""
        self.text, self.version = re.sub("\r(?!\n)", "\n", text), version

    def problems_now(self) -> list[Problem]:
        """At the lines that they have in `text`."""
        if self.text == self.judged_text or not self.problems:
            return self.problems
        lines = LineMap(self.judged_text, self.text)
        return [problem.moved(lines) for problem in self.problems]

    def loses_a_function(self, found: Collection[str], lines_with_findings: Collection[int]) -> bool:
        """Whether one with a finding was not found, though its first line is still there.

        In a language that has no grammar, that is all there is to see of a missing `end`.
        """
        if all(problem.function in found for problem in self.problems if problem.function):
            return False
        lost = [
            (then.line, now.line)
            for then, now in zip(self.problems, self.problems_now(), strict=True)
            if now.function and now.function not in found and now.line not in lines_with_findings
        ]
        return any(self.judged_text.split("\n")[old - 1] == self.text.split("\n")[new - 1] for old, new in lost)

    def accept(self, problems: list[Problem]) -> None:
        self.judged_text, self.problems = self.text, problems
