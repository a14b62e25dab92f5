"""How much there is time to read."""

import re
from typing import Literal, NamedTuple

from quality_gate.errors import UserError

LINES_AN_HOUR = 400
_SIGNS = frozendict(percent="%", lines="", minutes="m")
_NUMBER = r"(\d{1,6}(?:\.\d+)?|\.\d+)"
_TIME = re.compile(rf"(?:{_NUMBER} ?(?:h|hrs?|hours?))? ?(?:{_NUMBER} ?(?:m|mins?|minutes?))?")


class Budget(NamedTuple):
    amount: float
    unit: Literal["percent", "lines", "minutes"]

    def lines(self, total: int, lines_an_hour: float) -> int:
        lines_a_unit = {"percent": total / 100, "lines": 1, "minutes": lines_an_hour / 60}[self.unit]
        # Or 45 minutes could come to 299.99999 lines.
        return min(total, int(round(self.amount * lines_a_unit, 6)))

    def __str__(self) -> str:
        """As it is typed."""
        if self.unit == "minutes" and self.amount % 30 == 0 and self.amount >= 60:
            return f"{self.amount / 60:g}h"
        return f"{self.amount:.12g}{_SIGNS[self.unit]}"

    def share(self, total: int, lines_an_hour: float) -> float:
        return self.amount / 100 if self.unit == "percent" else self.lines(total, lines_an_hour) / max(total, 1)


DEFAULT_BUDGET = Budget(20, "percent")


def parse_budget(text: str) -> Budget:
    plain = text.strip().lower()
    if (share := re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?%", plain)) and 0 < float(share[1]) <= 100:
        return Budget(float(share[1]), "percent")
    if (lines := re.fullmatch(r"\d{1,12}|\d{1,3}(?:[,_]\d{3}){1,3}", plain)) and lines[0].strip("0,_"):
        return Budget(int(re.sub("[,_]", "", lines[0])), "lines")
    if (time := _TIME.fullmatch(plain)) and (minutes := 60 * float(time[1] or 0) + float(time[2] or 0)):
        return Budget(minutes, "minutes")
    raise UserError(
        f"'{text}' is not a budget. Give a time, such as 2h, 45m or 1h30m; a share up to 100%, such as 20%; "
        "or lines, such as 2000."
    )


def minutes_to_read(lines: int, lines_an_hour: float) -> float:
    return round(60 * lines / lines_an_hour, 2)
