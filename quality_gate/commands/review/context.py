"""What history adds to a review: past fixes on the same lines, forgotten files, and who to ask."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from quality_gate.changes.pieces import Piece
from quality_gate.collectors.history.commits.people import number_people
from quality_gate.collectors.history.lines.touches import touches_of
from quality_gate.collectors.history.lines.tracing import NO_MARK, filled
from quality_gate.collectors.history.metrics.coupling import partners
from quality_gate.collectors.history.metrics.knowledge import MAIN_AUTHORS, knowledge_of
from quality_gate.collectors.history.metrics.process import Edits
from quality_gate.git.objects import Objects
from quality_gate.ranking.commit_notes import commit_note
from quality_gate.ranking.snapshot import Snapshot
from quality_gate.ranking.tables import Tables
from quality_gate.results.common import Author, CommitNote
from quality_gate.results.report import Coupling
from quality_gate.summary.plain_values import authors

LEAST_SHARE_TO_BE_MISSED = 0.5
LEAST_SHARE_OF_KNOWLEDGE = 0.03


def past_fixes(snapshot: Snapshot, pieces: Sequence[Piece]) -> list[list[CommitNote]]:
    """For each piece, latest first."""
    history = snapshot.history
    by_path = defaultdict(list)
    for index, piece in enumerate(pieces):
        if piece.old_lines and piece.diff.old_path in history.current:
            by_path[piece.diff.old_path].append(index)
    found: list[set[int]] = [set() for _ in pieces]
    for path, indexes in by_path.items():
        marks = filled(NO_MARK, max(max(pieces[index].old_lines) for index in indexes))
        for index in indexes:
            for line in pieces[index].old_lines:
                marks[line - 1] = index
        for number, index, _ in touches_of(history, history.current[path], marks):
            version = history.versions[number]
            if version.code and version.commit in snapshot.fixes:
                found[index].add(version.commit)
    return [[commit_note(history, n, snapshot.fixes[n].title) for n in sorted(own, reverse=True)] for own in found]


def missing_partners(snapshot: Snapshot, edited: Collection[str], changed: Collection[str]) -> list[Coupling]:
    """Tests and docs count too. Each file is named once, beside the changed file that it follows most."""
    history = snapshot.history
    current = history.versions.at(len(history.commits) - 1, snapshot.tree.files)
    found = partners(history, {history.versions[number].file: path for path, number in current.items()}, edited)
    pairs = [
        Coupling(path=path, partner=other.path, together=other.together, share=other.share)
        for path, others in found.items()
        for other in others
        if other.path not in changed and other.share >= LEAST_SHARE_TO_BE_MISSED
    ]
    strongest: dict[str, Coupling] = {}
    for pair in sorted(pairs, key=lambda pair: (-pair["share"], -pair["together"], pair["partner"])):
        strongest.setdefault(pair["partner"], pair)
    return list(strongest.values())


def reviewers(
    objects: Objects, tables: Tables, file_rows: Sequence[int], own: Sequence[tuple[str, str]], named: bool
) -> list[Author]:
    """The active people who know the changed files best, apart from the change's authors."""
    history, edits = tables.snapshot.history, tables.file_edits
    chosen = np.isin(edits.unit, file_rows)
    as_one = Edits(1, np.zeros(chosen.sum(), dtype=np.int64), edits.version[chosen], edits.lines[chosen])
    experts = knowledge_of(history, tables.activity, as_one, most=len(history.names))[0].main
    themselves = _people(objects, tables.snapshot, own)
    others = [e for e in experts if e.active and e.person not in themselves and e.share >= LEAST_SHARE_OF_KNOWLEDGE]
    return authors(history, others[:MAIN_AUTHORS], named)


def _people(objects: Objects, snapshot: Snapshot, identities: Sequence[tuple[str, str]]) -> set[int]:
    history, mailmap = snapshot.history, snapshot.tree.files.get(".mailmap")
    mapped = objects.mapped_identities(mailmap, identities).values() if mailmap else ()
    everyone, _ = number_people([*history.people, *identities, *mapped], {})
    own = {everyone[identity] for identity in (*identities, *mapped)}
    return {person for identity, person in history.people.items() if everyone[identity] in own}
