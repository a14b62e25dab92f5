"""Plain lines, which a terminal can follow. Importing rich would take a quarter of a warm review's time."""

from collections.abc import Iterator

import click

from quality_gate.reporters.review import _words as words
from quality_gate.reporters.text import for_a_log
from quality_gate.reporters.wording import counted, percent, place
from quality_gate.results.review import Move, Review, ReviewStop

FIXES_SHOWN = 2
PLACES_SHOWN = 3
PARTNERS_SHOWN = 8
MOVES_SHOWN = 30


def render(review: Review) -> Iterator[str]:
    yield _line(f"Review of {review['change']}", bold=True)
    yield _line(" ".join(filter(None, (words.summary(review), words.risk(review), words.verdict(review)))))
    yield from (_line(f"Note: {notice}", colour="yellow") for notice in review["notices"])
    stops = [line for number, stop in enumerate(review["inspection"], 1) for line in _stop(number, stop)]
    yield from _section("Read in this order", [*stops, _line(words.beyond(review), dim=True)])
    yield from _section("Moves and renames", list(_moves(review["moves"])))
    missing = [
        _line(f"  {pair['partner']} (in {percent(pair['share'])} of the changes to {pair['path']})")
        for pair in review["missing"][:PARTNERS_SHOWN]
    ]
    yield from _section("Usually changed with these files, but not this time", missing)
    yield from _section("Who knows this code", [_line(f"  {words.reviewers(review)}")])
    for outcome, files in words.files_by_outcome(review).items():
        rows = [_line(f"  {' -> '.join(words.paths(file))}  {words.about(file)}") for file in files]
        yield from _section(words.SECTIONS[outcome], rows)


def _line(text: str, *, colour: str | None = None, bold: bool = False, dim: bool = False) -> str:
    """Nothing for an empty one."""
    if not (text := for_a_log(text).rstrip()):
        return ""
    return click.style(text, colour, bold=bold or None, dim=dim or None, reset=bool(colour or bold or dim)) + "\n"


def _section(title: str, lines: list[str]) -> list[str]:
    return ["\n", _line(title, bold=True), *lines] if any(lines) else []


def _stop(number: int, stop: ReviewStop) -> Iterator[str]:
    function = f" {stop['function']}" if stop["function"] else ""
    yield _line(f"{number:>3}  {place(stop['path'], stop['lines'])}{function} ({counted(stop['effort'], 'line')})")
    others, rest = words.shown(stop["also"], PLACES_SHOWN)
    notes = [f"with {place(other['path'], other['lines'])} {other['function'] or ''}" for other in others]
    notes += [rest, *words.why(stop, with_plans=True)]
    notes += [f"past fix: {words.fix(note)}" for note in stop["past_fixes"][:FIXES_SHOWN]]
    if stop["tests"]:
        notes.append(f"changed with {', '.join(stop['tests'])}")
    yield from (_line(f"       {note}", dim=not stop["findings"]) for note in notes)


def _moves(moves: list[Move]) -> Iterator[str]:
    listed, rest = words.shown(moves, MOVES_SHOWN)
    for move in listed:
        yield _line(f"  {words.location(move['from'])} -> {words.location(move['to'])}")
        yield _line(f"       {'; '.join(words.around(move))}", dim=True)
    if rest:
        yield _line(f"  {rest}, which the page and the JSON list")
