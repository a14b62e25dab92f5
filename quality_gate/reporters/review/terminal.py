from quality_gate.reporters.review import _words as words
from quality_gate.reporters.screen import Screen
from quality_gate.reporters.wording import counted, percent, place
from quality_gate.results.review import Move, Review, ReviewStop

FIXES_SHOWN = 2
PLACES_SHOWN = 3
PARTNERS_SHOWN = 8
MOVES_SHOWN = 30


def render(review: Review) -> str:
    screen = Screen()
    screen.line(f"Review of {review['change']}", "bold")
    screen.line(" ".join(filter(None, (words.summary(review), words.risk(review), words.verdict(review)))))
    for notice in review["notices"]:
        screen.line(f"Note: {notice}", "yellow")
    if review["inspection"]:
        screen.heading("Read in this order")
        for number, stop in enumerate(review["inspection"], 1):
            _stop(screen, number, stop)
        if review["beyond_budget"]:
            screen.line(words.beyond(review), "dim")
    if review["moves"]:
        _moves(screen, review["moves"])
    if review["missing"]:
        screen.heading("Usually changed with these files, but not this time")
        for pair in review["missing"][:PARTNERS_SHOWN]:
            screen.line(f"  {pair['partner']} (in {percent(pair['share'])} of the changes to {pair['path']})")
    if people := words.reviewers(review):
        screen.heading("Who knows this code")
        screen.line(f"  {people}")
    for outcome, files in words.files_by_outcome(review).items():
        screen.heading(words.SECTIONS[outcome])
        for file in files:
            screen.line(f"  {' -> '.join(words.paths(file))}  {words.about(file)}")
    return screen.text()


def _stop(screen: Screen, number: int, stop: ReviewStop) -> None:
    """Paths are never wrapped, so that a terminal can follow them."""
    function = f" {stop['function']}" if stop["function"] else ""
    screen.line(f"{number:>3}  {place(stop['path'], stop['lines'])}{function} ({counted(stop['effort'], 'line')})")
    others, rest = words.shown(stop["also"], PLACES_SHOWN)
    notes = [f"with {place(other['path'], other['lines'])} {other['function'] or ''}" for other in others]
    notes += [rest, *words.why(stop), *(line for finding in stop["findings"] for line in finding["advice"])]
    notes += [f"  {words.fix(note)}" for note in stop["past_fixes"][:FIXES_SHOWN]]
    for note in filter(None, notes):
        screen.line(f"       {note}", "" if stop["findings"] else "dim")


def _moves(screen: Screen, moves: list[Move]) -> None:
    screen.heading("Moves and renames")
    listed, rest = words.shown(moves, MOVES_SHOWN)
    for move in listed:
        screen.line(f"  {words.location(move['from'])} -> {words.location(move['to'])}")
        screen.line(f"       {'; '.join(words.around(move))}", "dim")
    if rest:
        screen.line(f"  {rest}, which the page and the JSON list")
