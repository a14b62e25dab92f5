"""A row for each point."""

from quality_gate.reporters.text import csv_table
from quality_gate.results.trend import Trend, TrendPoint


def render(trend: Trend) -> str:
    names = list(TrendPoint.__annotations__)
    return csv_table([names, *(map(point.get, names) for point in trend["points"])])
