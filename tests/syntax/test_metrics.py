"""One definition of each metric for every language, and Campbell's rules for cognitive complexity."""

import pytest

from tests.collectors.product.helpers import measured, values

# The text around a function's body, in each language.
FUNCTION = {
    "py": "def f(a):\n %s\n",
    "js": "function f(a) {\n%s\n}",
    "ts": "function f(a: A) {\n%s\n}",
    "tsx": "const f = (a: A) => {\n%s\n}",
    "vue": '<script setup lang="ts">\nfunction f(a: A) {\n%s\n}\n</script>',
    "java": "class A {\nint f(int a) {\n%s\n}\n}",
    "cs": "class A {\nint f(int a) {\n%s\n}\n}",
    "c": "int f(int a) {\n%s\n}",
    "cpp": "int f(int a) {\n%s\n}",
    "go": "package p\nfunc f(a int) {\n%s\n}\n",
    "rs": "fn f(a: A) {\n%s\n}",
    "kt": "fun f(a: A) {\n%s\n}\n",
    "swift": "func f(a: A) {\n%s\n}\n",
    "rb": "def f(a)\n%s\nend\n",
    "php": "<?php function f($a) {\n%s\n}",
    "scala": "def f(a: A) = {\n%s\n}\n",
}


def costs(extension, body):
    """Cyclomatic and cognitive complexity."""
    result = measured(extension, FUNCTION[extension] % body)
    (function,) = result.functions
    assert result.status == "analysed"
    return function.metrics["cyclomatic"], function.metrics["cognitive"]


