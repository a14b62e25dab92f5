"""An explanation as headings, sentences and tables of plain text, which each format then sets in its own way."""

from collections.abc import Sequence
from math import log, prod
from typing import NamedTuple

from quality_gate.reporters.wording import counted, percent, place
from quality_gate.results.common import CommitNote
from quality_gate.results.explain import Edit, Explanation, Factor, Learnt, Measure, Part, Period

ROWS_SHOWN = 8
IDENTIFIERS_SHOWN = 5
PLURALS = {"package": "folders", "file": "files", "function": "functions"}
OUTSIDE = "code outside functions"


class Passage(NamedTuple):
    heading: str
    sentences: Sequence[str] = ()
    header: Sequence[str] = ()
    """A column whose name starts with `>` holds numbers."""
    rows: Sequence[Sequence[str]] = ()


def title(found: Explanation) -> str:
    if found["lines"]:
        return f"{found['function'] or OUTSIDE.capitalize()} at {place(found['path'], found['lines'])}"
    return found["repository"] if found["path"] == "." else found["path"]


def standing(found: Explanation) -> str:
    by = "risk per line" if found["kind"] == "package" else "risk"
    rank = f"Number {found['rank']:,} of {found['among']:,} {PLURALS[found['kind']]} by {by}. " if found["rank"] else ""
    share = f", and {percent(found['share'])} of the fixes to expect" if found["share"] is not None else ""
    return f"{rank}It has {counted(found['sloc'], 'line')} of code{share}."


def blocks(found: Explanation) -> list[Passage]:
    every = [
        Passage("The edit that would help most", _edits(found)),
        Passage("How to untangle it", found["advice"]),
        _factors("What an edit can mend", found["mendable"]),
        _factors("What is history", found["history"]),
        *([_learnt(found["learnt"])] if found["learnt"] else []),
        _parts(found),
        _commits("The fixes behind it", found["fixes"]),
        _changes(found),
        Passage("Trend", _trend(found["trend"])),
        _coupling(found),
        Passage("Who knows it", _authors(found)),
        Passage("Measured, but not in the score", [_others(found["others"])] if found["others"] else []),
    ]
    return [block for block in every if block.sentences or block.rows]


def _edits(found: Explanation) -> list[str]:
    if not found["edits"]:
        return ["None: no change to one measure of its code would lower its risk much."]
    return [_edit(edit, found, later=index > 0) for index, edit in enumerate(found["edits"])]


def _edit(edit: Edit, found: Explanation, later: bool) -> str:
    where = f"{edit['path']}. " if found["kind"] == "package" else ""
    if edit["lines"] and found["kind"] != "function":
        where = f"{'Start with ' if later else ''}{edit['function']} at {place(edit['path'], edit['lines'])}. "
    return f"{where}{edit['words']}. Its risk would fall by {percent(edit['gain'])}."


def _factors(heading: str, factors: list[Factor]) -> Passage:
    rows = [
        (factor["metric"], _value(factor), _percentile(factor), percent(factor["share"]), factor["words"])
        for factor in factors
    ]
    heading += f": {percent(sum(factor['share'] for factor in factors))} of the score"
    return Passage(heading, (), ("Metric", ">Value", ">Worse than", ">Share", "In words"), rows)


def _learnt(learnt: Learnt) -> Passage:
    shown = sorted(learnt["identifiers"], key=lambda each: -abs(log(each["factor"])))[:IDENTIFIERS_SHOWN]
    rows = [(each["name"], f"{each['factor']:.2f}") for each in shown]
    rows.append(("(all else)", f"{learnt['factor'] / prod(each['factor'] for each in shown):.2f}"))
    sentence = "From the recent fixes and changes to code that uses the same identifiers. The factors multiply."
    heading = f"What this repository's past adds: {learnt['factor']:.2f} times the risk"
    return Passage(heading, [sentence], ("Identifier", ">Factor"), rows)


