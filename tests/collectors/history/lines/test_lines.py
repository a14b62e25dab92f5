"""Line history against `git blame -w`."""

import itertools
import random

import pytest

from benchmarks.blame_agreement import blamed
from quality_gate.collectors.history.lines.alignment import align_as_blame
from quality_gate.collectors.history.lines.origins import origins
from quality_gate.project import Project
from quality_gate.ranking.snapshot import read_past
from tests.support import START


def both_origins(repo):
    """Ours and git's, each as the commit of every line by path."""
    with Project(repo.path, cores=1) as project:
        past = read_past(project, project.head)
        history, is_product = past.history, past.is_product
        align_as_blame(history, project.histories, is_product)
        ours = {}
        for path, version in history.current.items():
            [(_, marks)] = origins(history, {version})
            ours[path] = [history.commits[mark].id if mark >= 0 else None for mark in marks]
        return ours, {path: blamed(project, history, path) for path in ours}


def agreed(repo):
    ours, theirs = both_origins(repo)
    assert ours == theirs
    return ours


def text(*numbers):
    return "".join(f"call_number_{number}();\n" for number in numbers)


def test_a_rename_on_one_branch_and_an_edit_on_the_other(repo):
    first = repo.commit(files={"a.c": text(*range(8))})
    repo.git("switch", "-qc", "side")
    side = repo.commit(files={"a.c": text(*range(7), 70)})
    repo.git("switch", "-q", "main")
    moved = repo.commit(files={"a.c": None, "b.c": text(10, *range(1, 8))})
    repo.merge("side")
    assert agreed(repo) == {"b.c": [moved, *[first] * 6, side]}


def test_a_merge_owns_only_what_neither_parent_had(repo):
    first = repo.commit(files={"a.c": text(0, 1, 2)})
    repo.git("switch", "-qc", "side")
    side = repo.commit(files={"a.c": text(0, 11, 2)})
    repo.git("switch", "-q", "main")
    main = repo.commit(files={"a.c": text(0, 21, 2)})
    merge = repo.merge("side", files={"a.c": text(0, 21, 31, 11, 2)})
    assert agreed(repo) == {"a.c": [first, main, merge, side, first]}


def test_a_revert_and_a_new_file_on_an_old_path_own_their_lines(repo):
    first = repo.commit(files={"a.c": text(0, 1), "b.c": text(5)})
    repo.commit(files={"a.c": text(0, 2), "b.c": None})
    back = repo.commit(files={"a.c": text(0, 1), "b.c": text(5)})
    assert agreed(repo) == {"a.c": [first, back], "b.c": [back]}


def test_white_space_passes_origins_through(repo):
    first = repo.commit(files={"a.c": "f(1,2);\ng();\n"})
    repo.commit(files={"a.c": "\tf(1, 2);\r\n\tg();\r\n"})
    assert agreed(repo) == {"a.c": [first, first]}


def test_a_block_indented_anew_keeps_its_braces(repo):
    blocks = [line for n in range(6) for line in (f"if (x{n}) {{", f"  f{n}();", "}", "")]
    first = repo.commit(files={"a.c": "\n".join(blocks) + "\n"})
    wrapped = ["if (y) {", *(line and f"  {line}" for line in blocks), "} else g();"]
    second = repo.commit(files={"a.c": "\n".join(wrapped) + "\n"})
    assert agreed(repo) == {"a.c": [second, *[first] * len(blocks), second]}


def test_a_file_renamed_and_indented_at_once(repo):
    first = repo.commit(files={"a.c": text(*range(8))})
    second = repo.commit(files={"a.c": None, "b.c": text(*range(6)) + " " + text(6, 70)})
    assert agreed(repo) == {"b.c": [*[first] * 7, second]}


def test_one_lost_blob_costs_only_its_own_file(repo):
    first = repo.commit(files={f"{name}.c": text(name) for name in "abcd"})
    lost = repo.git("rev-parse", "HEAD:d.c")
    repo.commit(files={"d.c": None})
    blob = repo.path / ".git/objects" / lost[:2] / lost[2:]
    blob.chmod(0o600)
    blob.unlink()
    assert agreed(repo) == {f"{name}.c": [first] for name in "abc"}


