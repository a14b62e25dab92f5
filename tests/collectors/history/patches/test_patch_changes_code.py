"""Telling code from comments: from a patch, as the filter does, and from a whole file, as SZZ does."""

import difflib

import pytest

from quality_gate.collectors.history.patches.patch_changes_code import code_signature
from quality_gate.languages import language_of
from quality_gate.syntax.scanning.masking import code_lines

DOCUMENTED = 'def f(x):\n    """Adds one.\n\n    {}\n    """\n    return x + 1\n'


def signature(name, before, after):
    old, new = before.split("\n")[:-1], after.split("\n")[:-1]
    hunks = [
        (a, b - a, c, d - c, _text("-", old[a:b]), _text("+", new[c:d]))
        for kind, a, b, c, d in difflib.SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]
    return code_signature(hunks, language_of(name))


def _text(sign, lines):
    return "".join(f"\n{sign}{line}" for line in lines).encode()


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.py", "x = 1  # old\n", "# why\nx = 1  # new\n"),
        ("a.py", "x = f(1,2)\n", "x = f(\n    1,\n    2,\n)\n\n"),
        ("a.py", "x = 'a'\n", 'x = "a"\n'),
        ("a.py", "x = 1\n", "x = 1\r\n"),
        ("a.py", 'def f():\n    """Old."""\n', 'def f():\n    r"""New.\n\n    f(x)\n    """\n'),
        ("a.py", DOCUMENTED.format("It is quick."), DOCUMENTED.format("Use it so::\n\n        f(2)")),
        ("a.py", DOCUMENTED.format(":param x: a"), DOCUMENTED.format(":param x: b")),
        ("a.py", "def f(x):\n  if x:\n    g()\n", "def f(x):\n    if x:\n        g()\n"),
        ("a.py", "f(a,\n  b)\n", "f(a,\n      b)\n"),
        ("a.c", "/*\n * old\n */\nint x;\n", "/*\n * new\n *\n *   f(x);\n */\nint x; // set\n"),
        ("a.c", "if (x) {\nf();\n}\n", "if (x)\n{\n    f();\n}\n"),
        ("A.java", "/**\n @param x old\n */\n", "/**\n @param x new\n */\n"),
        ("a.rb", "x = 1 # old\n", "x = 1 # new\n"),
    ],
)
def test_no_code_changed(name, before, after):
    assert signature(name, before, after) == 0


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.py", "for x in y:\n    f(x)\n    return 1\n", "for x in y:\n    f(x)\nreturn 1\n"),
        ("a.py", "x = '# a'\n", "x = '# b'\n"),
        ("a.py", "x = 'not so good'\n", "x = 'not so bad'\n"),
        ("a.py", 'x = """one two"""\n', 'x = """one three"""\n'),
        ("a.py", "if a is not b:\n    pass\n", "if a is b or c in d:\n    pass\n"),
        ("a.py", "", 'def f():\n    """Does the work."""\n    g()\n'),
        ("a.py", 'def f():\n    """Does it."""\n    g()\n', 'def f():\n    """Does it well."""\n    h()\n'),
        ("a.c", "*p = 1;\n", "*p = 2;\n"),
        ("a.c", "#define N 1\n", "#define N 2\n"),
        ("a.c", "x = (a\r\n  * b);\r\n", "x = (a\r\n  * c);\r\n"),
        ("a.c", "free(p);\nlock();\nuse(p);\n", "lock();\nuse(p);\nfree(p);\n"),
        ("a.js", 'go("http://a");\n', 'go("http://b");\n'),
        pytest.param("a.c", "", "// licence\n" * 400 + "int x;\n", id="after a long comment"),
    ],
)
def test_code_changed(name, before, after):
    assert signature(name, before, after) != 0


def test_the_same_edit_has_the_same_signature_wherever_it_lies():
    assert signature("a.c", "f(1);\n", "f(2);\n") == signature("a.c", "g();\nf(1);\n", "g();\nf(2); // two\n")
    assert signature("a.c", "f(1);\n", "f(2);\n") != signature("a.c", "f(1);\n", "f(3);\n")


@pytest.mark.parametrize(
    ("name", "source", "code"),
    [
        ("a.c", "/* a\nb */\n*p = 1;\n#define X\n// c\n\n", [3, 4]),
        ("a.c", 's = "/*";\nc = \'"\';\nf(); /* " */\n/* \' */\n', [1, 2, 3]),
        ("a.py", '"""Doc\nstring"""\nx = """a\n# b\n"""\n# c\n', [3, 4, 5]),
        ("a.py", "def f():  # why\n    r'''a\n    '''\n    g(\n        '''b'''\n    )\n", [1, 4, 5, 6]),
        ("a.js", "r = /[/*]/;\nf();\ns = `\n// a\n`;\n/* b */\n", [1, 2, 3, 4, 5]),
        ("a.rs", "fn f<'a>( // it's\n// a\nx: &'a u8) {}\n", [1, 3]),
        ("a.go", "s := `\\`\n// a\nt := `/*`\nf()\n", [1, 3, 4]),
        ("a.rb", "=begin\na\n=end\nx = 1\n=begin\nb\n=end\n# c\n", [4]),
        ("a.php", "# a\n#[Route]\nf();\n", [2, 3]),
        ("a.c", "f();\n/* never closed\ng();\n", [1]),
    ],
)
def test_the_mask_keeps_lines_of_code_in_their_places(name, source, code):
    lines = code_lines(source.encode(), language_of(name))
    assert len(lines) == source.count("\n") + 1
    assert [number for number, line in enumerate(lines, 1) if line.strip()] == code


@pytest.mark.parametrize(
    ("source", "is_code"), [(b'"\\' * 300_000, True), (b'"""a"""\n' * 10_000, False)], ids=["unclosed", "docstrings"]
)
def test_the_mask_does_not_read_the_same_text_again_and_again(source, is_code):
    assert any(map(bytes.strip, code_lines(source, language_of("a.py")))) == is_code
