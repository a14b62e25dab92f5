"""Chooses the default model's constants on the corpus, and measures the choice on repositories left out.

Each repository is scored with constants fitted on all the others. With --write, the constants fitted on all of
them become the default.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.corpus import corpus_parser, print_table, repositories, without
from benchmarks.model_weights import METRICS, fit, penalties_of, predict, samples_of, written_model
from benchmarks.past_cuts import BUDGET, cuts_of
from quality_gate.catalogue import BUILT_IN
from quality_gate.config import defaults
from quality_gate.config.defaults import read_constants
from quality_gate.ranking.learning.lessons import learn
from quality_gate.scoring.aggregate import Yardstick, aggregate
from quality_gate.scoring.effort import expected_fixes, list_worth, reading_order, within_budget

LEAST_MEAN_STOP = 22
MOST_FALSE_ALARMS = 1.8
SHRINKAGES = (0.4, 0.6, 0.8, 1)
STOP_COSTS = (3, 5, 8)
OPENINGS = ((5, 30), (5, 60), (8, 60), (8, 150))
UNSEEN = ("curl", "excalidraw", "ILSpy", "netty", "okhttp", "poetry", "query", "rubocop")
"""The metrics and the learner were chosen without these, and without any repository's latest cut."""


class Choice(NamedTuple):
    shrinkage: float = 1
    stop_cost: int = STOP_COSTS[0]
    opening: tuple[int, int] = OPENINGS[0]

    def written(self):
        return (
            f"\n[effort]\nstop_cost = {self.stop_cost}\nfile_cost = 30\n"
            f"opening_stops = {self.opening[0]}\nopening_stop_cost = {self.opening[1]}\n"
            f"\n[learning]\npenalty = 5\nshrinkage = {self.shrinkage}\nno_fixes = 5\nenough_fixes = 20\n"
        )


class Scored:
    """One cut, through the product's own scoring, under a model that was fitted without its repository."""

    def __init__(self, cut, model):
        self.cut, self._model = cut, model
        self.files, self.functions = cut.levels["files"], cut.levels["functions"]
        constants = self._constants(Choice())
        self.file_risk = _risk_of(self.files, constants.file_model, constants.file_risk)
        self.model_risk = _risk_of(self.functions, constants.function_model, constants.function_risk)
        self._factors = factors_of(cut, self.model_risk, constants)
        self.listed = cache(self._listed)

    def risk(self, choice):
        return self.model_risk * self._factors**choice.shrinkage

    def worth(self, choice):
        return worth_of(self.cut, self.risk(choice), self.model_risk, self._constants(choice))

    def likelihood(self, choice):
        risk, fixes = self.risk(choice), self.functions.fixes
        return fixes @ np.log(risk / risk.sum()) / fixes.sum()

    def promised(self, choice):
        """The share of the fixes that a report would have expected within the budget."""
        lines, risk = self.functions.columns["sloc"], self.risk(choice)
        order = reading_order(self.worth(choice), lines)
        return np.interp(BUDGET * lines.sum(), lines[order].cumsum(), risk[order].cumsum()) / risk.sum()

    def _listed(self, choice):
        return self.functions.measure(self.worth(choice))

    def _constants(self, choice):
        return read_constants(tomllib.loads(self._model + choice.written()))


def _risk_of(level, model, risk_map):
    columns = {name: level.columns[name] for name in model.metrics()}
    low_is_bad = [name for name in columns if BUILT_IN[name].bad == "low"]
    quality = aggregate(model, columns, Yardstick.of(columns), low_is_bad, smooth=True).scores
    return expected_fixes(quality, level.columns["sloc"], risk_map)


def factors_of(cut, model_risk, constants):
    lessons = cut.evidence and learn(cut.evidence, model_risk, constants.learning)
    return lessons.factors if lessons else np.ones(len(model_risk))


def worth_of(cut, risk, model_risk, constants):
    lines = cut.levels["functions"].columns["sloc"]
    return list_worth(risk, model_risk, lines, cut.is_function, cut.region_files, constants)


def mean_over(corpus, measure):
    """Over cuts, then over repositories."""
    return np.mean([np.nanmean([measure(name, cut) for cut in cuts], axis=0) for name, cuts in corpus.items()], axis=0)


def choose(scored):
    """The likeliest shrinkage, the lowest cost that keeps stops long, and the cheapest opening that seldom errs."""

    def mean(measure, choice):
        return mean_over(scored, lambda _, cut: cut.listed(choice)[measure])

    choice = max(map(Choice, SHRINKAGES), key=lambda each: mean_over(scored, lambda _, cut: cut.likelihood(each)))
    costs = [choice._replace(stop_cost=cost) for cost in STOP_COSTS]
    choice = next((each for each in costs if mean("stop_length", each) >= LEAST_MEAN_STOP), costs[-1])
    openings = [choice._replace(opening=opening) for opening in OPENINGS]
    return min(openings, key=lambda each: max(mean("false_alarms", each), MOST_FALSE_ALARMS))


