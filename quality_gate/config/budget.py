"""How much there is time to read."""

import re
from typing import NamedTuple

from quality_gate.errors import UserError


class Budget(NamedTuple):
    amount: float
    is_share: bool

    def lines(self, total: int) -> int:
        return min(total, int(self.amount * total / 100 if self.is_share else self.amount))


DEFAULT_BUDGET = Budget(20, is_share=True)
EVERYTHING = Budget(100, is_share=True)


def parse_budget(text: str) -> Budget:
    if (share := re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?%", text.strip())) and 0 < float(share[1]) <= 100:
        return Budget(float(share[1]), is_share=True)
    if (lines := re.fullmatch(r"\d{1,12}|\d{1,3}(?:[,_]\d{3}){1,3}", text.strip())) and lines[0].strip("0,_"):
        return Budget(int(re.sub("[,_]", "", lines[0])), is_share=False)
    raise UserError(f"'{text}' is not a budget. Give a share up to 100%, such as 20%, or lines, such as 2000.")
