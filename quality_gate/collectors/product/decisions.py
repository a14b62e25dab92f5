"""What each token adds to cyclomatic complexity: lizard's rules, less the tokens that only look like branches."""

from collections.abc import Callable, Iterable, Iterator

Rule = Callable[[list[str], bool], int | None]
"""Takes the tokens so far, and whether this one starts a line. None: it is no branch for any metric."""

_CSHARP_TYPES = frozenset(
    ("bool", "byte", "char", "decimal", "double", "float", "int", "long", "object", "short", "string", "uint", "ulong")
)
_BEFORE_RUST_TYPE = frozenset((":", "+", "(", "[", "<", ",", "=", "==", "->", "=>", "|", "&", "impl", "dyn", "mut"))
_BEFORE_PHP_TYPE = frozenset(("(", ",", ":", "public", "protected", "private", "static", "readonly", "const"))
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_LONGEST_CONDITION = 100
"""Tokens searched for the other end of a condition."""


class _Word(str):
    """lizard's extensions pass over a token that is marked as a member's name."""

    is_member_name = True


def disguised(token: str) -> str:
    return "&" if token == "&&" else _Word(token)


def _last(seen: list[str]) -> str:
    return seen[-1] if seen else ""


def _always(seen: list[str], starts_line: bool) -> int:
    return 1


def _never(seen: list[str], starts_line: bool) -> int:
    return 0


def _after_rust_operand(seen: list[str], starts_line: bool) -> int | None:
    """`&&T` is a reference, and `?Sized` a bound."""
    return None if _last(seen) in _BEFORE_RUST_TYPE else 1


def _unless_impl_for(seen: list[str], starts_line: bool) -> int | None:
    return None if _last(seen) == ">" or _last(seen).isidentifier() else 1


def _unless_csharp_type(seen: list[str], starts_line: bool) -> int | None:
    return None if _last(seen) in _CSHARP_TYPES and seen[-2:-1] != ["is"] else 1


def _unless_php_type(seen: list[str], starts_line: bool) -> int | None:
    return None if _last(seen) in _BEFORE_PHP_TYPE else 1


def _unless_conditional_type(seen: list[str], starts_line: bool) -> int | None:
    ends = {"extends", ";", "=", "=>", "?", ":", "return"}
    return None if _first_at_this_depth(reversed(seen[-_LONGEST_CONDITION:]), ends, -1) == "extends" else 1


def _refund_wildcard_case(seen: list[str], starts_line: bool) -> int:
    """lizard has counted `case _:`, which is Python's `else`."""
    return -1 if _last(seen) == "_" and seen[-2:-1] == ["case"] else 0


def _pattern_arm(seen: list[str], starts_line: bool) -> int:
    return int(starts_line)


_CORRECTIONS: dict[str, dict[str, Rule]] = {
    "python": {"finally": _never, ":": _refund_wildcard_case},
    "rust": {"where": _never, "&&": _after_rust_operand, "?": _after_rust_operand, "for": _unless_impl_for},
    "csharp": {"?": _unless_csharp_type},
    "typescript": {"?": _unless_conditional_type},
    "ruby": {"in": _pattern_arm},
    "php": {"match": _never, "?": _unless_php_type},
}


def rules_for(language: str, conditions: Iterable[str]) -> dict[str, Rule]:
    return dict.fromkeys(conditions, _always) | _CORRECTIONS.get(language, {})


def respelled(tokens: Iterable[str], language: str) -> Iterable[str]:
    """The raw tokens, with the decisions that lizard misreads spelled as ones that it knows."""
    if language == "rust":
        return _guards_as_conjunctions(tokens)
    return _arms_as_cases(tokens) if language == "php" else tokens


def _arms_as_cases(php_tokens: Iterable[str]) -> Iterator[str]:
    """lizard counts a `match` once, however many arms it has. Directly inside braces, only an arm has a free `=>`."""
    opened, last, arrow_is_taken = [""], "", False
    for token in php_tokens:
        if token == "=>" and opened[-1] == "{":
            yield token if arrow_is_taken or last == "default" else "case"
            arrow_is_taken = False
            continue
        if _DEPTH.get(token) == 1 or token == "#[":
            opened.append(token)
        elif token in _DEPTH and len(opened) > 1:
            opened.pop()
        elif token in ("fn", "yield", ";") and opened[-1] == "{":
            arrow_is_taken = token != ";"
        last = last if token.isspace() else token
        yield token


def _guards_as_conjunctions(rust_tokens: Iterable[str]) -> Iterator[str]:
    """lizard waits for the block of a match guard's `if`, and so nests all the later arms inside it."""
    tokens = list(rust_tokens)
    for index in [index for index, token in enumerate(tokens) if token == "if"]:
        ahead = (tokens[at] for at in range(index, min(index + 4 * _LONGEST_CONDITION, len(tokens))))
        if _first_at_this_depth(ahead, {"{", "=>"}, 1) in ("=>", ")"):
            tokens[index] = "&&"
    return iter(tokens)


def _first_at_this_depth(tokens: Iterable[str], wanted: set[str], direction: int) -> str | None:
    """The first wanted token outside brackets, or else the bracket that ends this depth."""
    depth = 0
    for token in tokens:
        if depth == 0 and token in wanted:
            return token
        depth += direction * _DEPTH.get(token, 0)
        if depth < 0:
            return token
    return None
