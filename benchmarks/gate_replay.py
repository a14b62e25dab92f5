"""How often the gate would have blocked commits that maintainers accepted.

python -m benchmarks.gate_replay CLONES [NAME...] [--skip 200] [--keep FOLDER] [--list]

With --keep, each repository's findings are saved there, and those that are there already are not replayed again.
`benchmarks.gate_fairness` draws its sample from that folder.
"""

import json
from collections import Counter
from pathlib import Path

from benchmarks.corpus import corpus_parser, print_table, repositories
from quality_gate.baseline.making import baseline_of
from quality_gate.gate.replay import Replayed, replay
from quality_gate.git.commits import PatchScope, read_commits
from quality_gate.project import Project, product_test
from quality_gate.ranking.pipeline import rank_commit

FAILING = ("new-in-tail", "worsened", "drift", "too-large", "not-analysed")
WARNING = ("duplicate", "too-large")


def product_commits(project: Project, count: int) -> list[str]:
    """The newest non-merge commits that add to or edit product code. None comes after one of its ancestors."""
    head = project.commit(None)
    is_product = product_test(project.selection(project.objects.tree(head).files))
    ids = project.objects.git.run("rev-list", "--no-merges", "--date-order", head).decode().split()
    found: list[str] = []
    for first in range(0, len(ids), count):
        batch = ids[first : first + count]
        diffs = {commit.id: commit.diffs for commit in read_commits(project.objects, batch, False, PatchScope(()))}
        found += [commit for commit in batch if any(diff.blob and is_product(diff.path) for diff in diffs[commit])]
        if len(found) >= count:
            break
    return found[:count]


def commit_before(project: Project, commits: list[str]) -> str:
    """The main line as it was before any of them. The oldest one's parent may be on a stale or an imported branch."""
    git = project.objects.git
    dates = git.run("rev-list", "--no-walk", "--timestamp", *commits).split()[::2]
    before = f"--min-age={min(map(int, dates)) - 1}"
    return git.run("rev-list", "--first-parent", "-n1", before, project.commit(None)).decode().strip()


def replay_window(clone: Path, count: int, skip: int) -> list[Replayed]:
    """Empty if the history is too short to have a baseline from before the window."""
    with Project(clone) as project:
        commits = product_commits(project, skip + count)[skip:][::-1]
        start = commit_before(project, commits) if commits else ""
        return replay(project, baseline_of(rank_commit(project, start)), commits) if start else []


def kept_or_replayed(clone: Path, count: int, skip: int, folder: Path | None) -> list[Replayed]:
    if folder is None:
        return replay_window(clone, count, skip)
    path = folder / f"{clone.name}-{skip}-{count}.json"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(replay_window(clone, count, skip)), encoding="utf-8")
    return read_kept(path)


def read_kept(path: Path) -> list[Replayed]:
    return [Replayed(*each) for each in json.loads(path.read_bytes())]


def row(name: str, replayed: list[Replayed]) -> list[object]:
    blocked = sum(each.blocked for each in replayed)
    warned = sum(bool(each.findings) and not each.blocked for each in replayed)
    counts = Counter(kind for each in replayed for kind in {(found["level"], found["rule"]) for found in each.findings})
    shares = (f"{number / len(replayed):.1%}" for number in (blocked, warned))
    by_rule = [counts["error", rule] for rule in FAILING] + [counts["warning", rule] for rule in WARNING]
    return [name, len(replayed), blocked, *shares, *by_rule]


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--commits", type=int, default=200)
    parser.add_argument("--skip", type=int, default=0, help="replay an earlier window, to choose constants on")
    parser.add_argument("--keep", type=Path, help="a folder for the findings")
    parser.add_argument("--list", action="store_true", help="also print each blocked commit's findings")
    options = parser.parse_args()
    results = {
        clone.name: kept_or_replayed(clone, options.commits, options.skip, options.keep)
        for clone in repositories(options)
    }
    rows = [row(name, replayed) for name, replayed in results.items() if replayed]
    rows.append(row("all", [each for replayed in results.values() for each in replayed]))
    warnings = [f"{rule} warns" for rule in WARNING]
    print_table(["Repository", "Commits", "Blocked", "Share", "Only warned", *FAILING, *warnings], rows)
    for name, replayed in results.items() if options.list else ():
        for commit, _, findings, _ in replayed:
            for finding in (finding for finding in findings if finding["level"] == "error"):
                print(f"- {name} {commit[:10]} {finding['path']}:{finding['line']} {finding['message']}")


if __name__ == "__main__":
    main()
