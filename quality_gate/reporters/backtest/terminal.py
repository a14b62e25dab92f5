from quality_gate.reporters.backtest import _words as words
from quality_gate.reporters.screen import Screen
from quality_gate.results.backtest import Backtest


def render(backtest: Backtest) -> str:
    screen = Screen()
    screen.line(f"Backtest of {backtest['repository']}", "bold")
    for notice in backtest["notices"]:
        screen.line(f"Note: {notice}", "yellow")
    for title, (first, *others), rows in words.tables(backtest):
        screen.heading(title)
        screen.table([first, *(f">{name}" for name in others)], rows)
    if backtest["functions"]:
        screen.line()
        screen.line(words.LEGEND, "dim")
    for title, text in words.replays(backtest).items():
        screen.heading(title)
        screen.line(text)
    screen.heading(backtest["verdict"])
    return screen.text()
