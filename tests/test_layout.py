"""The source stays easy to find one's way in."""

import ast
import re
from collections import Counter, defaultdict

from tests.support import ROOT

PACKAGE = ROOT / "quality_gate"
MODULES = sorted(PACKAGE.rglob("*.py"))
MOST_MODULES = 14


def types_in(module):
    for node in ast.parse(module.read_bytes()).body:
        match node:
            case ast.ClassDef(name=name) | ast.TypeAlias(name=ast.Name(name)):
                yield name.lstrip("_")
            case ast.Assign(targets=[ast.Name(name)]) if re.fullmatch(r"_?[A-Z][a-z]\w*", name):
                yield name.lstrip("_")


def test_no_folder_but_cli_is_crowded():
    counts = Counter(module.parent for module in MODULES if module.name != "__init__.py")
    assert [folder.name for folder, count in counts.items() if count > MOST_MODULES] == ["cli"]


def test_a_name_means_one_type():
    homes = defaultdict(list)
    for module in MODULES:
        for name in types_in(module):
            homes[name].append(module.relative_to(PACKAGE).as_posix())
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


def test_each_folder_of_tests_mirrors_one_of_the_source():
    folders = {test.parent.relative_to(ROOT / "tests") for test in (ROOT / "tests").rglob("test_*.py")}
    assert [folder for folder in folders if not ((PACKAGE / folder).is_dir() or (ROOT / folder).is_dir())] == []


def test_every_path_in_the_tour_exists():
    quoted = re.findall(r"`([\w./]+)`", (ROOT / "docs/code-tour.md").read_text("utf-8"))
    paths = [text for text in quoted if "/" in text or "." in text]
    assert len(paths) > 30
    assert [path for path in paths if not ((PACKAGE / path).exists() or (ROOT / path).exists())] == []
