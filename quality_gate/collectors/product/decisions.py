"""What each token adds to cyclomatic complexity: lizard's rules, less the tokens that only look like branches."""

from collections.abc import Callable, Iterable

Rule = Callable[[list[str], bool], int]
"""Takes the tokens so far, and whether this one starts a line."""

_CSHARP_TYPES = frozenset(
    "bool byte char decimal double float int long object sbyte short string uint ulong ushort".split()  # noqa: SIM905
)
_BEFORE_RUST_TYPE = frozenset((":", "+", "(", "[", "<", ",", "=", "==", "->", "=>", "|", "&", "impl", "dyn", "mut"))


def _last(seen: list[str]) -> str:
    return seen[-1] if seen else ""


def _always(seen: list[str], starts_line: bool) -> int:
    return 1


def _never(seen: list[str], starts_line: bool) -> int:
    return 0


def _after_rust_operand(seen: list[str], starts_line: bool) -> int:
    """`&&T` is a reference, and `?Sized` a bound."""
    return _last(seen) not in _BEFORE_RUST_TYPE


def _unless_nullable_type(seen: list[str], starts_line: bool) -> int:
    return _last(seen) not in _CSHARP_TYPES or seen[-2:-1] == ["is"]


def _refund_wildcard_case(seen: list[str], starts_line: bool) -> int:
    """lizard has counted `case _:`, which is Python's `else`."""
    return -(seen[-2:] == ["case", "_"])


def _refund_default_arm(seen: list[str], starts_line: bool) -> int:
    return -(_last(seen) == "default")


def _pattern_arm(seen: list[str], starts_line: bool) -> int:
    return starts_line


_CORRECTIONS: dict[str, dict[str, Rule]] = {
    "python": {"finally": _never, ":": _refund_wildcard_case},
    "rust": {"where": _never, "&&": _after_rust_operand, "?": _after_rust_operand},
    "csharp": {"?": _unless_nullable_type},
    "ruby": {"in": _pattern_arm},
    "php": {"=>": _refund_default_arm},
}


def rules_for(language: str, conditions: Iterable[str]) -> dict[str, Rule]:
    return dict.fromkeys(conditions, _always) | _CORRECTIONS.get(language, {})