def print_means(header, scored, measure):
    """For each repository, for all, and for the cuts that no choice was made on."""
    unseen = {name: [e for e in cuts if name in UNSEEN or e.cut.years_back == 1] for name, cuts in scored.items()}
    groups = {name: {name: cuts} for name, cuts in scored.items()} | {"Mean": scored, "Mean, unseen": unseen}
    measure = cache(measure)
    rows = []
    for title, group in groups.items():
        if filled := {name: cuts for name, cuts in group.items() if cuts}:
            rows.append([title, sum(map(len, filled.values())), *mean_over(filled, measure).tolist()])
    print_table(["Left out", "Cuts", *header], rows)


def print_accuracy(scored, choices):
    def measure(name, cut):
        choice, files = choices[name], cut.files
        hotspots = (files.columns["revisions_last_year"] * files.columns["sloc"])[cut.cut.region_files]
        listed = cut.listed(choice)
        return [
            *(files.measure(scores)["auc"] for scores in (cut.file_risk, files.columns["sloc"])),
            *(listed["found"], cut.promised(choice), cut.listed(choice._replace(shrinkage=0))["found"]),
            cut.functions.measure(hotspots)["found"],
            *(listed["popt"], listed["false_alarms"], listed["stop_length"]),
        ]

    found = ["Fixes in 20%", "promised", "without learning", "by hotspots"]
    print_means(["AUC", "AUC by size", *found, "Popt", "False alarms", "Lines a stop"], scored, measure)


def print_against_release(scored, choices):
    """On the files that both rank."""

    def side(files, file_risk, stops, worth, is_function, paths):
        listed = stops.measure(worth, stops.within(paths))
        of_functions = stops.measure(worth, stops.within(paths) & is_function)["found"]
        auc = files.measure(file_risk, files.within(paths))["auc"]
        lines = stops.columns["sloc"] * stops.within(paths)
        read = within_budget(reading_order(worth, lines), lines, BUDGET * lines.sum())
        outside = lines[read] @ ~is_function[read] / lines[read].sum()
        return auc, listed["found"], of_functions, outside, listed["false_alarms"], listed["stop_length"]

    def measure(name, cut):
        files, stops = cut.cut.release["files"], cut.cut.release["functions"]
        both = set(files.paths) & set(cut.files.paths)
        ours = side(cut.files, cut.file_risk, cut.functions, cut.worth(choices[name]), cut.cut.is_function, both)
        theirs = side(files, files.columns["score"], stops, stops.columns["score"], stops.columns["is_function"], both)
        return np.column_stack([ours, theirs]).ravel()

    names = ("AUC", "Fixes in 20%", "in functions alone", "Lines outside them", "False alarms", "Lines a stop")
    header = [each for name in names for each in (name, "release")]
    print_means(header, {name: [cut for cut in cuts if cut.cut.release] for name, cuts in scored.items()}, measure)


def print_hypotheses(corpus, constants):
    corpus = {name: cuts for name, cuts in corpus.items() if cuts[0].levels["functions"].hypotheses}
    names = next(iter(corpus.values()))[0].levels["functions"].hypotheses
    rows = [[name or "the default", *_tried(corpus, constants, name).tolist()] for name in (None, *names)]
    print_table(["With", "AUC", "Fixes in 20%", "Popt"], rows)


def _tried(corpus, constants, hypothesis):
    samples = {level: samples_of(corpus, level, hypothesis) for level in METRICS}
    fitted = {(name, level): fit(without(samples[level], name), level) for name in corpus for level in METRICS}

    def measure(name, cut):
        file_risk, risk = (
            predict(fitted[name, level], penalties_of(cut, level, hypothesis), cut.levels[level].columns["sloc"])
            for level in METRICS
        )
        worth = worth_of(cut, risk * factors_of(cut, risk, constants), risk, constants)
        listed = cut.levels["functions"].measure(worth)
        return cut.levels["files"].measure(file_risk)["auc"], listed["found"], listed["popt"]

    return mean_over(corpus, measure)


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--release", metavar="PROGRAM", help="the quality-gate of an earlier release, to compare with")
    parser.add_argument("--hypotheses", action="store_true", help="also try the metrics that the default leaves out")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep each repository's cuts here, and reuse them")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    corpus = {path.name: cuts for path in repositories(arguments) if (cuts := cuts_of(path, arguments))}
    samples = {level: samples_of(corpus, level) for level in METRICS}
    scored = {}
    for name, cuts in corpus.items():
        model = written_model({level: without(own, name) for level, own in samples.items()})
        scored[name] = [Scored(cut, model) for cut in cuts]
    choices = {name: choose(without(scored, name)) for name in corpus}
    print_accuracy(scored, choices)
    if arguments.release:
        print_against_release(scored, choices)
    text = "# Written by `python -m benchmarks.fit_model CORPUS --write`.\n"
    text += written_model(samples) + choose(scored).written()
    print(text)
    if arguments.write:
        Path(defaults.__file__).with_name("default_model.toml").write_text(text, encoding="utf-8")
    if arguments.hypotheses:
        print_hypotheses(corpus, read_constants(tomllib.loads(text)))


if __name__ == "__main__":
    main()
