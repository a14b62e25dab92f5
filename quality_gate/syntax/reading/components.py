"""Finds the scripts of a Vue or Svelte component."""

import re
from typing import NamedTuple

from quality_gate.syntax.text import ByteRange

_SCRIPT = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<script(?=[\s>])(?P<attributes>(?:[^>"']++|"[^"]*+"|'[^']*+')*+)(?<!/)>"""
    rb"(?P<script>.*?)(?:</script\s*>|\Z)",
    re.S,
)
_LANGUAGE = re.compile(rb"""\b(?:lang|type)\s*=\s*["']?(?:\w+/)?([\w+-]+)""")
_GRAMMARS = {
    b"ts": "typescript",
    b"typescript": "typescript",
    b"tsx": "tsx",
    **dict.fromkeys((b"js", b"jsx", b"javascript", b"module", b"babel"), "javascript"),
}


class Component(NamedTuple):
    grammar: str
    markup: list[ByteRange]
    """All but its scripts."""


def component_of(data: bytes) -> Component:
    grammars, markup, position = {"javascript"}, [], 0
    for match in _SCRIPT.finditer(data):
        if match["script"] is None or _is_in_a_string(data, match.start()):
            continue
        declared = _LANGUAGE.search(match["attributes"])
        if grammar := _GRAMMARS.get(declared[1] if declared else b"js"):
            grammars.add(grammar)
            markup.append((position, match.start("script")))
            position = match.end("script")
    widest = next(grammar for grammar in ("tsx", "typescript", "javascript") if grammar in grammars)
    return Component(widest, [*markup, (position, len(data))])


def _is_in_a_string(data: bytes, start: int) -> bool:
    return start > 0 and data[start - 1] in b"`'\""
