"""Rewrites the few spellings that lead lizard astray. Every line keeps its number."""

import re

from quality_gate.collectors.product.preprocessor import Preprocessed, preprocess
from quality_gate.collectors.product.records import Source
from quality_gate.collectors.product.scala import with_plain_methods

JSX = ("jsx", "tsx")
MASK = "\u02bc"
"""A letter that stands in for a quote in JSX text."""

_APOSTROPHE = re.compile(r"'(?<=\w')(?=\w)")
_WILDCARD = re.compile(r"/(?<=\w/)\*(?![^\n]{0,200}\*/)(?=[^\n]{0,200}</)")
_LONE_BACKTICK = re.compile(r"(<\w[^<>`\n]{0,200}>[^<>{}`\n]{0,200})`(?=[^<>{}`\n]{0,200}</\w)")
_LONE_QUOTES = [re.compile(rf"^(?<!\\\n)([^{quote}\n]*+){quote}(?=[^{quote}\n]*+(?<!\\)$)", re.M) for quote in "'\""]

_SPLIT_TILDE = ("~(", "~ (")  # lizard joins `~` to whatever follows, and would lose the parenthesis.
_HIDE_SHIFT = ("<<", "%%")  # In a field's value, lizard takes it for the start of type arguments.
_REPLACEMENTS = {
    "c": (_SPLIT_TILDE,),
    "cpp": (_SPLIT_TILDE, ("override final", "override"), ("final override", "override")),
    "ruby": (("$!", "$e"),),
    "csharp": (_SPLIT_TILDE, _HIDE_SHIFT, ("operator %%", "operator <<")),
    "java": (_SPLIT_TILDE, _HIDE_SHIFT),
    "rust": (("fn $", "fn "),),  # A function that a macro names.
}
_REWRITES = {
    # lizard takes each of these for the start of a function or a class that it is not.
    "cpp": (re.compile(r"alignas\([^()\n]{0,80}\)"), ""),
    "csharp": (re.compile(r"record(?<!\wrecord)(?: class| struct)?(?= \w+(?:<[\w, ]+>)?\([^{;]{0,2000};)"), "void"),
    "java": (re.compile(r"record(?<!\wrecord)(?= \w+(?:<[\w, ]+>)?\([^{;]{0,2000}implements)"), "static record"),
    # First on its line, a modifier would open a block.
    "ruby": (re.compile(r"\\\n([ \t]*)(if|unless|while|until)\b"), r" \2 \\\n\1"),
}


def reader_for(source: Source) -> str:
    """The extension by which lizard picks its reader. The one for JSX is the worse at regular expressions."""
    extension = source.language.extensions[source.extension]
    return "js" if extension == "jsx" and "</" not in source.text and "/>" not in source.text else extension


def prepare(text: str, language: str, reader_extension: str) -> Preprocessed:
    for old, new in _REPLACEMENTS.get(language, ()):
        text = text.replace(old, new)
    if language in _REWRITES:
        pattern, replacement = _REWRITES[language]
        text = pattern.sub(replacement, text)
    if language == "scala":
        text = with_plain_methods(text)
    if language in ("c", "cpp", "csharp"):
        return preprocess(text, language)
    if reader_extension in JSX and "</" in text:
        text = _mask_prose_quotes(text)
    return Preprocessed(text)


def _mask_prose_quotes(text: str) -> str:
    """lizard would start a string at a quote in JSX text. No quote inside a word, or alone on its line, starts one.

    Nor does `image/*` start a comment.
    """
    text = _APOSTROPHE.sub(MASK, text)
    text = _LONE_BACKTICK.sub(rf"\1{MASK}", _WILDCARD.sub(f"/{MASK}", text))
    for pattern in _LONE_QUOTES:
        text = pattern.sub(rf"\1{MASK}", text)
    return text
