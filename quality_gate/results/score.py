"""The result of `score`."""

from typing import Literal, TypedDict


class ScoredRow(TypedDict):
    id: str
    quality: float | None
    """0 is worst and 1 best. None when none of the row's metrics is known."""
    rank: int | None
    """1 is worst."""
    outlier: bool
    weakest: str | None
    """The metric on which the row scores lowest."""
    characteristics: dict[str, float | None]
    """The scores of the tree's first level."""


class ScoredMetric(TypedDict):
    name: str
    bad: Literal["high", "low"]
    best: float | None
    """With this, the metric is the distance from it."""
    weight: float | None
    """Its share of the whole. None where an empirical copula, which has no weights, stands above it."""
    unknown: int


class Measures(TypedDict):
    sensitivity: float
    sensitivity_ratio: float
    outliers: int
    largest_tie: int
    margin: float
    """Scores closer than this share a rank."""


class Agreement(TypedDict):
    column: str
    rows: int
    spearman: float | None
    kendall_distance: float | None
    bias: float | None
    """Bland-Altman: the mean of quality minus the other score, and its limits of agreement."""
    low_limit: float | None
    high_limit: float | None


class Score(TypedDict):
    schema_version: int
    table: str
    baseline: str | None
    copula: str
    """That of the tree's root."""
    metrics: list[ScoredMetric]
    measures: Measures
    agreement: Agreement | None
    notices: list[str]
    rows: list[ScoredRow]
    """In the table's order."""
