"""Files that change together."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import chain, permutations
from typing import NamedTuple

import numpy as np

from quality_gate.collectors.history.commits.timeline import YEAR, History

# A larger commit is a sweep, and says nothing about any two of its files.
LARGEST_COMMIT = 20
WINDOW = 3 * YEAR
LEAST_TOGETHER = 4
LEAST_SHARE = 0.4


class Partner(NamedTuple):
    path: str
    together: int
    share: float
    """Of the changes to the file that this is a partner of."""


def partners(history: History, paths_by_file: Mapping[int, str], asked: Collection[str]) -> dict[str, list[Partner]]:
    """For each asked path, the other files that usually change with it, closest first."""
    commits, versions = history.columns, history.versions.columns
    telling = (commits.written >= history.now - WINDOW) & commits.counted & (commits.size <= LARGEST_COMMIT)
    # The last is for the versions of no known commit.
    chosen = np.append(telling, False)[versions.commit]
    chosen[list(history.repeats)] = False
    by_commit: dict[int, set[str]] = defaultdict(set)
    for commit, file in zip(versions.commit[chosen].tolist(), versions.file[chosen].tolist(), strict=True):
        if file in paths_by_file:
            by_commit[commit].add(paths_by_file[file])
    changes = Counter(chain.from_iterable(by_commit.values()))
    together = Counter(pair for paths in by_commit.values() for pair in permutations(paths, 2))
    found: dict[str, list[Partner]] = {}
    strong = [(-count, *pair) for pair, count in together.items() if count >= LEAST_TOGETHER and pair[0] in asked]
    for count, path, other in sorted(strong):
        if -count >= LEAST_SHARE * changes[path]:
            found.setdefault(path, []).append(Partner(other, -count, round(-count / changes[path], 2)))
    return found