TWO_ARMS_A_GUARD_AND_A_DEFAULT = [
    ("py", "match a:\n  case 1: g()\n  case x if b: g()\n  case _: g()"),
    ("java", "switch (a) { case 1 -> g(); case B x when b -> g(); default -> g(); }"),
    ("java", "switch (a) { case 1: g(); case B x when b: g(); case null, default: g(); }"),
    ("cs", "switch (a) { case 1: break; case B x when b: break; default: break; }"),
    ("cs", "return a switch { 1 => 1, B x when b => 2, _ => 3 };"),
    ("rs", "match a { 1 => g(), x if b => g(), _ => g() }"),
    ("kt", "when (a) {\n1 -> g()\nis B if b -> g()\nelse -> g()\n}"),
    ("swift", "switch a {\ncase 1: g()\ncase let x where b: g()\ndefault: g()\n}"),
    ("rb", "case a\nin 1 then g\nin [x] if b then g\nelse g\nend"),
    ("scala", "a match {\ncase 1 => g()\ncase x if b => g()\ncase _ => g()\n}"),
]
TWO_ARMS_AND_A_DEFAULT = [
    *((name, "switch (a) { case 1: g(); case 2: g(); default: g(); }") for name in ("js", "java", "c", "cpp", "php")),
    ("cs", "switch (a) { case 1: case 2: break; default: break; }"),
    ("go", "switch a {\ncase 1: g()\ncase 2, 3: g()\ndefault: g()\n}"),
    ("go", "select {\ncase <-a: g()\ncase b <- 1: g()\ndefault: g()\n}"),
    ("php", "return match ($a) { 1 => 1, 2, 3 => 2, default => 0 };"),
    ("rb", "case a\nwhen 1 then g\nwhen 2, 3 then g\nelse g\nend"),
    ("py", "match a:\n  case None: g()\n  case A.b: g()\n  case other: g()"),
    ("rs", "match a { true => g(), None => g(), other => g() }"),
    ("scala", "a match { case null => 1; case None => 2; case other => 3 }"),
    ("swift", "switch a {\ncase let .a(x): g()\ncase b: g()\ncase let other: g()\n}"),
    ("cs", "return a switch { null => 1, B b => 2, var other => 3 };"),
    ("kt", "when {\na -> g()\nb -> g()\nelse -> g()\n}"),
    ("scala", "a match\n  case 1 => g()\n  case 2 | 3 => g()\n  case _ => g()"),
    ("swift", "switch a {\ncase .a: g()\ncase .b, .c: g()\n@unknown default: g()\n}"),
]
FALLBACKS = [
    *((name, "return a ?? b;") for name in ("js", "ts", "cs", "swift")),
    *((name, "a ??= b;") for name in ("js", "cs")),
    ("php", "return $a ?? $b;"),
    ("php", "return $a ?: $b;"),
    ("kt", "return a ?: b"),
    ("rb", "a ||= b"),
    ("rs", "g()?;"),
]
CHAINS = [
    *((name, "if (a) { g(); } else if (b) { g(); } else { g(); }") for name in FUNCTION if name not in ("py", "rb")),
    ("py", "if a: g()\n elif b: g()\n else: g()"),
    ("rb", "if a\ng\nelsif b\ng\nelse\ng\nend"),
    ("php", "if ($a): g(); elseif ($b): g(); else: g(); endif;"),
    ("scala", "if a then g()\nelse if b then g()\nelse g()"),
    ("swift", "if let x = a { g() } else if case .b = a { g() } else { g() }"),
    ("rs", "if let Some(x) = a { g() } else if let B = a { g() } else { g() }"),
    ("cpp", "if constexpr (a < 1) g(); else /* or */ if (b > 2) g(); else g();"),
]
NO_DECISIONS = [
    ("cs", "Item? x = a?.b?[0]; List<Item?> y = new(); int? z = a as int?;"),
    ("ts", "let x: A extends B ? 1 : 2 = a?.b! / 2; g(a! / b, c / d);"),
    ("tsx", "const x: <T>(a: T) => T = g; return <p>if a && b ? it's : /</p>;"),
    ("java", "List<? extends A> x = g(a < b, c > d);"),
    ("cpp", "auto&& x = g<A&&>(a < b); int y[a < 2];"),
    ("rs", "let x: &&A = &&a; g(|| 1); let y: Box<dyn ?Sized>;"),
    ("kt", "val x: A? = a?.b as? A"),
    ("swift", "let x: A? = try? a?.b as? A"),
    ("php", "g($a?->b, fn(?int $x) => 1);"),
    ("rb", "a&.empty?; x = { if: 1, while: ?a }; a.then"),
    ("py", "with a: assert b"),
]
CATCHES = [
    *((name, "try { g(); } catch (E e) { if (a) g(); }") for name in ("java", "cs", "cpp")),
    ("js", "try { g(); } catch { if (a) g(); } finally { g(); }"),
    ("php", "try { g(); } catch (E | F $e) { if ($a) g(); }"),
    ("py", "try: g()\n except E, F:\n  if a: g()"),
    ("py", "try: g()\n except* E:\n  if a: g()"),
    ("rb", "g\nrescue E\ng if a\nensure\ng"),
    ("kt", "try { g() } catch (e: E) { if (a) g() }"),
    ("swift", "do { try g() } catch { if a { g() } }"),
    ("scala", "try g() catch { case e: E => if (a) g() }"),
    ("scala", "try g()\ncatch case e: E => if (a) g()"),
]


@pytest.mark.parametrize(
    ("samples", "expected"),
    [
        (TWO_ARMS_A_GUARD_AND_A_DEFAULT, (4, 2)),
        (TWO_ARMS_AND_A_DEFAULT, (3, 1)),
        (FALLBACKS, (2, 0)),
        (CHAINS, (3, 3)),
        (NO_DECISIONS, (1, 0)),
        (CATCHES, (3, 3)),
    ],
)
def test_a_construct_counts_alike_everywhere(samples, expected):
    assert {sample: found for sample in samples if (found := costs(*sample)) != expected} == {}


