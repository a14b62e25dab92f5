"""The commits that only reformat, so that the lines they rewrite keep their history."""

import re

lazy import numpy as np

from quality_gate.collectors.history.commits.columns import VersionColumns
from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.collectors.history.commits.timeline import Commit
from quality_gate.decoding import text_of
from quality_gate.git.objects import Objects

SWEEPING_FILES = 10


def ignored_commits(objects: Objects, graph: Graph, blob: str | None) -> set[int]:
    """Those that a `.git-blame-ignore-revs` lists."""
    listing = text_of(b"".join(objects.read([blob] if blob else []).values()))
    ids = re.findall(r"^[ \t]*([0-9a-f]{40,64})\b", listing.lower(), re.MULTILINE)
    return {graph.numbers[id] for id in ids if id in graph.numbers}


def sweeping_reformats(commits: list[Commit], versions: VersionColumns) -> set[int]:
    """Commits over many files that say they only reformat, or that change no code in nearly all of them."""
    is_edit = (versions.added > 0) & (versions.deleted > 0)
    edited = np.bincount(versions.commit[is_edit], minlength=len(commits))
    same_code = np.bincount(versions.commit[is_edit & (versions.code == 0)], minlength=len(commits))
    return {
        number
        for number in np.flatnonzero(edited >= SWEEPING_FILES).tolist()
        if (commit := commits[number]).counted and (commit.reading.reformat or same_code[number] >= 0.9 * commit.size)
    }
