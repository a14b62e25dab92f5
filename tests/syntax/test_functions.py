"""What is a function, what it is called and where it lies, also in syntax that a grammar does not know."""

# A sample is easier to read on one line.
# ruff: noqa: E501

import pytest

from tests.collectors.product.helpers import measured, places, values

IF = "{ if (a) { g(); } }"

MEMBERS = [
    ("cs", f"class A {{ int P {{ get {IF} init {IF} }} int Q => a < b ? 1 : 0; }}", "A.P.get A.P.init A.Q.get"),
    ("cs", f"class A {{ static A() {IF} ~A() {IF} int this[int i] {{ set {IF} }} }}", "A.A A.Finalize A.this.set"),
    ("cs", f"class A {{ event E C {{ add {IF} }} public static bool operator <(A a, A b) {IF} }}", "A.C.add A.operator <"),
    ("cs", f"namespace N;\nbool x = a < b;\nvoid Run() {IF}", "Run"),
    ("java", f"class A {{ static {IF} {IF} A() {IF} }}", "A.static A.init A.A"),
    ("java", f"record A(int a) {{ A {IF} }} enum E {{ B {{ void m() {IF} }} }}", "A.A E.B.m"),
    ("java", f"class A {{ P p = x -> x < 1 ? a : b; R r = new R() {{ void run() {IF} }}; }}", "A.p A.r.run"),
    ("js", f"class A {{ static {IF} constructor() {IF} get p() {IF} #q = () => {IF} }}", "A.static A.constructor A.p A.#q"),
    ("ts", f"abstract class A {{ abstract m(): void; n(a: 1): void; n(a) {IF} }}", "A.n"),
    ("js", f"export default {{ methods: {{ save() {IF}, load: async function () {IF} }} }}", "save load"),
    ("kt", f"class A {{\ninit {IF}\nconstructor(a: Int) {IF}\nvar p = 1\nset(v) {IF}\n}}\n", "A.init A.constructor A.p.set"),
    ("kt", f"class A {{\ncompanion object {{\nfun m() {IF}\n}}\n}}\nval r = object : R {{\nfun run() {IF}\n}}\n", "A.m r.run"),
    ("swift", f"class A {{\ninit?() {IF}\ndeinit {IF}\nvar p: Int {IF}\nvar q = 1 {{\ndidSet {IF}\n}}\n}}\n", "A.init A.deinit A.p.get A.q.didSet"),
    ("php", f"<?php class A {{ public int $p {{ get {IF} }} function __construct() {IF} }}", "A.p.get A.__construct"),
    ("cpp", f"struct A {{ bool b = x < 1; A() : b(1) {IF} ~A() {IF} bool operator<(A a) const {IF} }};", "A.A A.~A A.operator<"),
    ("scala", f"class A {{ def this(a: Int) = {IF} }}\nobject B:\n  def m = {IF}\n", "A.this B.m"),
    ("rb", "class A\nclass << self\ndef m = a ? 1 : 0\nend\ndef p=(a)\ng if a\nend\nend\n", "A.m A.p="),
    ("go", f"package p\nfunc init() {IF}\nvar h = func() {IF}\n", "init h"),
]  # fmt: skip


@pytest.mark.parametrize(("extension", "text", "names"), MEMBERS)
def test_accessors_constructors_and_initialisers_are_functions(extension, text, names):
    result = measured(extension, text)
    assert (result.status, " ".join(values(result)), set(values(result).values())) == ("analysed", names, {2})


@pytest.mark.parametrize(
    ("extension", "markup"),
    [("vue", "<template>\n<p v-if='a < b'>it's</p>\n</template>"), ("svelte", "{#if a}\n<p/>\n{/if}")],
)
def test_the_scripts_of_a_component_keep_their_lines(extension, markup):
    scripts = f'<script>\nfunction f() {IF}\n</script>\n<script lang="ts" generics="T extends A<B>">\nfunction h(a: T) {IF}\n</script>'
    assert places(measured(extension, f"{markup}\n{scripts}")) == {"f": (5, 5), "h": (8, 8)}


