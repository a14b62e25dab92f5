"""Writes the built-in yardstick: the functions of a corpus, which a repository with no baseline is held to.

python -m benchmarks.fit_yardstick CLONES [NAME...]
"""

from pathlib import Path

from benchmarks.corpus import corpus_parser, print_table, repositories
from quality_gate.baseline.code_sections import tails_of
from quality_gate.baseline.file import compose_baseline
from quality_gate.baseline.format import About
from quality_gate.baseline.tables import gate_sections
from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.files.measuring import Measuring, SourceFile
from quality_gate.collectors.product.plugins import engine_versions
from quality_gate.gate.criteria import BUILT_IN
from quality_gate.project import Project


def product_files(clone: Path) -> list[SourceFile]:
    with Project(clone) as project:
        tree = project.objects.tree(project.commit(None)).files
        selection = project.selection(tree)
        blobs = [Blob(path, blob) for path, blob in tree.items() if not selection.why_left_out(path)]
        return Measuring(blobs, project.objects, project.cache, project.workers).files()


def main() -> None:
    clones = repositories(corpus_parser(__doc__).parse_args())
    tails = tails_of([file for clone in clones for file in product_files(clone)])
    about = About(commit=None, date=None, history="complete", engines=engine_versions(), models={}, columns={})
    yardstick = compose_baseline(about, gate_sections(tails))
    BUILT_IN.write_bytes(yardstick.data)
    print_table(["Language", "Functions"], [(name, yardstick.function_count(name)) for name in sorted(tails)])


if __name__ == "__main__":
    main()
