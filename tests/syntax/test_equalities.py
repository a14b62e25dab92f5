"""Same code, same shape and the test of a patch, held to one table."""

import pytest

from quality_gate.syntax.parsing import parse_file
from quality_gate.syntax.same_code import same_code
from quality_gate.syntax.same_shape import shape_of
from tests.collectors.history.patches.test_patch_changes_code import signature
from tests.syntax.equality_cases import CASES, Kind

SAME = (Kind.LAYOUT, Kind.SPELLING)


def cases(*kinds):
    chosen = [case for case in CASES if case.kind in kinds]
    return pytest.mark.parametrize("case", chosen, ids=[f"{case.extension} {case.new[:50]}" for case in chosen])


def both(case):
    return [parse_file(f"a.{case.extension}", text.encode()) for text in (case.old, case.new)]


@cases(*Kind)
def test_same_code(case):
    assert same_code(f"a.{case.extension}", case.old.encode(), case.new.encode()) == (case.kind in SAME)


@cases(Kind.LAYOUT, Kind.FOR_TOOLS, Kind.NAMES, Kind.CODE)
def test_same_shape(case):
    old, new = ([shape_of(parsed, function) for function in parsed.functions] for parsed in both(case))
    assert (old == new) == (case.kind is not Kind.CODE)


@cases(Kind.LAYOUT, Kind.NAMES, Kind.CODE)
def test_a_patch_changes_code(case):
    assert (signature(f"a.{case.extension}", case.old, case.new) == 0) == (case.kind in SAME)


def test_line_ends_and_a_byte_order_mark_are_layout():
    assert same_code("a.cs", b"class A {\n}\n", b"\xef\xbb\xbfclass A {\r\n}\r\n")


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", b"#!/usr/bin/python\nx = 1\n", b"#!/usr/bin/python\r\nx = 1\r\n"),
        ("a.php", b"<?php f();\n", b"\xef\xbb\xbf<?php f();\n"),
        ("a.cs", b'var s = @"a\nb";\n', b'var s = @"a\r\nb";\r\n'),
    ],
)
def test_they_count_where_a_program_sees_them(path, old, new):
    assert not same_code(path, old, new)


def test_bytes_that_cannot_be_decoded_are_never_the_same():
    assert not same_code("a.c", b'char *s = "\xe9";\n', b'char *s = "\xe8";\n')
    assert not same_code("a.c", b'char *s = "\xe9";\n', b'char *s =  "\xe8";\n')


def test_an_error_that_hides_code_leaves_nothing_sure():
    assert not same_code("a.js", b"function f( {\n  g();\n", b"function f( {\n    g();\n")
