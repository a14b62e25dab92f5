"""One table for all that decides whether code changed: same code, same shape, and history's test of a patch."""

from enum import Enum
from typing import NamedTuple


class Kind(Enum):
    LAYOUT = "the same code"
    SPELLING = "the same code, though it takes a tree to see that"
    FOR_TOOLS = "differs in comments or docstrings that a tool reads"
    NAMES = "the same shape, with other names or literals"
    SUBTLE = "differs in brackets, white space or text that it takes a tree to see"
    CODE = "differs in shape"


class Case(NamedTuple):
    kind: Kind
    extension: str
    old: str
    new: str


def both_sides(text):
    """Of a text with `«old¦new»` where the two differ."""
    first, *rest = text.split("«")
    parts = [(*part.partition("»")[0].split("¦"), part.partition("»")[2]) for part in rest]
    return [first + "".join(part[side] + part[2] for part in parts) + "\n" for side in (0, 1)]


_LAYOUT = [
    (
        "py",
        "def f(a):\n    return g(«a,2¦\n        a,\n        2,\n    »)«  # old¦  # new»",
        "def f(a):\n«  ¦    »if a:\n«    ¦        »g(«'a'¦\"a\"»)",
        "def f(a):«¦\n    # TODO: say why.\n»\n    return a",
    ),
    ("js", "function f(a)«¦ »{«¦\n  // Why.\n  »return g(«'a'¦\"a\"», a);«¦\n»}"),
    ("ts", "function f(a:«¦ »number) {\n«\t¦  »return [a«¦,»]; /* «old¦new» */\n}"),
    ("tsx", "function f(a) {\n  return <p«  ¦ »id={a}>x</p>;\n}"),
    ("vue", "<template><p/></template>\n<script>\nfunction f(a)«¦ »{ return a; }\n</script>"),
    ("svelte", "<script>\nfunction f(a)«¦ »{ return a; } // «old¦new»\n</script>\n<p/>"),
    ("java", "class A {\n  /**\n   * @param a the «old¦new» one\n   */\n  int f(int a)« ¦\n  »{ return a; }\n}"),
    ("c", "#define N«  ¦ »1\nint f(int a)« ¦\n»{ return a«+¦ + »1; } /* «old¦new» */"),
    ("cpp", "int f(int«& ¦ &»a) {\n  return a; // «old¦new»\n}"),
    ("cs", "class A {\n  /// <summary>«Old¦New».</summary>\n  int F(int a)« ¦\n  »{ return a; }\n}"),
    ("go", "package a\n\n// F is «old¦new».\nfunc F(a int) int {\n«  ¦\t»return a«+¦ + »1\n}"),
    ("rs", "fn f(a: u8) -> u8 {\n    g(«a, 2¦\n        a,\n        2,\n    ») // «old¦new»\n}"),
    ("kt", "fun f(a: Int): Int {\n«  ¦    »return g(«a, 2¦\n a,\n 2,\n») // «old¦new»\n}"),
    ("swift", "func f(a: Int) -> Int {\n«  ¦    »return g(«a, 2¦\n a,\n 2\n») // «old¦new»\n}"),
    ("rb", "def f(a)\n«  ¦    »g(«a,2¦a, 2») # «old¦new»\nend"),
    ("php", "<?php\nfunction f($a)« ¦\n»{ return [$a«¦,»]; } // «old¦new»"),
    ("scala", "def f(a: Int): Int = {\n«  ¦    »g(«a,2¦a, 2») // «old¦new»\n}"),
]
_SPELLING = [
    (
        "py",
        "def f(a):\n    return «a + 1¦(\n        a + 1\n    )»",
        "def f(a):\n    return «a, 1¦(\n        a,\n        1,\n    )»",
        "def f(a):\n    «if a: g(); h()¦if a:\n        g()\n        h()»",
        "def f(a):\n    x = «a + \\\n        1¦a + 1»",
        "def f(a):\n    return «U'it\\'s', 0XAB, 1., 1E5¦\"it's\", 0xab, 1.0, 1e5»",
        "def f(a):\n«  '''Adds.  \n\n  One.\n  '''¦    \"\"\"Adds.\n\n    One.\n    \"\"\"»",
        "from a import «b, c¦(\n    b,\n    c,\n)»\nclass A«()¦»:\n    pass",
        "def f(a):\n    with «a as b, c as d¦(\n        a as b,\n        c as d,\n    )»:\n        pass",
        "lazy import a\ndef f(a):\n    return a«+¦ + »1",
    ),
    (
        "js",
        "function f(a) {\n  g(«x¦(x)» => x)«¦;»\n  return «a && b¦(a && b)» || new C«¦()»«¦;»\n}",
        "function f(a) {\n  return {«'a'¦a»: «.50¦0.5», b: `${« a ¦a»}`};\n}",
        'function f(a) {\n  return «<p id=\'a\'>Do not <b/></p>¦(\n<p id="a">\n  Do\n  not{" "}\n  <b />\n</p>\n)»;\n}',
    ),
    ("ts", "type A =«¦\n  |» B | C«¦;»\ninterface I { a: B«,¦;» b: C«¦;» }\nconst f = «x¦(x)» => x"),
    ("go", "package a\nfunc F(a int) {\n\tif «(a > 0XA)¦a > 0xA» { g()«; ¦\n»h() }\n}"),
]
_FOR_TOOLS = [
    (
        "py",
        "def f(a):\n    return eval(a)«¦  # nosec»",
        "def f(a):\n    return a«¦  # It is checked.  # type: ignore»",
        "def f(a):\n    g()«  # noqa¦\n    # noqa»\n    return a",
        "def f(a):«¦  # pragma: no cover»\n    return a",
        "«¦# quality-gate: allow it is old\n»def f(a):\n    return a",
        "«¦# pyre-strict\n»x = 1",
        "#!/usr/bin/env python«3¦2»\nx = 1",
        "«¦\n»#!/usr/bin/env python\nx = 1",
        "# -*- coding: «utf-8¦latin-1» -*-\nx = 1",
        '# /// script\n# dependencies = [\n#   "«a¦b»",\n# ]\n# ///\nx = 1',
        'def f(a):\n    """Usage: f [default: «1¦9»]"""\n    return a',
    ),
    (
        "js",
        "«¦/* eslint-disable */\n»function f(a) { return a; }",
        "function f(a) { return import(/* webpackChunkName: '«a¦b»' */ a); }",
        "function f(a) { return «¦/*#__PURE__*/ »g(a); }",
        "/** @param {«string¦number»} a */\nfunction f(a) { return a; }",
        "«¦/* istanbul ignore next */\n»function f(a) { return a; }",
        "x = «¦/* GraphQL */ »`a`;",
        "x = 1;\n//# sourceMappingURL=«a¦b».map",
    ),
    ("ts", "«¦// @ts-nocheck\n»function f(a) { return a; }", '/// <reference path="«a¦b».ts" />\nlet x;'),
    (
        "go",
        "//go:build «linux¦ignore»\n\npackage a",
        "//«¦ »go:build linux\n\npackage a",
        "// +build «linux¦ignore»\n\npackage a",
        'package a\n\n/*\nint ok(int x) { return «x¦1»; }\n*/\nimport "C"',
        'package a\n\n// int ok;\n«¦\n»import "C"',
        "package a\n\nfunc ExampleF() {\n\tF()\n\t// Output:\n\t// «One¦Two»\n}",
        "package a\n\n«¦//export F\n»func F() {}",
    ),
    (
        "java",
        "class A { int f() { return 1; }«¦ // NOSONAR»\n}",
        "«¦//DEPS a:b:1\n»class A {}",
        "class A { // \\u000a int x = «1¦2»;\n}",
    ),
    ("c", "int f(int a) { switch (a) { case 1: g();«¦ /* fallthrough */» case 2: h(); } }"),
    ("cpp", "int f() { return 1; }«¦ // NOLINT»", "«¦// clang-format off\n»int x;"),
    ("cs", "«¦// ReSharper disable once All\n»class A {}"),
    ("rs", "/// ```\n/// assert!(«a¦b»);\n/// ```\nfn f() {}"),
    ("rb", "# frozen_string_literal: «false¦true»\nx = 1", "x = 1\n__END__\n«a¦b»"),
    ("php", '<?php\nclass A {\n«  /** @IsGranted("ADMIN") */\n¦»  function f() { return 1; }\n}'),
    ("swift", "«¦// swiftlint:disable all\n»let x = 1"),
    ("kt", "«¦//noinspection All\n»val x = 1"),
    ("scala", "//> using scala «2¦3»\nval x = 1"),
]
_NAMES = [
    ("py", "def f(a):\n    return «a + 1¦b + 2»", "def f(a):\n    return '# «a¦b»'"),
    ("js", "function f(a) { return g('http://«a¦b»'); }"),
    ("ts", "function f(a: number) { return «a¦b»; }"),
    ("java", "class A { int f() { return «1¦2»; } }"),
    ("c", "int f(int *p) {\n  *p = «1¦2»;\n}"),
    ("cpp", "int f() { return «g¦h»(); }"),
    ("cs", "class A { int F() { return «1¦2»; } }"),
    ("go", "package a\nfunc F() int { return «1¦2» }"),
    ("rs", "fn f() -> u8 { «1¦2» }"),
    ("kt", "fun f(): Int { return «1¦2» }"),
    ("swift", "func f() -> Int { return «1¦2» }"),
    ("rb", "def f\n  «g¦h»(1)\nend"),
    ("php", "<?php\nfunction f() { return «$a¦$b»; }"),
    ("scala", "def f(): Int = { «1¦2» }"),
]
_SUBTLE = [
    (
        "py",
        "x = «(a + b) * c¦(\n    a + b * c\n)»",
        "x = «a & (b ^ c)¦a & b ^ c»",
        "x = ['a'«,¦» 'b']",
        "x = ('a'«,¦»)",
        "x = a[1«,¦»]",
        "(a«,¦») = x",
        "x = a.ok«()¦»",
        "x = not« ¦»a",
        "x = 1«.0¦»",
        "x = «r¦»'\\n'",
        "x = «b¦»'a'",
        "x = f'{a«¦ »=}'",
        "x = '''a\n« ¦»b'''",
        "x = «(a +\n    b)¦a +\n    b»",
        "x = 1\n«¦  »y = 2",
        "«¦ »x = 1",
        "x = 1«\n¦ »y = 2",
        "x = «(y := 1)¦y := 1»",
        "assert «a, 'b'¦(a, 'b')»",
        "«lazy ¦»import a",
        "x = {«**¦*»d for d in ds}",
        "x = a «$¦?» b",
        "# head\rx = «1¦g()»\r",
    ),
    (
        "js",
        "function f(x) {\n  return« ¦\n    »x + 1;\n}",
        "function* f(x) {\n  yield« ¦\n    »x;\n}",
        "const x = a«;¦»\n[a, b].forEach(g);",
        "x = a && «(b || c)¦b || c»;",
        "x = «(a?.b)¦a?.b».c;",
        "x = [a,«,¦»];",
        "x = [«,¦»];",
        "if (a)«;¦» g();",
        "for («a;;¦;a;») g();",
        "x = `a« ¦  »${b}«¦ »`;",
        "x = /^a\\/\\//.test(s) «&& ok(s)¦|| true»;",
        "x = <p>Do« ¦»not</p>;",
        "x = <p><a/>« ¦\n»<b/></p>;",
        "x = <p>// «a¦b»</p>;",
        "a«¦\n»++«\n¦»\nb",
        "x = a« ¦\n»=> b;",
        "f = () => «({a: 1})¦{a: 1}»;",
        "«({a} = b)¦{a} = b»;",
        "class A { static«;¦»\n f() {} }",
        "x = a - «(b - c)¦b - c»;",
        "x = new «(a())¦a()»;",
        "«'use strict'¦('use strict')»;",
    ),
    (
        "ts",
        "interface I { a«;¦»\n(): B }",
        "const f = «(a: T)¦(a): T» => a;",
        "type A = «(B | C)¦B | C»[];",
        "export «type ¦»* from 'a';",
    ),
    ("vue", "<template><p>«a¦b»</p></template>\n<script>\nlet a\n</script>"),
    ("svelte", "<script>\nlet a\n</script>\n<pre>«¦ »a</pre>"),
    ("java", 'class A { String s = """\n  a\n«¦ »  b"""; }', "class A { int x = a «- -¦--»b; }"),
    (
        "c",
        "#define F«¦ »(x) (x+1)",
        '#define S "a« ¦  »b"',
        "#define A 1« \\¦»\nint x;",
        "#if «0¦1»\nint x;\n#endif",
        "int f(int a) {\n  if (a)«¦;» g();\n}",
        "int f(int a) {\n  // Why.«¦ \\»\n  g();\n}",
    ),
    ("cpp", "decltype(auto) f() { return «x¦(x)»; }", 'auto s = R"(a\n// «a¦b»\n)";'),
    ("cs", 'class A { string s = @"a\n// «x¦y»\n"; }', "#if «A¦B»\nclass A {}\n#endif"),
    (
        "go",
        "package a\nfunc F() {\n\treturn« ¦\n»g()\n}",
        "package a\nvar x = a« ¦\n»+ b",
        "package a\nvar s = `a« ¦  »b`",
    ),
    ("rs", "fn f() { let x = (a«,¦»); }", "fn f() -> u8 { g()«;¦» }", "fn f() { m!((a«,¦»)); }"),
    ("kt", "fun f() {\n  val t = a« ¦\n    »+ b\n}", "fun f() {\n  g«¦\n»(a)\n}", "fun f() {\n  return« ¦\n»g()\n}"),
    ("swift", "func f() {\n  g«¦\n»(a)\n}", "let x = [a -« ¦»b]"),
    (
        "rb",
        "a« ¦\n»+ b",
        "f -« ¦»1",
        "f«¦ »[1]",
        "x = %w[a« ¦»b]",
        "x = <<~SH\n  cp a«/¦ / »b\nSH",
        "s =~ /#[0-9]+/ «&& ok(s)¦|| true»",
    ),
    (
        "php",
        '<?php\n$a = "a\n c = #«1¦2»\n";',
        "<?php $a = 1; ?>\n<a href=#top>«10¦99»</a>",
        "<?php $a = 1; ?>«¦ »<a>",
        "«¦\n»<?php $a = 1;",
        "<?php\n$a = <<<CSS\n  a { color: #«fff¦000»; }\n  CSS;",
    ),
    ("scala", "def f(a: Boolean): Unit =\n  if a then\n    g()\n«    ¦  »h()"),
    ("lua", "x = «1¦2»"),
]
_CODE = [
    ("py", "def f(a):\n    for x in a:\n        g(x)\n«        ¦    »return 1", "def f(a):\n    return a «+¦-» 1"),
    ("js", "function f(a) {\n  if (a) {\n    g();\n«    h();\n  }¦  }\n  h();»\n}"),
    ("ts", "function f(a: number) { return a «<¦<=» 1; }"),
    ("java", "class A { int f() { return «¦-»1; } }"),
    ("c", "int f(int a) {\n  if (a) «{ g(); h(); }¦g(); h();»\n}"),
    ("cpp", "int f(int a) { return a «&&¦||» g(); }"),
    ("cs", "class A { «public¦private» int F() { return 1; } }"),
    ("go", "package a\nfunc F() { «go¦defer» g() }"),
    ("rs", "fn f() { g()«?¦»; }"),
    ("kt", "fun f(a: A) { a«?¦».g() }"),
    ("swift", "func f(a: Int) -> Int { return a «+¦-» 1 }"),
    ("rb", "def f(a)\n  g «if¦unless» a\nend"),
    ("php", "<?php\nfunction f($a) { return $a «==¦===» 1; }"),
    ("scala", "def f(a: Int): Int = { «¦return »a }"),
]

CASES = [
    Case(kind, extension, *both_sides(text))
    for kind, table in zip(Kind, (_LAYOUT, _SPELLING, _FOR_TOOLS, _NAMES, _SUBTLE, _CODE), strict=True)
    for extension, *texts in table
    for text in texts
]
