"""Reads the config, the baseline and the attributes: the base's, and the change's own where they differ.

A change is held to both, so it can tighten its gate but never loosen it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from quality_gate.baseline.file import Baseline, parse_baseline
from quality_gate.changes.versions import missing_content
from quality_gate.collectors.files.attributes import attribute_files
from quality_gate.collectors.files.selection import Selection
from quality_gate.collectors.files.tree_files import TreeFiles
from quality_gate.collectors.product.plugins import metrics_of
from quality_gate.config.settings import (
    BASELINE_FILE,
    CONFIG_FILES,
    RULE_FILES,
    SHARED_FILE,
    Settings,
    find_config,
    read_settings,
)
from quality_gate.errors import UserError
from quality_gate.gate.scope import Scope, paths_in
from quality_gate.git import changes
from quality_gate.git.branches import composed
from quality_gate.git.diffs import FileDiff
from quality_gate.git.repository import Repository
from quality_gate.storage.files import read_inside

type Files = dict[str, bytes]
type Config = tuple[dict[str, Any], str] | None

_HOLDERS = {"range": "The base commit", "staged": "The index"}


class Setup(NamedTuple):
    """What a gate is set up with: the settings, the baseline, and which files are product code."""

    settings: Settings
    baseline: Baseline | None
    selection: Selection


class Setups(NamedTuple):
    """The setups under which a change has to pass: its own, and the base's if those differ."""

    own: Setup
    """As they will be once the change is merged."""
    base: Setup | None
    """None where the change leaves them as they are."""
    notices: list[str]
    is_edited: bool
    """Whether the change itself edits them, and not only its branch."""


class _RuleFiles(NamedTuple):
    config: Config
    baseline: Baseline | None
    attributes: Files


def read_setups(repository: Repository, scope: Scope) -> Setups:
    paths = paths_in(diff for diffs in (*scope.diffs, scope.earlier) for diff in diffs)
    names = {*RULE_FILES, *attribute_files([*paths, *scope.unchanged])}
    commit, diffs = _settled(repository, scope, names)
    stored = _stored(repository, commit, names)
    edits = _edits(repository, diffs, names)
    notices: list[str] = []
    stored |= _stand_ins(repository, scope, stored, edits, notices)
    edited = {name: data for name, data in (stored | edits).items() if data is not None}
    attributes = _attributes(edited)
    own = _RuleFiles(_sound_config(edited), _baseline(edited), attributes)
    base = (
        _of_the_base(repository, scope.fork, stored, own, notices)
        if (commit or scope.target) and edited != stored
        else own
    )
    files = scope.unchanged | {diff.path: diff.blob for diff in scope.diffs[0] if diff.blob}
    tree = TreeFiles(repository.objects, files, scope.base)
    edited_here = set(filter(scope.covers, names & paths_in(scope.diffs[0])))
    is_taken_back = not (edited_here - {SHARED_FILE}).isdisjoint(paths_in(scope.earlier))
    is_edited = bool(edited_here) and (base != own or is_taken_back)
    return Setups(_setup(own, tree), None if base == own else _setup(base, tree), notices, is_edited)


def _settled(repository: Repository, scope: Scope, names: set[str]) -> tuple[str | None, list[FileDiff]]:
    """The commit whose rules the change cannot loosen, and all that changed since."""
    if not scope.base or names.isdisjoint(paths_in(scope.earlier)):
        return scope.base, scope.diffs[0]
    # A team's main line may have a name that is unknown here, so what any remote has counts as merged.
    pushed = next(iter(changes.starts_of_push(repository, scope.fork, scope.base)), scope.base)
    return pushed, composed(changes.changes_between(repository.objects, pushed, scope.base), scope.diffs[0])


def _stored(repository: Repository, commit: str | None, names: Iterable[str]) -> Files:
    if commit is None:
        return {}
    listed, files = changes.root_and_files(repository, commit, sorted(set(names) - {BASELINE_FILE}))
    if blob := listed.get(BASELINE_FILE):
        # The copy on disk is usually the same, and hashing a large baseline is much quicker than unpacking it.
        copy = read_inside(repository.root, BASELINE_FILE) if repository.root else None
        if copy is None or changes.object_id(repository, copy) != blob:
            copy = repository.objects.read([blob]).get(blob)
        if copy is not None:
            files[BASELINE_FILE] = copy
    # A file that a partial clone lacks must not pass for one that the commit never had.
    if lacking := listed.keys() & set(RULE_FILES) - files.keys():
        raise missing_content(min(lacking))
    return files


