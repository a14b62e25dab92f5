"""Every metric, described once. Config checks, reasons, columns and the docs' table come from here."""

from typing import Literal, NamedTuple

Level = Literal["file", "function", "package"]
FILE: tuple[Level, ...] = ("file",)
FUNCTION: tuple[Level, ...] = ("function",)
PACKAGE: tuple[Level, ...] = ("package",)
BOTH = FILE + FUNCTION


class Metric(NamedTuple):
    name: str
    meaning: str
    unit: str
    characteristic: str
    """`history` is what no edit can mend; `code`, `design` and any other are about the code as it is."""
    levels: tuple[Level, ...] = FILE
    bad: Literal["high", "low"] = "high"
    phrase: str = ""
    """The value in plain words. `{name}` is any metric's value, and `{name:time/times}` adds a noun."""
    grows: bool = False
    """It rises with time alone, so it is compared with today's files and not with an old baseline."""
    told_by: tuple[str, ...] = ()
    """For a value that means little to a reader: plainer metrics, of which the first above 0 speaks for it."""


def _code(name: str, meaning: str, unit: str, levels: tuple[Level, ...], phrase: str) -> Metric:
    return Metric(name, meaning, unit, "code", levels, phrase=phrase)


CODE_METRICS = (
    _code("sloc", "Lines that hold code, not comments or blanks", "lines", BOTH, "{sloc:line/lines} of code"),
    _code("cyclomatic", "One plus the decisions", "paths", FUNCTION, "complexity {cyclomatic}"),
    _code("cognitive", "Decisions, each weighted by its depth", "points", FUNCTION, "cognitive complexity {cognitive}"),
    _code("length", "Code lines, without nested functions", "lines", FUNCTION, "{length:line/lines} long"),
    _code("tokens", "Length that formatting does not change", "tokens", FUNCTION, "{tokens:token/tokens} long"),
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
            _code(f"{name}_sum", f"Sum of `{name}` in the file", "sum", FILE, f"total {words} {{{name}_sum}}"),
            _code(f"{name}_max", f"Largest `{name}` in the file", "max", FILE, f"{words} up to {{{name}_max}}"),
        )
    ),
)  # fmt: skip

PYTHON_METRICS = (
    Metric("halstead_volume", "Halstead volume (Python only)", "bits", "code"),
    Metric("maintainability_index", "Maintainability index (Python only)", "0 to 100", "code", bad="low"),
)


def _count(name: str, meaning: str, unit: str, phrase: str, levels: tuple[Level, ...] = FILE) -> Metric:
    return Metric(name, meaning, unit, "history", levels, phrase=phrase, grows=True)


def _last_year(name: str, meaning: str, unit: str, phrase: str) -> Metric:
    return Metric(name, f"{meaning} in the 365 days up to the commit", unit, "history", BOTH, phrase=phrase)


def _recent(name: str, meaning: str, *told_by: str) -> Metric:
    return Metric(
        name, f"{meaning}, fading with age and damped for large commits", "weight", "history", BOTH, told_by=told_by
    )


_OWN_HISTORY = (
    _count("revisions", "Commits that changed it, merges aside", "commits", "changed {revisions:time/times}", BOTH),
    _count("bug_fixes", "Fixes that changed its code", "fixes", "fixed {bug_fixes:time/times}", BOTH),
    _count("authors", "People who changed it, bots aside", "people", "changed by {authors:person/people}", BOTH),
    _count("refactorings", "Commits that say they refactor it", "commits", "refactored {refactorings:time/times}"),
    _count("lines_added", "Lines added over all revisions", "lines", "{lines_added:line/lines} added"),
    _count("lines_deleted", "Lines deleted over all revisions", "lines", "{lines_deleted:line/lines} deleted"),
    _count(
        "net_lines", "Lines added minus lines deleted (Kamei's Codechurn)", "lines", "grew by {net_lines:line/lines}"
    ),
    _count("churn", "Lines added plus lines deleted", "lines", "{churn:line/lines} changed"),
    _count("churn_max", "Largest churn of one revision", "lines", "up to {churn_max:line/lines} changed at once"),
    Metric("churn_mean", "Mean churn of a revision", "lines", "history", phrase="{churn_mean} lines changed at a time"),
    _count(
        "changeset_max", "Most files in one of its commits", "files", "changed with up to {changeset_max:file/files}"
    ),
    Metric(
        "changeset_mean", "Mean files in its commits", "files", "history", phrase="changes with {changeset_mean} files"
    ),
    Metric("age", "Time since its first commit", "weeks", "history", FILE, "low", "{age} weeks old", grows=True),
    Metric(
        "weighted_age",
        "Mean age of the lines added to it",
        "weeks",
        "history",
        FILE,
        "low",
        "written {weighted_age} weeks ago on average",
        grows=True,
    ),
    Metric(
        "days_since_change",
        "Time since its last commit",
        "days",
        "history",
        BOTH,
        "low",
        "changed {days_since_change:day/days} ago",
    ),
    Metric(
        "ownership",
        "Share of its commits made by its most frequent author",
        "percent",
        "history",
        FILE,
        "low",
        "no author made over {ownership}% of its changes",
    ),
    _last_year(
        "revisions_last_year", "Revisions", "commits", "changed {revisions_last_year:time/times} in the last year"
    ),
    _last_year("fixes_last_year", "Fixes", "fixes", "fixed {fixes_last_year:time/times} in the last year"),
    _last_year(
        "authors_last_year", "Authors", "people", "changed by {authors_last_year:person/people} in the last year"
    ),
    _last_year("churn_last_year", "Churn", "lines", "{churn_last_year:line/lines} changed in the last year"),
    _recent("recent_revisions", "Revisions", "revisions_last_year", "revisions"),
    _recent("recent_fixes", "Fixes", "fixes_last_year", "bug_fixes"),
    _recent("recent_authors", "Authors", "authors_last_year", "authors"),
    _recent("recent_churn", "The logarithm of each revision's churn", "churn_last_year"),
)

