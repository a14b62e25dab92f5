"""Which commits touched each region of today's files, found by tracing the regions back through the edits."""

from collections.abc import Sequence

import numpy as np

from quality_gate.collectors.files.measuring import SourceFile
from quality_gate.collectors.files.regions import line_marks
from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.lines.tracing import Marks, touched_by, trace_back
from quality_gate.progress import announce
from quality_gate.storage.cache import Cache, digest
from quality_gate.storage.code_digest import code_digest

type Touches = np.ndarray[tuple[int, int], np.dtype[np.int32]]
_ROW = np.dtype([("seal", "i8"), ("region", "i4"), ("lines", "i4")])


def touches_of(history: History, tip: int, marks: Marks) -> list[tuple[int, int, int]]:
    """Each version that edited marked lines: its number, the mark, and how many lines. A backport is its original."""
    found = {}
    for number, own_marks in trace_back(history, tip, marks):
        version = history.versions[number]
        commit = version.commit
        if commit >= 0 and history.commits[commit].counted and commit not in history.passed_through:
            for mark, lines in touched_by(version, own_marks).items():
                found[history.repeats.get(number, number), mark] = lines
    return [(number, mark, lines) for (number, mark), lines in found.items()]


def region_touches(history: History, files: Sequence[SourceFile], cache: Cache, recipe: str) -> Touches:
    """Rows of version, region and lines; regions are numbered through all the files. Cached by file."""
    seals = history.seals
    tips = [history.current[file.path] for file in files]
    keys = [f"{seals[tip]} {history.versions[tip].blob}" for tip in tips]
    space = digest("touches", code_digest(__name__), recipe)
    known = cache.load(space, keys)
    fresh = {}
    for done, (file, tip, key) in enumerate(zip(files, tips, keys, strict=True)):
        if key not in known:
            announce("Tracing lines", done, len(files))
            found = touches_of(history, tip, line_marks(file.regions, len(file.measurement.code_lines)))
            rows = [(seals[number], mark, lines) for number, mark, lines in found]
            known[key] = fresh[key] = np.array(rows, _ROW).tobytes()
    cache.save(space, fresh.items())
    every = np.frombuffer(b"".join(known[key] for key in keys), _ROW)
    first_regions = np.cumsum([0, *(len(file.regions) for file in files)])[:-1]
    regions = every["region"] + np.repeat(first_regions, [len(known[key]) // _ROW.itemsize for key in keys])
    order = np.argsort(all_seals := np.asarray(seals))
    numbers = order[np.searchsorted(all_seals[order], every["seal"])]
    return np.stack([numbers, regions, every["lines"]], axis=1, dtype=np.int32)
