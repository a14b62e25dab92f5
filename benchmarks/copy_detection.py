"""How many real functions the gate finds once pasted into another file, and how many moves it takes for copies.

python -m benchmarks.copy_detection CLONES [NAME...] [--samples 12] [--seed 1] [--list]

A copy counts as found only if the finding is on the pasted lines, and names a place that is not those lines.
The last column repeats each repository's first trial with an empty cache.
"""

import os
import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.corpus import corpus_parser, print_table, repositories
from quality_gate.gate.checking import check_scope
from quality_gate.gate.scope import work_tree_scope
from quality_gate.languages import extension_of, language_of
from quality_gate.project import Project
from quality_gate.results.check import Finding
from quality_gate.syntax.content import why_not_hand_written
from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.parsing import parse_file
from quality_gate.syntax.refactoring.survey import Survey
from quality_gate.syntax.statements import statements_of
from quality_gate.syntax.tokens import TokenKind, tokens_of

LEAST_STATEMENTS = 25
TRIALS = ("Pasted", "Variables renamed", "Literals changed too", "Moved", "Moved and renamed")


class Site(NamedTuple):
    path: str
    parsed: ParsedFile
    function: ParsedFunction

    @property
    def span(self) -> slice:
        starts = self.parsed.line_starts
        return slice(starts[self.function.first_line - 1], starts[self.function.last_line])

    @property
    def indent(self) -> bytes:
        text = self.parsed.data[self.span]
        return text[: len(text) - len(text.lstrip())]

    @property
    def kind(self) -> tuple[str, str, bool]:
        """A function fits beside another of the same kind."""
        return extension_of(self.path), self.function.node.type, bool(self.indent)


def sites_in(project: Project, chance: random.Random) -> Iterator[Site]:
    """The outermost functions of the product code that have their lines to themselves, file by file."""
    tree = project.objects.tree(project.commit(None)).files
    selection = project.selection(tree)
    paths = [path for path, reason in selection.why_each_is_left_out(tree).items() if not reason]
    contents = project.objects.read([tree[path] for path in paths])
    for path in chance.sample(paths, len(paths)):
        data = contents.get(tree[path], b"")
        parsed = None if why_not_hand_written(data, language_of(path)) else parse_file(path, data)
        for function in parsed.outside.nested if parsed and not parsed.fault else ():
            site = Site(path, parsed, function)
            before, after = (
                parsed.code[site.span.start : function.start_byte],
                parsed.code[function.end_byte : site.span.stop],
            )
            if not (before + after).strip(b"; \t\n") and not function.conditions:
                yield site


def pairs_in(project: Project, samples: int, chance: random.Random) -> list[tuple[Site, Site]]:
    """A long function, and one in another file before which it is pasted. The long ones are from many files."""
    seen, long = [], []
    for site in sites_in(project, chance):
        seen.append(site)
        if len(statements_of(site.parsed, site.function)) >= LEAST_STATEMENTS:
            long.append(site)
        if len({each.path for each in long}) > 2 * samples:
            break
    pairs = []
    for source in chance.sample(long, min(samples, len(long))):
        if targets := [site for site in seen if site.kind == source.kind and site.path != source.path]:
            pairs.append((source, chance.choice(targets)))
    return pairs


def disguised(site: Site, literals: bool) -> bytes:
    """With new names for the function and all its variables."""
    parsed, function = site.parsed, site.function
    accesses = [access for access in Survey(parsed, function).accesses if access.variable]
    own = sorted({access.name for access in accesses} - {"self", "$this", "_"})
    names = {name.encode(): f"{name[0]}v{number}".encode() for number, name in enumerate(own)}
    edits = {
        (access.byte, access.byte + len(name)): names[name]
        for access in accesses
        if (name := access.name.encode()) in names and parsed.data.startswith(name, access.byte)
    }
    if function.name_node and parsed.text_of(function.name_node).isidentifier():
        edits[function.name_node.byte_range] = parsed.data[slice(*function.name_node.byte_range)] + b"2"
    for kind, text, start in tokens_of(parsed, function.node) if literals else ():
        if kind is TokenKind.LITERAL and (text.isdigit() or re.fullmatch(rb"""(["'])[\w .:/-]{2,}\1""", text)):
            edits[start, start + len(text)] = b"77" if text.isdigit() else text[:1] + b"changed, (really)" + text[:1]
    text = bytearray(parsed.data[site.span])
    for (start, end), new in sorted(edits.items(), reverse=True):
        text[start - site.span.start : end - site.span.start] = new
    return bytes(text)


def try_paste(project: Project, source: Site, target: Site, trial: str) -> list[Finding]:
    text = source.parsed.data[source.span]
    if trial not in ("Pasted", "Moved"):
        text = disguised(source, literals=trial == "Literals changed too")
    text = re.sub(rb"(?m)^" + source.indent, target.indent, text.rstrip(b"\n")) + b"\n\n"
    data, at = target.parsed.data, target.span.start
    buffers = {target.path: data[:at] + text + data[at:]}
    if trial.startswith("Moved"):
        buffers[source.path] = source.parsed.data[: source.span.start] + source.parsed.data[source.span.stop :]
    scope = work_tree_scope(project.repository, set(), buffers, buffers)
    findings = check_scope(project.repository, scope, tell_unseen=False)["findings"]
    copies = [finding for finding in findings if finding["rule"] == "duplicate"]
    pasted = range(target.function.first_line, target.function.first_line + text.count(b"\n"))

    def is_right(finding: Finding) -> bool:
        original = finding["copy"]["original"]
        names_itself = original["path"] == target.path and original["lines"][0] in pasted
        return finding["path"] == target.path and finding["copy"]["lines"][1] in pasted and not names_itself

    return copies if trial.startswith("Moved") else list(filter(is_right, copies))


def measure(clone: Path, samples: int, seed: int, listed: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    with Project(clone) as project:
        pairs = pairs_in(project, samples, random.Random(seed))
        for source, target in pairs:
            counts["Functions"] += 1
            for trial in TRIALS:
                found = bool(try_paste(project, source, target, trial))
                counts[trial] += found
                if listed and found == trial.startswith("Moved"):
                    print(f"- {trial}: {clone.name}/{source.path}:{source.function.first_line} to {target.path}")
        for pair in pairs[:1]:
            warm = try_paste(project, *pair, TRIALS[1])
            with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, QUALITY_GATE_CACHE=empty):
                counts["Cold differs"] += try_paste(project, *pair, TRIALS[1]) != warm
    return counts


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--samples", type=int, default=12, help="functions from each repository")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="also print each wrong result")
    options = parser.parse_args()
    results = {
        clone.name: measure(clone, options.samples, options.seed, options.list) for clone in repositories(options)
    }
    total = sum(results.values(), Counter())
    columns = ("Functions", *TRIALS, "Cold differs")
    rows = [[name, *(counts[column] for column in columns)] for name, counts in (results | {"all": total}).items()]
    rows.append(["share", "", *(f"{total[trial] / total['Functions']:.1%}" for trial in TRIALS), ""])
    print_table(["Repository", *columns], rows)


if __name__ == "__main__":
    main()
