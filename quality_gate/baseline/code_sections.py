"""The sections of a baseline that the gate reads of code: the yardstick, and what is accepted."""

from collections.abc import Mapping, Sequence

import numpy as np

from quality_gate.baseline.file import ALL_LANGUAGES, short_fingerprint
from quality_gate.baseline.percentile_tables import Tail, rows_of
from quality_gate.baseline.tables import Records, gate_sections
from quality_gate.changes.verdict import GATED
from quality_gate.collectors.files.measuring import SourceFile

LISTED_SHARE = 0.1
NEVER_LISTED = {"cyclomatic": 6, "cognitive": 10}


def code_sections(files: Sequence[SourceFile]) -> dict[str, Records]:
    tails = tails_of(files)
    bounds = {ALL_LANGUAGES: NEVER_LISTED} | {language: _unlisted_bounds(tail) for language, tail in tails.items()}
    return gate_sections(tails) | {
        "unlisted": [[language, *bound.values()] for language, bound in bounds.items()],
        "accepted": [
            record for file in files for record in _accepted(file, bounds.get(file.language, bounds[ALL_LANGUAGES]))
        ],
    }


def tails_of(files: Sequence[SourceFile]) -> dict[str, Tail]:
    samples: dict[str, list[Mapping[str, float]]] = {}
    for file in files:
        for language in (file.language, ALL_LANGUAGES):
            samples.setdefault(language, []).extend(function.metrics for function in file.measurement.functions)
    return {language: Tail.of(rows_of(sample)) for language, sample in samples.items() if sample}


def _unlisted_bounds(tail: Tail) -> dict[str, int]:
    """A function is listed if it is over one of these, so of any other the gate still knows how bad it was at most."""
    bounds = {}
    for name, least in NEVER_LISTED.items():
        usual = tail.distributions[name].quantile(1 - LISTED_SHARE)
        # In a small or a very tangled sample, the usual value is itself far too lenient a bound.
        bounds[name] = int(np.clip(usual, least, 2 * least))
    return bounds


def _accepted(file: SourceFile, bounds: Mapping[str, int]) -> Records:
    return [
        [file.path, unit.name, short_fingerprint(unit.fingerprint), *(int(unit.metrics[name]) for name in GATED)]
        for unit in (file.measurement.outside, *file.measurement.functions)
        if any(unit.metrics.get(name, 0) > bound for name, bound in bounds.items())
    ]
