"""Paths from a repository's root, with `/`. The root itself is empty."""

from collections.abc import Iterator


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def folders_above(path: str) -> Iterator[str]:
    """Nearest first."""
    while path:
        path = folder_of(path)
        yield path


def some_files(paths: list[str]) -> str:
    """The first, and how many more there are."""
    others = len(paths) - 1
    return f"{paths[0]} and {others:,} other {'file' if others == 1 else 'files'}" if others else paths[0]
