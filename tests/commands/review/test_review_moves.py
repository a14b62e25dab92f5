"""Moves and renames are listed with what differs around them, and edits that belong together are one stop."""

from quality_gate import api
from tests.commands.review.test_review_safety import review_of
from tests.syntax.equality_cases import both_sides

BODY = "".join(f"    step{number}(a, {number})\n" for number in range(12))
LONG = f"def long(a):\n{BODY}    return a\n"
KEPT = "".join(f"def kept{number}(b):\n    return b + {number}\n\n\n" for number in range(12))
AROUND = {
    "class.py": (
        "class A:\n    x = 1\n«\n    def f(self):\n        return 1\n¦»\n\nclass B:\n    y = 1\n    z = 2\n    w = 3\n"
        "«¦\n    def f(self):\n        return 1\n»",
        {"class": ("A", "B")},
    ),
    "dedent.py": (
        "class A:\n    x = 1\n\n«    ¦»def f(self):\n«    ¦»    return 2",
        {"class": ("A", "")},
    ),
    "override.py": ("class A:\n    def «__eq__¦__ne__»(self, o):\n        return 3", {"name": ("__eq__", "__ne__")}),
    "branch.py": (
        "if DEBUG:\n    x = 1\n\n«    ¦»def f():\n«    ¦»    return 4",
        {"conditions": ("if DEBUG", "")},
    ),
    "label.cpp": (
        "class A {\npublic:\n  int x;\n«private:\n¦»  int key() { return 5; }\n};",
        {"visibility": ("private", "public")},
    ),
    "label.rb": ("class A\n«  private\n¦»  def key\n    6\n  end\nend", {"visibility": ("private", "")}),
    "ifdef.c": (
        "#ifdef DEBUG\nint x;\n«¦#endif\n»int door(void) { return 7; }\n«#endif\n¦»",
        {"conditions": ("#ifdef DEBUG", "")},
    ),
    "export.go": (
        "package a\n\nfunc «key¦Key»() int {\n\treturn 8\n}",
        {"name": ("key", "Key"), "visibility": ("", "exported")},
    ),
    "receiver.go": ("package a\n\nfunc (r «A¦B») key() int {\n\treturn 9 + r.x\n}", {"class": ("A", "B")}),
    "trait.rs": (
        "impl A {\n  const X: u8 = 1;\n«  fn drop() { a() }\n¦»}\n#[cfg(unix)]\nimpl Drop for A {\n  const Y: u8 = 1;\n"
        "«¦  fn drop() { a() }\n»}",
        {"class": ("impl A", "#[cfg(unix)] impl Drop for A")},
    ),
    "namespace.php": (
        "<?php\nnamespace A;\nuse X;\n«function f() { return 11; }\n¦»namespace B;\n«¦function f() { return 11; }»",
        {"class": ("namespace A", "namespace B")},
    ),
    "directive.go": (
        "package a\n//go:noinline\n«func F() { b() }\nvar x, y int\nvar z int¦"
        "var x, y int\nvar z int\nfunc F() { b() }»",
        {"decorators": ("go:noinline", "")},
    ),
    "rename.ts": ("export const «f¦g» = (a) => {\n  return a.map((b) => b + 10)\n}", {"name": ("f", "g")}),
}


def differences(move):
    return {each["what"]: (each["before"], each["after"]) for each in move["differences"]}


def test_what_differs_around_a_move(repo):
    sides = ({name: both_sides(text)[side] for name, (text, _) in AROUND.items()} for side in (0, 1))
    review = review_of(repo, *sides)
    assert {move["to"]["path"]: differences(move) for move in review["moves"]} == {
        name: expected for name, (_, expected) in AROUND.items()
    }
    assert review["skim"] == []


