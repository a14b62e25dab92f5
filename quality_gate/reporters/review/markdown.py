"""Short enough for a pull request's comment, whatever the size of the change."""

from collections.abc import Sequence

from quality_gate.reporters.review import _words as words
from quality_gate.reporters.text import markdown_code, markdown_table, markdown_text
from quality_gate.reporters.wording import percent, place
from quality_gate.results.review import Review, ReviewStop, SetAside

ROWS_SHOWN = 30
FIXES_SHOWN = 2
# GitHub refuses a comment of more than 65,536 characters.
LONGEST_LIST = 15_000


def render(review: Review) -> str:
    blocks = [
        f"## What to read first in {markdown_text(review['change'])}",
        f"{words.summary(review)} {words.risk(review)}",
    ]
    blocks += [f"> {markdown_text(notice)}" for notice in review["notices"]]
    if stops := review["inspection"]:
        table = markdown_table(["#", "Where", "Lines", "Why"], [_row(*pair) for pair in enumerate(stops, 1)])
        head, rule, *rows = table.split("\n")
        blocks += [f"{head}\n{rule}\n{_capped(rows)}", words.beyond(review)]
    if missing := review["missing"]:
        items = [
            f"- {markdown_code(pair['partner'])}, in {percent(pair['share'])} of the changes to "
            + markdown_code(pair["path"])
            for pair in missing
        ]
        blocks += ["**Usually changed with these files, but not this time**", _capped(items)]
    if people := words.reviewers(review):
        blocks.append(f"**Who knows this code:** {markdown_text(people)}")
    blocks += [_folded("Safe to skim", review["skim"]), _folded("Also changed, and not ranked", review["not_ranked"])]
    return "\n\n".join(block.rstrip() for block in blocks if block) + "\n"


def _row(number: int, stop: ReviewStop) -> tuple[int, str, int, str]:
    where = "<br>".join(map(markdown_code, filter(None, (place(stop["path"], stop["lines"]), stop["function"]))))
    fixes = [markdown_code(words.fix(note)) for note in stop["past_fixes"][:FIXES_SHOWN]]
    return number, where, stop["effort"], "<br>".join([*map(markdown_text, stop["reasons"]), *fixes])


def _folded(title: str, entries: list[SetAside]) -> str:
    items = [f"- {markdown_code(words.name(entry))}: {markdown_text(entry['reason'])}" for entry in entries]
    return f"<details><summary>{title} ({len(items):,})</summary>\n\n{_capped(items)}\n\n</details>" if items else ""


def _capped(lines: Sequence[str]) -> str:
    shown = list(lines[:ROWS_SHOWN])
    while sum(map(len, shown)) > LONGEST_LIST:
        shown.pop()
    return "\n".join(shown) + (f"\n\nAnd {len(lines) - len(shown):,} more." if len(shown) < len(lines) else "")
