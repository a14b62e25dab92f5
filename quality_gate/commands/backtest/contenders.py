"""The product's orders and its rivals', for the functions, files and packages of one cut."""

from typing import NamedTuple

import numpy as np

from quality_gate.collectors.history.metrics.process import Edits
from quality_gate.past.layout import FileLayout, layout_of
from quality_gate.paths import folder_of
from quality_gate.ranking.scores import Ranking
from quality_gate.ranking.tables import Columns, Tables
from quality_gate.results.backtest import BEST, CHANCE, FILE_HOTSPOTS, HOTSPOTS, INSPECTION, LARGEST, RANKING
from quality_gate.scoring.evaluation import Units
from quality_gate.tabular.arrays import Floats, Ints

LEVELS = ("functions", "files", "packages")


class Contest(NamedTuple):
    units: Units
    scores: dict[str, Floats]


class Forecast(NamedTuple):
    """What the contenders knew at a cut. It outlives the ranking, which takes as much memory as a report."""

    layout: list[FileLayout]
    files: dict[str, Floats]
    functions: dict[str, Floats]
    region_files: Ints
    folders: Ints


def forecast_of(ranking: Ranking) -> Forecast:
    tables = ranking.tables
    files = {"risk": ranking.files.risk, "worth": ranking.file_worth}
    functions = {"risk": ranking.functions.risk, "worth": ranking.function_worth}
    files |= _facts(tables, tables.files, tables.file_edits)
    functions |= _facts(tables, tables.functions, tables.region_edits)
    return Forecast(layout_of(tables.snapshot), files, functions, tables.region_files, folder_numbers(tables))


def contests(forecast: Forecast, file_fixes: Floats, region_fixes: Floats) -> dict[str, Contest]:
    files, functions = forecast.files | {"fixes": file_fixes}, forecast.functions | {"fixes": region_fixes}
    packages = {name: np.bincount(forecast.folders, np.nan_to_num(each)).astype(float) for name, each in files.items()}
    packages["worth"] = packages["risk"] / np.maximum(packages["sloc"], 1)
    whole_files = (files["revisions_last_year"] * files["sloc"])[forecast.region_files]
    return {
        "functions": _contest(functions, forecast.region_files, {FILE_HOTSPOTS: whole_files}),
        "files": _contest(files, np.arange(len(forecast.folders)), {}),
        "packages": _contest(packages, np.unique(forecast.folders), {}),
    }


def folder_numbers(tables: Tables) -> Ints:
    """A package here is the files directly in one folder, so that each file is in just one."""
    return np.unique([folder_of(file.path) for file in tables.snapshot.files], return_inverse=True)[1]


def _facts(tables: Tables, columns: Columns, edits: Edits) -> dict[str, Floats]:
    """Google's bugspots weighs each fix by a logistic curve over the time from the first commit to now."""
    activity = tables.activity
    time = 1 - activity.age[edits.version] / max(activity.age[activity.counted].max(initial=0), 1)
    bugspots = edits.distinct(activity.fix[edits.version], 1 / (1 + np.exp(12 - 12 * time)))[0]
    return {"bugspots": bugspots} | {n: columns[n] for n in ("sloc", "revisions", "revisions_last_year", "bug_fixes")}


def _contest(facts: dict[str, Floats], file: Ints, others: dict[str, Floats]) -> Contest:
    lines = facts["sloc"]
    scores = {
        RANKING: facts["risk"],
        INSPECTION: facts["worth"],
        CHANCE: np.zeros(len(lines)),
        LARGEST: lines,
        "smallest first": -lines,
        "revisions": facts["revisions"],
        "past fixes": facts["bug_fixes"],
        "bugspots": facts["bugspots"],
        HOTSPOTS: facts["revisions_last_year"] * lines,
        **others,
        BEST: facts["fixes"] / np.maximum(lines, 1),
    }
    code = lines > 0
    units = Units(lines[code], facts["fixes"][code], np.unique(file[code], return_inverse=True)[1])
    return Contest(units, {name: column[code] for name, column in scores.items()})
