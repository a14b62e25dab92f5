"""For a pull request's comment or a step summary. The stops and moves are cut short, and the files never are."""

from collections.abc import Sequence

from quality_gate.reporters.review import _words as words
from quality_gate.reporters.text import markdown_code, markdown_span, markdown_table, markdown_text
from quality_gate.reporters.wording import percent, place
from quality_gate.results.review import Move, Review, ReviewedFile, ReviewStop

ROWS_SHOWN = 30
FIXES_SHOWN = 2
PLACES_SHOWN = 3
# GitHub refuses a comment of more than 65,536 characters.
LONGEST_LIST = 12_000


def render(review: Review) -> str:
    blocks = [
        f"## What to read first in {markdown_text(review['change'])}",
        " ".join(filter(None, (words.summary(review), words.risk(review), words.verdict(review)))),
    ]
    blocks += [f"> {markdown_text(notice)}" for notice in review["notices"]]
    if stops := review["inspection"]:
        table = markdown_table(["#", "Where", "Lines", "Why"], [_row(*pair) for pair in enumerate(stops, 1)])
        head, rule, *rows = table.split("\n")
        blocks += [f"{head}\n{rule}\n{_capped(rows)}", words.beyond(review)]
    if moves := review["moves"]:
        blocks += ["**Moves and renames**", _capped(list(map(_move, moves)))]
    if missing := review["missing"]:
        items = [
            f"- {markdown_span(pair['partner'])}, in {percent(pair['share'])} of the changes to "
            + markdown_span(pair["path"])
            for pair in missing
        ]
        blocks += ["**Usually changed with these files, but not this time**", _capped(items)]
    if people := words.reviewers(review):
        blocks.append(f"**Who knows this code:** {markdown_text(people)}")
    blocks += [_folded(words.SECTIONS[outcome], files) for outcome, files in words.files_by_outcome(review).items()]
    return "\n\n".join(block.rstrip() for block in blocks if block) + "\n"


def _row(number: int, stop: ReviewStop) -> tuple[int, str, int, str]:
    others, rest = words.shown(stop["also"], PLACES_SHOWN)
    where = [markdown_code(text) for text in (place(stop["path"], stop["lines"]), stop["function"]) if text]
    where += [f"with {markdown_code(place(other['path'], other['lines']))}" for other in others]
    fixes = [markdown_code(words.fix(note)) for note in stop["past_fixes"][:FIXES_SHOWN]]
    why = [*map(markdown_text, words.why(stop, with_plans=True)), *fixes]
    return number, "<br>".join(filter(None, [*where, rest])), stop["effort"], "<br>".join(why)


def _move(move: Move) -> str:
    old, new = (markdown_span(words.location(where)) for where in (move["from"], move["to"]))
    return f"- {old} → {new}: {markdown_text('; '.join(words.around(move)))}"


def _folded(title: str, files: list[ReviewedFile]) -> str:
    items = (f"- {' → '.join(map(markdown_span, words.paths(f)))} {markdown_text(words.about(f))}" for f in files)
    return f"<details><summary>{title} ({len(files):,})</summary>\n\n{'\n'.join(items)}\n\n</details>"


def _capped(lines: Sequence[str]) -> str:
    shown = list(lines[:ROWS_SHOWN])
    while sum(map(len, shown)) > LONGEST_LIST:
        shown.pop()
    return "\n".join(shown) + (f"\n\nAnd {len(lines) - len(shown):,} more." if len(shown) < len(lines) else "")
