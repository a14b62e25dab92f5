"""Tells when lizard has lost its way. It raises no error then; it only finds fewer functions, or the wrong ones."""

from quality_gate.collectors.product.layout import Unit, own_tokens
from quality_gate.collectors.product.reading import Reading, Span

_STATEMENTS = frozenset(("if", "for", "while", "switch"))
_NEVER_FUNCTIONS = {
    "c": _STATEMENTS,
    "cpp": _STATEMENTS | {"requires"},
    "java": _STATEMENTS,
    "csharp": _STATEMENTS | {"new"},
}
_HIDDEN_PARENTHESES = ("rust", "ruby")  # Inside the tokens of attributes and literals.
_RETURN_WITHOUT_FUNCTION: dict[str, set[str]] = {"c": set(), "go": set(), "java": {"->"}, "rust": {"!", "|"}}
"""The signs of a lambda or macro, which may hold a `return` at the top level."""


def is_function(span: Span, language: str) -> bool:
    return span.finish >= 0 and span.info.unqualified_name not in _NEVER_FUNCTIONS.get(language, ())


def find_fault(reading: Reading, units: list[Unit], language: str) -> str | None:
    tokens = reading.tokens
    if not reading.finished:
        return "the reader failed part of the way through"
    if tokens.count("{") + tokens.count("${") != tokens.count("}"):
        return "its braces do not match"
    if language not in _HIDDEN_PARENTHESES and tokens.count("(") != tokens.count(")"):
        return "its parentheses do not match"
    if reading.left_open:
        return "a function has no end"
    if language == "python" and tokens.count("def") != len(units) - 1:
        return "a function was not recognised"
    if language in _RETURN_WITHOUT_FUNCTION and _returns_outside_functions(own_tokens(units[0], tokens), language):
        return "a function was not recognised"
    return None


def _returns_outside_functions(outside: list[str], language: str) -> bool:
    if "return" not in outside:
        return False
    return _RETURN_WITHOUT_FUNCTION[language].isdisjoint(outside[: outside.index("return")])
