"""Folders of repository paths. The root is the empty string."""

from collections.abc import Iterator


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def folders_above(path: str) -> Iterator[str]:
    """Nearest first."""
    while path:
        path = folder_of(path)
        yield path
