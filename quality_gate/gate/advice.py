"""Adds to each finding on a function that fails the plan that would let it pass."""

from collections.abc import Iterable
from functools import cache
lazy from difflib import SequenceMatcher

from quality_gate.changes.units import Texts, Unit
from quality_gate.changes.versions import Version
from quality_gate.gate.ledger import WARNINGS, Ledger, Obstacle
from quality_gate.results.check import Finding
from quality_gate.results.plan import Advice
lazy from quality_gate.plans.goal import Goal
lazy from quality_gate.plans.planning import advice_for
lazy from quality_gate.syntax.model import ParsedFile
lazy from quality_gate.syntax.parsing import parse_file


def advise(findings: Iterable[Finding], ledger: Ledger) -> None:
    """A function with several findings gets one plan, for all of them, with the first."""
    obstacles: dict[Unit, list[tuple[Finding, Obstacle]]] = {}
    for finding in findings:
        if finding["rule"] not in WARNINGS and (obstacle := ledger.obstacles.get(finding["key"])):
            obstacles.setdefault(obstacle.unit, []).append((finding, obstacle))

    @cache
    def parsed_of(version: Version) -> ParsedFile | None:
        return parse_file(version.path, ledger.texts.content(version))

    for unit, found in obstacles.items():
        parsed = parsed_of(unit.version)
        if parsed and (function := parsed.function_named(unit.name)):
            goal = _goal([obstacle for _, obstacle in found], ledger.texts)
            first: Advice = found[0][0]
            first.update(advice_for(parsed, function, goal))


def _goal(obstacles: list[Obstacle], texts: Texts) -> Goal:
    unit, old = obstacles[0].unit, obstacles[0].old
    return Goal(
        lambda metrics: all(obstacle.passes(metrics) for obstacle in obstacles),
        lambda metrics: all(obstacle.new_passes(metrics) for obstacle in obstacles),
        _added_lines(texts.lines(old), texts.lines(unit)) if old else frozenset(),
    )


def _added_lines(before: dict[int, bytes], after: dict[int, bytes]) -> frozenset[int]:
    numbers = list(after)
    changes = SequenceMatcher(None, list(before.values()), list(after.values())).get_opcodes()
    return frozenset(number for tag, _, _, start, end in changes if tag != "equal" for number in numbers[start:end])
