"""Has git match lines again, ignoring white space, where that can change which lines count as edited.

A plain patch pairs the wrong braces and blank lines in a block that was indented anew. Counting edits can live with
that; naming the commit that wrote a line cannot. So only SZZ pays for this second reading.
"""

from array import array
from collections.abc import Callable, Sequence

from quality_gate.collectors.history.commits.loading import COMMITS_A_JOB, HistoryLoader
from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.commits.version import PastVersion
from quality_gate.collectors.history.patches.edits import unpack_edits
from quality_gate.git.commits import PatchScope, read_without_white_space
from quality_gate.git.objects import Objects
from quality_gate.storage.cache import digest, pack, unpack
from quality_gate.storage.code_digest import code_digest

# A smaller rewrite is nearly always matched alike with and without white space.
LARGE_REWRITE = 5


def align_as_blame(history: History, loader: HistoryLoader, is_wanted: Callable[[str], bool]) -> None:
    """Replaces, in place, the edits of the files that ever had a wanted path, or gave code to one."""
    versions = history.versions
    wanted = (number for number, version in enumerate(versions) if is_wanted(version.path))
    files = {versions[number].file for number in versions.leading_to(wanted, through_moves=True)}
    doubtful = {
        f"{history.commits[version.commit].id} {versions[version.links[0][0]].blob} {version.blob}": version
        for version in versions
        if version.added and version.deleted and version.file in files and _is_doubtful(version)
    }
    space = digest("alignment", code_digest(__name__))
    known = loader.cache.load(space, list(doubtful))
    missing = [key for key in reversed(doubtful) if key not in known]
    batches = [missing[start : start + COMMITS_A_JOB] for start in range(0, len(missing), COMMITS_A_JOB)]
    jobs = [
        loader.workers.submit(_read, loader.objects, keys, _scope(history, [doubtful[key] for key in keys]))
        for keys in batches
    ]
    for job in jobs:
        known.update(job.result())
        loader.cache.save(space, job.result())
    for key, packed in known.items():
        doubtful[key].links = ((doubtful[key].links[0][0], unpack(packed)),)


def _scope(history: History, versions: list[PastVersion]) -> PatchScope:
    """git patches a renamed file only if both its names are wanted."""
    earlier = [history.versions[version.links[0][0]] for version in versions]
    return PatchScope.around(version.path for version in versions + earlier)


def _is_doubtful(version: PastVersion) -> bool:
    if len(version.links) != 1 or not version.blob or (packed := version.links[0][1]) is None:
        return False
    edits = unpack_edits(packed)
    matched_some = sum([edit[3] for edit in edits]) != version.added
    return matched_some or (len(edits) > 1 and min(version.added or 0, version.deleted) >= LARGE_REWRITE)


def _read(objects: Objects, keys: Sequence[str], scope: PatchScope) -> list[tuple[str, bytes]]:
    """The packed edits for each `COMMIT OLD-BLOB BLOB`, but for commits that this clone lacks a part of."""
    ids = list(dict.fromkeys(key.partition(" ")[0] for key in keys))
    whole, edits = set(), {}
    for commit in read_without_white_space(objects, ids, scope):
        if commit.whole:
            whole.add(commit.id)
        for diff in commit.diffs:
            if diff.hunks:
                numbers = array("i", [number for hunk in diff.hunks for number in hunk[:4]])
                edits[f"{commit.id} {diff.old_blob} {diff.blob}"] = numbers.tobytes()
    return [(key, pack(edits.get(key, b""))) for key in keys if key.partition(" ")[0] in whole]
