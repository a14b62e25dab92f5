"""Metrics that the default model does not use. `fit_model --hypotheses` tries each on repositories left out."""

from array import array
from collections import Counter, defaultdict

import numpy as np

from quality_gate.collectors.files.regions import BETWEEN, line_marks
from quality_gate.collectors.history.lines.touches import touches_of
from quality_gate.collectors.history.metrics.process import Edits
from quality_gate.commands.backtest.contenders import folder_numbers
from quality_gate.copies.pairing import similar_pairs
from quality_gate.languages import language_of
from quality_gate.syntax.scanning.identifiers import Identifiers

ERRORS = frozenset(b"try catch except raise throw rescue finally err Err errno panic".split())
STATEMENTS = (
    frozenset(b"if elif elsif unless while for case when match guard switch".split()),
    frozenset(b"return break continue goto".split()),
    ERRORS,
)


def add_hypotheses(project, tables):
    history, blobs = tables.snapshot.history, [tables.snapshot.tree.files[file.path] for file in tables.snapshot.files]
    texts = project.objects.read(blobs)
    touches = (
        touches_of(history, history.current[file.path], array("i", range(len(file.measurement.code_lines))))
        for file in tables.snapshot.files
    )
    return hypotheses_of(tables, [texts[blob] for blob in blobs], touches)


def hypotheses_of(tables, texts, line_touches):
    """Returns, for files and for functions, each hypothesis with its columns. High is bad in all of them."""
    files, functions, region_files = tables.files, tables.functions, tables.region_files
    sources = [Identifiers(text, language_of(f.path)) for f, text in zip(tables.snapshot.files, texts, strict=True)]
    used = [sources[row].on(region.lines) for row, (_, region) in zip(region_files, tables.regions(), strict=True)]
    calls, of_callees, of_callers = _calls(tables, used)
    folder = folder_numbers(tables)
    of_folder = np.bincount(folder, files["recent_fixes"]) / (np.bincount(folder, files["sloc"]) + 200)
    for_functions = {
        "changes to conditions, to jumps and to error handling": _by_statement(tables, sources, line_touches),
        "error handling": [np.array([len(ERRORS.intersection(names)) for names in used], dtype=float)],
        "having a copy": [_copied(tables)],
        "calls to the repository's own functions": [calls],
        "the changes to what it calls, and to its callers": [of_callees, of_callers],
        "changes that came with a test": [functions["tested_revisions"]],
        "changes to the code beside it": [functions["nearby_revisions"]],
        "the fixes of its folder": [of_folder[folder][region_files]],
    }
    for_files = {
        name: [np.bincount(region_files, column, files.size) for column in columns]
        for name, columns in for_functions.items()
    }
    return for_files | {"the fixes of its folder": [of_folder[folder]]}, for_functions


def _by_statement(tables, sources, line_touches):
    """A line's kind is that of the keywords which it has today."""
    found = [set() for _ in STATEMENTS]
    firsts = tables.first_regions[:-1]
    for file, first, source, touches in zip(tables.snapshot.files, firsts, sources, line_touches, strict=True):
        regions, versions = line_marks(file.regions, len(file.measurement.code_lines)), defaultdict(list)
        for version, line, _ in touches:
            versions[line].append(version)
        for line in (line for line in versions if regions[line] >= 0):
            names = source.on([(line + 1, line + 1)])
            for keywords, edits in zip(STATEMENTS, found, strict=True):
                if not keywords.isdisjoint(names):
                    edits.update((first + regions[line], version) for version in versions[line])
    pairs = (np.array(sorted(edits), dtype=int).reshape(-1, 2).T for edits in found)
    each = (Edits(tables.functions.size, unit, version, np.ones(len(unit))) for unit, version in pairs)
    return [edits.total(tables.activity.weights(edits, half_life=1)) for edits in each]


def _calls(tables, used):
    """A function calls those whose bare name it uses. One that shares its name with others counts for less."""
    changes, defined = tables.functions["recent_revisions"], defaultdict(list)
    for row, (file, region) in enumerate(tables.regions()):
        if region.function != BETWEEN:
            name = file.measurement.functions[region.function].name
            defined[name.partition("#")[0].rpartition(".")[2].encode()].append(row)
    means = {name: changes[rows].mean() for name, rows in defined.items()}
    called = [[name for name in names if name in defined and defined[name] != [row]] for row, names in enumerate(used)]
    callers, of_callers = Counter(), np.zeros(len(used))
    for own_changes, names in zip(changes.tolist(), called, strict=True):
        callers.update(dict.fromkeys(names, own_changes))
    for name, rows in defined.items():
        of_callers[rows] = callers[name] / len(rows)
    of_callees = np.array([sum(map(means.get, names)) for names in called], dtype=float)
    return np.array(list(map(len, called)), dtype=float), of_callees, of_callers


def _copied(tables):
    sketches = {(file.path, at): own for file in tables.snapshot.files for at, own in file.sketches.items()}
    keys = list(sketches)
    copied = {keys[place] for place in similar_pairs(list(sketches.values())).flat}
    return np.array([(file.path, region.function) in copied for file, region in tables.regions()], dtype=float)
