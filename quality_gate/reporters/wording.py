"""Small phrases that several reporters share."""

from collections.abc import Sequence


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float | None) -> str:
    if share is None:
        return "-"
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def place(path: str, lines: Sequence[Sequence[int]]) -> str:
    """`path:first-last`, which editors and terminals can follow."""
    first, last = lines[0][0], lines[-1][1]
    return f"{path}:{first}" if first == last else f"{path}:{first}-{last}"
