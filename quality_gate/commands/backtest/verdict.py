"""Says how far to trust the reading list in one repository, and no more than the intervals support."""

from typing import NamedTuple

from quality_gate.commands.backtest.standings import Standings
from quality_gate.past.hindsight import LEAST_FIXES
from quality_gate.results.backtest import BEST, INSPECTION, LARGEST, RANKING, TITLES, AgainstRival, BacktestOutcome

_AGAINST_SIZE = {"better": "Better than size", "no different": "No different from size", "worse": "Worse than size"}
_AGAINST_A_RULE = {
    "better": "the list is better",
    "no different": "the two are no different",
    "worse": "the list is worse",
}
_OUTCOMES: dict[str, BacktestOutcome] = {"better": "wins", "no different": "too close to call", "worse": "loses"}


class Conclusion(NamedTuple):
    outcome: BacktestOutcome
    words: str
    against_size: AgainstRival | None = None
    against_best_rule: AgainstRival | None = None


def verdict_of(standings: Standings, fixes: int, sought: str) -> Conclusion:
    """`sought` names the labels, as in "the next year's fixes"."""
    found = standings.found()
    if fixes < LEAST_FIXES or not found:
        return Conclusion("too few fixes", f"There are too few fixes to tell: {fixes}, where {LEAST_FIXES} are needed.")
    best = max((name for name in found if name not in (INSPECTION, RANKING, BEST)), key=found.__getitem__)
    size, rule = standings.compare_with(LARGEST), standings.compare_with(best)
    words = (
        f"{_AGAINST_SIZE[size['result']]}: in {100 * standings.mean_share:g}% of the lines, {TITLES[INSPECTION]} "
        f'found {found[INSPECTION]:.0%} of {sought}, and "{TITLES[LARGEST]}" {found[LARGEST]:.0%} ({_lead(size)}).'
    )
    if best == LARGEST:
        words += " No other simple rule found more."
    else:
        words += (
            f' The best simple rule, "{TITLES[best]}", found {found[best]:.0%}: '
            f"{_AGAINST_A_RULE[rule['result']]} ({_lead(rule)})."
        )
    return Conclusion(_OUTCOMES[rule["result"]], words, size, rule)


def _lead(comparison: AgainstRival) -> str:
    low, high = (100 * (end or 0) for end in (comparison["lead"]["low"], comparison["lead"]["high"]))
    return f"a lead of {low:+.1f} to {high:+.1f} points"
