"""How often other tools give a function the complexity that we do, and what the functions on which they differ hold.

python -m benchmarks.metric_agreement CORPUS [NAME...] [--show 10]

It needs `complexipy` installed, and `bca` (big-code-analysis-cli) on the PATH. Functions of product code are paired by
their last line. Those without a decision in either tool's view are left out, since they would always agree.
"""

import json
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

import complexipy
import lizard
from radon.complexity import add_inner_blocks, cc_visit

from benchmarks.corpus import corpus_parser, print_table, repositories
from benchmarks.timing import git
from quality_gate.collectors.files.conventions import suspicions
from quality_gate.languages import language_of
from quality_gate.syntax.metrics import metrics_of
from quality_gate.syntax.parsing import parse_file
from quality_gate.syntax.roles import Role
from quality_gate.syntax.tokens import tokens_of

WITHOUT_DECISIONS = {"cyclomatic": 1, "cognitive": 0}
DISPUTED_ROLES = {
    Role.LAMBDA: "callback",
    Role.RECURSION: "recursion",
    Role.SHORTCUT: "shortcut",
    Role.SWITCH: "switch",
    Role.GUARD: "guard",
    Role.CATCH: "try",
    Role.TERNARY: "ternary",
    Role.GOTO: "goto",
    Role.LOGIC: "boolean operator",
}


def by_radon(paths):
    for path in paths:
        for block in add_inner_blocks(cc_visit(path.read_bytes())) if path.suffix == ".py" else ():
            if block.letter != "C":
                yield path, block.endline, {"cyclomatic": block.complexity}


def by_complexipy(paths):
    for path in paths:
        for function in complexipy.file_complexity(str(path)).functions if path.suffix == ".py" else ():
            yield path, function.line_end, {"cognitive": function.complexity}


def by_lizard(paths):
    for path in paths:
        for function in lizard.analyze_file(str(path)).function_list:
            yield path, function.end_line, {"cyclomatic": function.cyclomatic_complexity}


def by_bca(paths):
    command = ["bca", "metrics", "-O", "json", "--metrics", "cyclomatic,cognitive", *paths]
    for line in subprocess.run(command, text=True, capture_output=True, check=False).stdout.splitlines():
        spaces = [json.loads(line)]
        for space in spaces:
            spaces += space["spaces"]
            if space["kind"] == "function":
                metrics = {name: space["metrics"][name]["value"] for name in WITHOUT_DECISIONS}
                yield Path(spaces[0]["name"]), space["end_line"], metrics


PEERS = {"radon": by_radon, "complexipy": by_complexipy, "lizard": by_lizard, "big-code-analysis": by_bca}


def disputed_in(parsed, function):
    """What the function holds that tools are known to count differently."""
    found = {DISPUTED_ROLES[each.role] for each in function.constructs if each.role in DISPUTED_ROLES}
    words = {token.text for token in tokens_of(parsed, function.node)}
    holds = {
        "nested function": function.nested or function.parent is not parsed.outside,
        "assert": b"assert" in words,
        "try": b"finally" in words,
        "optional type or chain": b"?" in words or b"?." in words,
        "directive": any(function.start_byte < start < function.end_byte for start, _ in parsed.unparsed),
    }
    return found | {kind for kind, is_held in holds.items() if is_held}


def ours(paths):
    """By path and last line; of several that end on one line, none."""
    found = defaultdict(list)
    for path in paths:
        parsed = parse_file(path.name, path.read_bytes())
        for function in parsed.functions if parsed else ():
            found[path, function.last_line].append((metrics_of(parsed, function), disputed_in(parsed, function)))
    return {place: functions[0] for place, functions in found.items() if len(functions) == 1}


def pairs(paths):
    """The tool and metric, the place, our value, the tool's, and what is disputed there."""
    own = ours(paths)
    for peer, measure in PEERS.items():
        theirs = {}
        for path, line, metrics in measure(paths):
            theirs.setdefault((path, line), metrics)
        for place in sorted(own.keys() & theirs.keys()):
            metrics, disputed = own[place]
            for name, value in theirs[place].items():
                if max(value, metrics[name]) > WITHOUT_DECISIONS[name]:
                    yield (peer, name), place, metrics[name], value, disputed


def summary(compared):
    plain = [own == other for _, own, other, disputed in compared if not disputed]
    differing = [disputed for _, own, other, disputed in compared if own != other]
    alone = Counter(kind for disputed in differing if len(disputed) == 1 for kind in disputed)
    return [
        len(compared),
        f"{1 - len(differing) / len(compared):.1%}",
        f"{sum(plain) / len(plain):.1%} of {len(plain)}",
        ", ".join(f"{kind} {count}" for kind, count in alone.most_common()),
    ]


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--show", type=int, default=0, help="list so many differences where nothing is disputed")
    arguments, compared = parser.parse_args(), defaultdict(list)
    for repository in repositories(arguments):
        names = git(repository, "ls-files", "-z").split("\0")
        paths = [repository / name for name in names if language_of(name) and not suspicions(name)]
        for key, *pair in pairs(paths):
            compared[key].append(pair)
    for key, found in compared.items():
        unexplained = [pair for pair in found if pair[1] != pair[2] and not pair[3]]
        for (path, line), own, other, _ in unexplained[:: len(unexplained) // max(arguments.show, 1) + 1][
            : arguments.show
        ]:
            print(*key, f"{path}:{line} ours {own}, theirs {other}")
    header = ["Tool", "Metric", "Functions", "Equal", "Equal if nothing is disputed", "Differences with one such thing"]
    print_table(header, [[*key, *summary(found)] for key, found in compared.items()])


if __name__ == "__main__":
    main()
