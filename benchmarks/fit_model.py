"""Chooses the default model's constants on the corpus, and measures the choice on repositories left out.

Each repository is scored with constants fitted on all the others. With --write, the constants fitted on all of
them become the default.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.corpus import corpus_parser, print_table, repositories, without
from benchmarks.hypotheses import add_hypotheses
from quality_gate.catalogue import BUILT_IN
from quality_gate.collectors.history.commits.mainline import Mainline
from quality_gate.collectors.history.commits.timeline import YEAR
from quality_gate.config import defaults
from quality_gate.config.defaults import read_constants
from quality_gate.past.cuts import evenly_spaced
from quality_gate.past.hindsight import Hindsight
from quality_gate.past.layout import layout_of
from quality_gate.project import Project
from quality_gate.ranking.pipeline import rank_commit
from quality_gate.ranking.snapshot import read_past
from quality_gate.scoring.aggregate import Yardstick, aggregate
from quality_gate.scoring.ecdf import Distribution
from quality_gate.scoring.effort import expected_fixes, worth_a_line
from quality_gate.scoring.evaluation import Order, Units, plain_trial

_SHARED = ("recent_revisions", "tested_revisions", "recent_fixes", "recent_authors", "days_since_change")
METRICS = {
    "files": (*_SHARED, "weighted_age", "sloc", "nesting_sum"),
    "functions": (
        *_SHARED,
        *("focused_revisions", "nearby_revisions", "file_revision_density", "file_weighted_age"),
        *("cyclomatic", "tokens"),
    ),
}
LEAST_FIXES = 8
# Pulls the weights toward each other, so that metrics which say nearly the same share their weight.
EVENNESS = 0.004
LEAST_MEAN_STOP = 28
MOST_FALSE_ALARMS = 1.8
OPENING_STOPS = 5


@dataclass
class Level:
    """One cut's files, or its functions."""

    columns: dict
    units: Units
    hotspot: np.ndarray
    hypotheses: dict

    def penalties(self, level, hypothesis):
        own = [self.columns[name] * (1 if BUILT_IN[name].bad == "high" else -1) for name in METRICS[level]]
        scores = [Distribution.of(column).score(column) for column in own + self.hypotheses.get(hypothesis, [])]
        return np.nan_to_num(-np.log(np.column_stack(scores)))

    def measure(self, scores):
        measures = {name: value[0] for name, value in plain_trial(self.units, 0.2).measures(Order(scores)).items()}
        return measures | {"stop_length": 0.2 * self.units.lines.sum() / measures["stops"]}


def gather(path, cuts, skip, with_hypotheses):
    """Each yearly cut that enough fixes followed, oldest first."""
    with Project(path) as project:
        hindsight = Hindsight(project, read_past(project, project.head))
        history = hindsight.today.history
        for cut in evenly_spaced(Mainline(history), cuts + skip, YEAR)[: -skip or None]:
            tables = rank_commit(project, history.graph.ids[cut.commit]).tables
            file_fixes, region_fixes = hindsight.labels(cut, layout_of(tables.snapshot), hindsight.later_fixes(cut))
            if region_fixes.sum() < LEAST_FIXES:
                continue
            extra = add_hypotheses(project, tables) if with_hypotheses else ({}, {})
            files, sloc = tables.files, tables.files["sloc"]
            hotspot = files["revisions_last_year"] * sloc
            file_of_region = np.unique(tables.region_files, return_inverse=True)[1]
            region_units = Units(tables.functions["sloc"], region_fixes, file_of_region)
            rows = sloc > 0
            yield {
                "files": Level(
                    {name: files[name][rows] for name in METRICS["files"]},
                    Units(sloc[rows], file_fixes[rows], np.arange(rows.sum())),
                    hotspot[rows],
                    {name: [column[rows] for column in columns] for name, columns in extra[0].items()},
                ),
                "functions": Level(
                    {**tables.functions, "is_function": tables.is_function},
                    region_units,
                    hotspot[tables.region_files],
                    extra[1],
                ),
            }


def predict(parameters, penalties, lines):
    return (1 + penalties @ parameters[2:]) ** parameters[0] * lines ** parameters[1]