@pytest.mark.parametrize(
    ("extension", "body", "cognitive"),
    [
        ("java", "return a && b && c;", 1),
        ("java", "if (a && b && c || d || e && g) x();", 4),
        ("java", "if (a && !(b && c)) x();", 3),
        ("java", "return g(a && b) && g(c && d);", 3),
        ("java", "try { if (a) for (;;) while (b) {} } catch (E | F e) { if (c) {} }", 9),
        ("java", "OUT: for (;;) { for (;;) { if (a) continue OUT; } }", 7),
        ("java", "for (;;) { if (a) break; else continue; }", 4),
        ("java", "if (a) {} else { if (b) {} }", 4),
        ("java", "if (a) {} else if (b) { if (c) {} } else { if (d) {} }", 7),
        ("java", "run(() -> { if (a) {} });", 2),
        ("java", "return a ? b ? 1 : 2 : 3;", 3),
        ("java", "do { switch (a) { case 1: if (b) {} } } while (c);", 6),
        ("java", "return f(a - 1) + f(a - 2);", 1),
        ("c", "if (a) goto end; end: return 0;", 2),
        ("cs", "switch (a) { case 1: goto case 2; case 2: break; }", 2),
        ("php", "while ($a) { while ($b) { break 2; } }", 4),
        ("kt", "out@ for (x in a) { break@out }", 2),
        ("swift", "out: for x in a { guard b else { continue out } }", 4),
        ("rs", "'out: loop { let Some(x) = a else { break 'out }; }", 4),
        ("rb", "until a\nunless b\ng while c\nend\nend", 6),
    ],
)
def test_campbells_rules(extension, body, cognitive):
    assert costs(extension, body)[1] == cognitive


def test_each_function_of_a_cycle_of_calls_pays_one():
    text = "def a(): b()\ndef b(): c()\ndef c(): a(); d()\ndef d(): x.a()\ndef e(): a()\n"
    assert values(measured("py", text), "cognitive") == {"a": 1, "b": 1, "c": 1, "d": 0, "e": 0}
    text = "class A { void a() { b(); } void b() { this.a(); } void c() { x.c(); } } class B { void b() { a(); } }"
    assert values(measured("java", text), "cognitive") == {"A.a": 1, "A.b": 1, "A.c": 0, "B.b": 0}


CALLBACKS = [
    ("js", "a.forEach((x) => {", "});"),
    ("js", "read(a, function (error, x) {", "});"),
    ("js", "return a.then(async (x) => {", "}).catch(g);"),
    ("js", "const y = a.map((x) => {", "});"),
    ("js", "await new Promise((resolve) => {", "});"),
    ("js", "(() => {", "})();"),
    ("tsx", "return <A render={(x) => {", "}} />;"),
    ("vue", "watch(a, (x: X) => {", "});"),
    ("java", "a.forEach(x -> {", "});"),
    ("cs", "a.ForEach(x => {", "});"),
    ("cs", "Run(a, delegate (int x) {", "});"),
    ("cpp", "each(a, [&](int x) {", "});"),
    ("go", "each(a, func(x int) {", "})"),
    ("go", "go func() {", "}()"),
    ("go", "err := each(func() {", "})"),
    ("rs", "a.for_each(|x| {", "});"),
    ("kt", "a.forEach { x ->", "}"),
    ("kt", "val y = with(a) {", "}"),
    ("swift", "a.forEach { x in", "}"),
    ("swift", "load(a, completion: { x in", "})"),
    ("rb", "a.each do |x|", "end"),
    ("rb", "y = a.map { |x|", "}"),
    ("php", "array_map(function ($x) {", "}, $a);"),
    ("scala", "a.foreach { x =>", "}"),
    ("scala", "a.foreach(x => {", "})"),
    ("scala", "a.foreach { case (x, y) =>", "}"),
]


def pyramid(extension, opener, closer, depth=4):
    test, end = ("if a", "end") if extension == "rb" else ("if (a) {", "}")
    return (
        "".join(f"{opener.replace('#', str(level))}\n{test}\n" for level in range(depth))
        + "g();\n"
        + f"{end}\n{closer}\n" * depth
    )


