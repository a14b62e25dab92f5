"""A repository's settings: `[tool.quality-gate]` in `pyproject.toml`, or `quality-gate.toml`."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from quality_gate.config.budget import DEFAULT_BUDGET, LINES_AN_HOUR, Budget, parse_budget
from quality_gate.config.checks import Table, parse_toml
from quality_gate.config.gate import GateSettings, read_gate
from quality_gate.config.model import Node, read_tree
from quality_gate.config.path_patterns import matcher_of
from quality_gate.decoding import text_of
from quality_gate.errors import UserError

OWN_FILE = "quality-gate.toml"
SHARED_FILE = "pyproject.toml"
_MISNAMED_FILES = (".quality-gate.toml", "quality_gate.toml")
CONFIG_FILES = (OWN_FILE, SHARED_FILE, *_MISNAMED_FILES)
BASELINE_FILE = ".quality-gate-baseline.json"
RULE_FILES = (*CONFIG_FILES, BASELINE_FILE)
"""The files at the root that say what a change is held to."""
_OUR_NAME = re.compile("quality[-_]?gate", re.IGNORECASE)


@dataclass(frozen=True)
class Settings:
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    budget: Budget = DEFAULT_BUDGET
    lines_an_hour: float = LINES_AN_HOUR
    teams: frozendict[str, tuple[str, ...]] = frozendict()
    author_names: bool = True
    fix_patterns: tuple[str, ...] = ()
    not_fix_patterns: tuple[str, ...] = ()
    file_model: Node | None = None
    function_model: Node | None = None
    learn: bool = True
    gate: GateSettings = GateSettings()  # noqa: RUF009
    path_patterns: tuple[tuple[str, str], ...] = ()
    """Every pattern for paths, with its key."""


def find_config(read: Callable[[str], bytes | None]) -> tuple[dict[str, Any], str] | None:
    """Our table and its file's name. `read` gives a file at the root, or None."""
    for name in _MISNAMED_FILES:
        if read(name) is not None:
            raise UserError(f"{name} is not read. Rename it to {OWN_FILE}.")
    found: list[tuple[dict[str, Any] | None, str]] = []
    if (data := read(OWN_FILE)) is not None:
        values = parse_toml(data, OWN_FILE)
        nested = _our_table(values, OWN_FILE) if list(values) == ["tool"] else None
        found.append((values if nested is None else nested, OWN_FILE))
    # Other tools' mistakes in the shared file are not ours to report.
    if (data := read(SHARED_FILE)) and _OUR_NAME.search(text_of(data)):
        found.append((_our_table(parse_toml(data, SHARED_FILE), SHARED_FILE), SHARED_FILE))
    tables = [(values, source) for values, source in found if values is not None]
    if len(tables) > 1:
        raise UserError(f"There are settings in both {OWN_FILE} and {SHARED_FILE}. Move them all into one.")
    return tables[0] if tables else None


def read_settings(config: tuple[dict[str, Any], str] | None, metrics_of: Callable[[str], Collection[str]]) -> Settings:
    """`metrics_of` names the metrics of a level, "file" or "function". It is asked only if a model is set."""
    if config is None:
        return Settings()
    table = Table(config[0])
    fixes, models, teams = table.table("fixes"), table.table("model"), table.table("teams")
    trees = {level: models.table(f"{level}s") for level in ("file", "function")}
    chosen = {level: read_tree(tree, metrics_of(level)) for level, tree in trees.items() if tree.values}
    settings = Settings(
        include=table.paths("include"),
        exclude=table.paths("exclude"),
        budget=_budget(table),
        lines_an_hour=table.number("lines-an-hour", LINES_AN_HOUR, low=1, high=1_000_000),
        teams=frozendict({name: teams.texts(name) for name in teams.values}),
        author_names=table.flag("author-names", True),
        fix_patterns=fixes.patterns("patterns"),
        not_fix_patterns=fixes.patterns("not-patterns"),
        file_model=chosen.get("file"),
        function_model=chosen.get("function"),
        learn=models.flag("learn", True),
        gate=read_gate(table.table("gate")),
        path_patterns=tuple(table.path_patterns),
    )
    table.finish(config[1])
    return settings


def unmatched_patterns(settings: Settings, paths: Collection[str]) -> list[str]:
    """A notice for each pattern that none of a repository's paths matches."""
    return [
        f"`{key}` has the pattern '{pattern}', which matches no file. Write it as in .gitignore, from the root."
        for key, pattern in settings.path_patterns
        if not any(map(matcher_of([pattern.removeprefix("!")]), paths))
    ]


def _our_table(values: dict[str, Any], source: str) -> dict[str, Any] | None:
    tools = values["tool"] if isinstance(values.get("tool"), dict) else {}
    for name in (*values, *(f"tool.{name}" for name in tools if name != "quality-gate")):
        if _OUR_NAME.fullmatch(name.removeprefix("tool.")):
            raise UserError(f"{source} has a table [{name}]. Rename it to [tool.quality-gate].")
    ours = tools.get("quality-gate")
    if ours is not None and not isinstance(ours, dict):
        raise UserError(f"tool.quality-gate in {source} is not a table. Write it as [tool.quality-gate].")
    return ours


def _budget(table: Table) -> Budget:
    text = table.get("budget", (str, int), 'a time such as "2h", a share such as "20%", or a number of lines')
    try:
        return DEFAULT_BUDGET if text is None else parse_budget(str(text))
    except UserError as error:
        table.complain("budget", str(error))
        return DEFAULT_BUDGET