def test_a_move_with_edits_shows_only_the_edits(repo):
    moved = "@public\n" + LONG.replace("step5(a, 5)", "step5(a, 55)")
    review = review_of(
        repo, {"a.py": f"{KEPT}@admin\n{LONG}", "b.py": "x = 1\n"}, {"a.py": KEPT, "b.py": f"x = 1\n{moved}"}
    )
    [move], [stop] = review["moves"], review["inspection"]
    assert (move["from"]["path"], move["to"]["path"], move["edited"]) == ("a.py", "b.py", True)
    assert differences(move) == {"decorators": ("@admin", "@public")}
    assert (stop["old_path"], stop["lines"], stop["hunks"]) == (
        "a.py",
        [[2, 2], [9, 9]],
        [[49, 1, 2, 1], [56, 1, 9, 1]],
    )


def test_functions_that_change_places_are_not_safe(repo):
    first, second = "def f():\n    return 1\n", "def f():\n    return 2\n"
    review = review_of(repo, {"a.py": first + second}, {"a.py": second + first})
    assert review["skim"] == [] and (review["moves"] or review["inspection"])


def test_a_deletion_is_shown_where_it_was(repo):
    [stop] = review_of(repo, {"a.py": f"x = 1\n{KEPT}y = 2\n{LONG}"}, {"a.py": f"x = 1\n{KEPT}{LONG}"})["inspection"]
    assert stop["hunks"] == [[50, 1, 50, 0]]


def test_one_edit_among_reformatted_lines_is_all_there_is_to_read(repo):
    after = (KEPT + LONG).replace("    ", "\t").replace("step5(a, 5)", "step5(a, 55)")
    assert [stop["lines"] for stop in review_of(repo, {"a.py": KEPT + LONG}, {"a.py": after})["inspection"]] == [
        [[55, 55]]
    ]


def test_a_mechanical_edit_is_one_stop(repo):
    before = {f"m{n}.py": f"def f{n}(a):\n    return old(a, {n})\n" for n in range(40)}
    [stop] = review_of(repo, before, {path: text.replace("old", "new") for path, text in before.items()})["inspection"]
    assert (stop["effort"], stop["reasons"]) == (40, ["the same edit is made in 39 more places"])


def test_a_signature_is_read_with_its_callers_and_an_import_with_its_use(repo):
    files = {
        "api.py": "«¦import time\n»\n\ndef send(a«¦, wait»):\n«¦    time.sleep(wait)\n»    return a",
        "one.py": "def one():\n    return send(\n        1,\n«¦        5,\n»    )",
        "two.py": "def two():\n    return send(2«¦, LONG»)",
        "other.py": "def other():\n    return «3¦4»",
    }
    review = review_of(repo, *({path: both_sides(text)[side] for path, text in files.items()} for side in (0, 1)))
    assert {stop["function"]: [(o["tie"], o["path"]) for o in stop["also"]] for stop in review["inspection"]} == {
        "send": [("caller", "one.py"), ("caller", "two.py"), ("declaration", "api.py")],
        "other": [],
    }


def test_a_condition_that_is_only_laid_out_anew_moves_nothing(repo):
    old, new = both_sides("if («a=='b'¦a == \"b\"») {\n  function f() { return 1 }\n}\nx = «1¦2»")
    assert review_of(repo, {"a.js": old}, {"a.js": new})["moves"] == []


def test_a_cached_review_is_the_same(repo):
    first = review_of(repo, {"a.py": KEPT + LONG}, {"a.py": LONG.replace("step5", "step55") + KEPT})
    assert first["moves"] and api.review(repo.path, staged=True, budget="100%") == first


def test_a_statement_that_passes_a_function_is_an_edit_beside_other_edits(repo):
    after = f"{KEPT}LIMIT = 1\n{LONG.replace('step5', 'step55')}"
    review = review_of(repo, {"a.py": f"LIMIT = 1\n{KEPT}{LONG}"}, {"a.py": after})
    assert {stop["function"]: stop["lines"][-1] for stop in review["inspection"]} == {None: [49, 49], "long": [56, 56]}


def test_a_function_whose_body_goes_to_a_helper_has_not_moved(repo):
    repo.commit("Start", {"a.py": KEPT + LONG})
    wrapper = "def long(a, b=0):\n    check(b)\n    return helper(a)\n\n\n"
    repo.commit("Wrap it", {"a.py": KEPT + wrapper + LONG.replace("def long(a", "def helper(a, *rest")})
    assert api.review(repo.path, base="HEAD^")["moves"] == []
