"""What a review calls safe to skim has to be."""

import pytest

from quality_gate import api
from tests.support import branchy
from tests.syntax.equality_cases import CASES, Kind, both_sides

PYTHON = "def f(x):\n{}\n"
BRACES = "function f(x) {{\n  a(x);\n{}\n  return x;\n}}\n"
C = "{}\nint f(void) {{\n  return MAX;\n}}\n"
JAVA = "class A {{\n  {} f() {{\n    return 1;\n  }}\n}}\n"
SWAP = "def allow():\n    return {}\n\n\ndef deny():\n    return {}\n"
NEW_MEANING = {
    "dedent.py": (PYTHON, "    if x:\n        a()\n        b()", "    if x:\n        a()\n    b()"),
    "narrow_dedent.py": (PYTHON, "  if x:\n    a()\n    b()", "  if x:\n    a()\n  b()"),
    "brackets.py": (PYTHON, "    return x + 1 * 2", "    return (x + 1) * 2"),
    "space.py": (PYTHON, "    return 'a b'", "    return 'ab'"),
    "separator.py": (PYTHON, "    return x.split(',')", "    return x.split(';')"),
    "quote.py": (PYTHON, "    return x.strip('\"')", '    return x.strip("\'")'),
    "joined.py": (PYTHON.format("    q = (\n        'a'\n        '''\n        {}\n        '''\n    )"), "t", "u"),
    "order.js": (
        BRACES,
        "  use((q) => auth(q));\n  use((q) => serve(q));",
        "  use((q) => serve(q));\n  use((q) => auth(q));",
    ),
    "unfiltered.js": (BRACES, "  x = x\n    .filter((y) => y.ok)\n    .sort();", "  x = x\n    .sort();"),
    "link.tsx": (BRACES, "  x = <a>See https://a/v1</a>;", "  x = <a>See https://a/v2</a>;"),
    "tuple.py": (PYTHON, "    return (x,)", "    return (x)"),
    "comma.py": (
        PYTHON,
        "    return [\n        'a',\n        'b',\n    ]",
        "    return [\n        'a'\n        'b',\n    ]",
    ),
    "documented.py": (PYTHON, "    return x", '    """Says what it does."""\n    return x'),
    "deletion.py": (PYTHON, "    a()\n    b()\n    c()", "    a()\n    c()"),
    "query.py": (PYTHON.format("    run('''\n      select all {} rows\n    ''')"), "open", "closed"),
    "coroutine.py": ("{} f(x):\n    return x\n", "def", "async def"),
    "quotes.js": (BRACES, "  h(x, 'mode');", "  h(x, mode);"),
    "empty_if.js": (BRACES, "  if (x > 0)", "  if (x > 0);"),
    "address.ts": (BRACES, "  get(`https://a/v1`);", "  get(`https://a/v2`);"),
    "commented_out.js": (BRACES, "  check(x);", "  /*\n  check(x);\n  */"),
    "macro.c": (C, "#define MAX 10", "#define MAX 1000"),
    "condition.c": (C.replace("{}", "{} A\n#define MAX 1\n#endif"), "#ifdef", "#ifndef"),
    "Modifier.java": (JAVA, "synchronized int", "int"),
    "block.rs": ("fn f(x: bool) {{\n    if x {{\n{}\n}}\n", "        a();\n    }", "    }\n    a();"),
    "role.php": ("<?php\n#[Granted('{}')]\nfunction f() {{\n  return 1;\n}}\n", "ADMIN", "USER"),
}
SAME_MEANING = {
    "wrapped.py": (PYTHON, "  return g('a b', x)  # why", '    return g(\n        "a b",\n        x,\n    )'),
    "parenthesised.py": (PYTHON, "    return x and y", "    return (\n        x\n        and y\n    )"),
    "continued.py": (PYTHON, "    return x \\\n        and y", "    return x and y"),
    "semicolons.js": (BRACES, "  b('c')", '  b("c");'),
    "guard.js": (BRACES, "  if (x) g(x)\n  ;(x.y).z = 1", "  if (x) g(x);\n  (x.y).z = 1;"),
    "union.ts": ("type A ={}\n", " B | C", "\n  | B\n  | C"),
    "continued.c": (C, "#define MAX \\\n  (1 + 2)", "#define MAX (1 + 2)"),
    "commented.c": (C, "#define MAX 10", "/* The most. */\n#define  MAX  10"),
}


def review_of(repo, before, after):
    repo.commit(files=before)
    repo.stage(after)
    return api.review(repo.path, staged=True, budget="100%")


