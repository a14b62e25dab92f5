"""Finds the folders that ship beside the code."""

from pathlib import Path


def shipped_folder(name: str) -> Path:
    """`templates` or `hooks`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name
