"""What `explain` gives, for all the files of a report at once."""

import numpy as np

from quality_gate.ranking.commit_notes import commit_note
from quality_gate.results.common import CommitNote
from quality_gate.results.page import Details, EditColumns, FactorColumn, MetricColumn, Worded
from quality_gate.results.report import Report
from quality_gate.summary.best_edit import NONE, BestEdits, functions_to_start_with
from quality_gate.summary.builder import ReportBuilder
from quality_gate.summary.plain_values import authors, plain
from quality_gate.summary.quarters import by_quarter, fixes_behind, quarter_ends
from quality_gate.summary.score_parts import Breakdown, TextColumn
from quality_gate.tabular.arrays import Ints

FIXES_A_FILE = 8
MOST_COMMITS = 15_000
PARTNERS_A_FILE = 5
BINS = 20
# Beyond these, the riskiest, a file has only the metrics that its view depends on.
MOST_FILES_IN_FULL = 10_000


def details_of(builder: ReportBuilder, report: Report, files: Breakdown, regions: Breakdown, listed: Ints) -> Details:
    """`listed` are the regions that the page has as functions."""
    tables, order = builder.tables, builder.file_order
    region_edits = BestEdits(regions)
    starts = functions_to_start_with(tables, region_edits, listed)[order]
    quarters = quarter_ends(tables)
    changes_by_quarter, fixes_by_quarter = by_quarter(tables, tables.file_edits, len(quarters))
    commits, fixes = _latest_fixes(builder)
    needed = [*files.shares, "bug_fixes"]
    mendable = sum((share for name, share in files.shares.items() if files.mendable(name)), np.zeros(files.known.size))
    return Details(
        metrics=[
            _metric(files, name, order if name in needed else order[:MOST_FILES_IN_FULL])
            for name in dict.fromkeys([*needed, *files.known])
        ],
        mendable_percent=plain(np.round(100 * mendable[order])),
        factors=[_factor(files, name, order) for name in files.shares],
        file_edit=_edits(BestEdits(files), order),
        function_edit=_edits(region_edits, starts),
        edited_function=np.where(starts == NONE, NONE, np.searchsorted(listed, starts)).tolist(),
        commits=commits,
        fixes=fixes,
        quarters=quarters,
        changes_by_quarter=changes_by_quarter[:, order].tolist(),
        fixes_by_quarter=fixes_by_quarter[:, order].tolist(),
        authors=_authors(builder),
        partners=_partners(builder, report),
        plans=report["plans"],
        copies=report["copies"],
        marks=report["marks"],
        problems={n: file.measurement.reason for n, file in enumerate(builder.ranked_files) if file.measurement.reason},
    )


def _authors(builder: ReportBuilder) -> list[list[tuple[str | None, float, bool]]]:
    history, knowledge = builder.snapshot.history, builder.knowledge
    return [
        [(each["name"], each["share"], each["active"]) for each in authors(history, knowledge[row].main, builder.named)]
        for row in builder.file_order.tolist()
    ]


def _metric(files: Breakdown, name: str, order: Ints) -> MetricColumn:
    values, rows = np.unique(files.known[name][order], return_inverse=True)
    return MetricColumn(
        name=name,
        meaning=files.scores.metrics[name].meaning.replace("`", ""),
        values=plain(values),
        percentiles=plain(files.percentiles(name, values)),
        rows=rows.tolist(),
    )


def _factor(files: Breakdown, name: str, order: Ints) -> FactorColumn:
    """The bins widen to the right, since most metrics have a long tail."""
    sample = files.distribution(name)
    low, high = (sample.values[0], sample.values[-1]) if sample.size else (0, 0)
    edges = low + ((high - low) or 1) * np.linspace(0, 1, BINS + 1) ** 2
    bins = np.searchsorted(edges[1:-1], sample.values, "right")
    texts, rows = files.words(name)
    return FactorColumn(
        name=name,
        mendable=files.mendable(name),
        words=_worded(TextColumn(texts, rows[order])),
        percent=plain(np.round(100 * files.shares[name][order])),
        edges=edges.round(9).tolist(),
        counts=np.bincount(bins, sample.counts, BINS).astype(np.int64).tolist(),
    )


def _worded(words: TextColumn) -> Worded:
    return Worded(texts=words.texts, rows=words.rows.tolist())


def _edits(edits: BestEdits, rows: Ints) -> EditColumns:
    gains = np.append(edits.gain, 0)[rows]
    return EditColumns(words=_worded(edits.words(rows)), percent=plain(np.round(100 * gains)))


def _latest_fixes(builder: ReportBuilder) -> tuple[list[CommitNote], list[list[int]]]:
    snapshot = builder.snapshot
    unit, commit = fixes_behind(builder.tables, builder.tables.file_edits)
    latest = (np.arange(len(unit)) - np.searchsorted(unit, unit) < FIXES_A_FILE) & builder.shown[unit]
    kept = np.unique(commit[latest])[-MOST_COMMITS:]
    latest &= np.isin(commit, kept)
    unit, places = unit[latest], np.searchsorted(kept, commit[latest]).tolist()
    starts, ends = (np.searchsorted(unit, builder.file_order, side).tolist() for side in ("left", "right"))
    notes = [commit_note(snapshot.history, number, snapshot.fixes[number].title) for number in kept.tolist()]
    return notes, [places[start:end] for start, end in zip(starts, ends, strict=True)]


def _partners(builder: ReportBuilder, report: Report) -> dict[int, list[tuple[str, int, float]]]:
    numbers = {file.path: number for number, file in enumerate(builder.ranked_files)}
    found: dict[int, list[tuple[str, int, float]]] = {}
    for pair in report["coupling"]:
        found.setdefault(numbers[pair["path"]], []).append((pair["partner"], pair["together"], pair["share"]))
    return {number: partners[:PARTNERS_A_FILE] for number, partners in found.items()}
