"""What the ranking before a change knew of the code that it touches."""

import numpy as np

from quality_gate.ranking.scores import Ranking


class Background:
    """The risk of each file and function, looked up by path and name."""

    def __init__(self, ranking: Ranking) -> None:
        tables = ranking.tables
        self.file_rows = {file.path: row for row, file in enumerate(tables.snapshot.files)}
        self.function_rows: dict[str, dict[str, int]] = {path: {} for path in self.file_rows}
        for row, (file, region) in enumerate(tables.regions()):
            if name := file.name_of(region):
                self.function_rows[file.path][name] = row
        self._file_risks = np.nan_to_num(-np.log(ranking.files.smooth.scores), nan=1)
        self._function_fixes = np.nan_to_num(ranking.functions.columns["recent_fixes"])

    def known_of(self, path: str, name: str | None) -> tuple[float, float]:
        return self.file_risk(path), self.function_fixes(path, name)

    def file_risk(self, path: str) -> float:
        """A new file counts as an average one."""
        return float(self._file_risks[self.file_rows[path]]) if path in self.file_rows else 1.0

    def function_fixes(self, path: str, name: str | None) -> float:
        row = self.function_rows.get(path, {}).get(name or "")
        return 0.0 if row is None else float(self._function_fixes[row])
