"""The size and identity of a piece of code, with all that a formatter may change taken out."""

from hashlib import blake2b
from itertools import pairwise

from quality_gate.collectors.product.preparation import MASK
from quality_gate.collectors.product.reading import Reading

_QUOTES = ("'", '"')
_PREFIXES = frozenset("r u b f t br rb fr rf tr rt".split())  # noqa: SIM905
_UNCOUNTED = frozenset(("", "(", ")", ",", ";", "\\\n"))
_UNHASHED = b" \t\n\f\\'\"(),;"
_BEFORE_UNION = (":", "=", "<", "(", "[", ",", "=>", "as", "extends", "?")
_SELVES = ("self", "this", "cls", "Self", "$this")
_ACCESS = (".", "->", "::", "?.")


def drop_docstrings(reading: Reading) -> None:
    """Empties each Python statement that is only a string."""
    tokens = reading.tokens
    for begin, finish in pairwise((0, *reading.line_starts, len(tokens))):
        if begin < finish and tokens[finish - 1].endswith(_QUOTES):
            parts = tokens[begin:finish]
            if all(part.endswith(_QUOTES) or part in ("r", "R", "u", "U") for part in parts):
                tokens[begin:finish] = [""] * len(parts)


def without_style(tokens: list[str], language: str) -> list[str]:
    """Empties the tokens that the language's formatter adds and removes as it wraps lines."""
    if language == "python":
        return _join_strings(tokens)
    if language == "rust":
        return ["" if token in ("{", "}") else token for token in tokens]
    if language == "typescript" and "|" in tokens:
        pairs = pairwise(("", *tokens))
        return ["" if token == "|" and before in _BEFORE_UNION else token for before, token in pairs]
    return tokens


def _join_strings(tokens: list[str]) -> list[str]:
    """Python's tokens with adjacent strings as one, without prefixes: formatters split and join them."""
    # lizard gives a type of its own to the token after a prefix.
    pairs = pairwise((*tokens, ""))
    joined = ["" if type(after) is not str and token.lower() in _PREFIXES else token for token, after in pairs]
    runs: list[list[int]] = []
    for index in [index for index, token in enumerate(tokens) if token[-1:] in _QUOTES]:
        joined[index] = ""
        if runs and runs[-1][-1] == index - 1 - (tokens[index - 1].lower() in _PREFIXES):
            runs[-1].append(index)
        else:
            runs.append([index])
    for run in runs:
        joined[run[0]] = "".join(map(tokens.__getitem__, run))
    return joined


def count_tokens(tokens: list[str]) -> int:
    return len(tokens) - sum(map(_UNCOUNTED.__contains__, tokens))


def fingerprint(tokens: list[str], own_name: str) -> int:
    """63 bits, so that it fits SQLite's integers."""
    if own_name in tokens:
        tokens = ["@" if token == own_name and _recurses(tokens, at) else token for at, token in enumerate(tokens)]
    code = "".join(tokens).replace(MASK, "").encode("utf-8", "replace").translate(None, _UNHASHED)
    return int.from_bytes(blake2b(code, digest_size=8).digest()) >> 1


def _recurses(tokens: list[str], index: int) -> bool:
    if tokens[index + 1 : index + 2] != ["("]:
        return False
    return index < 2 or tokens[index - 1] not in _ACCESS or tokens[index - 2] in _SELVES
