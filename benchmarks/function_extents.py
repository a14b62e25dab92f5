"""How many named functions start and end where each language's own parser says; in C and C++, for lizard too.

python -m benchmarks.function_extents CORPUS [NAME...] [--show 10]

It needs `node` with `typescript` on NODE_PATH, `java`, `go` and Universal Ctags, each only for its language. No parser
reads C or C++ without its build, so there Ctags is the reference, and a function is right if it ends on the same line
and holds the line of its name.
"""

import ast
import json
import subprocess
import warnings
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import lizard

from benchmarks.corpus import corpus_parser, print_table, repositories
from benchmarks.timing import git
from quality_gate.collectors.product.measure import measure
from quality_gate.languages import language_of

PARSERS = Path(__file__).with_name("reference_parsers")
FEWEST_FUNCTIONS = 200


class Extent(NamedTuple):
    path: str
    name: str
    first: int
    last: int


def by_ast(paths):
    for path in paths:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(Path(path).read_bytes())
        except SyntaxError, ValueError:
            continue
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                yield Extent(path, node.name, (*node.decorator_list, node)[0].lineno, node.end_lineno)


def output_of(command, paths):
    return subprocess.run(command, input="\n".join(paths), text=True, capture_output=True, check=True).stdout


def by_program(*command):
    def extents(paths):
        rows = (line.split("\t") for line in output_of(command, paths).splitlines())
        return [Extent(path, name, int(first), int(last)) for path, name, first, last in rows]

    return extents


def by_ctags(paths):
    command = ["ctags", "--output-format=json", "--fields=+ne", "--kinds-c=f", "--kinds-c++=f", "-L", "-", "-f", "-"]
    for tag in map(json.loads, output_of(command, paths).splitlines()):
        if "end" in tag and not tag["name"].startswith("__anon") and has_body(tag):
            yield Extent(tag["path"], tag["name"], tag["line"], tag["end"])


def has_body(tag):
    """Ctags also lists `= default` and `= delete`."""
    return b"}" in Path(tag["path"]).read_bytes().split(b"\n")[tag["end"] - 1]


REFERENCES = {
    "ast": ({"python"}, by_ast),
    "TypeScript compiler": ({"javascript", "typescript"}, by_program("node", PARSERS / "functions.cjs")),
    "javac": ({"java"}, by_program("java", PARSERS / "Functions.java")),
    "go/parser": ({"go"}, by_program("go", "run", PARSERS / "functions.go")),
    "Ctags": ({"c", "cpp"}, by_ctags),
}


def ours(path):
    functions = measure(path, Path(path).read_bytes(), gated_only=True, forced=True).functions
    return [(function.start, function.end) for function in functions]


def lizards(path):
    return [(function.start_line, function.end_line) for function in lizard.analyze_file(path).function_list]


def missed(extents, reader, start_is_exact):
    by_path = defaultdict(list)
    for extent in extents:
        by_path[extent.path].append(extent)
    for path, expected in by_path.items():
        starts = defaultdict(list)
        for first, last in reader(path):
            starts[last].append(first)
        for extent in expected:
            if not any(
                first == extent.first or (first < extent.first and not start_is_exact) for first in starts[extent.last]
            ):
                yield extent


def share_right(misses, extents):
    return f"{1 - len(misses) / len(extents):.2%}"


def source_files(repository, languages):
    paths = (repository / path for path in git(repository, "ls-files", "-z").split("\0"))
    return [
        str(path) for path in paths if (found := language_of(path.name)) and found.name in languages and path.is_file()
    ]


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--show", type=int, default=0, help="list so many of the functions that we miss")
    arguments, rows = parser.parse_args(), []
    for repository in repositories(arguments):
        for reference, (languages, extents_of) in REFERENCES.items():
            paths = source_files(repository, languages)
            extents = list(extents_of(paths)) if len(paths) >= 20 else []
            if len(extents) < FEWEST_FUNCTIONS:
                continue
            misses = list(missed(extents, ours, start_is_exact=reference != "Ctags"))
            for extent in misses[:: max(len(misses) // max(arguments.show, 1), 1)][: arguments.show]:
                print(f"{extent.path}:{extent.first}-{extent.last} {extent.name}")
            by_lizard = share_right(list(missed(extents, lizards, False)), extents) if reference == "Ctags" else ""
            rows.append([repository.name, reference, len(extents), share_right(misses, extents), by_lizard])
    print_table(["Repository", "Reference", "Functions", "Ours", "lizard"], rows)


if __name__ == "__main__":
    main()
