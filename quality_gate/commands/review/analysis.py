"""All of a review that follows from the change and its base alone."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from quality_gate.changes.measured import measure_changes
from quality_gate.changes.splitting.split import Split, split_change
from quality_gate.changes.units import Texts
from quality_gate.changes.versions import ChangedFile
from quality_gate.commands.review import accounting, context
from quality_gate.commands.review.accounting import PRODUCT, Roles, Seen
from quality_gate.commands.review.dossiers import read_dossiers
from quality_gate.commands.review.moves import file_move, function_move
from quality_gate.commands.review.records import Analysis
from quality_gate.commands.review.related_tests import ChangedTests
from quality_gate.commands.review.stops import ordered_stops, whole_file_stop
from quality_gate.commands.review.subject import ReviewedChange
from quality_gate.git.diffs import FileDiff
from quality_gate.project import Project
from quality_gate.results.review import Move

_UNPLACED = "it is not sure to be the same code, though no function shows an edit"
_RESAVED = "its line ends or its byte order mark changed, which a program can see here"


class _FileSorting(NamedTuple):
    """The changed files, sorted by how they are to be read. Each is known by its new path."""

    roles: dict[str, Roles]
    whole: dict[str, str]
    """Why each of these files is to be read whole."""
    unplaced: list[FileDiff]
    """Not the same code, though no function shows why."""
    split: Split
    same: set[str]


def _sort_files(project: Project, diffs: Sequence[FileDiff], tree: Mapping[str, str]) -> _FileSorting:
    # The base's rules decide what is generated, so that a change cannot set itself aside.
    selection = project.selection(tree).after(diffs)
    measured = dict.fromkeys((diff.path for diff in diffs), ChangedFile(None, None))
    measured |= {diff.path: file for diff, file in measure_changes(project, selection, [diffs])[0]}
    roles = {diff.path: accounting.roles_of(diff, measured[diff.path], selection) for diff in diffs}
    whole = {d.path: why for d in diffs if (why := accounting.why_read_whole(d, measured[d.path], roles[d.path]))}
    split = split_change([(d, measured[d.path]) for d in diffs if d.path not in whole], Texts(project.objects.read))
    explained = {*whole, *(piece.diff.path for piece in split.pieces), *split.same, *split.moved} - split.resaved
    same = split.same | accounting.same_though_not_ranked(project, diffs, roles)
    return _FileSorting(roles, whole, _unexplained(diffs, roles, explained), split, same)


def analyse(project: Project, subject: ReviewedChange) -> Analysis:
    diffs, objects = subject.diffs, project.objects
    tree = objects.tree(subject.base).files if subject.base else {}
    roles, whole, unplaced, split, same = _sort_files(project, diffs, tree)
    with_pieces = {piece.diff.path for piece in split.pieces}
    seen = Seen({*whole, *with_pieces, *(diff.path for diff in unplaced)}, same, split.moved)
    overview, dossiers = read_dossiers(project, subject.base, [diff.old_path for diff in diffs if diff.old_blob])
    tests = ChangedTests([d for d in diffs if roles[d.path].after == "test" and d.path not in same], objects)
    edited = [diff for diff in diffs if diff.path in with_pieces]
    themselves = context.people_behind(subject.authors, overview, objects, tree.get(".mailmap"))
    return Analysis(
        history=overview.state,
        notices=overview.notices,
        risk=context.risk_of(edited, overview, dossiers),
        stops=[
            *(whole_file_stop(diff, whole[diff.path]) for diff in diffs if diff.path in whole),
            *ordered_stops(split.pieces, dossiers, tests),
            *(
                whole_file_stop(diff, _RESAVED if diff.path in split.resaved else _UNPLACED, "edited")
                for diff in unplaced
            ),
        ],
        moves=_moves(diffs, roles, split, same),
        files=[accounting.reviewed_file(diff, roles[diff.path], seen) for diff in diffs],
        missing=context.missing_partners(
            {diff.old_path: dossiers[diff.old_path] for diff in edited if diff.old_blob},
            {path for diff in diffs for path in (diff.path, diff.old_path)},
        ),
        reviewers=context.reviewers(overview, dossiers.values(), themselves),
    )


def _unexplained(diffs: Sequence[FileDiff], roles: Mapping[str, Roles], explained: set[str]) -> list[FileDiff]:
    edited = (diff for diff in diffs if diff.old_blob not in ("", diff.blob))
    return [diff for diff in edited if roles[diff.path].after == PRODUCT and diff.path not in explained]


def _moves(diffs: Sequence[FileDiff], roles: Mapping[str, Roles], split: Split, same: set[str]) -> list[Move]:
    renamed = (diff for diff in diffs if diff.old_path != diff.path)
    edited = {piece.unit for piece in split.pieces}
    return [
        *(file_move(d, roles[d.path], d.blob != d.old_blob and d.path not in same) for d in renamed),
        *(function_move(move, move.after.unit in edited) for move in split.moves),
    ]
