"""A row for each repository, also for one that could not be scored."""

from quality_gate.reporters.text import csv_table
from quality_gate.results.portfolio import Portfolio

COLUMNS = [
    *("rank", "name", "path", "status", "quality", "history_score", "code_score", "files", "sloc", "commits"),
    *("commit", "date", "history", "worst_file", "notes"),
]


def render(portfolio: Portfolio) -> str:
    rows: list[dict[str, object]] = [
        {
            **system,
            **{f"{name}_score": score for name, score in system["characteristics"].items()},
            "status": "scored" if system["history"] == "complete" else "code only",
            "worst_file": system["worst_files"][0]["path"],
            "notes": " ".join(system["notices"]),
        }
        for system in portfolio["repositories"]
    ]
    rows += [{**failure, "status": "failed", "notes": failure["reason"]} for failure in portfolio["failed"]]
    return csv_table([COLUMNS, *(map(row.get, COLUMNS) for row in rows)])
