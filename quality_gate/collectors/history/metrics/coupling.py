"""Files that change together."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import permutations
from typing import NamedTuple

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
    changes: Counter[str] = Counter()
    together: Counter[tuple[str, str]] = Counter()
    oldest, versions = history.now - WINDOW, history.versions
    for number, commit in enumerate(history.commits):
        if commit.written >= oldest and commit.counted and commit.size <= LARGEST_COMMIT:
            files = (
                versions[version].file for version in history.versions_of(number) if version not in history.repeats
            )
            paths = {paths_by_file[file] for file in files if file in paths_by_file}
            changes.update(paths)
            together.update(permutations(paths, 2))
    found: dict[str, list[Partner]] = {}
    strong = [(-count, *pair) for pair, count in together.items() if count >= LEAST_TOGETHER and pair[0] in asked]
    for count, path, other in sorted(strong):
        if -count >= LEAST_SHARE * changes[path]:
            found.setdefault(path, []).append(Partner(other, -count, round(-count / changes[path], 2)))
    return found
