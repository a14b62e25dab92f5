"""What may be moved, and what goes in and out, where a language has a rule of its own."""

import re

import pytest

from quality_gate.syntax.parsing import parse_file
from quality_gate.syntax.refactoring.effects import Effects
from quality_gate.syntax.refactoring.extracting import Extractor
from quality_gate.syntax.refactoring.flattening import flattenings_in
from quality_gate.syntax.refactoring.flow import Flow
from quality_gate.syntax.refactoring.survey import Survey


def flow_of(extension, source):
    """Of the function that holds the lines which begin with a bar, and the numbers of those lines."""
    lines = source.split("\n")
    marked = [number for number, line in enumerate(lines, 1) if line.lstrip().startswith("|")]
    parsed = parse_file(f"f.{extension}", "\n".join(re.sub(r"^( *)\|", r"\1", line) for line in lines).encode())
    assert not parsed.root.has_error
    return Flow(Effects(Survey(parsed, parsed.function_at(marked[0])))), marked


def extraction(extension, source):
    flow, marked = flow_of(extension, source)
    block = next(each.block for each in flow.effects.statements if each.first_line == marked[0])
    return Extractor(flow).of_statements([each for each in block.statements if each.first_line in marked])


INTERFACES = {
    "a comprehension's variable is its own": ("py", "def f(x, y):\n |z = [y for y in x]\n return z, y", "x", "z"),
    "it runs over the outer one": ("py", "def f(x):\n |z = [x for x in x]\n return z", "x", "z"),
    "a default is read outside": ("py", "def f(x):\n |g(lambda x=x: x)", "x", ""),
    "an enclosing function's": ("py", "def e(k):\n def f(x):\n  |g(k, x)", "k x", ""),
    "in a string": ("py", "def f(x):\n |g(f'{x}')", "x", ""),
    "a later round": ("py", "def f(xs, p):\n for x in xs:\n  g(p)\n  |p = x", "x", "p"),
    "a walrus that may not run": ("py", "def f(x, m):\n |g(x and (m := h()))\n return m", "x m", "m"),
    "a default case": ("py", "def f(x, y):\n |match x:\n  case 1: y = 1\n  case _: y = 2\n return y", "x", "y"),
    "one with a condition": ("py", "def f(x, y):\n |match x:\n  case _ if x: y = 1\n return y", "x y", "y"),
    "a case that falls through": ("js", "function f(x, y) { switch (x) { case 1:\n|y = 1\ncase 2: g(y) } }", "", "y"),
    "a case that is left early": (
        "js",
        "function f(x, y) {\n|switch (x) { default: if (g()) break; y = 1 }\nreturn y }",
        "x y",
        "y",
    ),
    "an empty case": ("go", "package p\nfunc f(x, y N) {\n|switch x { case 1:\ndefault: y = 1 }\ng(y) }", "x y", "y"),
    "a loop's else": ("py", "def f(x, y):\n for i in x:\n  |y = i\n else: g(y)", "i", "y"),
    "a with that may swallow": ("py", "def f(y):\n |with suppress(E):\n  y = g()\n return y", "y", "y"),
    "shadowed in a block": ("js", "function f(x, y) {\n|{ let y = x; g(y) }\nreturn y }", "x", ""),
    "var leaves its block": ("js", "function f(x) {\n|{ var y = x }\nreturn y }", "x", "y"),
    "read by a hoisted function": ("js", "function f(y) {\n|y = 1\nreturn h()\nfunction h() { return y } }", "", "y"),
    "set once by a loop's head": ("js", "function f() { for (let i = 0, n = 0; i < 9; i++) {\n|g(n++)\n} }", "n", "n"),
    "in a labelled loop": ("js", "function f(p) { out: for (;;) {\ng(p)\n|p = 1\n} }", "", "p"),
    "a label with its jumps": ("js", "function f(p) {\n|out: for (;;) { for (;;) { if (p) break out } }\n}", "p", ""),
    "a callback in a loop's head": ("js", "function f(p) { for (x of g(() => { h() })) {\ng(p)\n|p = 1\n} }", "", "p"),
    "a field of the same name": ("java", "class A { void f() {\n|g(x);\nint x = 1; } }", "", ""),
    "a declaration for later": ("java", "class A { void f() {\n|int x = 1;\nx = 2; g(x); } }", "", "x"),
    "declared again": ("go", "package p\nfunc f() {\n|a, err := g()\nb, err := g()\nh(a, b, err) }", "", "a"),
    "a named result": ("go", "package p\nfunc f(x int) (n int) {\n|n = x\nreturn }", "x", "n"),
    "an out parameter": ("cs", "class A { void F(out int n) {\n|n = 1;\n} }", "", "n"),
    "a lambda's implicit parameter": ("kt", "fun f(xs: L) { xs.forEach {\n|g(it)\n} }", "it", ""),
    "set by reference": ("php", "<?php function f($s) {\n|preg_match('/a/', $s, $m);\nreturn $m; }", "$s", "$m"),
    "set in a block": ("rb", "def f(xs, n)\n|xs.each { |x| n += x }\nn\nend", "xs n", "n"),
    "in a format string": ("rs", 'fn f(x: N) {\n|println!("{x}");\n}', "x", ""),
}


