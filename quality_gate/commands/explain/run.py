"""Why one package, file or function ranks where it does."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from quality_gate.baseline.making import read_baseline
from quality_gate.collectors.history.metrics.knowledge import knowledge_of
from quality_gate.collectors.history.metrics.process import Edits
from quality_gate.collectors.product.records import Function
from quality_gate.git.repository import nearest_folder
from quality_gate.paths import is_within
from quality_gate.project import Project
from quality_gate.ranking.commit_notes import commit_note
from quality_gate.ranking.reasons import phrase
from quality_gate.ranking.target import Target, find_target
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.common import CommitNote, LineRanges
from quality_gate.results.explain import Edit, Explanation, Factor, Measure, Part
from quality_gate.results.plan import Advice, no_advice
from quality_gate.results.report import Report
from quality_gate.scoring.rounding import significant
from quality_gate.summary.best_edit import NONE, BestEdits, functions_to_start_with
from quality_gate.summary.builder import ReportBuilder
from quality_gate.summary.from_options import ReportOptions, report_on
from quality_gate.summary.plain_values import authors, plain
from quality_gate.summary.quarters import fixes_behind, trend_of
from quality_gate.summary.score_parts import Breakdown, breakdowns
from quality_gate.tabular.arrays import Floats, Ints
lazy from quality_gate.collectors.history.functions.changes import changes_of_function
lazy from quality_gate.collectors.history.functions.occurrences import Position
lazy from quality_gate.commands.explain.learnt import learnt_of
lazy from quality_gate.summary.plans import Planner
lazy from quality_gate.syntax.reading.definitions import ANONYMOUS


def run_explain(
    target: str,
    rev: str | None = None,
    issues: Sequence[Path] = (),
    author_names: bool = True,
    metrics: Sequence[Path] = (),
) -> Explanation:
    with Project(nearest_folder(Path(target)), issues=issues) as project:
        options = ReportOptions(
            rev=project.commit(rev), budget="1", issues=issues, author_names=author_names, metrics=metrics
        )
        builder, report = report_on(project, options, with_plans=False)
        return Explainer(project, builder, report).explain(find_target(project.repository, builder.snapshot, target))


class Explainer:
    """Answers any number of questions about one ranking, for as long as its project is open."""

    def __init__(self, project: Project, builder: ReportBuilder, report: Report) -> None:
        self._project, self._builder, self._report = project, builder, report
        self._tables, self._snapshot = builder.tables, builder.snapshot
        self._files, self._regions = breakdowns(builder)

    def explain(self, target: Target, with_changes: bool = True) -> Explanation:
        """Without `with_changes` a function has no `changes`, which saves reading its old versions."""
        row = target.rows[0]
        if self._snapshot.files[row].path != target.path:
            return self._package(target.path, np.array(target.rows))
        if target.line is None:
            return self._file(row)
        for region in self._regions_of(row).tolist():
            if any(first <= target.line <= last for first, last in self._tables.region(region)[1].lines):
                found = self._function(region)
                if found["function"] is not None:
                    function = self._function_at(region, target.line)
                    found["changes_of"] = function.name
                    found["changes"] = self._changes(target.path, function) if with_changes else []
                return found
        found = self._file(row)
        found["notices"].append(f"Line {target.line} holds no code, so this is about the whole file.")
        return found

    def _package(self, path: str, rows: Ints) -> Explanation:
        found = self._common(path, self._files, rows, self._tables.file_edits)
        is_package = any(
            each["path"] == (path or ".") and each["files"] == len(rows) for each in self._report["packages"]
        )
        ranked = self._report["packages"] if is_package else self._report["folders"]
        package = next(package for package in ranked if package["path"] == (path or "."))
        found.update(
            {"kind": "package", "path": package["path"], "rank": package["rank"], "risk": package["risk"]},
        )
        found["among"], found["quality"] = len(ranked), None
        metrics = self._files.scores.metrics
        found["others"] += [
            Measure(metric=name, value=value, percentile=None, words=phrase(metrics[name], value))
            for name, value in package["metrics"].items()
            if value is not None
        ]
        found["edits"] = self._edits_among(rows)
        found["parts"] = [
            Part(path=self._snapshot.files[row].path, function=None, lines=None, sloc=sloc, share=share, reasons=why)
            for row, sloc, share in _riskiest(self._files, rows)
            for why in (self._builder.file_reasons.of(row),)
        ]
        return found

    def _file(self, row: int) -> Explanation:
        path, rows = self._snapshot.files[row].path, np.array([row])
        found = self._common(path, self._files, rows, self._tables.file_edits)
        place = self._builder.file_order.tolist().index(row)
        [file] = self._builder.file_records.briefly(slice(place, place + 1))
        found.update({"rank": file["rank"], "reasons": file["reasons"], "edits": self._edits_among(rows)})
        found["parts"] = [
            Part(path=path, function=name, lines=lines, sloc=sloc, share=share, reasons=why)
            for region, sloc, share in _riskiest(self._regions, self._regions_of(row))
            for name, lines, why in ((*self._place(region), self._builder.function_reasons.of(region, row)),)
        ]
        return found

    def _function(self, region: int) -> Explanation:
        row = int(self._tables.region_files[region])
        path, (name, lines) = self._snapshot.files[row].path, self._place(region)
        found = self._common(path, self._regions, np.array([region]), self._tables.region_edits)
        risks = significant(self._regions.scores.risk)[np.flatnonzero(self._tables.is_function)]
        found.update({"kind": "function", "function": name, "lines": lines, "among": len(risks)})
        if name is not None and found["risk"] is not None:
            found["rank"] = 1 + int((risks > found["risk"]).sum())
        found["reasons"] = self._builder.function_reasons.of(region, row)
        found["learnt"] = learnt_of(self._builder, region)
        found["edits"] = _edit(BestEdits(self._regions), region, path, name, lines)
        if name is not None:
            advice: Advice = found
            advice.update(self._advice(region))
        return found

    def _advice(self, row: int) -> Advice:
        file, region = self._tables.region(row)
        planner = Planner(self._project, self._builder, read_baseline(self._project, self._snapshot.commit))
        return planner.advice(file.path, file.measurement.functions[region.function])

    def _function_at(self, row: int, line: int) -> Function:
        """A short function is scored with the one around it, but has changes of its own."""
        file, region = self._tables.region(row)
        functions = file.measurement.functions
        inner = [one for one in functions[region.function + 1 :] if one.start <= line <= one.end]
        return next(
            (one for one in reversed(inner) if Position.of(one).own_name != ANONYMOUS), functions[region.function]
        )

    def _changes(self, path: str, function: Function) -> list[CommitNote]:
        history, objects, cache = self._snapshot.history, self._project.objects, self._project.cache
        return self._notes(changes_of_function(history, objects, cache, history.current[path], Position.of(function)))

    def _notes(self, commits: Iterable[int]) -> list[CommitNote]:
        """Newest first."""
        history = self._snapshot.history
        ordered = sorted(commits, key=lambda commit: (history.commits[commit].written, commit), reverse=True)
        return [commit_note(history, commit) for commit in ordered]

    def _common(self, path: str, table: Breakdown, rows: Ints, all_edits: Edits) -> Explanation:
        """All that is found in the same way for each kind."""
        history, activity, risk = self._snapshot.history, self._tables.activity, table.scores.risk
        own = np.isin(all_edits.unit, rows)
        edits = Edits(1, np.zeros(own.sum(), dtype=np.int64), all_edits.version[own], all_edits.lines[own])
        factors = _factors(table, rows)
        own_risk, total = float(np.nansum(risk[rows])), float(np.nansum(risk))
        scored = not np.isnan(risk[rows]).all()
        return Explanation(
            schema_version=SCHEMA_VERSION,
            repository=self._report["repository"],
            commit=str(self._snapshot.commit),
            notices=list(self._report["notices"]),
            kind="file",
            path=path,
            function=None,
            lines=None,
            sloc=int(np.nansum(table.known["sloc"][rows])),
            rank=None,
            among=table.known.size,
            quality=plain(significant(table.scores.quality[rows]))[0],
            risk=plain(significant(np.array([own_risk])))[0] if scored else None,
            share=round(own_risk / total, 6) if scored and total else None,
            reasons=[],
            mendable=[factor for factor in factors if table.mendable(factor["metric"])],
            history=[factor for factor in factors if not table.mendable(factor["metric"])],
            learnt=None,
            others=[
                measure
                for name in table.known
                if name not in table.shares and (measure := _measure(table, name, rows))["value"] is not None
            ],
            edits=[],
            fixes=[
                commit_note(history, commit, self._snapshot.fixes[commit].title)
                for commit in fixes_behind(self._tables, edits)[1].tolist()
            ],
            changes=self._notes(set(activity.commit[edits.version[activity.changes_code[edits.version]]].tolist())),
            changes_of=None,
            trend=trend_of(self._tables, edits),
            coupling=[
                pair
                for pair in self._report["coupling"]
                if is_within(pair["path"], path) and not is_within(pair["partner"], path)
            ],
            main_authors=authors(history, knowledge_of(history, activity, edits)[0].main, self._builder.named),
            parts=[],
            **no_advice(),
        )

    def _edits_among(self, rows: Ints) -> list[Edit]:
        """The file whose edit saves the most, and the function to start with."""
        of_files, of_regions = BestEdits(self._files), BestEdits(self._regions)
        starts = functions_to_start_with(self._tables, of_regions, np.flatnonzero(self._tables.is_function))
        saved_in_function = np.append(of_regions.saved, 0)[starts[rows]]
        row = int(rows[np.lexsort((-saved_in_function, -of_files.saved[rows]))[0]])
        path, region = self._snapshot.files[row].path, int(starts[row])
        within = _edit(of_regions, region, path, *self._place(region)) if region != NONE else []
        return [*_edit(of_files, row, path, None, None), *within]

    def _regions_of(self, row: int) -> Ints:
        return np.flatnonzero(self._tables.region_files == row)

    def _place(self, row: int) -> tuple[str | None, LineRanges]:
        file, region = self._tables.region(row)
        return file.name_of(region), list(region.lines)


def _factors(table: Breakdown, rows: Ints) -> list[Factor]:
    """Largest share first. The files of a package count by their risk."""
    weights = np.nan_to_num(table.scores.risk[rows])
    weights = weights / (weights.sum() or 1)
    factors = [
        Factor(**_measure(table, name, rows), share=round(float(shares[rows] @ weights), 6))
        for name, shares in table.shares.items()
    ]
    return sorted(factors, key=lambda factor: -factor["share"])


def _measure(table: Breakdown, name: str, rows: Ints) -> Measure:
    value = _mean(table.known[name][rows])
    if len(rows) == 1:
        texts, places = table.words(name)
        words = texts[places[rows[0]]]
    else:
        means = ((told, float(_mean(table.known[told][rows])[0])) for told in table.plainly(name))
        said = (phrase(table.scores.metrics[told], round(mean, 1)) for told, mean in means if not np.isnan(mean))
        words = next((f"the average file: {text}" for text in said), table.meaning(name))
    percentile = plain(table.percentiles(name, value))[0]
    return Measure(
        metric=name, value=plain(value)[0], percentile=None if percentile is None else int(percentile), words=words
    )


def _mean(values: Floats) -> Floats:
    known = values[~np.isnan(values)]
    if len(known) > 1:
        return significant(known.mean(keepdims=True), 4)
    return known if len(known) else np.array([np.nan])


def _riskiest(table: Breakdown, rows: Ints) -> list[tuple[int, int, float]]:
    """Each row with its lines of code and its share of the risk of them all."""
    risk = significant(np.nan_to_num(table.scores.risk[rows]))
    order = np.argsort(-risk, kind="stable")
    lines = np.nan_to_num(table.known["sloc"][rows]).astype(np.int64)
    shares = np.round(risk / (risk.sum() or 1), 6)
    return list(zip(rows[order].tolist(), lines[order].tolist(), shares[order].tolist(), strict=True))


def _edit(edits: BestEdits, row: int, path: str, function: str | None, lines: LineRanges | None) -> list[Edit]:
    return [
        Edit(
            path=path,
            function=function,
            lines=lines,
            metric=edits.names[edits.metric[row]],
            value=float(edits.value[row]),
            target=float(edits.target[row]),
            words=words,
            gain=round(float(edits.gain[row]), 6),
        )
        for words in edits.words(np.array([row])).texts
    ]