def fit(corpus, level, hypothesis=None, start=None, own_pull=0.0):
    """Power, lines power and weights under which each cut's fixes are likeliest. Each repository counts once."""
    cuts = [(cut[level], 1 / len(own) / len(corpus)) for own in corpus.values() for cut in own]
    penalties = np.vstack([cut.penalties(level, hypothesis) for cut, _ in cuts])
    log_lines = np.concatenate([np.log(cut.units.lines) for cut, _ in cuts])
    fixes = np.concatenate([weight * cut.units.fixes / cut.units.fixes.sum() for cut, weight in cuts])
    group = np.repeat(np.arange(len(cuts)), [len(cut.units.fixes) for cut, _ in cuts])
    totals, listed = np.bincount(group, fixes), len(METRICS[level])
    start = np.r_[2, 0, np.full(penalties.shape[1], 0.5)] if start is None else start

    def loss(parameters):
        base = 1 + penalties @ parameters[2:]
        log_rate = parameters[0] * np.log(base) + parameters[1] * log_lines
        rate = np.exp(log_rate)
        sums = np.bincount(group, rate)
        excess = (totals / sums)[group] * rate - fixes
        uneven = np.zeros(len(parameters))
        uneven[2 : 2 + listed] = parameters[2 : 2 + listed] - parameters[2 : 2 + listed].mean()
        moved = parameters - start
        value = totals @ np.log(sums) - fixes @ log_rate + EVENNESS * uneven @ uneven + own_pull * moved @ moved
        slope = np.r_[excess @ np.log(base), excess @ log_lines, parameters[0] * (excess / base) @ penalties]
        return value, slope + 2 * EVENNESS * uneven + 2 * own_pull * moved

    # A file's risk follows from its quality alone, so that the two give the same order.
    bounds = [(0.1, 8), (0, 1 if level == "functions" else 0), *[(0, 50)] * penalties.shape[1]]
    return minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x


def mean_over(corpus, measure):
    """Over cuts, then over repositories."""
    each = [[measure(name, cut) for cut in cuts] for name, cuts in corpus.items()]
    return {key: float(np.mean([np.nanmean([m[key] for m in own]) for own in each])) for key in each[0][0]}


def risk_of(cut, level, constants):
    """Through the product's own scoring."""
    model, risk_map = constants[0:3:2] if level == "files" else constants[1:4:2]
    columns = {name: cut[level].columns[name] for name in model.metrics()}
    low_is_bad = [name for name in columns if BUILT_IN[name].bad == "low"]
    quality = aggregate(model, columns, Yardstick.of(columns), low_is_bad, smooth=True).scores
    return expected_fixes(quality, cut[level].units.lines, risk_map)


def choose_constants(corpus):
    """The text of the default model's file."""
    text = "# Written by `python -m benchmarks.fit_model CORPUS --write`.\n"
    maps = ""
    for level, names in METRICS.items():
        parameters = fit(corpus, level)
        weights = dict(zip(names, parameters[2:] / parameters[2:].sum(), strict=True))
        for characteristic in ("history", "code"):
            own = {n: round(w, 2) for n, w in weights.items() if BUILT_IN[n].characteristic == characteristic}
            text += f"\n[{level}.parts.{characteristic}]\nweight = {sum(own.values()):.2f}\n"
            text += "".join(f"parts.{name} = {weight:.2f}\n" for name, weight in own.items() if weight)
        cuts = [cut[level] for own in corpus.values() for cut in own]
        ratios = [
            c.units.fixes.sum() / predict(parameters, c.penalties(level, None), c.units.lines).sum() for c in cuts
        ]
        scale = np.median(ratios) * parameters[2:].sum() ** parameters[0]
        maps += f"{level} = {{ scale = {scale:.3g}, floor = {1 / parameters[2:].sum():.3g}, "
        maps += f"power = {parameters[0]:.3g}, lines_power = {parameters[1]:.3g} }}\n"
    text += f"\n[expected_fixes]\n{maps}\n[effort]\n"
    template = text + "stop_cost = STOP\nopening_stops = " + f"{OPENING_STOPS}\nopening_stop_cost = OPENING\n"
    return _choose_costs(corpus, template)


