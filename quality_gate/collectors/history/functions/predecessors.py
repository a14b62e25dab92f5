"""Finds what a function was before a commit that renamed, moved or reshaped it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.functions.occurrences import Occurrence, OldFile, OldFiles
from quality_gate.languages import language_of
from quality_gate.paths import name_of
lazy from quality_gate.syntax.parsing import parse_file
lazy from quality_gate.syntax.same_shape import shape_of

# How alike a function that vanished must be to one that appeared, to be the same one.
SAME_NAME_AND_FILE, SAME_NAME, SAME_FILE, ELSEWHERE = 0.05, 0.25, 0.5, 0.6
MOST_FILES_SEARCHED = 20
# In a commit that takes code out of no more files, they are all searched.
FEW_FILES = 4
# A shorter function has the shape of many others.
SHORTEST_SHAPE = 4


def predecessor_in(new: Occurrence, old_file: OldFile) -> Occurrence | None:
    """In the version before of its own file: the function of the same signature, if there is one."""
    same = [old for old in old_file.functions if _identity(old) == _identity(new)]
    twins = [other for other in new.file.functions if _identity(other) == _identity(new)]
    if len(same) == len(twins) == 1:
        return same[0]
    if len(same) == len(twins) and new.text not in [old.text for old in same]:
        return same[twins.index(new)]
    best = max(same, key=new.likeness, default=None)
    return best if best and max(map(best.likeness, twins)) <= best.likeness(new) else None


def predecessor_anywhere(history: History, files: OldFiles, new: Occurrence, earlier: int | None) -> Occurrence | None:
    """The likeliest of the functions that the commit took out of any file, or a merge out of the version `earlier`."""
    own_file = None if earlier is None else files.get(earlier)
    rivals = _only_in(new.file, own_file)
    is_merge = not history.commits[history.versions[new.file.version].commit].counted
    in_own_file = [(own_file, new.file)] if own_file else []
    best, most = None, 0.0
    for before, after in chain(in_own_file, () if is_merge else _searched(history, files, new)):
        for old in _only_in(before, after):
            merit = _merit(old, new, before is own_file)
            if merit > most and all(_merit(old, rival, before is own_file) <= merit for rival in rivals):
                best, most = old, merit
        if best and best.text == new.text:
            break
    return best


def _identity(function: Occurrence) -> tuple[str, bytes]:
    return function.place.name, function.signature


def _only_in(file: OldFile, other: OldFile | None) -> list[Occurrence]:
    """The functions whose name and signature the other version has less often."""
    surplus = Counter(map(_identity, file.functions)) - Counter(map(_identity, other.functions if other else ()))
    return [function for function in file.functions if _identity(function) in surplus]


def _merit(old: Occurrence, new: Occurrence, in_one_file: bool) -> float:
    """Over 0 if the two can be one function."""
    if old.place.own_name == new.place.own_name:
        least = SAME_NAME_AND_FILE if in_one_file else SAME_NAME
    else:
        least = SAME_FILE if in_one_file else ELSEWHERE
    likeness = old.likeness(new)
    if likeness <= least and _have_one_shape(old, new):
        likeness = ELSEWHERE + 0.01
    return likeness - least / 2 if likeness > least else 0


def _have_one_shape(old: Occurrence, new: Occurrence) -> bool:
    """Whatever their names and literals are."""
    if len(new.lines) < SHORTEST_SHAPE or old.phrases.total() != new.phrases.total():
        return False
    shapes = [
        shape_of(parsed, parsed.function_at(one.place.head + 1))
        for one in (old, new)
        if (parsed := parse_file(one.file.path, one.file.data))
    ]
    return len(shapes) == 2 and shapes[0] == shapes[1]


def _searched(history: History, files: OldFiles, new: Occurrence) -> Iterator[tuple[OldFile, OldFile | None]]:
    """The other files that the patch suggests it came from; each before and after the commit."""
    versions, own = history.versions, history.versions[new.file.version]
    spans = own.moves.arrived if own.moves else ()
    sources = {s.source for s in spans if new.place.start < s.new_start + s.new_count and s.new_start < new.place.end}
    shrunk = [
        (versions[number].links[0][0], number)
        for number in history.versions_of(own.commit)
        if versions[number].links and language_of(versions[number].path) == language_of(own.path)
        if number != new.file.version and (versions[number].deleted or versions[number].added is None)
    ]
    shrunk.sort(key=lambda pair: (pair[0] not in sources, name_of(versions[pair[0]].path) != name_of(own.path)))
    return islice(_suggested(files, shrunk, sources, new.place.own_name.encode()), MOST_FILES_SEARCHED)


def _suggested(
    files: OldFiles, shrunk: Sequence[tuple[int, int]], sources: set[int], name: bytes
) -> Iterator[tuple[OldFile, OldFile | None]]:
    for earlier, later in shrunk:
        if before := files.get(earlier):
            is_source = earlier in sources or len(shrunk) <= FEW_FILES
            if is_source or name in before.data:
                after = files.get(later)
                if is_source or not after or after.data.count(name) < before.data.count(name):
                    yield before, after
