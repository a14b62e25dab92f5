"""Every row, in the table's order."""

from quality_gate.reporters.text import csv_table
from quality_gate.results.score import Score

FIELDS = ("id", "quality", "rank", "outlier", "weakest")


def render(result: Score) -> str:
    rows = result["rows"]
    header = [*FIELDS, *(f"quality_{name}" for name in rows[0]["characteristics"])]
    records = (
        [row["id"], row["quality"], row["rank"], int(row["outlier"]), row["weakest"], *row["characteristics"].values()]
        for row in rows
    )
    return csv_table([header]) + csv_table(records)
