"""Maps the paths that another tool wrote, perhaps on another machine, onto the repository's.

A report's paths differ from ours by a few moves (`Rerooting`). The paths that fit one file alone vote for the moves,
and a path is matched when the moves that they bear out lead to one file.
"""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from quality_gate.paths import folders_above
from quality_gate.sequences import common_start

type Parts = tuple[str, ...]
type Endings = dict[Parts, set[Parts]]
"""Each ending of a path in the repository, with the folders that come before it."""


class Rerooting(NamedTuple):
    """Turns a report's paths into ours: the leading folders to drop, and those to put in their place."""

    dropped: Parts
    added: Parts


def match_paths(paths: Collection[str], repository_paths: Sequence[str], found_in: str = "") -> dict[str, str]:
    """Those of `paths` that stand for exactly one file."""
    candidates = candidates_of(paths, repository_paths, (), found_in)
    return {path: found.pop() for path, found in candidates.items() if len(found) == 1}


def candidates_of(
    paths: Collection[str], repository_paths: Sequence[str], folders: Sequence[str] = (), found_in: str = ""
) -> dict[str, set[str]]:
    """The files that each path may stand for. The paths may be relative to any of `folders`.

    A report in the repository's folder `found_in` is about the folder from there up that it fits best, or the nearest.
    """
    readings = []
    for root in dict.fromkeys([found_in, *folders_above(found_in)]):
        prefix = f"{root}/" if root else ""
        if within := [path.removeprefix(prefix) for path in repository_paths if path.startswith(prefix)]:
            found = _candidates(paths, within, folders)
            readings.append({path: {prefix + each for each in files} for path, files in found.items()})
    return max(readings, key=lambda reading: _agreement(reading, folders), default={path: set() for path in paths})


def _candidates(paths: Collection[str], repository_paths: Iterable[str], folders: Sequence[str]) -> dict[str, set[str]]:
    endings: Endings = defaultdict(set)
    # macOS spells an accented letter as two characters.
    spelling = {normalize("NFC", known): known for known in repository_paths}
    for known in spelling:
        parts = tuple(known.split("/"))
        for cut in range(len(parts)):
            endings[parts[cut:]].add(parts[:cut])
    forms = {path: _forms(path, folders) for path in paths}
    moves = _trusted_moves({form for each in forms.values() for form in each}, endings)
    return {
        path: {spelling["/".join(parts)] for parts in _reached(each, moves, endings) or _namesakes(path, endings)}
        for path, each in forms.items()
    }


def _reached(forms: set[Parts], moves: dict[Parts, set[Parts]], endings: Endings) -> set[Parts]:
    """The repository's files that the moves lead to, from any form of one path."""
    return {
        added + form[cut:]
        for form in forms
        for cut in range(len(form))
        if form[:cut] in moves
        for added in moves[form[:cut]] & endings.get(form[cut:], set())
    }


def _namesakes(path: str, endings: Endings) -> set[Parts]:
    """The files that end as it does, if there are several. One alone would be taken for a match, with no evidence."""
    (bare,) = _forms(path, ())
    found = {lead + bare for lead in endings.get(bare, ())}
    return found if len(found) > 1 else set()


def _agreement(candidates: dict[str, set[str]], folders: Sequence[str]) -> int:
    """How many names the paths share, from their ends, with the files that they are taken for."""
    return sum(
        max(common_start(reversed(form), reversed(file.split("/"))) for form in _forms(path, folders) for file in files)
        for path, files in candidates.items()
        if files
    )


def _forms(path: str, folders: Sequence[str]) -> set[Parts]:
    path = _slashed(path)
    joined = [posixpath.join(_slashed(folder), path) for folder in folders] or [path]
    return {tuple(posixpath.normpath(form).split("/")) for form in joined}


def _slashed(path: str) -> str:
    """With forward slashes, and with one in front when it is absolute."""
    if path.startswith("file://"):
        path = unquote(path.removeprefix("file://"))
    path = normalize("NFC", path).replace("\\", "/")
    return f"/{path}" if path[1:3] == ":/" else path


def _trusted_moves(forms: Iterable[Parts], endings: Endings) -> dict[Parts, set[Parts]]:
    votes: Counter[Rerooting] = Counter()
    borne_out = set()
    names: dict[Parts, list[Parts]] = defaultdict(list)
    for form in forms:
        names[form[:-1]].append(form[-1:])
        for move in _moves(form, endings):
            votes[move] += 1
            if not move.dropped or len(form) - len(move.dropped) > 1:
                borne_out.add(move)
    most = max(votes.values(), default=0)
    trusted: dict[Parts, set[Parts]] = defaultdict(set)
    above_roots: set[Parts] = set()
    for move in sorted(votes, key=lambda move: (-votes[move], len(move.dropped), not move.added, move)):
        # A bare file name from some other folder says little, unless the report has nothing better.
        plausible = move in borne_out or (
            votes[move] == most and (most > 1 or not move.added) and _fits_most(move, names[move.dropped], endings)
        )
        outer = [move.dropped[:cut] for cut in range(_is_absolute(move.dropped), len(move.dropped))]
        # Where a stronger move already says where these paths lie, they are other files with the same names.
        if plausible and move.dropped not in above_roots and not any(folder in trusted for folder in outer):
            trusted[move.dropped].add(move.added)
            if not move.added:
                above_roots.update(outer, [move.dropped])
    return trusted


def _fits_most(move: Rerooting, names: list[Parts], endings: Endings) -> bool:
    """Any two projects share a few file names."""
    return 2 * sum(move.added in endings.get(name, ()) for name in names) >= len(names)


def _moves(form: Parts, endings: Endings) -> Iterator[Rerooting]:
    """To each file whose whole path ends this one, and to the one file, if any, that shares its longest ending."""
    cuts = [cut for cut in range(len(form)) if form[cut:] in endings]
    for cut in cuts:
        leads = endings[form[cut:]]
        if () in leads:
            yield Rerooting(form[:cut], ())
        elif cut == cuts[0] and len(leads) == 1:
            yield Rerooting(form[:cut], next(iter(leads)))


def _is_absolute(parts: Parts) -> bool:
    return parts[:1] == ("",)
