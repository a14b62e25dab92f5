"""The weights and the risk curve under which the fixes that followed each cut were likeliest."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from quality_gate.catalogue import BUILT_IN
from quality_gate.scoring.ecdf import Distribution

_SHARED = ("recent_revisions", "recent_fixes", "days_since_change", "identifiers")
METRICS = {
    "files": (*_SHARED, "recent_authors", "weighted_age", "sloc", "nesting_sum"),
    "functions": (
        *_SHARED,
        *("recent_activity", "focused_revisions", "file_fix_density", "file_revision_density"),
        *("tokens", "nesting"),
    ),
}
# Pulls the weights toward each other, so that metrics which say nearly the same share their weight.
EVENNESS = 0.004
UNFIXED_ROWS_A_CUT = 600


class Sample(NamedTuple):
    """Of one cut: every row with a fix, and some of the others, each of which stands for several."""

    penalties: np.ndarray
    lines: np.ndarray
    fixes: np.ndarray
    stands_for: np.ndarray


def penalties_of(cut, level, hypothesis=None):
    own = cut.levels[level]
    columns = [own.columns[name] * (1 if BUILT_IN[name].bad == "high" else -1) for name in METRICS[level]]
    scores = [Distribution.of(column).score(column) for column in columns + own.hypotheses.get(hypothesis, [])]
    return np.nan_to_num(-np.log(np.column_stack(scores)))


def samples_of(corpus, level, hypothesis=None):
    return {name: [_sample(cut, level, hypothesis) for cut in cuts] for name, cuts in corpus.items()}


def _sample(cut, level, hypothesis):
    lines, fixes = cut.levels[level].columns["sloc"], cut.levels[level].fixes
    step = len(fixes) // UNFIXED_ROWS_A_CUT + 1
    rows = (lines > 0) & ((fixes > 0) | (np.random.default_rng(0).random(len(fixes)) < 1 / step))
    return Sample(penalties_of(cut, level, hypothesis)[rows], lines[rows], fixes[rows], np.where(fixes, 1, step)[rows])


def predict(parameters, penalties, lines):
    return (1 + penalties @ parameters[2:]) ** parameters[0] * lines ** parameters[1]


def fit(samples, level):
    """The power, the lines power and the weights. Each repository counts once."""
    cuts = [(cut, 1 / len(own) / len(samples)) for own in samples.values() for cut in own]
    penalties, lines, _, stands_for = map(np.concatenate, zip(*(cut for cut, _ in cuts), strict=True))
    fixes = np.concatenate([weight * cut.fixes / cut.fixes.sum() for cut, weight in cuts])
    group = np.repeat(np.arange(len(cuts)), [len(cut.fixes) for cut, _ in cuts])
    totals, listed, log_lines = np.bincount(group, fixes), len(METRICS[level]), np.log(lines)

    def loss(parameters):
        base = 1 + penalties @ parameters[2:]
        log_base = np.log(base)
        log_rate = parameters[0] * log_base + parameters[1] * log_lines
        rate = stands_for * np.exp(log_rate)
        sums = np.bincount(group, rate)
        excess = (totals / sums)[group] * rate - fixes
        uneven = np.zeros(len(parameters))
        uneven[2 : 2 + listed] = parameters[2 : 2 + listed] - parameters[2 : 2 + listed].mean()
        value = totals @ np.log(sums) - fixes @ log_rate + EVENNESS * uneven @ uneven
        slope = np.r_[excess @ log_base, excess @ log_lines, parameters[0] * (excess / base) @ penalties]
        return value, slope + 2 * EVENNESS * uneven

    # A file's risk follows from its quality alone, so that the two give the same order.
    bounds = [(0.1, 8), (0, 1 if level == "functions" else 0), *[(0, 50)] * penalties.shape[1]]
    start = np.r_[2.5, 0, np.full(penalties.shape[1], 0.2)]
    return minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-8}).x


def written_model(samples_by_level):
    """The trees and the risk curves, as the default model's file has them."""
    text = maps = ""
    for level, samples in samples_by_level.items():
        parameters = fit(samples, level)
        total = parameters[2:].sum()
        weights = dict(zip(METRICS[level], parameters[2:] / total, strict=True))
        for characteristic in ("history", "code"):
            own = {n: round(w, 2) for n, w in weights.items() if BUILT_IN[n].characteristic == characteristic}
            text += f"\n[{level}.parts.{characteristic}]\nweight = {sum(own.values()):.2f}\n"
            text += "".join(f"parts.{name} = {weight:.2f}\n" for name, weight in own.items() if weight)
        cuts = [cut for own in samples.values() for cut in own]
        ratios = [cut.fixes.sum() / (predict(parameters, cut.penalties, cut.lines) @ cut.stands_for) for cut in cuts]
        maps += f"{level} = {{ scale = {np.median(ratios) * total ** parameters[0]:.3g}, floor = {1 / total:.3g}, "
        maps += f"power = {parameters[0]:.3g}, lines_power = {parameters[1]:.3g} }}\n"
    return f"{text}\n[expected_fixes]\n{maps}"
