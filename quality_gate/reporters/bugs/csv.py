"""A row for each fix."""

from quality_gate.reporters.text import csv_table
from quality_gate.results.bugs import Bugs

HEADER = ("commit", "date", "title", "reason", "issue", "files", "introduced_by", "basis", "introduced", "days")


def render(bugs: Bugs) -> str:
    rows = [
        [
            *(fix["commit"], fix["date"], fix["title"], fix["reason"], fix["issue"]),
            *("; ".join(fix["files"]), " ".join(fix["introduced_by"]), fix["basis"]),
            *((span["introduced"], span["days"]) if (span := fix["span"]) else (None, None)),
        ]
        for fix in bugs["fixes"]
    ]
    return csv_table([HEADER, *rows])
