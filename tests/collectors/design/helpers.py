from textwrap import dedent

from quality_gate.collectors.design.metrics import design_metrics
from quality_gate.languages import language_of
from quality_gate.syntax.outlines.outline import outline


def design(sources, measurements=None):
    outlines = {path: outline(language_of(path).name, dedent(text).encode()) for path, text in sources.items()}
    assert all(outlines.values())
    return design_metrics(outlines, measurements or {})


def picked(metrics, names):
    return tuple(metrics[name] for name in names.split())
