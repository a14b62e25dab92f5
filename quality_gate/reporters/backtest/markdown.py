from quality_gate.reporters.backtest import _words as words
from quality_gate.reporters.text import markdown_table, markdown_text
from quality_gate.results.backtest import Backtest


def render(backtest: Backtest) -> str:
    blocks = [f"# Backtest of {markdown_text(backtest['repository'])}"]
    blocks += [f"> {markdown_text(notice)}" for notice in backtest["notices"]]
    for title, header, rows in words.tables(backtest):
        blocks += [f"## {title}", markdown_table(header, [map(markdown_text, row) for row in rows])]
    if backtest["functions"]:
        blocks.append(words.LEGEND)
    for title, text in words.replays(backtest).items():
        blocks += [f"## {title}", text]
    return "\n\n".join([*blocks, f"**{backtest['verdict']}**"]) + "\n"