NEXT = {
    "py": "def after(a):\n    if a: g()\n",
    "rb": "def after(a)\ng if a\nend\n",
    "go": f"func after() {IF}\n",
    "rs": f"fn after() {IF}\n",
    "kt": f"fun after() {IF}\n",
    "swift": f"func after() {IF}\n",
    "scala": f"def after = {IF}\n",
    **dict.fromkeys(("js", "ts", "tsx", "php"), f"function after() {IF}\n"),
    **dict.fromkeys(("java", "cs", "c", "cpp"), f"void after() {IF}\n"),
}
NEW_AND_OLD = [
    ("py", "lazy import a\nlazy from b import c"),
    ("py", "x = {**d for d in ds}\ny = [*d for d in ds if d]\nz = g(*d for d in ds)"),
    ("py", "def f[T = int, *Ts = *tuple[int], **P = ...](a: T): pass\nclass A[T: int = int]: pass\ntype B[T = int] = T"),
    ("py", "x = t'{a!r:>{b}}' + f'{a['b']}'\nwith (a as b, c as d): pass"),
    ("py", "print 'a', `b`\nprint >>f, 'a',\nexec 'a' in b\nx = 0777L + ur'a'\nif a <> b: raise E, 'a'"),
    ("py", "def f(a, (b, c)):\n\ttry: async = 1\n\texcept E, e: await = 2"),
    ("py", "def f():\n    (a.\nb)\n    return (a +\n  b)"),
    ("js", "import defer * as a from 'a';\nimport b from 'b' with { type: 'json' };\nawait using c = g();"),
    ("js", "// @flow\nfunction f(a: ?string, b: {| c: 1 |}): void {}"),
    ("ts", "for (using a of b) a();\nfor await (await using a of b) a();"),
    ("ts", "import defer * as a from 'a';\nexport type * from 'a';\nexport type * as b from 'b';"),
    ("ts", "interface A<in out T, const U> {}\nclass B<in T> { accessor a = 1; static accessor b = 2 }"),
    ("tsx", "const a = <T,>(x: T) => <a href='a&b=1'>a & b</a>;"),
    ("java", "import module java.base;\nclass A { A() { int a = 1; super(a); } }"),
    ("java", "class A { int f(Object o) { return switch (o) { case a.P(int x, _), Q _ -> 1; default -> 0; }; } }"),
    ("cs", "static class E { extension(string s) { public bool Empty => s is []; } }"),
    ("cs", "class A(int a) { int P { get => field; set => field = value; } void F<T>(params List<T> b) where T : allows ref struct { c?.D = [..b]; } }"),
    ("go", "package p\ntype A[T any] = B[T]\nvar a = new(1 + 2)\nfunc (a A) M[T any]() {}"),
    ("rs", 'unsafe extern "C" { safe fn g(); }\nfn f() -> impl A + use<> { if let A = b && c { async || &raw const d; } }'),
    ("kt", 'context(a: A) fun f() = $$"a"\nclass A { companion object { fun g() {} } }\nfun interface B { fun h() }'),
    ("swift", "func f<each T>(_ a: repeat each T, b: consuming sending A) throws(E) { let c: [3 of Int] = unsafe g(1,) }"),
    ("php", "<?php final class A { public private(set) int $a; const int B = 1; }\n$a = $b |> g(...); $c = new A()->m();"),
    ("rb", "def f(...) = g(...)\na in {b:}\nx = a\n  && b"),
    ("scala", "given [A: B] => C[A] = d\nenum E:\n  case F\nval (a = b) = c"),
    ("c", "int old(a, b) int a; char *b; { return a; }\nconstexpr typeof(1) x = 1'000;\n[[nodiscard]] int g(void);"),
    ("cpp", "export module a;\nimport std;\nstruct A { void f(this A& a) { if consteval { g(); } } };"),
]  # fmt: skip


@pytest.mark.parametrize(("extension", "text"), NEW_AND_OLD)
def test_valid_code_of_any_version_is_analysed(extension, text):
    result = measured(extension, f"{text}\n{NEXT[extension]}")
    assert (result.status, values(result).get("after")) == ("analysed", 2)
    assert places(result)["after"][0] == text.count("\n") + 2
