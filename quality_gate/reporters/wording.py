"""Small phrases that several reporters share."""

from collections.abc import Sequence

WIDEST_GAP = 15
RANGES_SHOWN = 3


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float | None) -> str:
    if share is None:
        return "-"
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def exact_percent(share: float) -> str:
    """For a share that the user gave, such as 12.5%."""
    return f"{100 * share:g}%"


def duration(minutes: float) -> str:
    """As precise as an estimate deserves."""
    if minutes < 1:
        return "<1 min"
    if minutes >= 10 * 60:
        return f"{minutes / 60:,.0f} h"
    hours, rest = divmod(round(minutes), 60)
    return " ".join(f"{amount} {unit}" for amount, unit in ((hours, "h"), (rest, "min")) if amount)


def line_range(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"


def place(path: str, lines: Sequence[Sequence[int]], widest_gap: int = WIDEST_GAP) -> str:
    """`path:first-last`, which editors and terminals can follow. Ranges far apart are listed one by one."""
    spans = [list(lines[0])]
    for first, last in lines[1:]:
        if first - spans[-1][1] > widest_gap:
            spans.append([first, last])
        spans[-1][1] = last
    shown = [line_range(*span) for span in spans[:RANGES_SHOWN]]
    return f"{path}:{', '.join(shown)}{', ...' if len(spans) > RANGES_SHOWN else ''}"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