def _edits(repository: Repository, diffs: Sequence[FileDiff], names: set[str]) -> dict[str, bytes | None]:
    """None for a file that the change removes."""
    blobs = {diff.path: diff.blob for diff in diffs if diff.path in names and diff.blob}
    contents = repository.objects.read(list(blobs.values()))
    if lacking := [path for path, blob in blobs.items() if blob not in contents]:
        raise missing_content(lacking[0])
    removed: dict[str, bytes | None] = {
        diff.old_path: None for diff in diffs if diff.old_path in names and diff.old_blob
    }
    return removed | {path: contents[blob] for path, blob in blobs.items()}


def _stand_ins(
    repository: Repository, scope: Scope, stored: Files, edits: Mapping[str, bytes | None], notices: list[str]
) -> Files:
    """For a config or baseline that the base lacks: the target's, else one that git does not track."""
    found: Files = {}
    target = _stored(repository, scope.target, RULE_FILES) if scope.target not in (None, scope.base) else {}
    loose = _not_in_the_change(repository, scope, stored, edits)
    for what, names, holds in (("config", CONFIG_FILES, _has_config), ("baseline", [BASELINE_FILE], bool)):
        if holds(_picked(stored, names)):
            continue
        if holds(files := _picked(target, names)):
            found |= files
        elif holds(files := _in_work_tree(repository, loose.intersection(names))):
            found |= files
            if holder := _HOLDERS.get(scope.mode):
                notices.append(f"{holder} has no {what}, so the work tree's was used. Commit it for CI to have it.")
    return found


def _not_in_the_change(
    repository: Repository, scope: Scope, stored: Files, edits: Mapping[str, bytes | None]
) -> set[str]:
    brought = edits.keys() & set(RULE_FILES)
    if scope.trusts_untracked_rules:
        brought &= stored.keys() | changes.indexed_files(repository, sorted(brought)).keys()
    return set(RULE_FILES) - brought


def _picked(files: Files, names: Iterable[str]) -> Files:
    return {name: files[name] for name in names if name in files}


def _in_work_tree(repository: Repository, names: Iterable[str]) -> Files:
    root = repository.root
    return {name: data for name in names if root and (data := read_inside(root, name)) is not None}


def _has_config(files: Files) -> bool:
    try:
        return find_config(files.get) is not None
    except UserError:
        return True


def _of_the_base(
    repository: Repository, fork: str | None, stored: Files, own: _RuleFiles, notices: list[str]
) -> _RuleFiles:
    config = _unless_repaired(_sound_config, stored, "config", notices)
    if own.baseline and stored.get(BASELINE_FILE) == own.baseline.data:
        baseline: Baseline | None = own.baseline
    else:
        baseline = _unless_repaired(_baseline, stored, "baseline", notices)
    if baseline is None and own.baseline and fork and _records_the_base(repository, own.baseline, fork):
        baseline = own.baseline
    return _RuleFiles(config, baseline, _attributes(stored))


def _unless_repaired[Found](
    read: Callable[[Files], Found], files: Files, what: str, notices: list[str]
) -> Found | None:
    try:
        return read(files)
    except UserError:
        notices.append(f"This change repairs the base's damaged {what}, so it was judged as if the base had none.")
        return None


def _records_the_base(repository: Repository, baseline: Baseline, commit: str) -> bool:
    """A first baseline that was made of the base's code, and not edited, accepts nothing of the change."""
    made_of = commit if baseline.about["commit"] == commit else repository.find_commit(baseline.about["commit"] or "")
    return (
        baseline.is_as_written
        and made_of is not None
        and (made_of == commit or made_of == repository.merge_base(made_of, commit))
    )


def _sound_config(files: Files) -> Config:
    read_settings(config := find_config(files.get), metrics_of)
    return config


def _baseline(files: Files) -> Baseline | None:
    return parse_baseline(files[BASELINE_FILE], BASELINE_FILE) if BASELINE_FILE in files else None


def _attributes(files: Files) -> Files:
    return {name: data for name, data in files.items() if name not in RULE_FILES}


def _setup(texts: _RuleFiles, tree: TreeFiles) -> Setup:
    settings = read_settings(texts.config, metrics_of)
    return Setup(settings, texts.baseline, Selection(settings.include, settings.exclude, texts.attributes, tree))
