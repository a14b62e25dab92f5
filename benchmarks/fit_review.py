"""Chooses the review's constants on the corpus, and measures the choice on repositories left out.

It also replays the gate, since that needs the same past commits and the same SZZ labels.
"""

import tomllib
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from benchmarks.corpus import corpus_parser, print_table, repositories, without
from quality_gate.collectors.history.commits.mainline import Mainline
from quality_gate.collectors.history.commits.timeline import YEAR
from quality_gate.commands.backtest.gate_replay import gate_figures, replay_gate
from quality_gate.commands.backtest.review_replay import guilty_commits, later_changes, review_figures
from quality_gate.config import defaults
from quality_gate.config.defaults import ReviewConstants
from quality_gate.past.cuts import evenly_spaced
from quality_gate.past.hindsight import Hindsight
from quality_gate.past.past_ranking import PastRanking
from quality_gate.project import Project
from quality_gate.ranking.snapshot import read_past
from quality_gate.scoring.ecdf import Distribution

CUTS = 4
# The bugs of the last years have not all been found yet.
YEARS_LEFT_OUT = 2
GUILTY_COMMITS_A_CUT = 40
GATE_COMMITS_A_CUT = 100
RIDGE = 1
# Keeps stops of two lines or fewer under 15% of the opening ones. More would cost guilty lines.
LEAST_EFFORT = 3.5


def gather(path, with_gate):
    with Project(path) as project:
        hindsight = Hindsight(project, read_past(project, project.head))
        cuts = evenly_spaced(Mainline(hindsight.today.history), CUTS + YEARS_LEFT_OUT, YEAR)[:-YEARS_LEFT_OUT]
        stands = [PastRanking(hindsight, cut) for cut in cuts]
        commits = [commit for stand in stands for commit in guilty_commits(stand, GUILTY_COMMITS_A_CUT)]
        return list(later_changes(stands)), commits, replay_gate(stands, GATE_COMMITS_A_CUT) if with_gate else None


def fit_powers(commits):
    """Those under which each commit's guilty lines are likeliest to be the ones that they were."""
    guilt = [np.array([line in commit.guilty for stop in commit.stops for line in stop]) for commit in commits]
    telling = [(commit, own / own.sum()) for commit, own in zip(commits, guilt, strict=True) if own.any()]
    rows = [terms for commit, _ in telling for stop in commit.terms for terms in stop]
    names = list(rows[0])
    terms = np.log1p(np.array([[row[name] for name in names] for row in rows], dtype=float))
    shares = np.concatenate([own for _, own in telling])
    group = np.repeat(np.arange(len(telling)), [len(own) for _, own in telling])

    def loss(powers):
        rate = np.exp(terms @ powers)
        sums = np.bincount(group, rate)
        value = np.log(sums).sum() - shares @ (terms @ powers) + RIDGE * powers @ powers
        return value, (rate / sums[group] - shares) @ terms + 2 * RIDGE * powers

    return dict(zip(names, minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x, strict=True))


def fit_weights(changes):
    """-log of a product copula is a weighted sum, so a logistic regression finds the weights."""
    names = list(changes[0].metrics)
    scores = [[Distribution.of(c.earlier[n]).score(c.metrics[n], smooth=True) for n in names] for c in changes]
    penalties = -np.log(np.hstack(scores).T)
    weights = LogisticRegression().fit(penalties, np.concatenate([c.buggy for c in changes])).coef_[0].clip(0)
    return dict(zip(names, weights / weights.sum(), strict=True))


def choose_constants(corpus):
    changes, commits = ([item for own in corpus.values() for item in own[part]] for part in (0, 1))
    text = "# Written by `python -m benchmarks.fit_review CORPUS --write`.\n"
    text += f"least_effort = {LEAST_EFFORT}\n"
    for title, values in (("line_powers", fit_powers(commits)), ("change_weights", fit_weights(changes))):
        text += f"\n[{title}]\n" + "".join(f"{name} = {value:.2f}\n" for name, value in values.items())
    return text


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--gate", action="store_true")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    corpus = {path.name: gather(path, arguments.gate) for path in repositories(arguments)}
    rows = {}
    for name, (changes, commits, _) in corpus.items():
        constants = ReviewConstants(**tomllib.loads(choose_constants(without(corpus, name))))
        rows[name] = review_figures(changes, commits, constants)
    means = np.nanmean(np.array([list(row.values()) for row in rows.values()], dtype=float), axis=0)
    print_table(["Left out", *rows[name]], [*([name, *row.values()] for name, row in rows.items()), ["Mean", *means]])
    text = choose_constants(corpus)
    print(text)
    if arguments.write:
        Path(defaults.__file__).with_name("review_model.toml").write_text(text, encoding="utf-8")
    if arguments.gate:
        gates = {name: own[2] for name, own in corpus.items()}
        gates["Pooled"] = gate_figures(
            *(sum(column) for column in zip(*(list(g.values())[:5] for g in gates.values()), strict=True))
        )
        print_table(["Repository", *gates["Pooled"]], [[name, *gate.values()] for name, gate in gates.items()])


if __name__ == "__main__":
    main()
