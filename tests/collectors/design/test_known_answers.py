"""One small program, written in both languages, with every metric worked out from its definition."""

from textwrap import dedent

import pytest

from quality_gate.catalogue import DESIGN_METRICS, PACKAGE_METRICS
from quality_gate.collectors.product.measure import measure
from quality_gate.collectors.product.records import Measurement
from tests.collectors.design.helpers import design, picked

PYTHON = {
    "core/Shape.py": """
        from abc import ABC, abstractmethod
        class Shape(ABC):
            @abstractmethod
            def area(self): ...
        """,
    "core/Polygon.py": """
        from .Shape import Shape
        class Polygon(Shape):
            def area(self):
                return 0
        """,
    "core/Log.py": "class Log: pass",
    "shapes/Box.py": """
        import math
        from core.Log import Log
        from core.Polygon import Polygon
        class Box(Polygon):
            SIDES = 4
            def __init__(self):
                self.width = self.height = 1
                self.label = ""
            def area(self):
                return self.width * self.height
            def grow(self):
                if self.area() < 9:
                    self.width += 1
            def show(self, log: Log, width):
                log.write(self.label, math.floor(width))
            @staticmethod
            def unit():
                return 1
        """,
    "Main.py": """
        from shapes.Box import Box
        class Main:
            box: Box
        """,
}
JAVA = {
    "core/Shape.java": "package core; public abstract class Shape { abstract int area(); }",
    "core/Polygon.java": "package core; public class Polygon extends Shape { int area() { return 0; } }",
    "core/Log.java": "package core; public class Log {}",
    "shapes/Box.java": """
        package shapes;
        import core.*;
        public class Box extends Polygon {
            static final int SIDES = 4;
            int width, height;
            String label;
            Box() {
                width = height = 1;
                label = ""; }
            int area() {
                return this.width * height; }
            void grow() {
                if (area() < 9)
                    width += 1; }
            void show(Log log, double width) {
                log.write(label, Math.floor(width)); }
            @Deprecated
            static int unit() {
                return 1; }
        }
        """,
    "Main.java": "import shapes.Box; class Main { Box box; }",
}


def measured_design(sources):
    return design(sources, {path: measure(path, dedent(text).encode()) for path, text in sources.items()})


both = pytest.mark.parametrize(("sources", "extension"), [(PYTHON, "py"), (JAVA, "java")], ids=["python", "java"])


@both
def test_every_file_metric(sources, extension):
    files = measured_design(sources).files
    expected = {
        "mloc": 13, "nof": 3, "nsf": 1, "nom": 4, "nsm": 1, "norm": 1, "nsc": 0, "noc": 0, "dit": 2, "six": 3 / 4,
        "wmc": 6, "cbo": 3, "rfc": 7, "lcom": 1, "lcom_hs": (3 - 4 / 3) / 2, "fan_in": 1, "fan_out": 2,
    }  # fmt: skip
    assert files[f"shapes/Box.{extension}"] == pytest.approx(expected)
    assert set(expected) == {metric.name for metric in DESIGN_METRICS}
    assert picked(files[f"core/Shape.{extension}"], "nsc noc dit norm") == (1, 1, 0, 0)


@both
def test_every_package_metric(sources, extension):
    packages = design(sources).packages
    names = "ca ce instability na nc abstractness distance"
    assert picked(packages["core"], names) == pytest.approx((1, 0, 0, 1, 2, 1 / 3, 2 / 3))
    assert picked(packages["shapes"], names) == (1, 1, 0.5, 0, 1, 0, 0.5)
    assert picked(packages["."], names) == (0, 1, 1, 0, 1, 0, 0)
    assert names.split() == [metric.name for metric in PACKAGE_METRICS]


