"""The languages that are measured. lizard reads an unknown extension as C, so only these reach it."""

from typing import NamedTuple


class Language(NamedTuple):
    name: str
    extensions: dict[str, str]
    """Each extension, with the one that makes lizard pick the right reader."""
    line_comments: tuple[str, ...] = ("//",)
    block_comment: tuple[str, str] | None = ("/*", "*/")


def _read_as(reader: str, extensions: str) -> dict[str, str]:
    return dict.fromkeys(extensions.split(), reader)


LANGUAGES = (
    Language("python", _read_as("py", "py pyi pyw"), ("#",), None),
    Language("javascript", _read_as("jsx", "js jsx mjs cjs")),
    Language("typescript", _read_as("ts", "ts mts cts") | _read_as("tsx", "tsx")),
    Language("java", _read_as("java", "java")),
    Language("c", _read_as("c", "c") | _read_as("h", "h")),
    Language("cpp", _read_as("cpp", "cpp cc cxx hpp hh hxx")),
    Language("csharp", _read_as("cs", "cs")),
    Language("go", _read_as("go", "go")),
    Language("rust", _read_as("rs", "rs")),
    Language("kotlin", _read_as("kt", "kt kts")),
    Language("swift", _read_as("swift", "swift")),
    Language("ruby", _read_as("rb", "rb"), ("#",), ("=begin", "=end")),
    Language("php", _read_as("php", "php"), ("//", "#")),
    Language("scala", _read_as("scala", "scala")),
)

BY_EXTENSION = {extension: language for language in LANGUAGES for extension in language.extensions}


def extension_of(path: str) -> str:
    _, dot, extension = path.rpartition(".")
    return extension.lower() if dot else ""


def language_of(path: str) -> Language | None:
    return BY_EXTENSION.get(extension_of(path))
