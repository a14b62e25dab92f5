"""The sentences of a review, the same in each format that has any."""

from collections import Counter
from collections.abc import Sequence

from quality_gate.reporters.wording import counted, duration, percent, place
from quality_gate.results.common import CommitNote
from quality_gate.results.review import (
    Difference,
    Handling,
    Location,
    Move,
    Review,
    ReviewedFile,
    ReviewPlace,
    ReviewStop,
)

SECTIONS: frozendict[Handling, str] = frozendict(
    {
        "to read": "Files of the stops",
        "not ranked": "Not ranked, and not known to be safe",
        "moved": "Only moved or renamed",
        "not read": "Not read",
        "safe to skim": "Safe to skim",
    }
)
"""Each changed file is in exactly one of these."""


def stops_of(review: Review) -> list[ReviewStop]:
    return review["inspection"] + review["beyond_budget"]


def files_by_outcome(review: Review) -> dict[Handling, list[ReviewedFile]]:
    found = {outcome: [f for f in review["changed_files"] if f["outcome"] == outcome] for outcome in SECTIONS}
    return {outcome: files for outcome, files in found.items() if files}


def headline(review: Review) -> str:
    if stops := review["inspection"]:
        first = " first" if review["beyond_budget"] else ""
        return f"Read {counted(sum(s['effort'] for s in stops), 'line')} in {counted(len(stops), 'place')}{first}"
    if unproven := review["files"] - len(review["skim"]):
        return f"Look over {counted(unproven, 'changed file')}"
    return "Only comments and layout changed" if review["files"] else "Nothing has changed"


def summary(review: Review) -> str:
    if not review["files"]:
        return "There is no change to review. Name another --base, or stage something."
    files = f"{counted(review['files'], 'file')} changed"
    if not (stops := stops_of(review)):
        return f"{files}: {_others(review)}."
    lines = f"{counted(review['lines'], 'line')} of product code to read in {counted(len(stops), 'place')}"
    rest = f" Besides: {others}." if (others := _others(review)) else ""
    return f"{files}, with {lines} ({duration(sum(stop['minutes'] for stop in stops))}).{rest}"


def _others(review: Review) -> str:
    files = (file for file in review["changed_files"] if file["outcome"] != "to read")
    counts = Counter("deleted" if file["status"] == "deleted" else file["outcome"] for file in files)
    return ", ".join(f"{counts[kind]:,} {kind}" for kind in ("deleted", *SECTIONS) if counts[kind])


def verdict(review: Review) -> str:
    errors = sum(finding["level"] == "error" for stop in stops_of(review) for finding in stop["findings"])
    if review["verdict"] == "fail":
        return f"The gate fails it, with {counted(errors, 'error')}."
    return "The gate could not judge all of it." if review["verdict"] == "not-judged" else ""


def risk(review: Review) -> str:
    if not (found := review["risk"]):
        return ""
    share, compared = found["percentile"], f"the last {counted(found['compared_with'], 'change')} here"
    if share < 0.5:
        return f"Low risk: {percent(1 - share)} of {compared} were at least as risky."
    return f"{'High' if share >= 0.85 else 'Medium'} risk: riskier than {percent(min(share, 0.99))} of {compared}."


def beyond(review: Review) -> str:
    if not (rest := review["beyond_budget"]):
        return ""
    lines = counted(sum(stop["effort"] for stop in rest), "line")
    return f"Beyond the budget: {counted(len(rest), 'more place')} with {lines}. Raise --budget to list them."


def title(where: ReviewPlace) -> str:
    return where["function"] or ("The whole file" if where["kind"] == "not analysed" else "Code outside functions")


def why(stop: ReviewStop, *, with_plans: bool = False) -> list[str]:
    """The gate's findings, then the other reasons."""
    found = []
    for finding in stop["findings"]:
        found += [f"gate {finding['level']}: {finding['message']}", *(finding["advice"] if with_plans else [])]
    missed = (place(each["path"], each["not_run"], widest_gap=1) for each in (stop, *stop["also"]) if each["not_run"])
    return [*found, *stop["reasons"], *(f"not run: {where}" for where in missed)]


def fix(note: CommitNote) -> str:
    return f"{note['commit'][:10]} {note['date']} {note['title']}"


def reviewers(review: Review) -> str:
    return ", ".join(
        f"{person['name']} ({percent(person['share'])})" for person in review["reviewers"] if person["name"]
    )


def paths(file: ReviewedFile) -> list[str]:
    """Both, for one that was renamed."""
    return [file["old_path"], file["path"]] if file["old_path"] else [file["path"]]


def about(file: ReviewedFile) -> str:
    size = f"+{file['added']:,} -{file['deleted']:,}" if file["added"] or file["deleted"] else ""
    status = "" if file["status"] == "edited" else file["status"]
    reason = "" if file["outcome"] == "to read" else file["reason"]
    return ", ".join(filter(None, dict.fromkeys((status, reason, size)))) or file["status"]


def location(where: Location) -> str:
    return f"{where['path']}:{where['line']} {where['function']}" if where["function"] else where["path"]


def around(move: Move) -> list[str]:
    """What differs around a move, and whether it was edited too."""
    return [
        *map(_difference, move["differences"]),
        "also edited" if move["edited"] else "otherwise the same code" if move["differences"] else "the same code",
    ]


def _difference(difference: Difference) -> str:
    return f"{difference['what']}: {difference['before'] or 'none'} -> {difference['after'] or 'none'}"


def shown[Item](items: Sequence[Item], most: int) -> tuple[Sequence[Item], str]:
    """The first few, and words for the rest."""
    return items[:most], f"and {len(items) - most:,} more" if len(items) > most else ""
