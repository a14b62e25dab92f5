"""Whether "the same code" can be trusted, and whether it is still of use.

`history` compares it with `ast.dump` on the Python files of real commits. `formatters` runs black, prettier or gofmt
(from the PATH) over a copy of each clone, and counts the lines that the review still asks to be read.
"""

import ast
import inspect
import subprocess
import tempfile
import warnings
from collections import Counter
from pathlib import Path

from benchmarks.corpus import corpus_parser, print_table, repositories
from quality_gate import api
from quality_gate.git.repository import Repository
from quality_gate.syntax.same_code import same_code

COMMITS = 500
# Other settings than the projects' own, so that much changes.
FORMATTERS = {
    (".py",): ["black", "-q", "--fast", "-W1", "--config", "/dev/null", "-l", "70"],
    (".js", ".jsx", ".ts", ".tsx"): ["prettier", "--write", "--no-config", "--no-editorconfig", "--print-width", "70"],
    (".go",): ["gofmt", "-w"],
}


def git(folder, *arguments):
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.com"]
    return subprocess.run(["git", *identity, *arguments], cwd=folder, capture_output=True, check=True).stdout


def meaning(data):
    """Without a string's `u` and a docstring's indent, as black has it. None if this Python cannot parse it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
    except SyntaxError, ValueError:
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            node.kind = None
        elif isinstance(node, ast.Expr) and isinstance(text := getattr(node.value, "value", None), str):
            node.value.value = [line.rstrip() for line in inspect.cleandoc(text).strip().split("\n")]
    return ast.dump(tree)


def against_ast(clone):
    listing = git(clone, "log", f"-{COMMITS}", "--no-merges", "--format=", "--raw", "--no-abbrev", "--", "*.py")
    records = (line.split() for line in listing.decode().splitlines())
    pairs = {(fields[2], fields[3]) for fields in records if fields[4:5] == ["M"]}
    repository, counts = Repository(clone), Counter()
    for pair in sorted(pairs):
        if len(contents := repository.objects.read(pair)) == 2:
            counts["versions"] += 1
            if same_code("a.py", *contents.values()):
                old, new = map(meaning, contents.values())
                counts["same"] += 1
                counts["wrong"] += old != new
    return [counts["versions"], counts["same"], counts["wrong"]]


def after_a_formatter(clone):
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "init", "-q")
        files = {}
        for suffixes in FORMATTERS:
            names = git(clone, "ls-files", "-z", "--", *(f"*{suffix}" for suffix in suffixes)).decode().split("\0")[:-1]
            files[suffixes] = [name for name in names if not (clone / name).is_symlink()]
        suffixes = max(files, key=lambda each: len(files[each]))
        for name in files[suffixes]:
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(_untidy(name, (clone / name).read_bytes()))
        git(folder, "add", "-A")
        git(folder, "commit", "-qm", "Start")
        subprocess.run([*FORMATTERS[suffixes], *files[suffixes]], cwd=folder, capture_output=True, check=False)
        git(folder, "add", "-A")
        review = api.review(folder, staged=True)
    # A test that is not the same code is not ranked, so all of its lines count as left to read.
    unranked = sum(file["added"] for file in review["changed_files"] if file["outcome"] == "not ranked")
    written = sum(file["added"] for file in review["changed_files"] if file["outcome"] != "not read")
    return [FORMATTERS[suffixes][0], written, review["lines"], unranked, (review["lines"] + unranked) / max(written, 1)]


def _untidy(name, data):
    """gofmt has no settings, so its input has to be put out of shape."""
    return data.replace(b"\t", b"  ").replace(b" := ", b":=") if name.endswith(".go") and b"`" not in data else data


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--measure", choices=["history", "formatters"], required=True)
    arguments = parser.parse_args()
    if arguments.measure == "history":
        header, measure = ["Edited files", "Called the same", "Of those, ast differs"], against_ast
    else:
        header, measure = ["Formatter", "Lines written", "In stops", "Not ranked", "Share to read"], after_a_formatter
    print_table(["Repository", *header], [[clone.name, *measure(clone)] for clone in repositories(arguments)])


if __name__ == "__main__":
    main()
