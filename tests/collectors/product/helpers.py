from textwrap import dedent

from quality_gate.collectors.product.measure import measure


def measured(extension, text, **options):
    return measure(f"source.{extension}", dedent(text).encode(), **options)


def values(measurement, metric="cyclomatic"):
    return {function.name: function.metrics[metric] for function in measurement.functions}


def places(measurement):
    return {function.name: (function.start, function.end) for function in measurement.functions}


# In each language: `work` takes two parameters, and holds an `if` with `&&` inside a loop.
_BRACED = "{\n  while (a) {\n    if (a && b) {\n      go(a);\n    }\n  }\n}\n"
_BARE = _BRACED.replace("(a) {", "a {").replace("(a && b)", "a && b")
SAMPLES = {
    "py": ("Box.work", "class Box:\n  def work(a, b):\n    while a:\n      if a and b:\n        go(a)\n"),
    "js": ("Box.work", f"class Box {{\nwork(a, b) {_BRACED}}}\n"),
    "jsx": ("work", f"const x = <p>hi</p>;\nfunction work(a, b) {_BRACED}"),
    "ts": ("Box.work", f"class Box<T> {{\nwork(a: T, b?: number): void {_BRACED}}}\n"),
    "mts": ("work", f"export const work = (a: number, b: number) => {_BRACED}"),
    "tsx": ("work", f"function work(a: number, b: number) {_BRACED}"),
    "vue": ("work", f"<script>\nfunction work(a, b) {_BRACED}</script>\n"),
    "svelte": ("work", f'<script lang="ts">\nfunction work(a: A, b: B) {_BRACED}</script>\n'),
    "java": ("Box.work", f"class Box {{\nvoid work(int a, int b) {_BRACED}}}\n"),
    "c": ("work", f"#include <a.h>\nvoid work(int a, int b) {_BRACED}"),
    "cpp": ("Box.work", f"void Box::work(int a, int b) {_BRACED}"),
    "cs": ("Box.work", f"class Box {{\nvoid work(int a, int b) {_BRACED}}}\n"),
    "go": ("Box.work", f"package p\nfunc (x *Box[T]) work(a, b bool) {_BARE.replace('while', 'for')}"),
    "rs": ("Box.work", f"impl<T> Job<T> for Box<T> {{\nfn work(a: bool, b: bool) {_BARE}}}\n"),
    "kt": ("Box.work", f"class Box(val n: Int) {{\nfun work(a: Boolean, b: Boolean) {_BRACED}}}\n"),
    "swift": ("Box.work", f"struct Box {{\nfunc work(a: Bool, b: Bool) {_BARE}}}\n"),
    "scala": ("Box.work", f"object Box {{\ndef work(a: Boolean, b: Boolean): Unit = {_BRACED}}}\n"),
    "php": ("Box.work", f"<?php class Box {{\nfunction work($a, $b) {_BRACED}}}\n"),
    "rb": (
        "M.Box.work",
        "class M::Box\n def work(a, b)\n  while a\n   if a && b\n    go(a)\n   end\n  end\n end\nend\n",
    ),
}

_ONE_IF = "{\n  if (a) {\n    go(a);\n  }\n}\n"
WITHOUT_GRAMMAR = {
    "dart": f"void work(int a) {_ONE_IF}",
    "erl": "work(A) ->\n  if A -> go(A)\n  end.\n",
    "f90": "subroutine work(a)\n  if (a) then\n    call go(a)\n  end if\nend subroutine work\n",
    "gd": "func work(a):\n\tif a:\n\t\tgo(a)\n",
    "groovy": f"def work(a) {_ONE_IF}",
    "lua": "function work(a)\n  if a then\n    go(a)\n  end\nend\n",
    "m": f"- (void)work {_ONE_IF}",
    "pl": f"sub work {_ONE_IF}",
    "r": f"work <- function(a) {_ONE_IF}",
    "sol": f"function work(bool a) public {_ONE_IF}",
    "zig": f"fn work(a: bool) void {_ONE_IF}",
}
