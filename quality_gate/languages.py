"""The languages that are measured, and what reads each. This module imports no reader, so it costs nothing to ask."""

from typing import NamedTuple

LIZARD = "lizard"
"""The reader of the languages that have no grammar here."""
COMPONENT = "component"
"""The reader of files whose scripts name their own language."""

NOT_SOURCE = "unsupported language"
"""Why a file in any other language is left out."""


class Language(NamedTuple):
    name: str
    extensions: dict[str, str]
    """Each with its reader: one of the two above, or files of `syntax/grammars/` to try in turn."""
    line_comments: tuple[str, ...] = ("//",)
    block_comment: tuple[str, str] | None = ("/*", "*/")


def _read_by(reader: str, extensions: str) -> dict[str, str]:
    return dict.fromkeys(extensions.split(), reader)


LANGUAGES = (
    Language("python", _read_by("python", "py pyi pyw"), ("#",), None),
    # TSX's grammar reads most of Flow's types.
    Language("javascript", _read_by("javascript tsx", "js jsx mjs cjs")),
    Language("typescript", _read_by("typescript", "ts mts cts") | _read_by("tsx", "tsx")),
    Language("vue", _read_by(COMPONENT, "vue")),
    Language("svelte", _read_by(COMPONENT, "svelte")),
    Language("java", _read_by("java", "java")),
    Language("c", _read_by("c", "c") | _read_by("c cpp", "h")),
    Language("cpp", _read_by("cpp", "cpp cc cxx hpp hh hxx")),
    Language("csharp", _read_by("csharp", "cs")),
    Language("go", _read_by("go", "go")),
    Language("rust", _read_by("rust", "rs")),
    Language("kotlin", _read_by("kotlin", "kt kts")),
    Language("swift", _read_by("swift", "swift")),
    Language("ruby", _read_by("ruby", "rb"), ("#",), ("=begin", "=end")),
    Language("php", _read_by("php", "php"), ("//", "#")),
    Language("scala", _read_by("scala", "scala")),
    Language("dart", _read_by(LIZARD, "dart")),
    Language("erlang", _read_by(LIZARD, "erl hrl"), ("%",), None),
    Language("fortran", _read_by(LIZARD, "f90 f95 f03 f08"), ("!",), None),
    Language("gdscript", _read_by(LIZARD, "gd"), ("#",), None),
    Language("groovy", _read_by(LIZARD, "groovy")),
    Language("lua", _read_by(LIZARD, "lua"), ("--",), None),
    Language("objective-c", _read_by(LIZARD, "m mm")),
    Language("perl", _read_by(LIZARD, "pl pm"), ("#",), None),
    Language("r", _read_by(LIZARD, "r"), ("#",), None),
    Language("solidity", _read_by(LIZARD, "sol")),
    Language("zig", _read_by(LIZARD, "zig"), ("//",), None),
)

BY_EXTENSION = {extension: language for language in LANGUAGES for extension in language.extensions}


def extension_of(path: str) -> str:
    _, dot, extension = path.rpartition(".")
    return extension.lower() if dot else ""


def language_of(path: str) -> Language | None:
    return BY_EXTENSION.get(extension_of(path))


def reader_of(path: str) -> str | None:
    """As `Language.extensions` names it."""
    language = language_of(path)
    return language.extensions[extension_of(path)] if language else None


def has_grammar(path: str) -> bool:
    return reader_of(path) not in (None, LIZARD)
