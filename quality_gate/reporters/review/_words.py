"""The sentences of a review, the same in each format that has any."""

from collections import Counter

from quality_gate.reporters.wording import counted, percent
from quality_gate.results.common import CommitNote
from quality_gate.results.review import Review, SetAside


def summary(review: Review) -> str:
    if not review["files"]:
        return "There is no change to review. Name another --base, or stage something."
    files = f"{counted(review['files'], 'file')} changed"
    if not review["lines"]:
        return f"{files}, with no new or edited product code to read."
    places = len(review["inspection"]) + len(review["beyond_budget"])
    return f"{files}, with {counted(review['lines'], 'line')} of product code to read in {counted(places, 'place')}."


def risk(review: Review) -> str:
    if not (found := review["risk"]):
        return ""
    share, compared = found["percentile"], f"the last {counted(found['compared_with'], 'change')} here"
    if share < 0.5:
        return f"Low risk: {percent(1 - share)} of {compared} were at least as risky."
    return f"{'High' if share >= 0.85 else 'Medium'} risk: riskier than {percent(min(share, 0.99))} of {compared}."


def beyond(review: Review) -> str:
    rest = review["beyond_budget"]
    lines = counted(sum(stop["effort"] for stop in rest), "line")
    return f"Beyond the budget: {counted(len(rest), 'more place')} with {lines}. Raise --budget to list them." * bool(
        rest
    )


def fix(note: CommitNote) -> str:
    return f"{note['commit'][:10]} {note['date']} {note['title']}"


def reviewers(review: Review) -> str:
    return ", ".join(
        f"{person['name']} ({percent(person['share'])})" for person in review["reviewers"] if person["name"]
    )


def name(entry: SetAside) -> str:
    return f"{entry['path']} {entry['function']}" if entry["function"] else entry["path"]


def kinds(entries: list[SetAside]) -> str:
    counts = Counter(entry["reason"].partition(" from ")[0] for entry in entries)
    return ", ".join(f"{reason} ({count:,})" for reason, count in counts.most_common())
