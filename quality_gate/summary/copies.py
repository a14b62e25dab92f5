"""The copies that matter most: those that were changed or fixed together, or of which a fix reached only one."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.files.measuring import SourceFile
from quality_gate.collectors.history.lines.touches import touches_of
from quality_gate.collectors.history.metrics.coupling import LARGEST_COMMIT
from quality_gate.collectors.product.records import Function
from quality_gate.copies.of_functions import Extent, FunctionComparer, Likeness
from quality_gate.copies.pairing import similar_pairs
from quality_gate.project import Project
from quality_gate.ranking.commit_notes import commit_note
from quality_gate.ranking.reasons import times
from quality_gate.ranking.tables import Tables
from quality_gate.results.common import Place
from quality_gate.results.report import CopyResult, MissedFix
from quality_gate.storage.cache import digest, pack, unpack
from quality_gate.storage.code_digest import code_digest

MOST_LISTED = 10
MOST_COMPARED = 25
FIX_WEIGHT = 3
"""A fix that both copies needed, or that one missed, tells as much as this many changes to both."""


class _Twin(NamedTuple):
    file: SourceFile
    function: Function
    commits: Sequence[int]
    """Those that changed its code, with the one that wrote it."""


class _Pair(NamedTuple):
    twins: tuple[_Twin, _Twin]
    together: set[int]
    """The commits that changed both, once both were there."""
    fixed_together: int
    lone_fixes: tuple[set[int], set[int]]
    """For each, the fixes that changed it and not the other."""

    def weight(self, missed: int) -> int:
        return len(self.together) + FIX_WEIGHT * (self.fixed_together + missed)

    @property
    def hope(self) -> int:
        """Its likely weight, before its code is compared. Few lone fixes turn out to be in the shared code."""
        return self.weight(0) + min(sum(map(len, self.lone_fixes)), FIX_WEIGHT)


def copies_that_matter(project: Project, tables: Tables, covers: Callable[[str], bool]) -> list[CopyResult]:
    """At least one of the two is in a path that the report covers. No function is listed twice."""
    comparer, settings = FunctionComparer(project.objects, project.cache), project.settings.gate
    found: list[tuple[int, CopyResult]] = []
    listed: set[int] = set()
    compared = 0
    for pair in _likeliest_pairs(tables, covers):
        if compared == MOST_COMPARED:
            break
        if listed.isdisjoint(functions := {id(twin.function) for twin in pair.twins}):
            compared += 1
            likeness = comparer.likeness(*(_extent(tables, twin) for twin in pair.twins))
            if likeness.statements >= settings.policy_for(pair.twins[0].file.path).copy_statements:
                missed = list(_missed_fixes(project, tables, pair, likeness))
                found.append((pair.weight(len(missed)), _result(pair, likeness, missed)))
                listed |= functions
    return [result for weight, result in sorted(found, key=lambda entry: -entry[0]) if weight][:MOST_LISTED]


def _likeliest_pairs(tables: Tables, covers: Callable[[str], bool]) -> Iterator[_Pair]:
    """Those with any hope of mattering, the most first. They can be too many to hold, so each is made when needed."""
    files = tables.snapshot.files
    keys = [(row, at) for row, file in enumerate(files) for at in file.sketches]
    similar = similar_pairs([files[row].sketches[at] for row, at in keys])
    if not (len(similar) and tables.has_history):
        return
    twins = _twins(tables, {keys[place]: place for place in np.unique(similar).tolist()})
    covered = [place for place, twin in twins.items() if covers(twin.file.path)]
    similar = similar[np.isin(similar, list(twins)).all(axis=1) & np.isin(similar, covered).any(axis=1)]

    def pair_at(row: int) -> _Pair:
        return _with_history(tables, twins[similar.item(row, 0)], twins[similar.item(row, 1)])

    hopes = np.array([pair_at(row).hope for row in range(len(similar))], dtype=np.int64)
    yield from map(pair_at, np.argsort(-hopes, kind="stable")[: np.count_nonzero(hopes)].tolist())


def _twins(tables: Tables, wanted: Mapping[tuple[int, int], int]) -> dict[int, _Twin]:
    """`wanted` gives the key of each, by its file's row and its index. One that no known commit wrote is absent."""
    files, edits, activity = tables.snapshot.files, tables.region_edits, tables.activity
    places = {
        int(tables.first_regions[row]) + number: (row, region.function)
        for row in {row for row, _ in wanted}
        for number, region in enumerate(files[row].regions)
        if (row, region.function) in wanted
    }
    chosen = np.isin(edits.unit, list(places)) & activity.changes_code[edits.version]
    commits: dict[tuple[int, int], array[int]] = defaultdict(lambda: array("i"))
    for unit, commit in zip(edits.unit[chosen].tolist(), activity.commit[edits.version[chosen]].tolist(), strict=True):
        commits[places[unit]].append(commit)
    return {
        wanted[row, at]: _Twin(files[row], files[row].measurement.functions[at], own)
        for (row, at), own in commits.items()
    }


