"""A CI job's verdict and review as one text: whole for its summary, and short for a pull request's comment."""

from quality_gate.reporters.check import markdown as check_markdown
from quality_gate.reporters.review import _words as review_words
from quality_gate.reporters.review import markdown as review_markdown
from quality_gate.reporters.text import lines_within, markdown_code, markdown_link, markdown_text
from quality_gate.reporters.wording import counted, place
from quality_gate.results.check import Check
from quality_gate.results.review import Review, ReviewStop

# The recipes find their earlier comment by this first line.
MARKER = "<!-- quality-gate -->"
# GitHub drops a summary of over 1 MiB, and refuses a comment of over 65,536 characters. GitLab takes 1,000,000.
SUMMARY_BYTES = 1_000_000
VERDICT_BYTES = 50_000
STOPS_BYTES = 14_000
STOPS_SHOWN = 5
NOTICES_SHOWN = 10


def summary(check: Check, review: Review | None, tip: str, web_address: str | None) -> str:
    parts = [check_markdown.render(check, web_address), review_markdown.render(review) if review else ""]
    return _within("\n".join(parts), SUMMARY_BYTES)


def comment(check: Check, review: Review | None, tip: str, web_address: str | None) -> str:
    # Notices stand above the findings, and must leave them room.
    brief = check.copy()
    brief["notices"] = check["notices"][:NOTICES_SHOWN]
    verdict = _within(check_markdown.render(brief, web_address), VERDICT_BYTES)
    stops = _within(_first_stops(review), STOPS_BYTES) if review else ""
    return "\n".join(filter(None, [MARKER, verdict, stops, f"<sub>For commit {tip}.</sub>\n"]))


def refusal(cause: str) -> str:
    return _within(f"{MARKER}\n## Quality gate could not judge this change\n\n{markdown_text(cause)}\n", VERDICT_BYTES)


def _first_stops(review: Review) -> str:
    stops = [*review["inspection"], *review["beyond_budget"]]
    items = [f"{number}. {_stop(stop, review['web_address'])}" for number, stop in enumerate(stops[:STOPS_SHOWN], 1)]
    blocks = ["### What to read first", f"{review_words.summary(review)} {review_words.risk(review)}", "\n".join(items)]
    if len(stops) > STOPS_SHOWN:
        blocks.append(f"`quality-gate review` lists {counted(len(stops) - STOPS_SHOWN, 'more place')}.")
    return "\n\n".join(block.strip() for block in blocks if block) + "\n"


def _stop(stop: ReviewStop, web_address: str | None) -> str:
    path, lines = stop["path"], stop["lines"]
    link = markdown_link(markdown_code(place(path, lines)), web_address, path, lines[0][0], lines[0][1])
    function = f" {markdown_code(stop['function'])}" if stop["function"] else ""
    return f"{link}{function}: {markdown_text('; '.join(stop['reasons']))}"


def _within(text: str, size: int) -> str:
    return lines_within(text, size, "The rest does not fit here. The job's log lists all findings.")
