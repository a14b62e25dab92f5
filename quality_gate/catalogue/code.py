"""Product metrics, and those that come from outside."""

from quality_gate.catalogue.metric import BOTH, FILE, FUNCTION, Level, Metric

_REMEDIES = {
    "sloc": "Split it",
    "functions": "Split it",
    "length": "Shorten it",
    "tokens": "Shorten it",
    "identifiers": "Split it",
    "cyclomatic": "Simplify it",
    "cognitive": "Simplify it",
    "nesting": "Flatten it",
    "parameters": "Rework it",
}


def _code(name: str, meaning: str, unit: str, levels: tuple[Level, ...], phrase: str, made_of: str = "") -> Metric:
    return Metric(name, meaning, unit, "code", levels, phrase=phrase, remedy=_REMEDIES[made_of or name])


CODE_METRICS = (
    _code("sloc", "Lines that hold code, not comments or blanks", "lines", BOTH, "{sloc:line/lines} of code"),
    _code("cyclomatic", "One plus the decisions", "paths", FUNCTION, "complexity {cyclomatic}"),
    _code("cognitive", "Decisions, each weighted by its depth", "points", FUNCTION, "cognitive complexity {cognitive}"),
    _code("length", "Code lines, without nested functions", "lines", FUNCTION, "{length:line/lines} long"),
    _code(
        "tokens", "Length that formatting does not change", "tokens", FUNCTION, "{tokens:token/tokens} long"
    )._replace(told_by=("sloc",)),
    _code("nesting", "Deepest nesting of control structures", "levels", FUNCTION, "nested {nesting} deep"),
    _code("parameters", "Declared parameters", "count", FUNCTION, "takes {parameters:parameter/parameters}"),
    _code("functions", "Functions and methods", "count", FILE, "{functions:function/functions}"),
    *(
        metric
        for name, words in (
            ("cyclomatic", "complexity"),
            ("cognitive", "cognitive complexity"),
            ("length", "function length"),
            ("nesting", "nesting"),
            ("parameters", "parameter count"),
        )
        for metric in (
            _code(
                f"{name}_sum", f"Sum of `{name}` in the file", "sum", FILE, f"{words} adds up to {{{name}_sum}}", name
            ),
            _code(f"{name}_max", f"Largest `{name}` in the file", "max", FILE, f"{words} up to {{{name}_max}}", name),
        )
    ),
)

VOCABULARY_METRICS = (
    _code(
        "identifiers",
        "Different names and keywords, of two letters or more",
        "count",
        BOTH,
        "uses {identifiers:identifier/identifiers}",
    )._replace(told_by=("sloc",)),
)

PYTHON_METRICS = (
    Metric(
        "halstead_volume", "Halstead volume (Python only)", "bits", "code", phrase="Halstead volume {halstead_volume}"
    ),
    Metric(
        "maintainability_index",
        "Maintainability index (Python only)",
        "0 to 100",
        "code",
        FILE,
        "low",
        "maintainability index {maintainability_index}",
    ),
)


OUTSIDE_METRICS = (
    Metric(
        "coverage",
        "Lines that tests run, from `--metrics`",
        "percent",
        "outside",
        BOTH,
        "low",
        "{coverage}% covered by tests",
        when_zero="no test runs it",
        enough=80,
        remedy="Test it",
    ),
)
