"""Results in, text out.

Format F of command C is the module `reporters/C/F.py`, with a function `render(result)` that returns the
text, whole or in pieces. Every command also has JSON.
"""

from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

SUFFIXES = {
    ".txt": "terminal",
    ".json": "json",
    ".csv": "csv",
    ".md": "markdown",
    ".html": "html",
    ".htm": "html",
    ".sarif": "sarif",
    ".xml": "junit",
}


def formats_of(command: str) -> list[str]:
    names = {module.stem for module in Path(__file__).with_name(command).iterdir() if module.name[0] not in "_."}
    return sorted(names | {"json"}, key=lambda name: (name != "terminal", name))


def render(command: str, format_name: str, result: Mapping[str, Any]) -> Iterable[str]:
    module = "json_text" if format_name == "json" else f"{command}.{format_name}"
    text = import_module(f"{__name__}.{module}").render(result)
    return [text] if isinstance(text, str) else text
