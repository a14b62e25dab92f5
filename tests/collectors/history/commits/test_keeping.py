"""A history that is built on a kept one equals one that is read afresh."""

import random
from dataclasses import fields

import pytest

from quality_gate.collectors.history.commits.graph import Graph
from quality_gate.project import Project
from quality_gate.ranking.snapshot import read_past
from tests.collectors.history.patches.test_moves import KEEP, MOVES, module, settle


def facts(repo):
    with Project(repo.path, cores=1) as project:
        past = read_past(project, project.head)
    history = past.history
    names = [history.name_of(number) for number in history.current.values()]
    plain = {field.name: getattr(history, field.name) for field in fields(history)}
    plain |= {"graph": history.graph.parents, "commits": list(history.commits), "versions": list(history.versions)}
    columns = [column.tobytes() for column in (*history.columns, *history.versions.columns)]
    return plain, columns, names, past.fixes


def test_through_commits_merges_resets_and_new_settings(repo, monkeypatch, tmp_path):
    def compare():
        monkeypatch.setenv("QUALITY_GATE_CACHE", str(tmp_path / "kept"))
        first, again = facts(repo), facts(repo)
        monkeypatch.setenv("QUALITY_GATE_CACHE", str(tmp_path / f"empty{random.random()}"))
        assert first == again == facts(repo)

    repo.commit(files={"a.py": module(KEEP, settle(3)), "tests/test_a.py": KEEP})
    compare()
    repo.git("switch", "-qc", "side")
    repo.commit(files=MOVES["to a new file"])
    compare()
    repo.git("switch", "-q", "main")
    repo.commit(files={"tests/test_a.py": KEEP + "x = 1\n"})
    compare()
    repo.merge("side")
    compare()
    repo.write({"quality-gate.toml": 'include = ["tests/"]\n'})
    compare()
    repo.write({"quality-gate.toml": None})
    compare()
    repo.git("reset", "-q", "--hard", "HEAD~2")
    compare()


@pytest.mark.parametrize("seed", range(30))
def test_a_graph_is_numbered_alike_whatever_was_known(seed):
    chance = random.Random(seed)
    parents = {
        str(n): [str(p) for p in chance.sample(range(n), min(n, chance.randint(0, 2) or n % 2))] for n in range(30)
    }
    old, tip = (str(chance.randrange(30)) for _ in range(2))
    known, fresh = Graph(parents, old), Graph(parents, tip)
    new = {id: parents[id] for id in fresh.ids if id not in known.numbers}
    graph = Graph(new, tip, known=(known.ids, known.parents))
    assert (graph.ids, graph.parents, graph.numbers) == (fresh.ids, fresh.parents, fresh.numbers)
