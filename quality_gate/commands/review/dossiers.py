"""Keeps what history says of each changed file, so that the next review from the same base reads none of it."""

from collections.abc import Collection
from typing import Any

from quality_gate import __version__
from quality_gate.collectors.product.plugins import engine_versions
from quality_gate.commands.review.records import Dossier, HistoryOverview
from quality_gate.config.defaults import default_constants, review_constants
from quality_gate.project import Project
from quality_gate.results.common import HistoryState
from quality_gate.storage.cache import digest, pack, unpack
from quality_gate.storage.code_digest import code_digest
lazy from quality_gate.commands.review.from_history import gather

_OVERVIEW = ""
"""The key that no path has."""


def recipe_of(project: Project, base: str | None, module: str) -> str:
    """All that a module's result depends on, besides the change."""
    constants = default_constants(), review_constants()
    settings = project.settings
    # Only a model of the user's own can hold a plugin's metric, and finding the plugins is slow.
    plugins = engine_versions() if settings.file_model or settings.function_model else None
    return digest(__version__, code_digest(module), plugins, constants, settings, base)


def may_be_cached(project: Project, state: HistoryState) -> bool:
    """A deeper fetch, or another export of the tracker, would change the result and not the recipe."""
    return state == "complete" and project.tracker is None


def read_dossiers(
    project: Project, base: str | None, paths: Collection[str]
) -> tuple[HistoryOverview, dict[str, Dossier]]:
    space = digest("dossiers", recipe_of(project, base, __name__))
    keys = {repr(path): path for path in (_OVERVIEW, *paths)}
    stored = {} if project.tracker else project.cache.load(space, list(keys))
    plain: dict[str, Any] = {keys[key]: unpack(packed) for key, packed in stored.items()}
    if lacking := [path for path in keys.values() if path not in plain]:
        overview, dossiers = gather(project, base, [path for path in lacking if path])
        plain |= {path: tuple(record) for path, record in (*dossiers.items(), (_OVERVIEW, overview))}
        if may_be_cached(project, overview.state):
            project.cache.save(space, ((repr(path), pack(plain[path])) for path in lacking))
    return HistoryOverview(*plain[_OVERVIEW]), {path: Dossier(*plain[path]) for path in paths}
