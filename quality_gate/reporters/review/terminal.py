from quality_gate.reporters.review import _words as words
from quality_gate.reporters.screen import Screen
from quality_gate.reporters.wording import percent, place
from quality_gate.results.review import Review

FIXES_SHOWN = 2
OTHERS_SHOWN = 8


def render(review: Review) -> str:
    screen = Screen()
    screen.line(f"Review of {review['change']}", "bold")
    screen.line(f"{words.summary(review)} {words.risk(review)}")
    for notice in review["notices"]:
        screen.line(f"Note: {notice}", "yellow")
    if review["inspection"]:
        _inspection(screen, review)
    if review["missing"]:
        screen.heading("Usually changed with these files, but not this time")
        for pair in review["missing"][:OTHERS_SHOWN]:
            screen.line(f"  {pair['partner']} (in {percent(pair['share'])} of the changes to {pair['path']})")
    if people := words.reviewers(review):
        screen.heading("Who knows this code")
        screen.line(f"  {people}")
    if review["skim"]:
        screen.heading("Safe to skim")
        for entry in review["skim"][:OTHERS_SHOWN]:
            screen.line(f"  {words.name(entry)}: {entry['reason']}")
        if len(review["skim"]) > OTHERS_SHOWN:
            screen.line(f"  and {words.kinds(review['skim'][OTHERS_SHOWN:])}")
    if review["not_ranked"]:
        screen.line()
        screen.line(f"Also changed, and not ranked: {words.kinds(review['not_ranked'])}.", "dim")
    return screen.text()


def _inspection(screen: Screen, review: Review) -> None:
    screen.heading("Read in this order")
    rows = [
        (
            number,
            [place(stop["path"], stop["lines"]), *([f"  {stop['function']}"] if stop["function"] else [])],
            stop["effort"],
            [*stop["reasons"], *(f"  {words.fix(note)}" for note in stop["past_fixes"][:FIXES_SHOWN])],
        )
        for number, stop in enumerate(review["inspection"], 1)
    ]
    screen.table([">#", "Where", ">Lines", "Why"], rows)
    if review["beyond_budget"]:
        screen.line(words.beyond(review), "dim")
