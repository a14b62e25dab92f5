"""Splits what was learnt about one function among its identifiers."""

import numpy as np

from quality_gate.results.explain import IdentifierFactor, Learnt
from quality_gate.scoring.rounding import significant
from quality_gate.summary.builder import ReportBuilder


def learnt_of(builder: ReportBuilder, row: int) -> Learnt | None:
    lessons, words = builder.ranking.functions.lessons, builder.lesson_words
    if not (lessons and words and lessons.model_risk[row]):
        return None
    columns = lessons.columns_of(row)
    each = zip(columns.tolist(), significant(lessons.factors_of(row, columns)).tolist(), strict=True)
    risk, factor, rescaling = significant(np.array([lessons.model_risk[row], lessons.factors[row], lessons.rescaling]))
    return Learnt(
        model_risk=float(risk),
        factor=float(factor),
        identifiers=[IdentifierFactor(name=words.name(row, column), factor=own) for column, own in each],
        rescaling=float(rescaling),
    )
