"""Headings, paragraphs and tables for a terminal. Colours are dropped later where they are not wanted."""

import io
import shutil
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from quality_gate.reporters.text import for_a_log

NARROWEST_PROSE = 24
COLUMN_GAP = 3


class Screen:
    def __init__(self) -> None:
        self._out = io.StringIO()
        width = min(shutil.get_terminal_size((120, 24)).columns, 160)
        self._console = Console(
            file=self._out, width=width, force_terminal=True, color_system="standard", legacy_windows=False
        )

    def line(self, text: str = "", style: str = "") -> None:
        self._console.print(Text(for_a_log(text), style), soft_wrap=True)

    def heading(self, text: str) -> None:
        self.line()
        self.line(text, "bold")

    def table(self, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
        """A column whose name starts with `>` is set to the right. A cell that is a list gets a line an item."""
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim")
        texts = [list(map(_cell_text, row)) for row in rows]
        for name, width in zip(header, self._fixed_widths(header, texts), strict=True):
            title = Text(for_a_log(name.removeprefix(">")))
            table.add_column(title, justify="right" if name.startswith(">") else "left", overflow="fold", width=width)
        for row in texts:
            table.add_row(*map(Text, row))
        self._console.print(table)

    def _fixed_widths(self, header: Sequence[str], rows: list[list[str]]) -> list[int | None]:
        """rich narrows the widest columns alike, and a path that it breaks cannot be followed. Prose can give way."""
        columns = list(zip_longest(header, *rows, fillvalue=""))
        whole = [max(cell_len(line) for text in column for line in text.split("\n")) for column in columns]
        words = [max((cell_len(word) for text in column for word in text.split()), default=0) for column in columns]
        least = [max(word, min(width, NARROWEST_PROSE)) for word, width in zip(words, whole, strict=True)]
        room = self._console.width - COLUMN_GAP * (len(columns) - 1)
        is_tight = sum(least) <= room < sum(whole)
        return [word if is_tight and word > NARROWEST_PROSE else None for word in words]

    def text(self) -> str:
        return "".join(line.rstrip(" ") + "\n" for line in self._out.getvalue().split("\n")[:-1])


def _cell_text(cell: object) -> str:
    return "\n".join(for_a_log(str(item)) for item in (cell if isinstance(cell, list) else [cell]))
