from quality_gate.reporters.explain._blocks import blocks, standing, title
from quality_gate.reporters.text import markdown_table, markdown_text
from quality_gate.results.explain import Explanation


def render(found: Explanation) -> str:
    pieces = [f"# {markdown_text(title(found))}", standing(found)]
    pieces.append("\n".join(f"- {markdown_text(reason)}" for reason in found["reasons"]))
    pieces += [f"> {markdown_text(notice)}" for notice in found["notices"]]
    for block in blocks(found):
        pieces += [f"## {block.heading}", *map(markdown_text, block.sentences)]
        if block.rows:
            header = [name.removeprefix(">") for name in block.header]
            pieces.append(markdown_table(header, (map(markdown_text, row) for row in block.rows)))
    return "\n\n".join(filter(None, pieces)) + "\n"
