import pytest

from quality_gate.collectors.product.records import Measurement
from tests.collectors.design.helpers import design

BASE = "class Base:\n    class Inner: pass\n"


@pytest.mark.parametrize("root", ["", "src/", "lib/", "projects/one/src/", "projects/pkg/"])
@pytest.mark.parametrize(
    "text",
    [
        "from pkg.base import Base\nclass A(Base): pass",
        "from pkg.base import Base as B\nclass A(B[int]): pass",
        "from pkg.base import Base\nclass Base(Base): pass",
        "import pkg.base\nclass A(pkg.base.Base.Inner): pass",
        "import pkg.base as b\nAlias = b.Base\nclass A(Alias): pass",
        "from pkg import base\nclass A(base.Base): pass",
        "from pkg import Public\nclass A(Public): pass",
        "from pkg.everything import *\nclass A(Public): pass",
        "try:\n  from pkg import Public\nexcept ImportError:\n  Public = object\nclass A(Public): pass",
        "def f():\n  from pkg import Public\n  class A(Public): pass",
    ],
)
def test_python_finds_the_class_that_is_meant(root, text):
    result = design(
        {
            f"{root}pkg/__init__.py": "from . import base\nfrom .base import Base as Public",
            f"{root}pkg/base.py": BASE,
            f"{root}pkg/everything.py": "from . import *",
            "other/base.py": BASE,
            "tests/use.py": text,
        }
    )
    assert {path for path, metrics in result.files.items() if metrics["noc"]} == {f"{root}pkg/base.py"}


@pytest.mark.parametrize(
    ("text", "used"),
    [
        ("from ..base import Base", {"pkg/base.py"}),
        ("from .. import base", {"pkg/base.py"}),
        ("from ......base import Base", set()),
        ("import base", set()),
        ("import json", set()),
        ("class A(Base): pass", set()),
        ("from ..compat import os", {"pkg/compat.py"}),
        ("from ..compat import copied", {"pkg/compat.py"}),
        ("from ..broken import Thing", {"pkg/broken.py"}),
        ("import pkg\ndef f(x: 'list[pkg.base.Base]'): pass", {"pkg/__init__.py", "pkg/base.py"}),
        ("import pkg\ndef f(pkg): return pkg.base.Base", {"pkg/__init__.py"}),
    ],
)
def test_python_dependencies(text, used):
    sources = {
        "json.py": "",
        "pkg/__init__.py": "",
        "pkg/base.py": BASE + "value = 1",
        "pkg/compat.py": "import os\nfrom . import base\ncopied = base.value",
        "pkg/sub/__init__.py": "",
        "pkg/sub/use.py": text,
    }
    assert design(sources, {"pkg/broken.py": Measurement()}).dependencies["pkg/sub/use.py"] == used


@pytest.mark.parametrize(
    ("text", "used"),
    [
        ("package a; class U { Base x; }", "a"),
        ("package a; import b.Base; class U { Base x; }", "b"),
        ("package a; import b.*; class U { Base x; }", "a"),
        ("package a; import java.util.Base; class U { Base x; }", ""),
        ("package a; class U<Base> { Base x; }", ""),
        ("package a; class U { <Base> void f(Base x) {} Base y; }", "a"),
        ("package a; class U { Base x; class Base {} }", ""),
        ("package a; class U { int f(int[] Base) { return Base.length; } }", ""),
        ("package a; @Base class U {}", "a"),
        ("package a; class U { Runnable r = Base::make; }", "a"),
        ("package c; class U { Base x; }", ""),
        ("package c; import b.*; class U {}", ""),
        ("package c; import b.*; class U { java.util.List<Base.Inner> x; }", "b"),
        ("package c; import b.Base.*; class U { Inner x; }", "b"),
        ("package c; class U { int x = b.Base.LIMIT; }", "b"),
        ("package c; import static b.Base.*; class U { int x = LIMIT; }", "b"),
        ("package c; import static b.Base.make; class U { { make(); } }", "b"),
    ],
)
def test_java_dependencies(text, used):
    base = "public class Base { static int LIMIT; static void make() {} static class Inner {} }"
    result = design({"a/Base.java": f"package a; {base}", "b/Base.java": f"package b; {base}", "U.java": text})
    assert result.dependencies["U.java"] == {f"{package}/Base.java" for package in used}


def test_java_inherits_nested_types():
    sources = {
        "A.java": "class A { class Inner {} }",
        "B.java": "class B extends A { class Deep extends Inner {} }",
        "C.java": "class C extends B { class Deeper extends Deep {} class Other extends Inner {} }",
    }
    assert [metrics["noc"] for metrics in design(sources).files.values()] == [3, 2, 0]


def test_java_takes_the_copy_in_its_own_module():
    sources = {f"{module}/main/A.java": "package p; class A {}" for module in ("one", "two")}
    result = design(sources | {"two/test/B.java": "package p; class B extends A {}"})
    assert result.dependencies["two/test/B.java"] == {"two/main/A.java"}