@pytest.mark.parametrize(("extension", "opener", "closer"), CALLBACKS)
def test_a_callback_nests_as_a_loop_does(extension, opener, closer):
    result = measured(extension, FUNCTION[extension] % pyramid(extension, opener, closer))
    (function,) = result.functions
    assert (function.metrics["nesting"], function.metrics["cognitive"]) == (8, 2 + 4 + 6 + 8)


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        ("read(a, function onRead#(x) {", "});"),
        ("ajax({ url, success: (x) => {", "} });"),
        ("ajax({ url, success#(x) {", "} });"),
        ("const y = run(() => {", "});"),
        ("request.onload = () => {", "};"),
    ],
)
def test_names_do_not_hide_a_pyramid(opener, closer):
    result = measured("js", FUNCTION["js"] % pyramid("js", opener, closer))
    assert list(values(result, "cognitive").values()) == [0, 1 + 3 + 5 + 7]


@pytest.mark.parametrize(
    ("extension", "around", "handler"),
    [
        ("js", "%s", "app.get('/a', (q) => { if (q) g(); });"),
        ("js", FUNCTION["js"], "app.get('/a', auth, async (q) => { if (q) g(); });"),
        ("js", "(function () {\n%s\n})();", "$('a').click(function () { if (q) g(); });"),
        ("js", "define(['a'], function (a) {\n%s\n});", "a.b = function () { if (q) g(); };"),
        ("js", "module.exports = function (app) {\n%s\n};", "app.get('/a', (q) => { if (q) g(); });"),
        ("go", FUNCTION["go"], 'r.Get("/a", func(q Q) { if q { g() } })'),
        ("java", FUNCTION["java"], 'app.get("/a", q -> { if (q) g(); });'),
        ("cs", "%s", 'app.MapGet("/a", (Q q) => { if (q) g(); });'),
        ("kt", "fun f() {\nrouting {\n%s\n}\n}\n", 'get("/a") { if (q) g() }'),
        ("swift", FUNCTION["swift"], 'app.get("a") { q in if q { g() } }'),
        ("rb", "class A\n%s\nend\n", "get '/a' do\ng if q\nend"),
        ("php", "<?php Route::group([], function () {\n%s\n});", "Route::get('/a', function () { if ($q) g(); });"),
        ("rs", FUNCTION["rs"], 'app.get("/a", |q| { if q { g() } });'),
    ],
)
def test_a_list_of_handlers_is_not_one_function(extension, around, handler):
    result = measured(extension, around % "\n".join([handler] * 12))
    assert (result.metrics["cyclomatic_max"], result.metrics["cognitive_sum"]) == (2, 12)


@pytest.mark.parametrize(
    ("extension", "text"),
    [
        ("js", "const props = { save: () => save(), load() { load(); } };"),
        ("py", "class A:\n def open(self): return open(self.a.open(), 'open()')"),
        ("java", "class A { A() { new A(); } void f() { super.f(); } void g() { g(1); } void g(int a) {} }"),
        ("go", "package p\nfunc (a A) Close() { Close(); a.b.Close() }"),
    ],
)
def test_a_call_of_a_namesake_is_no_recursion(extension, text):
    assert set(values(measured(extension, text), "cognitive").values()) == {0}


@pytest.mark.parametrize(
    ("extension", "text"),
    [
        ("js", "const walk = (a) => a.map((b) => walk(b));"),
        ("js", "const o = { walk() { this?.walk(); } };"),
        ("go", "package p\nfunc (a A) Walk() { a.Walk() }"),
        ("php", "<?php class A { function walk() { $this->walk(); } }"),
        ("rs", "impl A { fn walk() { Self::walk() } }"),
        ("cpp", "void A::walk() { walk(); }"),
    ],
)
def test_recursion(extension, text):
    assert list(values(measured(extension, text), "cognitive").values()) == [1]
