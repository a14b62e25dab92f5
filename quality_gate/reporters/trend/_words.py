"""The sentences of a trend, the same in the terminal, the digest and the page."""

from quality_gate.reporters.wording import counted
from quality_gate.results.trend import MovedFunction, Trend

DIGITS = 4


def title(trend: Trend) -> str:
    name = trend["repository"] + (f"/{trend['path']}" if trend["path"] != "." else "")
    return f"{name} for {trend['team']}" if trend["team"] else name


def verdict(trend: Trend) -> str:
    if len(trend["points"]) < 2:
        return "There is nothing earlier to compare with." if trend["points"] else ""
    first, last = trend["points"][0], trend["points"][-1]
    fixes = sum(point["fixes"] or 0 for point in trend["points"])
    moved = _move(quality(first["quality"]), quality(last["quality"]), last["quality"] > first["quality"])
    tail = _move(f"{first['tail_share']:.1%}", f"{last['tail_share']:.1%}", last["tail_share"] > first["tail_share"])
    return (
        f"Since {first['date']}, quality {moved}, the share of code in the tail {tail}, "
        f"and {counted(fixes, 'fix', 'fixes')} landed."
    )


def method(trend: Trend) -> str:
    yardstick = "the baseline" if trend["yardstick"] == "baseline" else "the built-in yardstick"
    return f"Quality runs from 0 to 1. It is an average of the functions against {yardstick}; the worst count most."


def quality(value: float) -> str:
    """A tangled file's is tiny, and still moves."""
    return f"{value:.{DIGITS}f}" if value >= 0.001 else f"{value:.{2 * DIGITS}f}"


def effect(value: float) -> str:
    return f"{value:+.5f}" if abs(value) >= 0.00001 else f"{value:+.0e}"


def where(moved: MovedFunction) -> str:
    return f"{moved['path']}:{moved['line']}" if moved["line"] else moved["path"]


def name(moved: MovedFunction) -> str:
    return moved["function"] or "(outside functions)"


def change(moved: MovedFunction) -> str:
    before, after = moved["before"], moved["after"]
    cyclomatic, cognitive, length = (
        " -> ".join(dict.fromkeys(f"{side[metric]:g}" for side in (before, after) if side))
        for metric in ("cyclomatic", "cognitive", "length")
    )
    kind = "" if before and after else "new: " if after else "gone: "
    return f"{kind}complexity {cyclomatic}, cognitive {cognitive}, lines {length}"


def _move(before: str, after: str, rose: bool) -> str:
    return f"stayed at {after}" if before == after else f"{'rose' if rose else 'fell'} from {before} to {after}"
