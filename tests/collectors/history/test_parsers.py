"""git's output, parsed, must rebuild the files that it was made from."""

import random

import pytest

from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.git.commits import PatchScope, read_commits
from quality_gate.git.repository import Repository

AWKWARD = ["", "-- x", "++ y", "@@ -1 +1 @@", "diff --git a b", "\\ No newline at end of file", "a\rb", "\f", " ", "-"]


def edited(chance, lines):
    lines = list(lines)
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(lines))
        fresh = [chance.choice([*AWKWARD, f"x = {chance.random()}"]) for _ in range(chance.randint(0, 3))]
        lines[start : start + chance.randint(0, 3)] = fresh
    return lines


def rebuilt(old, hunks):
    lines = old.removesuffix(b"\n").split(b"\n") if old else []
    for old_start, old_count, _, count, old_text, new_text in reversed(hunks):
        assert lines[old_start : old_start + old_count] == old_text.split(b"\n-")[1:]
        lines[old_start : old_start + old_count] = new_text.split(b"\n+")[1:]
        assert len(new_text.split(b"\n+")) - 1 == count
    return lines


@pytest.mark.parametrize("seed", range(4))
def test_hunks_turn_each_parent_into_the_result(repo, seed):
    chance = random.Random(seed)
    lines = [f"line {number}" for number in range(25)]

    def text(own):
        return {"a b.py": "\n".join([*own, "end"]) + chance.choice(["", "\n"])}

    commits, merges = [repo.commit(files=text(lines))], []
    for number in range(4):
        repo.git("checkout", "-qb", f"side{number}")
        commits.append(repo.commit(files=text(theirs := edited(chance, lines))))
        repo.git("checkout", "-q", "main")
        commits.append(repo.commit(files=text(edited(chance, lines))))
        merges.append(repo.merge(f"side{number}", files=text(lines := edited(chance, theirs))))
    repository = Repository(repo.path)
    objects = repository.objects
    read = [*read_commits(objects, commits, False, PatchScope()), *read_commits(objects, merges, True, PatchScope())]
    diffs = [diff for commit in read for diff in commit.diffs]
    assert len(diffs) > 12
    for diff in diffs:
        contents = objects.read([blob for blob in (diff.old_blob, diff.blob) if blob])
        assert rebuilt(contents.get(diff.old_blob, b""), diff.hunks) == rebuilt(contents[diff.blob], [])


@pytest.mark.parametrize("seed", range(10))
def test_ancestry_equals_brute_force(seed):
    chance = random.Random(seed)
    parents = {
        str(n): [str(p) for p in chance.sample(range(n), min(n, chance.randint(1, 3)))] for n in range(39, -1, -1)
    }
    graph = Graph(parents)
    ancestors = {}
    for number, own in enumerate(graph.parents):
        ancestors[number] = {number}.union(*(ancestors[parent] for parent in own))
        assert {other for other in range(len(graph.ids)) if graph.is_ancestor(other, number)} == ancestors[number]