def _with_history(tables: Tables, first: _Twin, second: _Twin) -> _Pair:
    sizes, fixes = tables.snapshot.history.columns.size, tables.snapshot.fixes
    both_there = max(min(first.commits), min(second.commits))
    own, other = (
        {commit for commit in twin.commits if commit > both_there and sizes.item(commit) <= LARGEST_COMMIT}
        for twin in (first, second)
    )
    own_fixes, other_fixes = ({fixes[commit].group for commit in side & fixes.keys()} for side in (own, other))
    lone = (
        {commit for commit in own & fixes.keys() if fixes[commit].group not in other_fixes},
        {commit for commit in other & fixes.keys() if fixes[commit].group not in own_fixes},
    )
    return _Pair((first, second), own & other, len(own_fixes & other_fixes), lone)


def _extent(tables: Tables, twin: _Twin) -> Extent:
    path, start, end = twin.file.path, twin.function.start, twin.function.end
    others = [
        (each.start, each.end) for each in twin.file.measurement.functions if each.end < start or each.start > end
    ]
    return Extent(Blob(path, tables.snapshot.tree.files[path]), start, end, others)


def _missed_fixes(project: Project, tables: Tables, pair: _Pair, likeness: Likeness) -> Iterator[MissedFix]:
    """Those that wrote, amid the shared code, lines that the other copy lacks to this day."""
    history, fixes = tables.snapshot.history, tables.snapshot.fixes
    for side, (twin, lone, lines) in enumerate(zip(pair.twins, pair.lone_fixes, likeness.own_lines, strict=True)):
        writers = _writers(project, tables, twin.file, lines) if lone and lines else []
        for commit in sorted(lone, reverse=True):
            if history.commits[commit].id in writers:
                yield MissedFix(**commit_note(history, commit, fixes[commit].title), reached=side)


def _writers(project: Project, tables: Tables, file: SourceFile, lines: list[int]) -> list[str]:
    """The commits that edited these lines."""
    history = tables.snapshot.history
    tip = history.current[file.path]
    version = history.versions[tip]
    space = digest("writers", code_digest(__name__))
    key = digest(file.path, version.blob, history.commits[version.commit].id, history.state, lines)
    if known := project.cache.get(space, key):
        return list(unpack(known))
    wanted = set(lines)
    marks = array("i", (0 if line in wanted else -1 for line in range(1, len(file.measurement.code_lines) + 1)))
    found = [history.commits[history.versions[number].commit].id for number, _, _ in touches_of(history, tip, marks)]
    project.cache.save(space, [(key, pack(found))])
    return found


def _result(pair: _Pair, likeness: Likeness, missed: list[MissedFix]) -> CopyResult:
    places = [
        Place(path=twin.file.path, function=twin.function.name, lines=lines)
        for twin, lines in zip(pair.twins, likeness.lines, strict=True)
    ]
    return CopyResult(
        places=places,
        statements=likeness.statements,
        changed_together=len(pair.together),
        fixed_together=pair.fixed_together,
        missed_fixes=missed,
        reason=_reason(pair, missed),
    )


def _reason(pair: _Pair, missed: list[MissedFix]) -> str:
    counts = (("changed", len(pair.together)), ("fixed", pair.fixed_together))
    parts = [f"{verb} together {times(count)}" for verb, count in counts if count]
    if missed:
        latest = max(missed, key=lambda fix: fix["date"])
        more = f" ({len(missed) - 1} more reached only one)" if missed[1:] else ""
        parts.insert(
            0, f"the fix {latest['commit'][:10]} reached only the {('first', 'second')[latest['reached']]}{more}"
        )
    return "; ".join(parts)
