"""Decides from its path whether a file is product code. docs/languages.md gives the reasons for the defaults."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

lazy from pathspec import GitIgnoreSpec

from quality_gate.collectors.files.attributes import Attributes
from quality_gate.errors import UserError
from quality_gate.languages import language_of

_ATTRIBUTES = {
    "binary": "binary",
    "linguist-vendored": "vendored",
    "linguist-generated": "generated",
    "linguist-documentation": "documentation",
}

_ANY_FOLDER = {
    "vendored": r"_?vendor(?:ed)?|third[-_]?party|3rd[-_]?party|node_modules|bower_components|site-packages"
    r"|\.venv|\.yarn|(?-i:Pods)",
    "test": r"tests?|__tests?__|__mocks__|_*fixtures_*|test[-_]?(?:data|suites?|cases|fixtures)(?:-.+)?|e2e|cypress"
    r"|(?:unit|integration|functional|smoke|e2e)[-_]?tests?|.+[-_.]tests|.+\.test|.+\.tests\.\w+|(?-i:.+Tests)",
    "benchmark": r"benches|benchmarks|microbench",
    "example": r"_?examples|_example|samples|demos",
    "documentation": r"docs",
    "generated": r"generated|__generated__|generated-sources",
}
# Deeper in the tree these are often a feature's name, as in `numpy/testing`.
_TOP_FOLDER = {
    "vendored": r"deps|extern|external|pods|carthage|venv",
    "test": r"t|testing|specs?|(?:oss-)?fuzz",
    "benchmark": r"(?:.+[-_])?bench(?:marks?)?|perf(?:-.+)?",
    "example": r"example|sample|demo",
    "documentation": r"doc|documentation|docs[-_]src",
    "generated": r"dist",
}
_FILE = {
    "minified": r".*[.-]min\.[cm]?js|.*\.bundle\.js",
    "generated": r".*(?:_pb2(?:_grpc)?\.pyi?|\.pb(?:\.\w+)?\.(?:go|cc|h|swift)|_pb\.[jt]s|[._]generated\.\w+"
    r"|\.(?:designer|g|g\.i)\.cs)|zz_generated.*\.go",
    "type declarations": r".*\.(?:d\.[cm]?ts|pyi)",
    "test": r"(?:test_.*|conftest)\.py|tests\.(?:py|rs)|test\.[cm]?js|.*_(?:unit)?test\.\w+|.*_tests\.(?:py|rs)"
    r"|.*_spec\.rb|.*\.(?:test|spec|test-d|cy|e2e)\.[cm]?[jt]sx?",
}
# These folders say so only of one language's files.
_BY_LANGUAGE = re.compile(
    r"(?:.*/)?(?:(?P<test>spec/.*\.rb)|(?P<vendored>wwwroot/lib/.*)|(?P<generated>dist/.*\.[cm]?js))"
)
_TEST_CLASS = re.compile(r"Tests?\.(?:java|kt|scala|cs|swift|php)$")
_SOURCE_SET = re.compile(r"(?:^|/)src/(\w+)/(?:java|kotlin|scala)[\d.+-]*(?=/|$)")
_TEST_SOURCE_SET = re.compile(r"test\w*|\w+Test\w*|it|jmh")


class Selection:
    """`exclude` wins over `include`, that over `.gitattributes`, and those over the usual names."""

    def __init__(self, include: tuple[str, ...], exclude: tuple[str, ...], attributes: Mapping[str, bytes]) -> None:
        self._included = _matcher(include, "include")
        self._excluded = _matcher(exclude, "exclude")
        self._attributes = Attributes(attributes, tuple(_ATTRIBUTES))

    def why_left_out(self, path: str) -> str | None:
        """None for product code."""
        if language_of(path) is None:
            return "unsupported language"
        if self._excluded(path):
            return "excluded by the config"
        if self._included(path):
            return None
        stated = {_ATTRIBUTES[name]: value for name, value in self._attributes.of(path).items()}
        if stated.get("generated") is False:
            stated["minified"] = False
        if stated.get("documentation") is False:
            stated["example"] = False
        return next((reason for reason in (*stated, *_usual_reasons(path)) if stated.get(reason, True)), None)

    def forces(self, path: str) -> bool:
        """Whether it is measured even if its content looks generated or minified."""
        return self._included(path) or self._attributes.of(path).get("linguist-generated") is False


def is_test(path: str) -> bool:
    """Whether it has the usual name or place of a test, or of a test's data."""
    return "test" in _usual_reasons(path)


def _matcher(patterns: tuple[str, ...], key: str) -> Callable[[str], bool]:
    if not patterns:
        return lambda path: False
    try:
        return GitIgnoreSpec.from_lines(patterns).match_file
    except (ValueError, re.error) as error:
        raise UserError(f"`{key}` has a pattern that is not valid ({error}). Write it as in .gitignore.") from error


def _usual_reasons(path: str) -> tuple[str, ...]:
    folder, _, name = path.rpartition("/")
    reasons, in_main_sources = _folder_reasons(folder)
    if path.endswith(("js", ".rb")) and (known := _BY_LANGUAGE.fullmatch(path)):
        reasons = (*reasons, str(known.lastgroup))
    if match := _rules()[2].fullmatch(name):
        return (*reasons, _reason(match, _FILE))
    return (*reasons, "test") if not in_main_sources and _TEST_CLASS.search(name) else reasons


@lru_cache(maxsize=50_000)
def _folder_reasons(folder: str) -> tuple[tuple[str, ...], bool]:
    """Also whether a JVM build calls it product code. The folders of a package such as com/example say nothing."""
    anywhere, top, _ = _rules()
    source_set = _SOURCE_SET.search(folder)
    names = folder[: source_set.start() if source_set else None].split("/")
    reasons = [_reason(match, _TOP_FOLDER)] if (match := top.fullmatch(names[0])) else []
    reasons += [_reason(match, _ANY_FOLDER) for match in map(anywhere.fullmatch, names) if match]
    if source_set and _TEST_SOURCE_SET.fullmatch(source_set[1]):
        reasons.append("test")
    return tuple(reasons), source_set is not None


@cache
def _rules() -> tuple[re.Pattern[str], ...]:
    """Each table as one expression, with a group for each reason."""
    tables = (_ANY_FOLDER, _TOP_FOLDER, _FILE)
    return tuple(re.compile("|".join(f"({rule})" for rule in table.values()), re.I) for table in tables)


def _reason(match: re.Match[str], table: dict[str, str]) -> str:
    return list(table)[(match.lastindex or 1) - 1]
