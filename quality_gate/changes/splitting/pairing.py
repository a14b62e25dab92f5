"""Says which function became which, for a reader.

The gate asks where a function's complexity came from. A reader goes by names first: two functions that swap their
bodies were both edited, and a function is only another's successor if most of their text is shared.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator

from quality_gate.changes.matching import pair_by
from quality_gate.changes.units import Unit, is_anonymous
from quality_gate.collectors.product.records import unqualified, without_numbers

LEAST_TOKENS_TO_RECOGNISE = 12
"""A shorter function that is gone under one name and new under another, elsewhere, is a coincidence."""
SHARED_TEXT = 0.5
SHARED_TEXT_UNDER_ONE_NAME = 0.25
MOST_HOLDERS = 8
"""A phrase that more functions have does not help to find one."""

type Phrase = tuple[bytes, bytes]
type Phrases = Callable[[Unit], set[Phrase]]


def base_name(unit: Unit) -> str:
    return without_numbers(unit.name or "")


def bare_name(unit: Unit) -> str:
    return unqualified(unit.name or "")


def pair_functions(old: list[Unit], new: list[Unit], phrases: Phrases) -> dict[Unit, Unit]:
    """The earlier version of each new unit that has one."""
    origins: dict[Unit, Unit] = {}
    pair_by(old, new, origins, lambda unit: (unit.file, base_name(unit), unit.name and unit.function.fingerprint))
    pair_by(old, new, origins, _place, only_unique=True)
    old, new = ([unit for unit in units if unit.name] for units in (old, new))
    pair_by(old, new, origins, lambda unit: (unit.file, unit.function.fingerprint))
    pair_by(old, new, origins, lambda unit: (bare_name(unit), unit.function.fingerprint))
    pair_by(old, new, origins, _body_if_long)
    _pair_similar(old, new, origins, phrases)
    pair_by(old, new, origins, _place)
    return origins


def _place(unit: Unit) -> Hashable:
    return unit.file, base_name(unit)


def _body_if_long(unit: Unit) -> Hashable:
    is_long = unit.metrics["tokens"] >= LEAST_TOKENS_TO_RECOGNISE and not is_anonymous(unit.function)
    return unit.function.fingerprint if is_long else unit


def _pair_similar(old: list[Unit], new: list[Unit], origins: dict[Unit, Unit], phrases: Phrases) -> None:
    taken = set(origins.values())
    arrived = [unit for unit in new if unit not in origins]
    gone = {unit: phrases(unit) for unit in old if arrived and unit not in taken}
    holders = defaultdict(list)
    for unit, own in gone.items():
        for phrase in own:
            holders[phrase].append(unit)
    candidates = [found for after in arrived if gone for found in _alike(after, phrases(after), gone, holders)]
    for _, before, after in sorted(candidates, key=lambda candidate: -candidate[0]):
        if before not in taken and after not in origins:
            origins[after] = before
            taken.add(before)


def _alike(
    after: Unit, own: set[Phrase], gone: dict[Unit, set[Phrase]], holders: dict[Phrase, list[Unit]]
) -> Iterator[tuple[float, Unit, Unit]]:
    shared = (holders.get(phrase, ()) for phrase in sorted(own))
    for before, _ in Counter(unit for units in shared if len(units) <= MOST_HOLDERS for unit in units).most_common(3):
        likeness = len(own & gone[before]) / len(own | gone[before])
        if likeness >= (SHARED_TEXT_UNDER_ONE_NAME if bare_name(before) == bare_name(after) else SHARED_TEXT):
            yield likeness, before, after
