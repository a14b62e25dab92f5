"""For a step summary or a comment on a pull request."""

from collections.abc import Sequence

from quality_gate.reporters.check import _words as words
from quality_gate.reporters.text import markdown_code, markdown_link, markdown_table, markdown_text
from quality_gate.results.check import Check, Finding, Suppression

# GitHub refuses a comment of over 65,536 characters.
CHARACTERS_A_TABLE = 25_000
CHARACTERS_A_LIST = 4_000


def render(check: Check, web_address: str | None = None) -> str:
    """With the address where a service shows the judged files, each place is a link."""
    title, details = words.headline(check), words.tally(check)
    findings = [
        (finding["level"], _place(finding, web_address), _finding(finding, web_address))
        for finding in check["findings"]
    ]
    suppressed = [
        (_place(entry, web_address), markdown_text(words.suppression(entry))) for entry in check["suppressed"]
    ]
    blocks = [f"## {title}", details.capitalize(), *(f"> {markdown_text(notice)}" for notice in check["notices"])]
    blocks += _table(["Level", "Where", "Finding"], findings)
    if check["verdict"] == "fail":
        blocks.append(words.HOW_TO_SUPPRESS)
    blocks += _table(["Suppressed", "Reason"], suppressed, 2 * CHARACTERS_A_LIST)
    for kind, heading in words.HEADINGS.items():
        files = words.by_reason(check, kind).items()
        rows = [(markdown_code(path), markdown_text(reason)) for reason, paths in files for path in paths]
        blocks += _table([heading, "Reason"], rows, CHARACTERS_A_LIST)
    return "\n\n".join(blocks) + "\n"


def _place(entry: Finding | Suppression, web_address: str | None) -> str:
    return markdown_link(markdown_code(words.place(entry)), web_address, entry["path"], entry["line"])


def _finding(finding: Finding, web_address: str | None) -> str:
    lines = list(map(markdown_text, words.with_advice(finding)))
    ranges = [step["lines"] for step in finding["plan"]] + [place["lines"] for place in finding["costliest"]]
    if web_address and ranges:
        links = (markdown_link(f"{first}-{last}", web_address, finding["path"], first, last) for first, last in ranges)
        lines.append(f"Show lines {', '.join(links)}.")
    return "<br>".join(lines)


def _table(header: list[str], rows: Sequence[Sequence[str]], most: int = CHARACTERS_A_TABLE) -> list[str]:
    shown, size = [], 0
    for row in rows:
        size += sum(map(len, row)) + 10
        if size <= most:
            shown.append(row)
    blocks = [markdown_table(header, shown)] if rows else []
    if left_off := len(rows) - len(shown):
        blocks.append(f"... and {left_off:,} more, which the other formats list.")
    return blocks
