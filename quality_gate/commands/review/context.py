"""What history says of a change as a whole: its risk, the files that it forgot, and who to ask."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from quality_gate.collectors.history.commits.people import number_people
from quality_gate.collectors.history.commits.records import changes_of
from quality_gate.commands.review.records import Dossier, HistoryOverview
from quality_gate.config.defaults import review_constants
from quality_gate.git.diffs import FileDiff
from quality_gate.git.objects import Objects
from quality_gate.ranking.change_risk import risk_percentile
from quality_gate.results.common import Author
from quality_gate.results.report import Coupling
from quality_gate.results.review import ChangeRisk

LEAST_CHANGES_TO_COMPARE = 10
LEAST_SHARE_TO_BE_MISSED = 0.5
LEAST_SHARE_OF_KNOWLEDGE = 0.03
REVIEWERS = 3


def risk_of(diffs: Sequence[FileDiff], overview: HistoryOverview, dossiers: Mapping[str, Dossier]) -> ChangeRisk | None:
    compared = len(next(iter(overview.earlier_changes.values()), ()))
    if not diffs or compared < LEAST_CHANGES_TO_COMPARE:
        return None
    fixes = [dossiers[diff.old_path].fixes_in_a_year if diff.old_blob else 0 for diff in diffs]
    weights = review_constants().change_weights
    below = risk_percentile(changes_of(diffs, merge=False), fixes, overview.earlier_changes, weights)
    return ChangeRisk(percentile=round(below, 3), compared_with=compared)


def missing_partners(edited: Mapping[str, Dossier], changed: Collection[str]) -> list[Coupling]:
    """Each file is named once, beside the changed file that it follows most."""
    pairs = [
        Coupling(path=path, partner=partner, together=together, share=share)
        for path, dossier in edited.items()
        for partner, together, share in dossier.partners
        if partner not in changed and share >= LEAST_SHARE_TO_BE_MISSED
    ]
    strongest: dict[str, Coupling] = {}
    for pair in sorted(pairs, key=lambda pair: (-pair["share"], -pair["together"], pair["partner"], pair["path"])):
        strongest.setdefault(pair["partner"], pair)
    return list(strongest.values())


def reviewers(overview: HistoryOverview, dossiers: Collection[Dossier], themselves: Collection[int]) -> list[Author]:
    """The active people who know the changed files best. A bot is nobody, so none is among them."""
    work = Counter[int]()
    for dossier in dossiers:
        work.update(dossier.work)
    shares = ((person, round(written / work.total(), 2)) for person, written in work.most_common())
    return [
        Author(name=overview.names[person], share=share, active=True)
        for person, share in shares
        if person in overview.names and person not in themselves and share >= LEAST_SHARE_OF_KNOWLEDGE
    ][:REVIEWERS]


def people_behind(
    identities: Sequence[tuple[str, str]], overview: HistoryOverview, objects: Objects, mailmap: str | None
) -> set[int]:
    """Which of the active people these names and addresses are."""
    mapped = objects.mapped_identities(mailmap, identities).values() if mailmap and identities else ()
    known = {(name, address): person for name, address, person in overview.active_people}
    everyone, _ = number_people([*known, *identities, *mapped], {})
    own = {everyone[identity] for identity in (*identities, *mapped)}
    return {person for identity, person in known.items() if everyone[identity] in own}
