"""The names that each ecosystem gives to what is not product code, and what has to bear each name out."""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple


class Proof(Enum):
    """What shows that a name means what it seems to. Each is about a folder, unless it says otherwise."""

    AT_A_ROOT = auto()
    """It is at the top of the repository, or beside a build's manifest."""
    LOOSE_AT_A_ROOT = auto()
    """That, and it is not a Python package, as a Django app is."""
    AT_A_SOURCE_ROOT = auto()
    """That of `AT_A_ROOT`, or it is directly in such a root's `src`."""
    NOT_A_ROUTE = auto()
    AMONG_ASSETS = auto()
    IN_A_WEB_ROOT = auto()
    HOLDS_PROJECTS = auto()
    HOLDS_A_MANUAL = auto()
    HOLDS_TEST_NAMES = auto()
    HOLDS_TESTS = auto()
    HOLDS_BENCHMARKS = auto()
    HOLDS_PROGRAMS = auto()
    BESIDE_TESTS = auto()
    FROM_ELSEWHERE = auto()
    """The file came with a licence, a manifest or a copyright of its own."""
    DEFINES_TESTS = auto()
    """The file does."""


class Convention(NamedTuple):
    """A usual name for files or folders that are not product code, as a regular expression."""

    reason: str
    names: str
    evidence: tuple[Proof, ...] = ()
    """Any one will do. With none, the name is enough."""
    extensions: tuple[str, ...] = ()
    """It holds only for these files, if any are given."""


TOLD_BY_THE_PATH = frozenset({Proof.NOT_A_ROUTE, Proof.IN_A_WEB_ROOT})

_P = Proof
_SCRIPTS = ("js", "cjs", "mjs")

# The first whose names match decides.
FOLDERS = (
    Convention("vendored", r"_vendor(?:ed)?|vendored|node_modules|bower_components|site-packages|\.venv|\.yarn"),
    Convention("vendored", r"vendor|(?:third|3rd)[-_]?party", (_P.AMONG_ASSETS, _P.LOOSE_AT_A_ROOT, _P.FROM_ELSEWHERE)),
    Convention("vendored", r"vendors|deps|extern|externals?|pods|carthage|venv", (_P.AMONG_ASSETS, _P.FROM_ELSEWHERE)),
    Convention("vendored", r"libs?", (_P.IN_A_WEB_ROOT,), _SCRIPTS),
    Convention("test", r"__(?:tests?|mocks|(?:test)?fixtures|snapshots)__|testdata|test[-_]?fixtures|cypress"),
    Convention("test", r"(?:unit|integration|functional|smoke|e2e|acceptance)[-_]?tests?|__e2e__"),
    Convention("test", r".+\.(?:unit|integration|ui)?tests?(?:\.\w+)?"),
    Convention("test", r"tests?|e2e", (_P.AT_A_SOURCE_ROOT, _P.HOLDS_TEST_NAMES, _P.HOLDS_TESTS, _P.HOLDS_PROJECTS)),
    Convention("test", r"test[-_]?(?:data|suites?|cases)(?:-.+)?", (_P.AT_A_ROOT, _P.HOLDS_TESTS, _P.BESIDE_TESTS)),
    Convention("test", r"_*fixtures_*", (_P.LOOSE_AT_A_ROOT, _P.HOLDS_PROJECTS, _P.BESIDE_TESTS)),
    Convention("test", r"specs?|.+[-_]tests|(?-i:.+Tests)", (_P.HOLDS_TESTS,)),
    Convention("test", r"t|testing|(?:oss-)?fuzz", (_P.LOOSE_AT_A_ROOT,)),
    Convention("benchmark", r"benches|benchmarks|microbench", (_P.AT_A_ROOT, _P.HOLDS_PROJECTS, _P.HOLDS_BENCHMARKS)),
    Convention("benchmark", r"bench(?:mark)?", (_P.LOOSE_AT_A_ROOT, _P.HOLDS_BENCHMARKS)),
    Convention("benchmark", r".+[-_]bench(?:marks?)?|perf(?:-.+)?", (_P.HOLDS_BENCHMARKS,)),
    Convention("example", r"_examples?"),
    Convention("example", r"examples?|demos?", (_P.AT_A_ROOT, _P.HOLDS_PROJECTS, _P.HOLDS_PROGRAMS)),
    Convention("example", r"samples?|playgrounds?", (_P.LOOSE_AT_A_ROOT, _P.HOLDS_PROJECTS)),
    Convention("example", r".+[-_ ](?:example|demo|playground)s?", (_P.HOLDS_PROJECTS, _P.HOLDS_PROGRAMS)),
    Convention("documentation", r"docs", (_P.AT_A_ROOT, _P.HOLDS_PROJECTS, _P.HOLDS_A_MANUAL)),
    Convention("documentation", r"docs[-_]src"),
    Convention("documentation", r"doc|documentation", (_P.LOOSE_AT_A_ROOT, _P.HOLDS_A_MANUAL)),
    Convention("documentation", r".+[-_]docs|website", (_P.HOLDS_A_MANUAL,)),
    Convention("generated", r"__generated__|generated-sources"),
    Convention("generated", r"generated", (_P.NOT_A_ROUTE,)),
    Convention("generated", r"dist", extensions=_SCRIPTS),
)
FILES = (
    Convention("minified", r".*[.-]min\.[cm]?js|.*\.bundle\.js"),
    Convention("generated", r".*(?:_pb2(?:_grpc)?\.pyi?|\.pb(?:\.\w+)?\.(?:go|cc|h|swift)|_pb\.[jt]s)"),
    Convention("generated", r".*(?:[._]generated\.\w+|\.(?:designer|g|g\.i)\.cs|\.(?:g|freezed)\.dart)"),
    Convention("generated", r"zz_generated.*\.go"),
    Convention("type declarations", r".*\.(?:d\.[cm]?ts|pyi)"),
    Convention("example", r".*\.stories\.\w+"),
    # Their runners take these for tests whatever is in them.
    Convention("test", r"conftest\.py|.*_test\.go|.*\.(?:test|test-d|cy|e2e|e2e-spec)\.[cm]?[jt]sx?"),
    Convention("test", r"test[-_].*|tests?\.\w+|.*[-_](?:unit)?tests?\.\w+|.*[._]spec\.\w+", (_P.DEFINES_TESTS,)),
    Convention("test", r"(?-i:.*(?:Tests?|Spec|Suite|IT))\.\w+", (_P.DEFINES_TESTS,)),
)

