"""What must not change a function's gated metrics or its fingerprint."""

import os
import random
import subprocess
import sys

import pytest

from quality_gate.collectors.product.measure import measure
from quality_gate.languages import language_of
from tests.collectors.product.helpers import SAMPLES, measured


def identities(result):
    assert result.status == "analysed"
    assert result.functions
    return [(function.fingerprint, function.metrics | {"length": 0}) for function in result.functions]


@pytest.mark.parametrize("extension", SAMPLES)
def test_comments_blank_lines_line_ends_and_names(extension):
    text = SAMPLES[extension][1]
    plain = measured(extension, text)
    opener = language_of(f"a.{extension}").line_comments[0]
    chance = random.Random(extension)
    for _ in range(10):
        comments = [f"{opener} {words}" for words in ("if (a) { it's", "GENERATED CODE", "a\fb", '"')]
        first, *rest = text.replace("work", "toil").splitlines()
        lines = [first]
        for line in rest:
            lines += [chance.choice(["", *comments]), line + chance.choice(["", " ", f" {comments[0]}"])]
        result = measure(f"a.{extension}", chance.choice(["\n", "\r\n"]).join(lines).encode("utf-8-sig"))
        assert identities(result) == identities(plain)
        assert result.code_lines == b"\1" + b"\0\1" * len(rest)
        assert result.functions[0].start == 2 * plain.functions[0].start - 1
        assert result.functions[0].metrics["length"] == plain.functions[0].metrics["length"]


@pytest.mark.parametrize(
    ("extension", "before", "after"),
    [
        (
            "py",
            "def f(a, b):\n return g('x y', a) if a and b else f'{a}{b}'",
            'def f(\n a,\n b,\n):\n """Doc."""\n return (\n  g("x "\n  "y", a,)\n  if a\n  and b\n'
            '  else f"{a}"\n  f"{b}"\n )',
        ),
        ("py", "def f(a):\n return f(a.h())", "x = 1\nif x:\n def g(a):\n  return g(a.h())"),
        ("py", "def f():\n def a(): pass", "def f():\n def b():\n  pass"),
        (
            "ts",
            "function f(a: A | B) { return g([x => x.y], 'it\\'s') }",
            'function f(\n a:\n | A\n | B,\n) {\n return g(\n [\n (x) =>\n (x.y),\n ],\n "it\'s",\n );\n}',
        ),
        (
            "rs",
            "fn f() { match a { A if b => g(), _ => h() } }",
            "fn f() {\nmatch a {\nA if b => {\ng()\n}\n_ => h(),\n}\n}",
        ),
        ("c", "int f(int a) { if (a) return 1; }", "int\nf (int a)\n{\n  if (a)\n    return (1);\n}"),
    ],
)
def test_reformatting_renaming_and_moving(extension, before, after):
    assert identities(measured(extension, before)) == identities(measured(extension, after))


@pytest.mark.parametrize(
    ("extension", "before", "after"),
    [
        ("py", "def f(a):\n if a:\n  g()\n h()", "def f(a):\n if a:\n  g()\n  h()"),
        ("py", "def f(a):\n with a:\n  g()\n h()", "def f(a):\n with a:\n  g()\n  h()"),
        ("rs", "fn f() { if a { g(); } h(); }", "fn f() { if a { g(); h(); } }"),
        ("c", "void f() { while (a) g(); h(); }", "void f() { while (a) { g(); h(); } }"),
        ("js", "function f() { return (a && b) || c }", "function f() { return a && (b || c) }"),
    ],
)
def test_indentation_and_brackets_that_alter_nesting_change_the_fingerprint(extension, before, after):
    assert measured(extension, before).functions[0].fingerprint != measured(extension, after).functions[0].fingerprint


def test_other_code_has_another_fingerprint():
    bodies = ("a + 1", "a - 1", "b + 1", "'x'", "'y'", "[a]", "a")
    prints = {measured("py", f"def f(a):\n return {body}").functions[0].fingerprint for body in bodies}
    assert len(prints) == len(bodies)


def test_a_fingerprint_is_the_same_in_another_process():
    code = "from quality_gate.collectors.product.measure import measure\n"
    code += "print(measure('a.py', b'def f(): return 1').functions[0].fingerprint)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert int(done.stdout) == measured("py", "def f(): return 1").functions[0].fingerprint
