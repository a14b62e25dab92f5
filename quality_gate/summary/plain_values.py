"""Turns numbers and people into the plain values that results hold."""

from collections.abc import Iterable, Mapping

import numpy as np

from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.metrics.knowledge import Expert
from quality_gate.results.common import Author
from quality_gate.tabular.arrays import Floats


def authors(history: History, experts: Iterable[Expert], named: bool) -> list[Author]:
    return [Author(name=history.names[e.person] if named else None, share=e.share, active=e.active) for e in experts]


def plain(column: Floats) -> list[float | None]:
    """Whole numbers as integers, and unknown as None."""
    whole = column == np.floor(column)
    if whole.all():
        return column.astype(np.int64).tolist()  # type: ignore[no-any-return]
    values = column.astype(object)
    values[whole] = column[whole].astype(np.int64)
    values[np.isnan(column)] = None
    return values.tolist()  # type: ignore[no-any-return]


def plain_rows(columns: Mapping[str, Floats], count: int) -> list[dict[str, float | None]]:
    rows = zip(*map(plain, columns.values()), strict=True) if columns else [()] * count
    return [dict(zip(columns, row, strict=True)) for row in rows]
