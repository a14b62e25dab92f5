"""From the bytes of one file to its outline."""

from quality_gate.syntax.outlines.java_outline import java_outline
from quality_gate.syntax.outlines.python_outline import python_outline
from quality_gate.syntax.outlines.records import Outline

LANGUAGES = {"python": python_outline, "java": java_outline}


def outline(language_name: str, data: bytes) -> Outline | None:
    """None when the file cannot be parsed, or its language has no outlines."""
    return LANGUAGES[language_name](data) if language_name in LANGUAGES else None