def review_of_edits(repo, edits):
    return review_of(repo, *({name: edit[0].format(edit[side]) for name, edit in edits.items()} for side in (1, 2)))


def paths(entries):
    return {entry["path"] for entry in entries}


def test_no_change_of_meaning_is_set_aside(repo):
    review = review_of_edits(repo, NEW_MEANING)
    places = [place for stop in review["inspection"] for place in (stop, *stop["also"])]
    assert (paths(places), review["skim"]) == (set(NEW_MEANING), [])
    assert [place["path"] for place in places if place["kind"] == "not analysed"] == []
    assert [stop["path"] for stop in review["inspection"] if "not sure" in stop["reasons"][0]] == []


def test_the_whole_review_agrees_with_the_table_of_cases(repo):
    cases = {f"case{number}.{case.extension}": case for number, case in enumerate(CASES)}
    review = review_of(repo, *({path: getattr(case, side) for path, case in cases.items()} for side in ("old", "new")))
    outcomes = {file["path"]: file["outcome"] for file in review["changed_files"]}
    assert outcomes == {
        path: "safe to skim" if case.kind in (Kind.LAYOUT, Kind.SPELLING) else "to read" for path, case in cases.items()
    }


def test_white_space_that_counts_is_a_stop_beside_a_plainer_edit(repo):
    files = {
        "template.js": "function f() {\n  x = `a\n«¦  »b\n${c}`;\n  y = 1;\n  return «1¦2»;\n}",
        "doctest.py": "def f():\n    '''a\n    «¦  »b\n    c\n    '''\n    return «1¦2»",
        "macro.c": 'int y;\n#define A "a\\\n«¦ »b" \\\n 1\nint z;\nint x = «1¦2»;',
        "empty_line.lua": "function f()\n  x = [[a\n«¦\n»b]]\n  y = 1\n  return «1¦2»\nend",
        "shebang.py": "#!/bin/python«¦\r»\ndef f():\n    return «1¦2»",
    }
    review = review_of(repo, *({path: both_sides(text)[side] for path, text in files.items()} for side in (0, 1)))
    places = [place for stop in review["inspection"] for place in (stop, *stop["also"])]
    first = {path: min(place["lines"][0][0] for place in places if place["path"] == path) for path in files}
    assert first == dict.fromkeys(files, 3) | {"shebang.py": 1}


def test_comments_and_layout_are_set_aside(repo):
    review = review_of_edits(repo, SAME_MEANING)
    assert (review["inspection"], paths(review["skim"])) == ([], set(SAME_MEANING))


def test_functions_that_swap_their_bodies_were_not_renamed(repo):
    review = review_of(repo, {"a.py": SWAP.format(True, False)}, {"a.py": SWAP.format(False, True)})
    assert [stop["function"] for stop in review["inspection"]] == ["allow", "deny"]


@pytest.mark.parametrize(
    ("after", "reason"),
    [
        ({"a.py": branchy() + "call(\n"}, "only in part"),
        ({"a.py": "# @generated\n" + branchy()}, "count as generated"),
        ({"a.py": None, "tests/test_a.py": branchy()}, "count as a test"),
        ({"a.py": None, "vendor/a.py": branchy() + "run()\n"}, "count as vendored"),
    ],
)
def test_a_change_cannot_put_a_file_out_of_sight(repo, after, reason):
    review = review_of(repo, {"a.py": branchy()}, after)
    [stop] = review["inspection"]
    assert (stop["kind"], reason in stop["reasons"][0], review["skim"]) == ("not analysed", True, [])


def test_deleted_functions_and_submodules_are_accounted_for(repo):
    first = repo.commit(files={"a.py": branchy("check", 9) + branchy("work", 2)})
    repo.stage({"a.py": branchy("work", 2).replace("None", "0")})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{first},library")
    review = api.review(repo.path, staged=True)
    assert {(stop["function"], stop["kind"]) for stop in review["inspection"]} == {
        ("check", "deleted"),
        ("work", "edited"),
    }
    assert [(entry["path"], entry["reason"]) for entry in review["not_ranked"]] == [("library", "submodule or link")]


def test_a_blobless_clone_names_its_remedy(repo, tmp_path):
    for branches in (2, 3):
        repo.commit(files={"a.py": branchy("work", branches)})
    repo.git("config", "uploadpack.allowFilter", "true")
    copy = repo.clone(tmp_path / "copy", "--filter=blob:none")
    assert "without `--filter`" in copy.run("review", "--base", "HEAD~", expect=2).stderr
