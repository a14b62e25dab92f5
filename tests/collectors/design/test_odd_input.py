import marshal
import random
from itertools import combinations
from textwrap import dedent

import pytest

from quality_gate.collectors.design.class_metrics import lcom
from quality_gate.collectors.design.metrics import design_metrics
from quality_gate.syntax.outlines.outline import outline
from tests.collectors.design.helpers import design
from tests.collectors.design.test_known_answers import JAVA, PYTHON


@pytest.mark.parametrize(
    ("language", "data"),
    [
        ("python", b"def f(:"),
        ("python", b"x = '\xff'"),
        ("python", b"x\0"),
        ("python", b"# coding: nonsense\n"),
        ("python", b"x = " + b"-" * 100_000 + b"1"),
        ("java", b"class A {"),
        ("java", "class A {}".encode("utf-16")),
        ("go", b"package a"),
    ],
    ids=range(8),
)
def test_what_cannot_be_parsed_is_unknown(language, data):
    assert outline(language, data) is None


@pytest.mark.parametrize(
    ("language", "text"), [("python", "# é\nclass A:\n  x = 1\n"), ("java", "// é\nclass A {\n int x; }\n")]
)
def test_the_way_a_file_is_saved_changes_nothing(language, text):
    clean = outline(language, text.encode())
    assert marshal.loads(marshal.dumps(clean)) == clean
    assert clean["classes"][0]["name"] == "A"
    for saved in ("\ufeff" + text, text.replace("\n", "\r\n"), text.replace("\n", "\r")):
        assert outline(language, saved.encode()) == clean


def test_no_warning_is_printed(recwarn):
    assert outline("python", rb"x = '\d'; y = 1if x else 2")
    assert not recwarn


def test_deep_nesting():
    python = "class A:\n  def f(self): return " + "self.g() + " * 1200 + "1"
    java = "class A { int f() { return " + "(" * 1_900 + "g()" + ")" * 1_900 + "; } }"
    assert [metrics["rfc"] for metrics in design({"a.py": python, "A.java": java}).files.values()] == [2, 2]


def test_long_chains_and_cycles():
    count = 1500
    chain = {f"m{n}.py": f"import m{n + 1}\nfrom m{n + 1} import x\nclass C(m{n + 1}.C): pass" for n in range(count)}
    assert design(chain).files["m0.py"]["dit"] == count - 1
    cycles = {
        "A.java": "class A extends B { Missing x; }",
        "B.java": "class B extends A {}",
        "a.py": "from b import *\nfrom b import x\nclass A(B, Missing): pass",
        "b.py": "from a import *\nfrom a import x\nclass B(A): pass",
    }
    assert sorted(metrics["dit"] for metrics in design(cycles).files.values()) == [0, 0, 1, 1]
    assert design(cycles) == design(dict(reversed(cycles.items())))


def test_lcom_agrees_with_counting_pairs():
    chance = random.Random(1)
    for _ in range(200):
        touched = [{"a"}] + [set(chance.sample("abcdefgh", chance.randrange(3))) for _ in range(chance.randrange(9))]
        assert lcom(touched) == max(0, sum(-1 if one & other else 1 for one, other in combinations(touched, 2)))


@pytest.mark.parametrize(("language", "sources"), [("python", PYTHON), ("java", JAVA)])
def test_damaged_files_are_measured_or_unknown(language, sources):
    chance = random.Random(2)
    for _ in range(200):
        outlines = {}
        for path, text in sources.items():
            data = dedent(text).encode()
            cut = chance.randrange(len(data))
            if found := outline(language, data[:cut] + data[cut + chance.randrange(9) :]):
                outlines[path] = found
        result = design_metrics(outlines, {})
        assert set(result.files) == set(outlines)
        assert all(0 <= metrics["lcom_hs"] <= 1 for metrics in result.files.values())
