"""The order in which to read the pieces of a change: by expected fixes for each changed line."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from quality_gate.changes.pieces import Piece
from quality_gate.changes.units import Texts
from quality_gate.collectors.files.regions import BETWEEN
from quality_gate.ranking.scores import Ranking
from quality_gate.ranking.tables import columns_of
from quality_gate.scoring.ecdf import Floats, Ints

_CONDITION = re.compile(rb"\b(?:if|elif|elsif|unless|while|for|and|or)\b|&&|\|\|")


class Background:
    """What the ranking before a change knew of the code that it touches."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking
        tables = ranking.tables
        self._files = {file.path: row for row, file in enumerate(tables.snapshot.files)}
        self._functions = {
            (file.path, file.measurement.functions[region.function].name): row
            for row, (file, region) in enumerate(tables.regions())
            if region.function != BETWEEN
        }
        self._file_penalty = np.nan_to_num(-np.log(ranking.files.smooth.scores), nan=1)
        self._function_fixes = np.nan_to_num(ranking.functions.columns["recent_fixes"])

    def file_row(self, path: str) -> int | None:
        return self._files.get(path)

    def function_row(self, piece: Piece) -> int | None:
        before = piece.match.before
        return self._functions.get((before.version.path, before.name)) if before and before.name else None

    def terms(self, pieces: Sequence[Piece], texts: Texts) -> dict[str, Floats]:
        texts.load(piece.match.after for piece in pieces)
        return columns_of([self._terms(piece, texts.lines(piece.match.after)) for piece in pieces])

    def _terms(self, piece: Piece, lines: Mapping[int, bytes]) -> Mapping[str, float]:
        file, function = self.file_row(piece.diff.old_path), self.function_row(piece)
        text = b"\n".join(lines.get(line, b"") for line in piece.lines)
        return {
            "characters": len(text),
            "conditions": len(_CONDITION.findall(text)),
            "edits": len(piece.ranges),
            "cyclomatic": piece.match.after.metrics["cyclomatic"],
            "new_decisions": max(piece.new_decisions, 0),
            "function_fixes": 0 if function is None else self._function_fixes[function],
            # A new file counts as an average one.
            "file_risk": 1 if file is None else self._file_penalty[file],
        }


def reading_order(sizes: Sequence[int], terms: Mapping[str, Floats], powers: Mapping[str, float]) -> Ints:
    if not sizes:
        return np.zeros(0, dtype=np.int64)
    expected = np.prod([(1 + terms[name]) ** power for name, power in powers.items()], axis=0)
    return np.argsort(-np.round(expected / np.array(sizes), 9), kind="stable")