def test_listed_commits_are_looked_through(repo):
    first = repo.commit(files={"a.py": "name = 'first'\n"})
    second = repo.commit(files={"a.py": "name = 'first'\nother = 'second'\n"})
    quotes = repo.commit(files={"a.py": 'name = "first"\nother = "second"\n'})
    assert agreed(repo) == {"a.py": [quotes, quotes]}
    repo.commit(files={".git-blame-ignore-revs": f"# quotes\r\n{quotes}\r\n{'0' * 40}\r\n"})
    assert agreed(repo) == {"a.py": [first, second]}


def test_a_sweeping_reformat_is_looked_through_unlisted(repo):
    first = repo.commit(files={f"m{n}.py": f"name = 'value{n}'\n" for n in range(10)})
    repo.commit("Tidy", {f"m{n}.py": f'name = "value{n}"\n' for n in range(10)})
    assert agreed(repo)["m3.py"] == [first]


def test_a_sweeping_change_of_code_is_not(repo):
    repo.commit(files={f"m{n}.py": f"name = old({n})\n" for n in range(10)})
    second = repo.commit("Tidy", {f"m{n}.py": f"name = new({n})\n" for n in range(10)})
    assert agreed(repo)["m3.py"] == [second]


def test_lines_older_than_a_shallow_clone_have_no_origin(repo, tmp_path):
    repo.commit(files={"a.c": text(0)})
    repo.commit(files={"a.c": text(0, 1)})
    last = repo.commit(files={"a.c": text(0, 1, 2)})
    assert both_origins(repo.clone(tmp_path / "copy", "--depth=2"))[0] == {"a.c": [None, None, last]}


class RandomHistory:
    """Lines are unique and keep one order, so there is only one right way to match two versions."""

    def __init__(self, seed):
        self.rng, self.names = random.Random(seed), itertools.count()
        self.trees, self.stream = [], []
        self.commit([], {file: (f"f{file}.c", self.lines(20)) for file in range(3)})
        heads = [0, 0, 0]
        for _ in range(40):
            own, other = self.rng.sample(range(3), 2)
            if heads[own] != heads[other] and self.rng.random() < 0.3:
                heads[own] = self.merge(heads[own], heads[other])
            else:
                heads[own] = self.commit([heads[own]], self.edited(self.trees[heads[own]]))
        self.merge(*dict.fromkeys(heads))

    def lines(self, count):
        return {self.rng.random(): "" for _ in range(count)}

    def edited(self, tree):
        file = self.rng.randrange(3)
        path, lines = tree[file]
        kept = {line: self.rng.choice([indent] * 5 + ["\t"]) for line, indent in lines.items()}
        if self.rng.random() < 0.1:
            return tree | {file: (f"f{file}_{next(self.names)}.c", lines)}
        kept.pop(self.rng.choice(sorted(kept)))
        return tree | {file: (path, kept | self.lines(self.rng.randrange(1, 3)))}

    def merge(self, *parents):
        tree = {}
        for file in range(3):
            sides = [self.trees[parent][file] for parent in parents]
            union = {line: indent for _, lines in sides for line, indent in lines.items()}
            tree[file] = self.rng.choice([*sides, (sides[0][0], union), (sides[-1][0], union | self.lines(1))])
        return self.commit(parents, tree)

    def commit(self, parents, tree):
        self.trees.append(tree)
        mark = len(self.trees)
        self.stream += ["commit refs/heads/main", f"mark :{mark}"]
        self.stream += [f"committer author-a <author-a@example.com> {START + mark} +0000", "data 0"]
        self.stream += [f"{'merge' if index else 'from'} :{parent + 1}" for index, parent in enumerate(parents)]
        self.stream.append("deleteall")
        for path, lines in tree.values():
            content = "".join(f"{indent}f({line});\n" for line, indent in sorted(lines.items()))
            self.stream += [f"M 100644 inline {path}", f"data {len(content)}", content]
        return mark - 1


@pytest.mark.parametrize("seed", range(12))
def test_random_histories_agree_with_blame(repo, seed):
    repo.git("fast-import", "--quiet", stdin="\n".join([*RandomHistory(seed).stream, ""]).encode())
    assert len(agreed(repo)) == 3
