"""Which commits touched each region of today's files, found by tracing the regions back through the edits."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from quality_gate.collectors.files.measuring import SourceFile
from quality_gate.collectors.files.regions import line_marks
from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.lines.tracing import LineMarks, touched_by, trace_back
from quality_gate.git.process import encode
from quality_gate.progress import announce
from quality_gate.storage.cache import Cache, digest
from quality_gate.storage.code_digest import code_digest

type Touches = np.ndarray[tuple[int, int], np.dtype[np.int32]]
_ROW = np.dtype([("version", "i8"), ("region", "i4"), ("lines", "i4")])


def touches_of(history: History, tip: int, marks: LineMarks) -> list[tuple[int, int, int]]:
    """Each version that edited marked lines: its number, the mark, and how many lines. A backport is its original."""
    rows = np.array(_traced(history, tip, marks), np.int32).reshape(-1, 3)
    return [(number, mark, lines) for number, mark, lines in _once_each(history, rows).tolist()]


def region_touches(history: History, files: Sequence[SourceFile], cache: Cache, recipe: str) -> Touches:
    """Rows of version, region and lines; regions are numbered through all the files. Cached by file."""
    seals = _seals(history)
    tips = [history.current[file.path] for file in files]
    keys = list(map(history.name_of, tips))
    space = digest("touches", code_digest(__name__), recipe)
    known = cache.load(space, keys)
    fresh = {}
    for done, (file, tip, key) in enumerate(zip(files, tips, keys, strict=True)):
        if key not in known:
            announce("Tracing lines", done, len(files))
            rows = np.array(_traced(history, tip, line_marks(file.regions, len(file.measurement.code_lines))), _ROW)
            rows["version"] = seals[rows["version"]]
            known[key] = fresh[key] = rows.tobytes()
    cache.save(space, fresh.items())
    every = np.frombuffer(b"".join(known[key] for key in keys), _ROW)
    first_regions = np.cumsum([0, *(len(file.regions) for file in files)])[:-1]
    regions = every["region"] + np.repeat(first_regions, [len(known[key]) // _ROW.itemsize for key in keys])
    order = np.argsort(seals)
    numbers = order[np.searchsorted(seals[order], every["version"])]
    return _once_each(history, np.stack([numbers, regions, every["lines"]], axis=1, dtype=np.int32))


def _traced(history: History, tip: int, marks: LineMarks) -> list[tuple[int, int, int]]:
    return [
        (number, mark, lines)
        for number, own_marks in trace_back(history, tip, marks)
        if (version := history.versions[number]).commit >= 0 and history.commits[version.commit].counted
        for mark, lines in touched_by(version, own_marks).items()
    ]


def _once_each(history: History, rows: Touches) -> Touches:
    """Without reformats, and with each backport as its original. Later commits can change which those are."""
    stands_for = history.stands_for
    rows[:, 0] = stands_for[rows[:, 0]]
    rows = rows[rows[:, 0] >= 0]
    if not history.repeats:
        return rows
    _, first = np.unique(rows[:, 1].astype(np.int64) * len(stands_for) + rows[:, 0], return_index=True)
    once: Touches = rows[np.sort(first)]
    return once


def _seals(history: History) -> NDArray[np.int64]:
    """For each version, a number made of its commit's id and its path, which is the same under any tip."""
    of_commits = np.frombuffer(bytes.fromhex("".join([id[:16] for id in history.graph.ids]) + "0" * 16), np.int64)
    of_paths = np.array([zlib.crc32(encode(path)) for path in history.versions.paths], np.int64)
    seals: NDArray[np.int64] = of_commits[history.versions.columns.commit] ^ of_paths[history.versions.columns.path]
    return seals
