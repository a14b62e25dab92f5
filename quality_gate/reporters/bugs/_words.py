from quality_gate.reporters.wording import counted
from quality_gate.results.bugs import Bugs, LinkedFix
from quality_gate.results.common import CommitNote

SHORT_HASH = 10


def title(bugs: Bugs) -> str:
    return f"Fixes in {bugs['repository']} at {bugs['commit'][:SHORT_HASH]}"


def extent(bugs: Bugs) -> str:
    fixes = len(bugs["fixes"])
    if not fixes:
        return "No fixes were found."
    linked, groups = fixes - bugs["unlinked"], len({fix["group"] for fix in bugs["fixes"]})
    found = counted(groups, "fix", "fixes") + (f" in {fixes:,} commits" if groups < fixes else "")
    return f"{found}: {linked:,} linked to a likely cause, {bugs['unlinked']:,} not linked."


def stamp(note: CommitNote) -> str:
    return f"{note['commit'][:SHORT_HASH]} {note['date']}"


def days(fix: LinkedFix) -> str:
    return f"{fix['span']['days']:,}" if fix["span"] else "-"
