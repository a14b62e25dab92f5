"""The errors that a user can mend."""

from collections.abc import Iterable
lazy import difflib
lazy from importlib.util import find_spec


class UserError(Exception):
    """The input or the set-up is wrong. The message names the cause and the next step."""


def system_refusal(error: OSError) -> str:
    return f"The system refused: {error}. Mend that and run again."


def bug_report(error: Exception) -> str:
    advice = "Please report it, with the output of a run under QUALITY_GATE_DEBUG=1."
    return f"This is a bug in quality-gate: {error!r}. {advice}"


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that leads from a mistyped name to a right one."""
    choices = sorted(known)
    nearest = difflib.get_close_matches(name, choices, n=1)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(choices)}."


def require_extra(extra: str, feature: str, *modules: str) -> None:
    if not all(find_spec(module) for module in modules):
        raise UserError(
            f"{feature} needs the [{extra}] extra. "
            f'Install it from the quality-gate source folder: pip install ".[{extra}]"'
        )
