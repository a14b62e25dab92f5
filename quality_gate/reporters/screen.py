"""Headings, paragraphs and tables for a terminal. Colours are dropped later where they are not wanted."""

import io
import shutil
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from quality_gate.reporters.text import for_a_log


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
        for name in header:
            justify_right = name.startswith(">")
            title = Text(for_a_log(name.removeprefix(">")))
            table.add_column(title, justify="right" if justify_right else "left", overflow="fold")
        for row in rows:
            cells = (cell if isinstance(cell, list) else [cell] for cell in row)
            table.add_row(*(Text("\n".join(for_a_log(str(item)) for item in cell)) for cell in cells))
        self._console.print(table)

    def text(self) -> str:
        return "".join(line.rstrip(" ") + "\n" for line in self._out.getvalue().split("\n")[:-1])
