"""Adds to YAML by inserting lines, since loading and dumping it would lose its comments and layout."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

import yaml

type Insertion = tuple[int, str]


class _ListIndenter(yaml.SafeDumper):  # type: ignore[misc]
    """Indents a list under its key, as prettier does and yamllint expects by default."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def as_yaml(value: Any) -> str:
    # Through JSON, so that a value that stands twice is not written as an alias.
    return str(yaml.dump(json.loads(json.dumps(value)), Dumper=_ListIndenter, sort_keys=False))


def yaml_with(text: str, addition: dict[str, Any]) -> str:
    """Aliases can mislead it, so the caller checks what the result means."""
    if text and not text.endswith("\n"):
        text += "\n"
    if yaml.safe_load(text) is None:
        return text + as_yaml(addition)
    insertions = sorted(_insertions(text, yaml.compose(text), addition), key=lambda insertion: insertion[0])
    for index, lines in reversed(insertions):
        text = text[:index] + lines + text[index:]
    return text


def _insertions(text: str, node: Any, addition: Any) -> Iterator[Insertion]:
    """Inner ones first, which is their order where they fall on one place."""
    if isinstance(node, yaml.MappingNode):
        addition = dict(addition)
        for key, value in node.value:
            if key.value in addition and isinstance(value, yaml.ScalarNode):
                yield _lines_after(text, key, addition.pop(key.value), key.start_mark.column + 2)
            elif key.value in addition:
                yield from _insertions(text, value, addition.pop(key.value))
    if addition:
        yield _at_the_end(text, node, addition)


def _at_the_end(text: str, node: Any, addition: Any) -> Insertion:
    if not node.flow_style:
        return _lines_after(text, node, addition, node.start_mark.column)
    # What stands between brackets may be written as JSON.
    entries = json.dumps(addition)[1:-1]
    return (_last_child(node).end_mark.index, f", {entries}") if node.value else (node.end_mark.index - 1, entries)


def _lines_after(text: str, node: Any, addition: Any, column: int) -> Insertion:
    # A block itself ends only at the next entry, after the comments that belong to that.
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = _last_child(node)
    return text.index("\n", node.end_mark.index - 1) + 1, textwrap.indent(as_yaml(addition), " " * column)


def _last_child(node: Any) -> Any:
    return node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
