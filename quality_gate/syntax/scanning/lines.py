"""What a line or two of code show by themselves, in any language."""

import re

# These run on every line of a history, so they are the patterns' own methods.
is_telling = re.compile(rb"(?![*#@]|/[/*]|import|from|using)\W*+\w.{4}").match
"""Whether a line without its indent says enough to be known again: it is no comment, import or mere bracket."""
has_a_word = re.compile(rb"[\w\x80-\xff]").search
has_an_ascii_word = re.compile(rb"\w").search
has_a_condition = re.compile(rb"\b(?:if|elif|elsif|unless|while|for|and|or)\b|&&|\|\|").search
names_in = re.compile(rb"[A-Za-z_\x80-\xff][\w\x80-\xff]*").findall
"""With keywords, and the words of strings."""
long_names_in = re.compile(rb"[A-Za-z_]\w{2,}").findall
words_and_operators_in = re.compile(rb"\w+|[^\w\s(){},;.]").findall


def signature_in(code: bytes, name: bytes) -> bytes:
    """From a function's name to the bracket that closes its parameters. The name alone if there is none."""
    start, depth = max(code.find(name), 0), 0
    for bracket in re.finditer(rb"[()]", code[start:]):
        depth += 1 if bracket[0] == b"(" else -1
        if depth <= 0:
            return code[start : start + bracket.end()]
    return name