@pytest.mark.parametrize("case", INTERFACES)
def test_inputs_and_outputs(case):
    extension, source, inputs, outputs = INTERFACES[case]
    step = extraction(extension, source)
    assert (" ".join(step.inputs), " ".join(step.outputs)) == (inputs, outputs)


REFUSED = {
    "perhaps unset": ("py", "def f(x):\n if x:\n  y = 1\n |if x: g(y)"),
    "set on some paths only": ("py", "def f(x):\n |if x: y = 1\n return y"),
    "a handler reads it": ("py", "def f(y):\n try:\n  |y = 1\n  |g()\n except E:\n  h(y)"),
    "finally reads it": ("py", "def f(y):\n try:\n  |y = 1\n  |g()\n finally: h(y)"),
    "nonlocal": ("py", "def e(k):\n def f():\n  nonlocal k\n  |k = 1"),
    "global": ("py", "def f():\n global k\n |k = 1"),
    "super": ("py", "class A:\n def f(self):\n  |super().f()"),
    "a closure would see the old value": ("js", "function f(y) { const h = () => y\n|y = 1\n|h()\n}"),
    "a closure would keep a copy": ("js", "function f(y) {\n|later(() => y)\ny = 1 }"),
    "a label": ("js", "function f() { out: for (;;) { for (;;) {\n|if (g()) break out\n} } }"),
    "a handler in an expression": (
        "kt",
        "fun f() { var y = 0\nval z = try {\n|y = 1\n|g()\nh() } catch (e: E) { y } }",
    ),
    "defer": ("go", "package p\nfunc f() {\n|defer g()\nh() }"),
    "a final field": ("java", "class A { A() {\n|this.x = 1;\n} }"),
    "half of a directive": ("c", "void f() {\n|g();\n#if A\n|h();\ni();\n#endif\n}"),
    "a method's own block": ("rb", "def f\n|yield 1\ng\nend"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_moved(case):
    assert extraction(*REFUSED[case]) is None


@pytest.mark.parametrize(
    ("extension", "source", "mutated"),
    [
        ("go", "package p\nfunc f(s S, p *S) {\n|s.n, p.n = 1, 2\n}", ("s",)),
        ("go", "package p\nfunc f(w W) { var b strings.Builder\n|b.Write(w.Text())\n}", ("b",)),
        ("c", "void f(S s, S *p) {\n|s.n = p->n = 1;\n}", ("s",)),
        ("swift", "func f(x: N) { var xs = [1]\n|xs.append(x.next())\n}", ("xs",)),
    ],
)
def test_a_record_that_is_changed_must_not_be_copied(extension, source, mutated):
    assert extraction(extension, source).mutated == mutated


@pytest.mark.parametrize(
    ("extension", "source", "kinds"),
    [
        ("py", "def f(x):\n |if x:\n  if g(): h()\n i()", ["merge-conditions"]),
        ("py", "def f(x):\n |if x:\n  return 1\n else:\n  g()\n i()", ["drop-else"]),
        ("py", "def f(x):\n |if x:\n  g()\n  h()", ["guard-clause"]),
        ("py", "def f(x):\n try:\n  |if x: g()\n except E: pass\n else: h()", []),
        ("js", "function f(x, y) {\n|if (x) { const y = 1; g(y) } }", []),
        ("go", "package p\nfunc f() {\n|if x := g(); x { h(x) } }", []),
        ("rs", "fn f(x: O) { loop {\n|if let Some(y) = x { g(y); } } }", []),
    ],
)
def test_ways_to_flatten(extension, source, kinds):
    assert [step.kind for step in flattenings_in(flow_of(extension, source)[0])] == kinds
