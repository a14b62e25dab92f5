"""Metrics that the default model does not use. `fit_model --hypotheses` tries each on repositories left out."""

import numpy as np

from quality_gate.collectors.history.metrics.process import nearby
from quality_gate.commands.backtest.contenders import folder_numbers
from quality_gate.ranking.optional_metrics import measure_design
from quality_gate.ranking.tables import Columns, columns_of

NEWCOMER_COMMITS = 5


def add_hypotheses(project, tables):
    """Returns, for files and for functions, each hypothesis with its columns. High is bad in all of them."""
    design = measure_design(project, tables.snapshot)
    dependencies = design.dependencies
    of_design = Columns(tables.files.size, columns_of([design.files.get(f.path, {}) for f in tables.snapshot.files]))
    files, functions = tables.files, tables.functions
    for_files = _from_edits(tables, tables.file_edits) | {
        "the history of coupled files": [_of_coupled(tables, files["recent_fixes"])],
        "the history of the folder": [_of_folder(tables, files["recent_fixes"])],
        "the history of callers": [_of_callers(tables, dependencies, files["recent_fixes"])],
        "design: CBO, RFC, LCOM, DIT, fan-in, fan-out": [
            of_design[name] for name in ("cbo", "rfc", "lcom", "dit", "fan_in", "fan_out")
        ],
        "ownership": [-files["ownership"]],
    }
    inherited = {name: [column[tables.region_files] for column in columns] for name, columns in for_files.items()}
    for_functions = inherited | _from_edits(tables, tables.region_edits)
    for_functions["code next to a fix"] = [nearby(functions["recent_fixes"], tables.region_files)]
    return for_files, for_functions


def _from_edits(tables, edits):
    activity = tables.activity
    weight, fix = activity.weights(edits, 1), activity.fix[edits.version]
    spread = np.bincount(activity.commit[edits.version])[activity.commit[edits.version]]
    experience = _experience(tables.snapshot.history.authors)[activity.commit[edits.version]]
    return {
        "new and lately rewritten code": [
            -edits.largest(activity.age[edits.version], 0),
            edits.total(activity.weights(edits, 1, damping=0) * edits.lines),
        ],
        "newcomers' commits": [edits.total(weight * (experience < NEWCOMER_COMMITS))],
        "change entropy": [edits.total(activity.weights(edits, 1, damping=1) * np.log1p(spread))],
        "fixes weighted by their focus": edits.distinct(fix, activity.weights(edits, 2, damping=1)),
        "half-lives of 3 months and 1 year": [edits.total(activity.weights(edits, 0.25)), edits.total(weight)],
    }


def _experience(authors):
    seen = {}
    counts = []
    for author in authors:
        counts.append(seen.get(author, 0))
        seen[author] = counts[-1] + 1
    return np.array(counts)


def _of_coupled(tables, values):
    edits = tables.file_edits
    commit, weight = tables.activity.commit[edits.version], tables.activity.weights(edits, 2, damping=1)
    others = np.bincount(commit, values[edits.unit])[commit] - values[edits.unit]
    return edits.total(weight * others) / (edits.total(weight * (np.bincount(commit)[commit] - 1)) + 0.5)


def _of_folder(tables, values):
    folder = folder_numbers(tables)
    return (np.bincount(folder, values) / (np.bincount(folder, tables.files["sloc"]) + 200))[folder]


def _of_callers(tables, dependencies, values):
    rows = {file.path: row for row, file in enumerate(tables.snapshot.files)}
    total = np.zeros(len(rows))
    for caller, used in dependencies.items():
        for path in used:
            total[rows[path]] += values[rows[caller]] / len(used)
    return total
