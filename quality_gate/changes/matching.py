"""Which functions a change really changed, through renames, moves, reformatting and splits."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from heapq import nsmallest
from typing import Literal, NamedTuple

from quality_gate.changes.units import Texts, Unit, is_anonymous, units_of
from quality_gate.changes.verdict import GATED
from quality_gate.changes.versions import ChangedFile
from quality_gate.collectors.product.records import without_numbers
from quality_gate.languages import extension_of

SHARED_PHRASES = 0.4
"""The share of a function's text that must come from another, for it to count as that one's code."""
SOURCES_COMPARED = 200

type PairingKey = Callable[[Unit], Hashable]

_SAME_CODE: tuple[PairingKey, ...] = (
    lambda unit: (unit.file, unit.name, unit.function.fingerprint),
    lambda unit: (unit.file, unit.name is None, unit.function.fingerprint),
    lambda unit: (unit.name is None, unit.function.fingerprint),
)
_REWRITTEN: tuple[PairingKey, ...] = (
    lambda unit: (unit.file, unit.name),
    lambda unit: (unit.file, unit.name is None, *map(unit.metrics.get, ("cyclomatic", "cognitive", "nesting"))),
    # In another file, with the names in it changed too, it takes more to be sure.
    lambda unit: (unit.name is None, *map(unit.metrics.get, GATED)),
)


class Match(NamedTuple):
    """A function after a change, with the one that it was before."""

    kind: Literal["same", "edited", "new"]
    before: Unit | None
    """For a piece that was split off, or one that took in a part of a larger function, where the code came from."""
    after: Unit


class _Claim(NamedTuple):
    """Where the code that a function gained may have come from."""

    source: Unit | None
    share: float
    """Of the text that it gained, how much the source had."""
    gained: float


def match_functions(
    files: Sequence[ChangedFile], texts: Texts, matters: Callable[[Unit], bool] = lambda unit: True
) -> list[Match]:
    """A match for each unit after the change. Comparing text is slow, so it is done only for those that matter."""
    old = [unit for number, file in enumerate(files) for unit in units_of(file.before, number)]
    new = [unit for number, file in enumerate(files) for unit in units_of(file.after, number)]
    origins: dict[Unit, Unit] = {}
    for key in _SAME_CODE:
        pair_by(old, new, origins, key)
    same = {after for after, before in origins.items() if _counts(before) == _counts(after)}
    # Among overloads and anonymous functions, the number in a name shifts when one is added.
    pair_by(old, new, origins, lambda unit: (unit.file, unit.name and without_numbers(unit.name)), only_unique=True)
    _trace(old, [unit for unit in new if unit not in same and matters(unit)], origins, texts)
    for key in _REWRITTEN:
        pair_by(old, new, origins, key)
    # A rewrite keeps its past where it stands, so it does in another file too, if its name leaves no doubt.
    named = [unit for unit in new if unit.name and not is_anonymous(unit.function)]
    pair_by(old, named, origins, lambda unit: (unit.name, extension_of(unit.version.path)), only_unique=True)
    return [
        Match("same" if unit in same else "edited" if unit in origins else "new", origins.get(unit), unit)
        for unit in new
    ]


def _counts(unit: Unit) -> tuple[float, float]:
    """Fingerprints pass over brackets and commas, which can make one parameter of several, or a pattern of a name."""
    return unit.metrics["cyclomatic"], unit.metrics["parameters"]


def pair_by(
    old: list[Unit], new: list[Unit], origins: dict[Unit, Unit], key: PairingKey, only_unique: bool = False
) -> None:
    """Joins, in order, the units still alone that have the same key."""
    groups: dict[Hashable, tuple[list[Unit], list[Unit]]] = defaultdict(lambda: ([], []))
    taken = {*origins, *origins.values()}
    for side, units in enumerate((old, new)):
        for unit in units:
            if unit not in taken:
                groups[key(unit)][side].append(unit)
    for before, after in groups.values():
        if not only_unique or len(before) == len(after) == 1:
            origins.update(zip(after, before, strict=False))


def _trace(old: list[Unit], changed: list[Unit], origins: dict[Unit, Unit], texts: Texts) -> None:
    """Finds code that came out of a function which vanished or shrank. A copy has no such source."""
    lost = {unit: _size(unit) for unit in old}
    for after, before in origins.items():
        lost[before] -= _size(after)
    sources = [unit for unit in old if lost[unit] > 0]
    seekers = [unit for unit in changed if unit not in origins or _size(unit) > _size(origins[unit])]
    if not (sources and seekers):
        return
    texts.load([*sources, *seekers, *filter(None, map(origins.get, seekers))])

    def claim(unit: Unit) -> _Claim:
        kept, phrases = _gain(unit, origins.get(unit), texts)
        gained = _size(unit) - kept
        able = [source for source in sources if 2 * lost[source] >= gained and _size(source) > kept]
        return _Claim(*_likeliest(unit, phrases, able, texts), gained)

    # The surest heir goes first, or new code that only resembles the source would take its place.
    for unit in sorted(seekers, key=lambda unit: (round(claim(unit).share, 1), _size(unit)), reverse=True):
        source, share, gained = claim(unit)
        if source and share > SHARED_PHRASES:
            origins[unit] = source
            lost[source] -= gained - 1


def _gain(unit: Unit, before: Unit | None, texts: Texts) -> tuple[float, frozenset[int]]:
    """The size that a function brought with it, and the text that must have come from somewhere else."""
    if before is None or _size(unit) > 2 * _size(before):
        return 0, texts.phrases(unit)
    return _size(before), texts.phrases(unit) - texts.phrases(before)


def _likeliest(unit: Unit, phrases: frozenset[int], sources: list[Unit], texts: Texts) -> tuple[Unit | None, float]:
    def distance(source: Unit) -> tuple[bool, bool, float]:
        return source.name != unit.name, source.file != unit.file, abs(_size(source) - _size(unit))

    shared = {source: len(phrases & texts.phrases(source)) for source in nsmallest(SOURCES_COMPARED, sources, distance)}
    best = max(shared, key=shared.__getitem__, default=None)
    return best, shared[best] / max(len(phrases), 1) if best else 0


def _size(unit: Unit) -> float:
    return unit.metrics["cyclomatic"]