def test_a_file_sums_counts_and_takes_the_largest_of_the_rest():
    text = "class A:\n  def f(self): pass\nclass B(A):\n  def f(self): pass\nclass C(B):\n  def f(self): pass\n"
    assert picked(design({"a.py": text}).files["a.py"], "nom norm noc dit six cbo rfc") == (3, 2, 2, 2, 3, 2, 1)


def test_a_file_without_classes_still_has_functions_and_dependencies():
    result = measured_design({"a/f.py": "from b.g import g\ndef f():\n    return g()\n", "b/g.py": "g = print\n"})
    assert {name: value for name, value in result.files["a/f.py"].items() if value} == {"mloc": 2, "fan_out": 1}
    assert result.packages["a"] == {"ca": 0, "ce": 1, "na": 0, "nc": 0, "instability": 1}


@pytest.mark.parametrize("measurements", [{}, {"a.py": Measurement(status="partial")}])
def test_what_was_not_measured_is_absent(measurements):
    assert not {"wmc", "mloc"} & set(design({"a.py": "class A: pass"}, measurements).files["a.py"])


@pytest.mark.parametrize(
    ("path", "text", "efferent"),
    [
        ("a.py", "import json\nclass A:\n  x = json.loads", 0),
        ("a.py", "import numpy\nclass A:\n  x = numpy.pi", 1),
        ("A.java", "import java.util.List; class A { List<A> x; }", 0),
        ("A.java", "import org.slf4j.Logger; class A { Logger x; }", 1),
    ],
)
def test_efferent_coupling_counts_libraries_but_not_the_standard_one(path, text, efferent):
    result = design({path: text})
    assert (result.packages["."]["ce"], result.files[path]["fan_out"]) == (efferent, 0)


def test_python_members():
    text = """
        from typing import ClassVar, Protocol as P, override
        class A(P):
            __slots__ = ()
            count: ClassVar[int] = 0
            size: int = 0
            name = None
            squares = [n * n for n in range(3)]
            def __init__(this): this.name, this.other.deep = 1, 2
            @property
            def value(self): ...
            @value.setter
            def value(self, new): ...
            @classmethod
            def make(cls): cls.made = True
            def __hidden(self): ...
        class B(A):
            def __init__(self): ...
            def __hidden(self): ...
            @override
            def __repr__(self): ...
        """
    result = design({"a.py": text})
    assert picked(result.files["a.py"], "nof nsf nom nsm norm") == (2, 3, 6, 1, 1)
    assert picked(result.packages["."], "na nc") == (1, 1)


def test_java_members():
    files = design(
        {
            "I.java": "interface I { int LIMIT = 1; void f(java.util.List<String> a, int[] b); }",
            "A.java": """class A implements I {
                public void f(List<String> a, int @Nullable ... b) {}
                void f(String a, int b) { new Object() { int hidden; void g() {} }; }
                @Override public String toString() { return ""; } }""",
            "E.java": "enum E { X { void g() {} }, Y; int size; }",
            "R.java": "record R(int x, A... rest) { R {} }",
        }
    ).files
    assert picked(files["I.java"], "nsf nsc noc") == (1, 1, 0)
    assert picked(files["A.java"], "nom norm nof dit") == (3, 2, 0, 0)
    assert picked(files["E.java"], "nsf nof nom") == (2, 1, 0)
    assert picked(files["R.java"], "nof nom fan_out") == (2, 1, 1)


def test_another_librarys_protocol_is_not_abstract():
    text = "from twisted.internet.protocol import Protocol\nclass A(Protocol): pass"
    assert picked(design({"a.py": text}).packages["."], "na nc") == (0, 1)


@pytest.mark.parametrize("first_end", ["\n", "\r\r\r"])
def test_wmc_leaves_out_functions_outside_classes(first_end):
    text = "def f(x):\n    return x or 1\nclass A:\n    def g(self, x):\n        return x or 2\n"
    assert picked(measured_design({"a.py": f"import os{first_end}{text}"}).files["a.py"], "wmc mloc") == (2, 4)