MANIFEST = (
    r"package\.json|deno\.jsonc?|pyproject\.toml|setup\.(?:py|cfg)|manage\.py|Cargo\.toml|go\.mod|pom\.xml|build\.sbt"
    r"|build\.gradle(?:\.kts)?|composer\.json|Gemfile|Package\.swift|pubspec\.yaml|CMakeLists\.txt|meson\.build"
    r"|Makefile(?:\.am)?|configure\.ac|.+\.(?:gemspec|csproj|sln|xcodeproj|podspec)"
)
MANUAL = r"conf\.py|mkdocs\.ya?ml|docusaurus\.config\.\w+|\.vitepress|book\.toml|Doxyfile.*|index\.(?:md|rst)"
FROM_ELSEWHERE = (
    rf"(?i:licen[cs]e|copying|unlicense|notice)(?:[-.](?:txt|md|rst|[A-Z][-\w.]*))?|{MANIFEST}"
    r"|modules\.txt|autoload\.php|vendor\.txt|Manifest\.lock|pyvenv\.cfg|\.cargo-checksum\.json"
)
"""What a library brings along, and what the tools that copy libraries leave beside them."""
ASSET_FOLDERS = frozenset({"static", "assets", "public", "wwwroot", "webapp"})
ROUTE_FOLDERS = frozenset({"app", "pages", "routes"})

_SOURCE_SET = re.compile(r"(?:^|/)src/(\w+)/(?:java|kotlin|scala|groovy)[\d.+-]*(?=/|$)")
_TEST_SOURCE_SET = re.compile(r"test\w*|\w+Test\w*|it|jmh")
_IN_TEST_SOURCES = Convention("test", _TEST_SOURCE_SET.pattern)


class Suspicion(NamedTuple):
    """A convention that a path fits, which the tree may yet have to bear out."""

    convention: Convention
    folder: str | None
    """The folder that has the convention's name. None if the file has it."""


def suspicions(path: str) -> tuple[Suspicion, ...]:
    """The conventions that the path's names fit, outermost first."""
    folder, _, name = path.rpartition("/")
    found, in_source_set = _folder_suspicions(folder)
    if (convention := file_convention(name)) and not (in_source_set and convention.evidence):
        found = (*found, Suspicion(convention, None))
    extension = name.rpartition(".")[2]
    return tuple(each for each in found if not each.convention.extensions or extension in each.convention.extensions)


@lru_cache(maxsize=50_000)
def file_convention(name: str) -> Convention | None:
    return _first_match(FILES, name)


@lru_cache(maxsize=50_000)
def _folder_convention(name: str) -> Convention | None:
    return _first_match(FOLDERS, name)


@lru_cache(maxsize=50_000)
def _folder_suspicions(folder: str) -> tuple[tuple[Suspicion, ...], bool]:
    """Also whether it is in a JVM build's sources. There the folders of a package such as com/example say nothing."""
    source_set = _SOURCE_SET.search(folder)
    names = folder[: source_set.start() if source_set else None].split("/")
    found = [
        Suspicion(convention, "/".join(names[:depth]))
        for depth, name in enumerate(names, 1)
        if (convention := _folder_convention(name))
    ]
    if source_set and _TEST_SOURCE_SET.fullmatch(source_set[1]):
        found.insert(0, Suspicion(_IN_TEST_SOURCES, folder))
    return tuple(found), source_set is not None


def _first_match(table: tuple[Convention, ...], name: str) -> Convention | None:
    match = _expression(table is FILES).fullmatch(name)
    return table[(match.lastindex or 1) - 1] if match else None


@cache
def _expression(of_files: bool) -> re.Pattern[str]:
    """A table as one expression, with a group for each convention."""
    return re.compile("|".join(f"({convention.names})" for convention in (FILES if of_files else FOLDERS)), re.I)