def _choose_costs(corpus, template):
    """The lowest cost that keeps stops worth turning to, and the lowest opening cost that seldom cries wolf."""

    def written(stop, opening):
        return template.replace("STOP", str(stop)).replace("OPENING", str(opening))

    constants = read_constants(tomllib.loads(written(0, 0)))
    risks = {id(cut): risk_of(cut, "functions", constants) for own in corpus.values() for cut in own}

    def measured(stop, opening):
        costs = constants._replace(stop_cost=stop, opening_stop_cost=opening)
        return mean_over(corpus, lambda _, cut: _as_list(cut["functions"], risks[id(cut)], costs))

    stop = next((cost for cost in (3, 5, 8, 12, 20) if measured(cost, cost)["stop_length"] >= LEAST_MEAN_STOP), 30)
    openings = (cost for cost in (20, 30, 50, 80) if measured(stop, cost)["false_alarms"] <= MOST_FALSE_ALARMS)
    return written(stop, next(openings, 120))


def _as_list(level, risk, constants):
    return level.measure(worth_a_line(risk, level.units.lines, constants, level.columns["is_function"]))


def print_accuracy(corpus, held_out):
    def measure(name, cut):
        files, functions, constants = cut["files"], cut["functions"], held_out[name]
        listed = _as_list(functions, risk_of(cut, "functions", constants), constants)
        return {
            "AUC": files.measure(risk_of(cut, "files", constants))["auc"],
            "AUC, largest first": files.measure(files.units.lines)["auc"],
            "Fixes in 20%": listed["found"],
            "Fixes in 20%, hotspots": functions.measure(functions.hotspot)["found"],
            "Popt": listed["popt"],
            "False alarms": listed["false_alarms"],
            "Lines a stop": listed["stop_length"],
        }

    rows = {name: mean_over({name: cuts}, measure) for name, cuts in corpus.items()}
    rows["Mean"] = mean_over(corpus, measure)
    counts = [*map(len, corpus.values()), sum(map(len, corpus.values()))]
    print_table(
        ["Left out", "Cuts", *rows["Mean"]],
        [[n, c, *r.values()] for (n, r), c in zip(rows.items(), counts, strict=True)],
    )


def print_hypotheses(corpus, constants):
    sample = next(iter(corpus.values()))[0]
    rows = [
        [name or "the default", *_tried(corpus, constants, name)] for name in (None, *sample["functions"].hypotheses)
    ]
    rows.append(["weights shrunk toward the repository's own past", *_tried(corpus, constants, own_past=True)])
    rows.append(["effort that counts complexity", *_tried(corpus, constants, complexity_cost=1)])
    print_table(["With", "AUC of files", "Fixes in 20%", "Popt"], rows)


def _tried(corpus, constants, hypothesis=None, own_past=False, complexity_cost=0):
    fitted = {(name, level): fit(without(corpus, name), level, hypothesis) for name in corpus for level in METRICS}

    def measure(name, cut):
        past = corpus[name][: next(index for index, own in enumerate(corpus[name]) if own is cut)]
        risk = {}
        for level in METRICS:
            parameters = fitted[name, level]
            if own_past and past:
                parameters = fit({name: past}, level, start=parameters, own_pull=0.1)
            risk[level] = predict(parameters, cut[level].penalties(level, hypothesis), cut[level].units.lines)
        functions = cut["functions"]
        effort = functions.units.lines + complexity_cost * functions.columns["cyclomatic"]
        listed = functions.measure(worth_a_line(risk["functions"], effort, constants, functions.columns["is_function"]))
        return {"auc": cut["files"].measure(risk["files"])["auc"], "found": listed["found"], "popt": listed["popt"]}

    return mean_over(corpus, measure).values()


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--cuts", type=int, default=6)
    parser.add_argument("--skip", type=int, default=0, help="leave out this many of the latest years")
    parser.add_argument("--hypotheses", action="store_true", help="also try the metrics that the default leaves out")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    corpus = {
        path.name: list(gather(path, arguments.cuts, arguments.skip, arguments.hypotheses))
        for path in repositories(arguments)
    }
    corpus = {name: cuts for name, cuts in corpus.items() if cuts}
    held_out = {name: read_constants(tomllib.loads(choose_constants(without(corpus, name)))) for name in corpus}
    print_accuracy(corpus, held_out)
    text = choose_constants(corpus)
    print(text)
    if arguments.write:
        Path(defaults.__file__).with_name("default_model.toml").write_text(text, encoding="utf-8")
    if arguments.hypotheses:
        print_hypotheses(corpus, read_constants(tomllib.loads(text)))


if __name__ == "__main__":
    main()
