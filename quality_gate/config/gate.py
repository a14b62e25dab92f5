"""The gate's settings: `[gate]`, with `[gate.limits]` and `[[gate.overrides]]`."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from quality_gate.config.checks import Table
from quality_gate.config.path_patterns import matcher_of

LIMITED = ("cyclomatic", "cognitive", "nesting", "parameters", "length", "tokens")
LEVELS = ("error", "warning", "off")


class Policy(NamedTuple):
    """How strict the gate is in one file. Shares are in percent."""

    tail: float = 1
    risky_tail: float = 2
    floor: float = 23
    """The cognitive complexity up to which a function is never in the tail."""
    step: float = 5
    growth: float = 50
    """A function is clearly worse once its cognitive complexity has risen by that share, and by two steps."""
    duplicate: str = "warning"
    too_large: str = "error"
    """Each of these two is one of `LEVELS`."""
    copy_statements: float = 15
    """The size of the smallest copy that counts."""
    function_lines: float = 150
    class_lines: float = 1000
    file_lines: float = 2000
    """Code up to these sizes is never too large."""
    warn_only: bool = False
    limits: Mapping[str, float] = {}


class Override(NamedTuple):
    applies_to: Callable[[str], bool]
    changes: Mapping[str, Any]


class GateSettings(NamedTuple):
    policy: Policy = Policy()
    overrides: tuple[Override, ...] = ()

    def policy_for(self, path: str) -> Policy:
        """Every override that matches applies, and the last one wins."""
        policy = self.policy
        for override in self.overrides:
            if override.applies_to(path):
                policy = _changed(policy, override.changes)
        return policy


def read_gate(table: Table) -> GateSettings:
    overrides = tuple(Override(_matcher(entry), _changes(entry)) for entry in table.tables("overrides"))
    return GateSettings(_changed(Policy(), _changes(table)), overrides)


def _changes(table: Table) -> dict[str, Any]:
    """Only the keys that the table sets."""
    limits = table.table("limits")
    numbers = {name: limits.number(name, 0) for name in LIMITED}
    values = {
        "tail": table.number("tail", 0, high=100),
        "risky-tail": table.number("risky-tail", 0, high=100),
        "floor": table.number("floor", 0),
        "step": table.number("step", 1, low=1),
        "growth": table.number("growth", 0),
        "duplicate": table.choice("duplicate", LEVELS, "off"),
        "too-large": table.choice("too-large", LEVELS, "off"),
        "copy-statements": table.number("copy-statements", 10, low=10),
        **{key: table.number(key, 1, low=1) for key in ("function-lines", "class-lines", "file-lines")},
        "warn-only": table.flag("warn-only", False),
        "limits": {name: limit for name, limit in numbers.items() if name in limits.values},
    }
    for key in ("tail", "risky-tail", "growth"):
        if isinstance(share := table.values.get(key), float) and 0 < share < 0.1:
            table.complain(key, "this is in percent, so write 5 for the worst 5%.")
    return {key.replace("-", "_"): value for key, value in values.items() if key in table.values}


def _changed(policy: Policy, changes: Mapping[str, Any]) -> Policy:
    implied: dict[str, Any] = {"limits": {**policy.limits, **changes.get("limits", {})}}
    if "tail" in changes and "risky_tail" not in changes:
        # Whoever sets `tail = 0` means to switch the tail off, in risky files too.
        implied["risky_tail"] = min(round(changes["tail"] * Policy().risky_tail / Policy().tail, 1), 100)
    return policy._replace(**{**changes, **implied})


def _matcher(table: Table) -> Callable[[str], bool]:
    if not (patterns := table.paths("paths")):
        table.complain("paths", "name the files that this override is for, as in .gitignore.")
    try:
        return matcher_of(patterns)
    except (ValueError, re.error) as error:
        table.complain("paths", f"{error}. Write it as in .gitignore.")
        return lambda path: False
