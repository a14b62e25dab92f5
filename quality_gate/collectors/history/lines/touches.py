"""Which commits touched each region of today's files, found by tracing the regions back through the edits."""

from array import array
from collections.abc import Sequence

import numpy as np

from quality_gate.collectors.files.measuring import SourceFile
from quality_gate.collectors.files.regions import line_marks
from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.lines.tracing import Marks, touched, trace_back
from quality_gate.progress import announce
from quality_gate.storage.cache import Cache, digest
from quality_gate.storage.code_digest import code_digest

type Touches = np.ndarray[tuple[int, int], np.dtype[np.int32]]


def touches_of(history: History, tip: int, marks: Marks) -> list[tuple[int, int, int]]:
    """Each version that edited marked lines: its number, the mark, and how many lines. A backport is its original."""
    found = {}
    for number, own_marks, edits in trace_back(history, tip, marks):
        commit = history.versions[number].commit
        if commit >= 0 and history.commits[commit].counted and commit not in history.passed_through:
            for mark, lines in touched(own_marks, edits, new_side=True).items():
                found[history.repeats.get(number, number), mark] = lines
    return [(number, mark, lines) for (number, mark), lines in found.items()]


def region_touches(history: History, files: Sequence[SourceFile], cache: Cache, recipe: str) -> Touches:
    """Rows of version, region and lines; regions are numbered through all the files. Cached by file."""
    by_file = history.versions_by_file()
    lineages = [by_file[history.versions[history.current[file.path]].file] for file in files]
    keys = [_key(history, history.current[file.path], lineage) for file, lineage in zip(files, lineages, strict=True)]
    space = digest("touches", code_digest(__name__), recipe)
    known = cache.load(space, keys)
    fresh = {}
    for done, (file, lineage, key) in enumerate(zip(files, lineages, keys, strict=True)):
        if key not in known:
            announce("Tracing lines", done, len(files))
            marks = line_marks(file.regions, len(file.measurement.code_lines))
            place = {number: index for index, number in enumerate(lineage)}
            rows = array("i")
            for number, mark, lines in touches_of(history, history.current[file.path], marks):
                rows.extend((place[number], mark, lines))
            known[key] = fresh[key] = rows.tobytes()
    cache.save(space, fresh.items())
    touches = np.frombuffer(b"".join(known[key] for key in keys), np.int32).reshape(-1, 3).copy()
    counts = [len(known[key]) // (3 * touches.itemsize) for key in keys]
    all_versions = np.array([number for lineage in lineages for number in lineage], dtype=np.int32)
    touches[:, 0] = all_versions[touches[:, 0] + _starts(list(map(len, lineages)), counts)]
    touches[:, 1] += _starts([len(file.regions) for file in files], counts)
    return touches


def _starts(sizes: list[int], repeats: list[int]) -> np.ndarray[tuple[int], np.dtype[np.int32]]:
    return np.repeat(np.cumsum([0, *sizes], dtype=np.int32)[:-1], repeats)


def _key(history: History, tip: int, lineage: list[int]) -> str:
    """All that the trace reads, so that a rebase, a deeper clone or a new ignore list gives another key."""
    ids, versions, passed = history.graph.ids, history.versions, history.passed_through
    steps = [
        f"{ids[commit] if commit >= 0 else ''}{commit in passed:d}{version.added}{len(version.links)}"
        f"{number in history.repeats:d}"
        for number in lineage
        for version in (versions[number],)
        for commit in (version.commit,)
    ]
    return digest(versions[tip].path, versions[tip].blob, lineage.index(tip), "".join(steps))