def _value(measure: Measure) -> str:
    value = measure["value"]
    return "-" if value is None else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def _percentile(measure: Measure) -> str:
    return "-" if measure["percentile"] is None else f"{measure['percentile']}%"


def _others(measures: list[Measure]) -> str:
    each = (
        f"{m['metric']} {_value(m)}" + ("" if m["percentile"] is None else f" ({_percentile(m)})") for m in measures
    )
    return f"{', '.join(each)}. In brackets is the share that it is worse than."


def _first_of(heading: str, count: int) -> str:
    return f"{heading} ({ROWS_SHOWN} of {count:,})" if count > ROWS_SHOWN else heading


def _parts(found: Explanation) -> Passage:
    def name(part: Part) -> str:
        return place(part["function"] or OUTSIDE, part["lines"]) if part["lines"] else part["path"]

    rows = [
        (name(part), f"{part['sloc']:,}", percent(part["share"]), "".join(part["reasons"][:1]))
        for part in found["parts"][:ROWS_SHOWN]
    ]
    heading = _first_of("Where its risk lies", len(found["parts"]))
    return Passage(heading, (), ("Where", ">Lines", ">Share", "Why"), rows)


def _commits(heading: str, commits: list[CommitNote]) -> Passage:
    rows = [(commit["date"], commit["commit"][:10], commit["title"]) for commit in commits[:ROWS_SHOWN]]
    return Passage(
        _first_of(heading, len(commits)), [] if rows else ["None was found."], ("Date", "Commit", "Title"), rows
    )


def _changes(found: Explanation) -> Passage:
    is_inner = found["changes_of"] not in (None, found["function"])
    block = _commits(f"The commits that changed {found['changes_of'] if is_inner else 'it'}", found["changes"])
    if not found["changes"]:
        return block
    first, sentences = found["changes"][-1], []
    if len(found["changes"]) > ROWS_SHOWN:
        sentences.append(f"The first was {first['commit'][:10]} of {first['date']}: {first['title']}")
    if not is_inner and any(fix["date"] < first["date"] for fix in found["fixes"]):
        sentences.append("Its older fixes are of lines that it took over from other code.")
    return block._replace(sentences=sentences)


def yearly(quarters: list[Period]) -> str:
    def year(part: list[Period]) -> str:
        changes, fixes = sum(q["changes"] for q in part), sum(q["fixes"] for q in part)
        return f"{counted(changes, 'change')} and {counted(fixes, 'fix', 'fixes')}"

    before = f"; {year(quarters[-8:-4])} in the year before" if len(quarters) > 4 else ""
    return f"{year(quarters[-4:])} in the last year{before}."


def _trend(quarters: list[Period]) -> list[str]:
    if not quarters:
        return []
    return [
        yearly(quarters),
        f"Changes by quarter, up to {quarters[-1]['end']}: {' '.join(str(q['changes']) for q in quarters)}",
        f"Fixes by quarter: {' '.join(str(q['fixes']) for q in quarters)}",
    ]


def _coupling(found: Explanation) -> Passage:
    skip = 0 if found["kind"] == "package" else 1
    rows = [
        (pair["path"], pair["partner"], f"{pair['together']:,}", percent(pair["share"]))[skip:]
        for pair in found["coupling"][:ROWS_SHOWN]
    ]
    heading = f"What {'its file' if found['kind'] == 'function' else 'it'} changes with"
    header = ("Its file", "Changes with", ">Times", ">Of its changes")[skip:]
    return Passage(_first_of(heading, len(found["coupling"])), [] if rows else ["Nothing in particular."], header, rows)


def _authors(found: Explanation) -> list[str]:
    each = [
        f"{author['name'] or 'someone'} ({percent(author['share'])}{'' if author['active'] else ', no longer active'})"
        for author in found["main_authors"]
    ]
    return [", ".join(each)] if each else []
