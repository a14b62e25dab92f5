"""How often the gate would have blocked commits that maintainers accepted.

python -m benchmarks.gate_replay CLONES [NAME...] [--skip 200] [--list]
python -m benchmarks.gate_replay CLONES --yardstick quality_gate/config/built_in_yardstick.json
"""

import argparse
from collections import Counter
from pathlib import Path

from quality_gate.baseline.file import compose_baseline
from quality_gate.baseline.making import baseline_of
from quality_gate.baseline.tables import pool_baselines
from quality_gate.gate.replay import Replayed, replay
from quality_gate.git.commits import PatchScope, read_commits
from quality_gate.project import Project, product_test
from quality_gate.ranking.pipeline import rank_commit
from quality_gate.reporters.text import markdown_table

RULES = ("new-in-tail", "worsened", "drift", "not-analysed")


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
    with Project(clone) as project:
        commits = product_commits(project, skip + count)[skip:][::-1]
        return replay(project, baseline_of(rank_commit(project, commit_before(project, commits))), commits)


def row(name: str, replayed: list[Replayed]) -> list[object]:
    blocked = sum(each.blocked for each in replayed)
    warned = sum(bool(each.findings) and not each.blocked for each in replayed)
    rules = Counter(
        rule for each in replayed for rule in {found["rule"] for found in each.findings if found["level"] == "error"}
    )
    shares = (f"{number / len(replayed):.1%}" for number in (blocked, warned))
    return [name, len(replayed), blocked, *shares, *(rules[rule] for rule in RULES)]


def write_yardstick(clones: list[Path], target: Path) -> None:
    """The gate's tables alone, pooled: what a repository with no baseline is held to."""
    baselines = []
    for clone in clones:
        with Project(clone) as project:
            baselines.append(baseline_of(rank_commit(project, project.commit(None))))
    pool = pool_baselines(baselines)
    sections = {section: pool.records(section) for section in ("gate", "ladders")}
    target.write_bytes(compose_baseline({**pool.about, "models": {}}, sections).data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clones", type=Path, help="a folder of clones")
    parser.add_argument("names", nargs="*")
    parser.add_argument("--commits", type=int, default=200)
    parser.add_argument("--skip", type=int, default=0, help="replay an earlier window, to choose constants on")
    parser.add_argument("--list", action="store_true", help="also print each blocked commit's findings")
    parser.add_argument("--yardstick", type=Path, help="write the built-in yardstick there instead")
    options = parser.parse_args()
    clones = [options.clones / name for name in options.names] or sorted(options.clones.iterdir())
    if options.yardstick:
        write_yardstick(clones, options.yardstick)
        return
    results = {clone.name: replay_window(clone, options.commits, options.skip) for clone in clones}
    rows = [row(name, replayed) for name, replayed in results.items()]
    rows.append(row("all", [each for replayed in results.values() for each in replayed]))
    print(markdown_table(["Repository", "Commits", "Blocked", "Share", "Only warned", *RULES], rows))
    for name, replayed in results.items() if options.list else ():
        for commit, _, findings in replayed:
            for finding in (finding for finding in findings if finding["level"] == "error"):
                print(f"- {name} {commit[:10]} {finding['path']}:{finding['line']} {finding['message']}")


if __name__ == "__main__":
    main()
