"""A finding as an editor shows it, in a form that can follow its lines through edits."""

from pathlib import Path
from typing import NamedTuple, Self

from quality_gate.results.check import Finding, Severity
from quality_gate.servers.line_map import LineMap


class Related(NamedTuple):
    """Lines that an editor shows with a problem: a step of its plan, or the code that it copies."""

    lines: tuple[int, int]
    text: str
    path: Path | None = None
    """None is the problem's own file."""

    def moved(self, lines: LineMap) -> Self:
        first, last = map(lines.new_line, self.lines)
        return self if self.path else self._replace(lines=(first, last))


class Problem(NamedTuple):
    key: str
    function: str | None
    line: int
    level: Severity
    rule: str
    message: str
    original: tuple[Related, ...] = ()
    """What it is a copy of."""
    plan: tuple[Related, ...] = ()
    advice: tuple[str, ...] = ()

    def moved(self, lines: LineMap) -> Self:
        return self._replace(
            line=lines.new_line(self.line),
            original=tuple(place.moved(lines) for place in self.original),
            plan=tuple(place.moved(lines) for place in self.plan),
        )

    def with_plan_of(self, earlier: Problem | None) -> Self:
        return self._replace(plan=earlier.plan, advice=earlier.advice) if earlier else self


def problem_of(finding: Finding, root: Path | None) -> Problem:
    steps = [Related(step["lines"], step["text"]) for step in finding["plan"]]
    costly = [
        Related(place["lines"], f"{place['what']}: adds {place['cognitive']} to the cognitive complexity")
        for place in finding["costliest"]
    ]
    original = []
    if copy := finding["copy"]:
        path = copy["original"]["path"]
        elsewhere = root / path if root and path != finding["path"] else None
        original.append(Related(copy["original"]["lines"], "The code that it copies", elsewhere))
    return Problem(
        finding["key"],
        finding["function"],
        finding["line"],
        finding["level"],
        finding["rule"],
        finding["message"],
        tuple(original),
        (*steps, *costly),
        tuple(finding["advice"]),
    )


def refusal(cause: str) -> Problem:
    """What could not be judged must not look clean."""
    return Problem("", None, 1, "warning", "not-judged", f"This file could not be judged. {cause}")
