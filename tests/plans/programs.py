"""Random functions, each written line for line in Python and in another language.

So a step that is found in any language can be carried out on the Python, and run.
"""

import random
from typing import NamedTuple

VARIABLES = "abcd"


class Spelling(NamedTuple):
    path: str
    function: str
    declaration: str
    each: str
    repeat: str = "while (%s) {"
    branch: str = "if (%s) {"
    else_if: str = "} else if (%s) {"
    otherwise: str = "} else {"
    attempt: str = "try {"
    catch: str = "} catch (Exception e) {"
    close: str = "}"
    end: str = ";"
    jumps: tuple[str, str] | None = ("break", "continue")
    after: str = ""
    sigil: str = ""


_BARE = {"branch": "if %s {", "else_if": "} else if %s {", "repeat": "while %s {", "catch": ""}
PYTHON = Spelling(
    *("f.py", "def f(a, b):", "%s = 0", "for %s in items(%s):", "while %s:", "if %s:", "elif %s:", "else:", "try:"),
    *("except Error:", "", ""),
)
SPELLINGS = [
    PYTHON,
    Spelling("f.js", "function f(a, b) {", "let %s = 0", "for (const %s of items(%s)) {", catch="} catch {"),
    Spelling("f.ts", "function f(a: N, b: N) {", "var %s: N = 0", "for (let %s of items(%s)) {", catch="} catch {"),
    Spelling("F.java", "class F { int f(int a, int b) {", "int %s = 0", "for (int %s : items(%s)) {", after="}"),
    Spelling("F.cs", "class F { int f(int a, int b) {", "var %s = 0", "foreach (var %s in items(%s)) {", after="}"),
    Spelling("f.c", "int f(int a, int b) {", "int %s = 0", "", catch=""),
    Spelling("f.cpp", "int f(int a, int b) {", "int %s = 0", "for (int %s : items(%s)) {", catch="} catch (...) {"),
    Spelling(
        *("f.go", "package p; func f(a, b int) int {", "%s := 0", "for _, %s := range items(%s) {"),
        **_BARE | {"repeat": "for %s {", "end": ""},
    ),
    Spelling("f.rs", "fn f(mut a: N, mut b: N) -> N {", "let mut %s = 0", "for %s in items(%s) {", **_BARE),
    Spelling("f.swift", "func f(a: N, b: N) -> N {", "var %s = 0", "for %s in items(%s) {", end="", **_BARE),
    Spelling(
        "f.kt", "fun f(a: N, b: N): N {", "var %s = 0", "for (%s in items(%s)) {", catch="} catch (e: E) {", end=""
    ),
    Spelling(
        *("f.scala", "def f(a: N, b: N): N = {", "var %s = 0", "for (%s <- items(%s)) {"),
        catch="} catch { case e: E =>",
        end="",
        jumps=None,
    ),
    Spelling("f.php", "<?php function f($a, $b) {", "%s = 0", "", catch="} catch (E) {", sigil="$"),
    Spelling(
        *("f.rb", "def f(a, b)", "%s = 0", "for %s in items(%s)", "while %s", "if %s", "elsif %s", "else", "begin"),
        *("rescue Error", "end", "", ("break", "next")),
    ),
]


class Program:
    def __init__(self, spelling: Spelling, seed: int) -> None:
        self._spelling, self._random = spelling, random.Random(seed)
        self._lines: list[list[str]] = [[], []]
        self._write(0, lambda each: each.function)
        # Python need not declare, so there a variable may be read before it is set.
        for name in VARIABLES[2 : 3 if spelling is PYTHON else None]:
            self._write(1, lambda each, name=name: each.declaration % (each.sigil + name) + each.end)
        self._block(1, VARIABLES, in_loop=False, may_jump=False)
        self._simple(1, "return {0}", self._random.choice(VARIABLES))
        self._write(0, lambda each: each.close + each.after)
        self.python, self.text = ("\n".join(lines) + "\n" for lines in self._lines)

    def _write(self, depth, line_in) -> None:
        for lines, spelling in zip(self._lines, (PYTHON, self._spelling), strict=True):
            lines.append("    " * depth + line_in(spelling))

    def _simple(self, depth, template, *names) -> None:
        self._write(depth, lambda each: template.format(*(each.sigil + name for name in names)) + each.end)

    def _head(self, depth, field, name, call="test") -> None:
        self._write(depth, lambda each: getattr(each, field) % f"{call}({each.sigil}{name})")

    def _block(self, depth, names, in_loop, may_jump=True) -> None:
        for _ in range(self._random.randint(1, 2) if depth > 1 else 3):
            self._statement(depth, names, in_loop)
        if may_jump and self._random.random() < 0.3:
            if in_loop and self._spelling.jumps and self._random.random() < 0.7:
                which = self._random.randrange(2)
                self._write(depth, lambda each: each.jumps[which] + each.end)
            else:
                self._simple(depth, "return {0}", self._random.choice(names))

    def _statement(self, depth, names, in_loop) -> None:
        pick, spelling = self._random.choice, self._spelling
        compound = [self._if, self._if, self._loop, *([self._try] if spelling.catch else [])]
        if self._random.random() < 1.05 - 0.27 * depth:
            pick(compound)(depth, names, in_loop)
            self._write(depth, lambda each: each.close)
        else:
            template = pick(["{0} = mix({1})", "{0} = mix({1})", "{0} += mix({1})", "mix({1})"])
            self._simple(depth, template, pick(VARIABLES), pick(names))

    def _if(self, depth, names, in_loop) -> None:
        self._head(depth, "branch", self._random.choice(names))
        self._block(depth + 1, names, in_loop)
        if self._random.random() < 0.2:
            self._head(depth, "else_if", self._random.choice(names))
            self._block(depth + 1, names, in_loop)
        if self._random.random() < 0.45:
            self._write(depth, lambda each: each.otherwise)
            self._block(depth + 1, names, in_loop)

    def _loop(self, depth, names, in_loop) -> None:
        name, item = self._random.choice(names), f"i{depth}"
        if self._spelling.each and self._random.random() < 0.6:
            self._write(depth, lambda each: each.each % (item, name))
            names = [*names, item]
        else:
            self._head(depth, "repeat", name, "again")
        self._block(depth + 1, names, in_loop=True)

    def _try(self, depth, names, in_loop) -> None:
        self._write(depth, lambda each: each.attempt)
        self._block(depth + 1, names, in_loop)
        self._write(depth, lambda each: each.catch)
        self._block(depth + 1, names, in_loop)


class Error(Exception):
    pass


def behaviour(python: str, runs: int = 12) -> list[list[object]]:
    """For each run, every value that the function handed out, and how it ended. An unset variable ends a run."""
    code = compile(python, "f.py", "exec")
    return [_run(code, random.Random(seed)) for seed in range(runs)]


def _run(code, chance: random.Random) -> list[object]:
    trace = []

    def noting(answer):
        return lambda value: trace.append(value) or answer()

    def mix():
        if chance.random() < 0.12:
            raise Error
        return chance.randrange(1000)

    names = {
        "Error": Error,
        "mix": noting(mix),
        "test": noting(lambda: chance.random() < 0.55),
        "again": noting(lambda: chance.random() < 0.6),
        "items": noting(lambda: chance.sample(range(1000), chance.randrange(3))),
    }
    exec(code, names)
    try:
        return [names["f"](1, 2), *trace]
    except Error:
        return [*trace, "raised"]
    except NameError, TypeError:
        return [*trace, "unset"]
