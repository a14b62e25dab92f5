"""The sentences of a portfolio, the same in each format that has any."""

from quality_gate.reporters.wording import counted
from quality_gate.results.portfolio import Portfolio

LEGEND = (
    "Scores run from 0 (worst) to 1 (best), and are means over a repository's files. History is low where files "
    "are often changed and fixed; code is low where they are long and deeply nested. Quality joins the two."
)


def repositories(count: int) -> str:
    return counted(count, "repository", "repositories")


def extent(portfolio: Portfolio) -> str:
    against = "the baseline" if portfolio["yardstick"] == "baseline" else "all the others"
    return (
        f"{repositories(len(portfolio['repositories']))}, with {counted(portfolio['files'], 'file')} and "
        f"{counted(portfolio['sloc'], 'line')} of code. Each file is compared with {against}."
    )


def score(value: float | None) -> str:
    return "unknown" if value is None else f"{value:.3f}"
