from quality_gate.reporters.explain._blocks import blocks, standing, title
from quality_gate.reporters.screen import Screen
from quality_gate.results.explain import Explanation


def render(found: Explanation) -> str:
    screen = Screen()
    screen.line(title(found), "bold")
    screen.line(standing(found))
    for reason in found["reasons"]:
        screen.line(f"- {reason}")
    for notice in found["notices"]:
        screen.line(f"Note: {notice}", "yellow")
    for block in blocks(found):
        screen.heading(block.heading)
        for sentence in block.sentences:
            screen.line(sentence)
        if block.rows:
            screen.table(block.header, block.rows)
    return screen.text()
