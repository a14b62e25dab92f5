"""The facts about one commit: its files measured, and their history. Nothing here knows of a later commit."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.files.measuring import Measuring, SourceFile
from quality_gate.collectors.history.commits.ancestry import Ancestry
from quality_gate.collectors.history.commits.fixes import Fix, find_fixes
from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.lines.touches import Touches, region_touches
from quality_gate.config.settings import Settings
from quality_gate.git.objects import Tree
from quality_gate.project import Project, product_test
from quality_gate.results.common import Skipped
lazy from quality_gate.collectors.fixes.tracker import Tracker

# A dataclass would import the class of a field at once.
type OptionalTracker = Tracker | None


@dataclass(frozen=True)
class Past:
    """The history up to a commit."""

    commit: str | None
    tree: Tree
    is_product: Callable[[str], bool]
    history: History
    fixes: dict[int, Fix]
    tracker: OptionalTracker


@dataclass(frozen=True)
class Snapshot(Past):
    """A commit's history together with its measured files."""

    files: list[SourceFile]
    """Analysed or partial, by path."""
    skipped: list[Skipped]
    failed: list[str]
    """The skipped files that are product code."""
    engines: dict[str, str]
    repository_name: str
    settings: Settings
    touches: Touches
    """Which versions touched each region."""


def read_past(project: Project, commit: str) -> Past:
    """Measures no code."""
    with ThreadPoolExecutor(1) as meanwhile:
        ancestry = Ancestry(commit, project.objects, project.cache, meanwhile)
        tree = project.objects.tree(commit)
    return _read_past(project, commit, tree, ancestry.graph(), product_test(project.selection(tree.files)))


def take_snapshot(project: Project, commit: str | None) -> Snapshot:
    """`commit` is None in a repository that has none yet."""
    with ThreadPoolExecutor(1) as meanwhile:
        ancestry = Ancestry(commit, project.objects, project.cache, meanwhile)
        tree = project.objects.tree(commit) if commit else Tree({}, {})
        selection = project.selection(tree.files)
        reasons = selection.why_each_is_left_out(tree.files)
        blobs = [Blob(path, blob, selection.forces(path)) for path, blob in tree.files.items() if not reasons[path]]
        measuring = Measuring(blobs, project.objects, project.cache, project.workers)
    past = _read_past(project, commit, tree, ancestry.graph(), product_test(selection))
    measured = measuring.files()
    dropped = [file for file in measured if file.measurement.status == "skipped"]
    reasons |= tree.others | {file.path: file.measurement.reason for file in dropped}
    files = [file for file in measured if file.measurement.status != "skipped"]
    return Snapshot(
        **vars(past),
        files=files,
        skipped=[Skipped(path=path, reason=reason) for path, reason in sorted(reasons.items()) if reason],
        failed=[file.path for file in dropped if not file.measurement.left_out],
        engines=measuring.engines,
        repository_name=project.repository.name,
        settings=project.settings,
        touches=region_touches(past.history, files, project.cache, measuring.recipe),
    )


def _read_past(
    project: Project, commit: str | None, tree: Tree, graph: Graph, is_product: Callable[[str], bool]
) -> Past:
    paths = filter(is_product, tree.files)
    history = project.histories.load(graph, tree.files, paths, is_product, is_head=commit == project.head)
    fixes = find_fixes(history, is_product, project.tracker, project.cache, project.histories.recipe)
    return Past(commit, tree, is_product, history, fixes, project.tracker)
