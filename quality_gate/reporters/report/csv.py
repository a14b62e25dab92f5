"""The ranking of files, a column for each metric."""

from itertools import chain

from quality_gate.reporters.text import csv_table
from quality_gate.results.report import Report


def render(report: Report) -> str:
    names = list(report["files"][0]["metrics"]) if report["files"] else []
    rows = (
        [
            *(file["rank"], file["path"], file["language"], file["status"], file["quality"], file["risk"]),
            *map(file["metrics"].get, names),
            "; ".join(file["reasons"]),
        ]
        for file in report["files"]
    )
    return csv_table(chain([["rank", "path", "language", "status", "quality", "risk", *names, "reasons"]], rows))
