"""Reads the config, the baseline and the attributes from where the scope says, so a change cannot loosen its gate."""

from collections.abc import Callable
from typing import NamedTuple

from quality_gate.baseline.file import NAME, Baseline, parse_baseline
from quality_gate.changes.versions import missing_content
from quality_gate.collectors.files.attributes import attribute_files
from quality_gate.collectors.files.selection import Selection
from quality_gate.collectors.files.surroundings import Surroundings
from quality_gate.collectors.product.plugins import metrics_of
from quality_gate.config.settings import CONFIG_FILES, Settings, find_config, read_settings
from quality_gate.errors import UserError
from quality_gate.gate.scope import Scope, on_disk
from quality_gate.git.changes import object_id, read_files
from quality_gate.git.repository import Repository
from quality_gate.storage.files import read_inside

Read = Callable[[str], bytes | None]

_OWN_CONFIG = (
    "The config that this change adds would let it pass, but a change cannot loosen its own gate, so the defaults "
    "were used. Merge the config first, on its own."
)
_REPAIR = "This change mends that, but is judged by the base commit's copy. Merge the repair on its own, unchecked."


class Sources(NamedTuple):
    settings: Settings
    baseline: Baseline | None
    selection: Selection
    notices: list[str]
    without_config: Sources | None = None
    """What held until now, if a change brings the first config to a repository that already has a baseline."""


def read_sources(repository: Repository, scope: Scope) -> Sources:
    try:
        return _read_sources(repository, scope)
    except UserError as error:
        if scope.tip and _edits_the_rules(scope) and not _damage_at(repository, scope.tip):
            raise UserError(f"{error}\n{_REPAIR}") from None
        raise


def require_sound_rules(repository: Repository, scope: Scope) -> None:
    """Once merged, a damaged config or baseline would stop every later change."""
    if scope.tip and _edits_the_rules(scope) and (damage := _damage_at(repository, scope.tip)):
        raise damage


def _edits_the_rules(scope: Scope) -> bool:
    return any(diff.path in (NAME, *CONFIG_FILES) for diff in scope.diffs[0])


def _damage_at(repository: Repository, commit: str) -> UserError | None:
    read = _stored(repository, commit, [NAME, *CONFIG_FILES])
    try:
        read_settings(find_config(read), metrics_of)
        if (data := read(NAME)) is not None:
            parse_baseline(data, NAME)
    except UserError as error:
        return error
    return None


def _read_sources(repository: Repository, scope: Scope) -> Sources:
    paths = {path for diffs in scope.diffs for diff in diffs for path in (diff.path, diff.old_path)}
    listings = attribute_files([*paths, *scope.unchanged])
    names = [NAME, *CONFIG_FILES, *listings]
    # Reading the index takes time in proportion to the repository, and HEAD has the same rules unless they are staged.
    index = scope.base if paths.isdisjoint(names) else None
    places = [_stored(repository, commit or index, names) for commit in dict.fromkeys(scope.rules_from)]
    places.append(lambda name: read_inside(repository.root, name) if repository.root else None)
    config, config_from = _first(places, find_config)
    data, baseline_from = _first(places, lambda read: read(NAME))
    settings = read_settings(config, metrics_of)
    holder = "The base commit" if scope.mode == "range" else "The index"
    notices = [
        f"{holder} has no {what}, so the work tree's was used."
        for what, place in (("config", config_from), ("baseline", baseline_from))
        if place is places[-1] and scope.rules_from
    ]
    attributes = {name: text for name in listings if (text := places[0](name))}
    source = f"{NAME} in {holder.lower()}" if baseline_from is not places[-1] else NAME
    baseline = None if data is None else parse_baseline(data, source)
    files = scope.unchanged | {diff.path: diff.blob for diff in scope.diffs[0] if diff.blob}
    tree = Surroundings(repository.objects, files, scope.base)
    sources = Sources(settings, baseline, Selection(settings.include, settings.exclude, attributes, tree), notices)
    brings_config = scope.mode == "range" and config_from is places[-1] and not paths.isdisjoint(CONFIG_FILES)
    if brings_config and baseline_from in places[:-1]:
        defaults = Sources(
            read_settings(None, metrics_of), baseline, Selection((), (), attributes, tree), [_OWN_CONFIG]
        )
        return sources._replace(without_config=defaults)
    return sources


def _stored(repository: Repository, commit: str | None, names: list[str]) -> Read:
    listed = repository.objects.tree(commit, [NAME, *CONFIG_FILES]).files if commit else {}
    # The copy on disk is usually the same, and hashing a large baseline is much quicker than unpacking it.
    copies = ((name, on_disk(repository, name)) for name in listed)
    files = {name: data for name, data in copies if data and object_id(repository, data) == listed[name]}
    files |= read_files(repository, commit, (name for name in names if name not in files))
    # A file that a partial clone lacks must not pass for one that the commit never had.
    if lacking := listed.keys() - files.keys():
        raise missing_content(min(lacking))
    return files.get


def _first[Found](places: list[Read], find: Callable[[Read], Found | None]) -> tuple[Found | None, Read | None]:
    return next(((found, read) for read in places if (found := find(read)) is not None), (None, None))
