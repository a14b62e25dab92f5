"""The three learners of Kamei et al., which predict fixes for each line. They need scikit-learn."""

from collections.abc import Mapping
from typing import Any

import numpy as np
lazy from sklearn.ensemble import RandomForestRegressor
lazy from sklearn.impute import SimpleImputer
lazy from sklearn.linear_model import LinearRegression
lazy from sklearn.pipeline import make_pipeline
lazy from sklearn.tree import DecisionTreeRegressor

from quality_gate.scoring.measures import spearman
from quality_gate.tabular.arrays import Floats

LEARNERS = ("linear", "tree", "forest")
MOST_CORRELATION_WITH_SIZE = 0.4
TREES = 60

type FeatureColumns = Mapping[str, Floats]


def predict_density(learner: str, known: FeatureColumns, fixes: Floats, asked: FeatureColumns) -> Floats:
    """Both tables have the same metrics, and the size: as `sloc` if it is a predictor too, else as `lines`."""
    size = "sloc" if "sloc" in known else "lines"
    per_line = {
        name for name in known if name != size and spearman(known[name], known[size]) > MOST_CORRELATION_WITH_SIZE
    }

    def matrix(table: FeatureColumns) -> Floats:
        lines = np.maximum(table[size], 1)
        return np.column_stack([table[n] / (lines if n in per_line else 1) for n in known if n != "lines"])

    model = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), _estimator(learner))
    density: Floats = model.fit(matrix(known), fixes / np.maximum(known[size], 1)).predict(matrix(asked))
    return density


def _estimator(learner: str) -> Any:
    """With the leaf sizes and the sampling of the R packages that the paper used."""
    if learner == "forest":
        return RandomForestRegressor(TREES, min_samples_leaf=5, max_features=1 / 3, random_state=0)
    if learner == "tree":
        return DecisionTreeRegressor(min_samples_split=20, min_samples_leaf=7, random_state=0)
    return LinearRegression()