FILE_PREFIX = "file_"
HISTORY_METRICS = (
    *_OWN_HISTORY,
    *(
        Metric(FILE_PREFIX + metric.name, f"`{metric.name}` of the file that holds it", "weight", "history", FUNCTION)
        for metric in _OWN_HISTORY
        if metric.told_by
    ),
)

OUTSIDE_METRICS = (
    Metric(
        "coverage",
        "Lines that tests run, from `--metrics`",
        "percent",
        "outside",
        FILE,
        "low",
        "{coverage}% covered by tests",
    ),
)


def _design(name: str, meaning: str, unit: str, phrase: str, levels: tuple[Level, ...] = FILE) -> Metric:
    return Metric(name, meaning, unit, "design", levels, phrase=phrase)


DESIGN_METRICS = (
    _design("mloc", "Code lines inside functions and methods", "lines", "{mloc:line/lines} in functions"),
    _design("nof", "Instance attributes", "count", "{nof:attribute/attributes}"),
    _design("nsf", "Static attributes", "count", "{nsf:static attribute/static attributes}"),
    _design("nom", "Methods that are not static", "count", "{nom:method/methods}"),
    _design("nsm", "Static methods", "count", "{nsm:static method/static methods}"),
    _design("norm", "Methods that override another", "count", "overrides {norm:method/methods}"),
    _design("nsc", "Direct subclasses and implementers", "count", "{nsc:subtype/subtypes}"),
    _design("noc", "Direct subclasses", "count", "{noc:subclass/subclasses}"),
    _design("dit", "Depth of inheritance within the repository", "levels", "inherits {dit} deep"),
    _design("six", "Specialisation index: (`norm` + `dit`) / `nom`", "ratio", "specialisation index {six}"),
    _design("wmc", "Sum of the methods' complexity", "paths", "total method complexity {wmc}"),
    _design("cbo", "Classes that a class uses or is used by", "count", "coupled to {cbo:class/classes}"),
    _design("rfc", "A class's methods, and those that it calls", "count", "has or calls {rfc:method/methods}"),
    _design("lcom", "Method pairs that share no attribute, less those that do", "pairs", "lack of cohesion {lcom}"),
    _design("lcom_hs", "Lack of cohesion, after Henderson-Sellers", "0 to 1", "lack of cohesion {lcom_hs} out of 1"),
    _design("fan_in", "Files that use this one", "count", "used by {fan_in:file/files}"),
    _design("fan_out", "Files that this one uses", "count", "uses {fan_out:file/files}"),
)

PACKAGE_METRICS = (
    _design("ca", "Classes outside that use the package", "count", "used by {ca:class/classes} outside", PACKAGE),
    _design("ce", "Classes inside that use code outside", "count", "{ce:class/classes} using code outside", PACKAGE),
    _design("instability", "Martin's I: `ce` / (`ca` + `ce`)", "0 to 1", "instability {instability}", PACKAGE),
    _design("na", "Abstract classes and interfaces", "count", "{na:abstract class/abstract classes}", PACKAGE),
    _design("nc", "Concrete classes", "count", "{nc:concrete class/concrete classes}", PACKAGE),
    _design("abstractness", "Martin's A: `na` / (`na` + `nc`)", "0 to 1", "abstractness {abstractness}", PACKAGE),
    _design("distance", "Martin's D: how far A + I is from 1", "0 to 1", "{distance} from the main sequence", PACKAGE),
)

BUILT_IN = {
    metric.name: metric
    for metric in (
        *CODE_METRICS,
        *PYTHON_METRICS,
        *HISTORY_METRICS,
        *OUTSIDE_METRICS,
        *DESIGN_METRICS,
        *PACKAGE_METRICS,
    )
}
