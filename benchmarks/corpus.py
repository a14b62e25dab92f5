"""The folder of clones that benchmarks take, and the tables that they print."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from quality_gate.reporters.text import markdown_table

# Measured for speed only.
SCALE_ONLY = ("git",)


def corpus_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, help="a folder of clones")
    parser.add_argument("names", nargs="*", help="the clones to use; all by default")
    return parser


def repositories(arguments: argparse.Namespace) -> list[Path]:
    every = (path.name for path in sorted(arguments.corpus.iterdir()) if path.is_dir() and path.name not in SCALE_ONLY)
    return [arguments.corpus.resolve() / name for name in arguments.names or every]


def without(corpus, name):
    return {other: data for other, data in corpus.items() if other != name}


def print_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row] for row in rows]
    print(markdown_table(header, cells), end="\n\n", flush=True)
