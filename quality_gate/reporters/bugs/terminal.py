from quality_gate.reporters.bugs import _words as words
from quality_gate.reporters.screen import Screen
from quality_gate.results.bugs import Bugs, LinkedFix

FIXES_SHOWN = 20


def render(bugs: Bugs) -> str:
    screen = Screen()
    screen.line(words.title(bugs), "bold")
    screen.line(words.extent(bugs))
    for notice in bugs["notices"]:
        screen.line(f"Note: {notice}", "yellow")
    if fixes := bugs["fixes"]:
        screen.line()
        screen.table(["Fix", "Introduced by", "Going by", ">Days"], map(_row, fixes[:FIXES_SHOWN]))
    if len(fixes) > FIXES_SHOWN:
        screen.line(f"... and {len(fixes) - FIXES_SHOWN:,} older; `--format csv` lists them all.", "dim")
    return screen.text()


def _row(fix: LinkedFix) -> tuple[object, ...]:
    causes = [line for note in fix["introductions"] for line in (words.stamp(note), f"  {note['title']}")]
    return [words.stamp(fix), f"  {fix['title']}"], causes or "not linked", fix["basis"] or "-", words.days(fix)
