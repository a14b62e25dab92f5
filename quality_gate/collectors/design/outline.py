"""From the bytes of one file to its outline."""

from importlib.util import find_spec

from quality_gate.collectors.design.python_outline import python_outline
from quality_gate.collectors.design.records import Outline
lazy from quality_gate.collectors.design.java_outline import java_outline

__all__ = ["LANGUAGES", "Outline", "can_outline", "outline"]

LANGUAGES = ("python", "java")


def can_outline(language_name: str) -> bool:
    """Whether the language's parser is installed. Ask before caching a None, which the extra would mend."""
    if language_name == "java":
        return all(find_spec(module) for module in ("tree_sitter", "tree_sitter_java"))
    return language_name in LANGUAGES


def outline(language_name: str, data: bytes) -> Outline | None:
    """None when the file cannot be parsed."""
    if not can_outline(language_name):
        return None
    if language_name == "python":
        return python_outline(data)

    return java_outline(data)
