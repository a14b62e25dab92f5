"""`score` for pandas. It needs the [analysis] extra."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

import numpy as np
lazy import pandas as pd

from quality_gate.commands.score.columns import ColumnSource
from quality_gate.commands.score.run import score_table
from quality_gate.commands.score.sources import read_reference
from quality_gate.config.score import Scoring
from quality_gate.errors import UserError, require_extra
from quality_gate.tabular.arrays import Floats
from quality_gate.tabular.numbers import NumberColumn
from quality_gate.tabular.sheet import FIRST_BATCH, Names, counts_rows

NUMERIC = "biuf"


def score(
    frame: pd.DataFrame,
    *,
    columns: Iterable[str] = (),
    copula: str | None = None,
    low_is_bad: Iterable[str] = (),
    best: Mapping[str, float] | None = None,
    weights: Mapping[str, float] | str | None = None,
    model: str | PathLike[str] | None = None,
    baseline: pd.DataFrame | str | PathLike[str] | None = None,
    compare: str | None = None,
) -> pd.DataFrame:
    """The columns of `quality-gate score --format csv` on the frame's index, with the rest of its JSON in `attrs`.

    The arguments are that command's options. Bad input raises `quality_gate.errors.UserError`.
    """
    require_extra("analysis", "Scoring a DataFrame", "pandas")
    reference: ColumnSource | None = None
    if baseline is not None:
        is_path = isinstance(baseline, str | PathLike)
        reference = read_reference(Path(baseline)) if is_path else _Frame(baseline, "The baseline")
    given = weights if isinstance(weights, str) else _by_name(weights)
    compared = None if compare is None else str(compare)
    scoring = Scoring(_names(columns), None, copula, _names(low_is_bad), _by_name(best), given, compared)
    result = score_table(_Frame(frame, "The frame"), scoring, Path(model) if model else None, reference)
    rows = result["rows"]
    kinds = {"quality": "float64", "rank": "Int64", "outlier": "bool", "weakest": "string"}
    scores = pd.DataFrame(rows, index=frame.index, columns=list(kinds)).astype(kinds)
    for name in rows[0]["characteristics"]:
        scores[f"quality_{name}"] = np.array([row["characteristics"][name] for row in rows], dtype=np.float64)
    scores.attrs = {key: value for key, value in result.items() if key != "rows"}
    return scores


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(map(str, names))


def _by_name(numbers: Mapping[str, float] | None) -> dict[str, float]:
    """Also from a Series, and with columns that are numbered."""
    return {} if numbers is None else {str(name): number for name, number in numbers.items()}


class _Frame:
    def __init__(self, frame: pd.DataFrame, source: str) -> None:
        self._frame = frame
        self.source = source
        self.names = Names(map(str, frame.columns), source)
        self.ids = [""] * len(frame)
        self.id_name: str | None = None
        self.skipped_lines: list[int] = []

    def metrics(self) -> list[str]:
        return [name for place, name in enumerate(self.names) if not counts_rows(name) and self._has_numbers(place)]

    def values(self, name: str) -> Floats:
        column = self._frame.iloc[:, self.names.place(name)]
        if column.dtype.kind not in NUMERIC:
            return self._as_cells(column).values({"."})[1:]
        values: Floats = column.to_numpy(dtype=np.float64, na_value=np.nan)
        if np.isinf(values).any():
            raise UserError(f"{self.source}: column '{name}' holds infinity. Replace it with a number, or with NaN.")
        return values

    def _has_numbers(self, place: int) -> bool:
        column = self._frame.iloc[:, place]
        if column.dtype.kind in NUMERIC:
            return True
        start = self._as_cells(column.dropna().head(FIRST_BATCH))
        return bool(start.numbers) and not start.is_text

    def _as_cells(self, column: pd.Series) -> NumberColumn:
        """One "-" or None makes pandas keep a whole column as objects. They are read as a file's cells are."""
        cells = NumberColumn(str(column.name), self.source)
        # An empty cell stands for the header, so that the first row is line 1.
        cells.add(["", *(str(value).strip() for value in column)], range(len(column) + 1))
        return cells
