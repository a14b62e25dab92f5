"""Keeps what SZZ found for each fix, so that a later run looks only at new fixes."""

from collections.abc import Mapping
from typing import NamedTuple

from quality_gate.collectors.history.commits.fixes import Fix
from quality_gate.collectors.history.commits.loading import HistoryLoader
from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.lines.alignment import align_as_blame
from quality_gate.collectors.history.szz.introducers import Repairs, link_repairs
from quality_gate.collectors.history.szz.suspects import WEIGHTS
from quality_gate.results.bugs import Basis
from quality_gate.storage.cache import digest, pack, unpack
from quality_gate.storage.code_digest import code_digest


class Culprits(NamedTuple):
    """The commits that introduced a bug, and what points at them."""

    introduced_by: tuple[int, ...]
    basis: Basis | None


def cached_links(
    history: History, fixes: Mapping[int, Fix], repairs: Repairs, loader: HistoryLoader, *, blame_only: bool
) -> dict[int, Culprits]:
    ids = history.graph.ids
    rules = (code_digest(__name__), WEIGHTS, loader.recipe)
    space = digest("links", rules, blame_only, sorted(ids[number] for number in history.passed_through))
    keys = {
        number: digest(ids[number], ids[fixes[number].group], fixes[number].opened, [v.path for v in versions])
        for number, versions in repairs.items()
    }
    # Fetching more of a shallow or partial clone changes the answers.
    complete = history.state == "complete"
    known = loader.cache.load(space, list(keys.values())) if complete else {}
    if missing := {number: repairs[number] for number, key in keys.items() if key not in known}:
        align_as_blame(history, loader, {v.path for versions in missing.values() for v in versions}.__contains__)
        found = {
            keys[bug.fix]: pack(([ids[number] for number in bug.introduced_by], bug.basis))
            for bug in link_repairs(history, fixes, missing, loader.objects, blame_only=blame_only)
        }
        loader.cache.save(space, found.items() if complete else ())
        known |= found
    answers = {number: unpack(known[key]) for number, key in keys.items()}
    numbers = history.graph.numbers
    return {fix: Culprits(tuple(numbers[id] for id in guilty), basis) for fix, (guilty, basis) in answers.items()}
