"""The short of an explanation, for many functions at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from quality_gate.collectors.history.metrics.process import Edits
from quality_gate.ranking.commit_notes import commit_note
from quality_gate.results.common import CommitNote, LineRanges
from quality_gate.scoring.rounding import significant
from quality_gate.summary.builder import ReportBuilder
from quality_gate.summary.quarters import fixes_behind


class FunctionRisk(NamedTuple):
    path: str
    name: str
    lines: LineRanges
    rank: int
    among: int
    reasons: list[str]
    fixes: list[CommitNote]
    """Newest first."""


def riskiest_functions(builder: ReportBuilder, files: Sequence[int]) -> list[int]:
    """The rows of the scored functions in the files that have these rows, worst first."""
    tables, risk = builder.tables, significant(builder.ranking.functions.risk)
    rows = np.flatnonzero(tables.is_function & np.isin(tables.region_files, files) & ~np.isnan(risk))
    return list(rows[np.argsort(-risk[rows], kind="stable")].tolist())


def function_risks(builder: ReportBuilder, rows: Sequence[int]) -> list[FunctionRisk]:
    tables, snapshot = builder.tables, builder.snapshot
    risk, edits = significant(builder.ranking.functions.risk), tables.region_edits
    own = np.isin(edits.unit, rows)
    fixed, commits = fixes_behind(
        tables, Edits(edits.unit_count, edits.unit[own], edits.version[own], edits.lines[own])
    )
    ranked = risk[tables.is_function]
    return [
        FunctionRisk(
            path=file.path,
            lines=list(region.lines),
            name=file.measurement.functions[region.function].name,
            rank=1 + int((ranked > risk[row]).sum()),
            among=len(ranked),
            reasons=builder.function_reasons.of(row, int(tables.region_files[row])),
            fixes=[
                commit_note(snapshot.history, commit, snapshot.fixes[commit].title)
                for commit in commits[fixed == row].tolist()
            ],
        )
        for row in rows
        for file, region in [tables.region(row)]
    ]
