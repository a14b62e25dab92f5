"""`changes` lists the commits that changed a function or a file, wherever it was."""

import pytest

from quality_gate import api
from tests.collectors.history.patches.test_moves import HELPER, KEEP, MOVES, OTHER, module, past, settle

__all__ = ["past"]


def changes(repo, text):
    """Of the function that holds this text."""
    path, line, _ = repo.git("grep", "-nF", text).split(":", 2)
    return [change["commit"] for change in api.explain(f"{repo.path / path}:{line}")["changes"]]


@pytest.mark.parametrize("files", MOVES.values(), ids=MOVES)
def test_a_move_is_passed_through(repo, past, files):
    repo.commit("Move it", files)
    assert changes(repo, "def settle") == past


def test_a_file_has_the_changes_of_what_was_moved_in(repo, past):
    repo.commit("Move it", MOVES["to a new file"])
    assert [change["commit"] for change in api.explain(repo.path / "c.py")["changes"]] == past


@pytest.mark.parametrize(
    ("old", "new", "is_change"),
    [
        ("    order.acc", "    # Never twice.\n    order.acc", False),
        ("(order):\n", '(order):\n    """Charges it."""\n', False),
        ("Receipt(order, total)", "Receipt(\n        order,\n        total,\n    )", False),
        ("    ", "  ", False),
        ("    order.acc", "        order.acc", True),
        ("order.limit + 3", "(order.limit + 3) * 1", True),
        ("def settle", "@traced\ndef settle", True),
        ("def settle(order)", "def settle_up(order, fee)", True),
        ("    return Receipt(order, total)\n", "", True),
    ],
)
def test_only_a_change_of_its_code_counts(repo, past, old, new, is_change):
    commit = repo.commit(files={"a.py": module(KEEP.replace("11", "12"), settle(3).replace(old, new))})
    assert changes(repo, "def settle") == ([commit, *past] if is_change else past)


def test_a_function_that_moves_with_all_its_names_changed(repo, past):
    renamed = settle(3, "pay").replace("order", "bill").replace("total", "due").replace("item", "row")
    commit = repo.commit(files={"a.py": KEEP, "b.py": module(OTHER, renamed)})
    assert changes(repo, "def pay") == [commit, *past]


def test_an_extracted_function_starts_there_and_a_copy_has_no_past(repo, past):
    copy = repo.commit(files={"c.py": settle(3, "twin")})
    extraction = repo.commit(files={"a.py": module(KEEP, "def settle(order):\n    return charge(order)\n", HELPER)})
    assert changes(repo, "def twin") == [copy]
    assert changes(repo, "def settle") == [extraction, *past]
    assert changes(repo, "def charge") == [extraction]


def test_both_sides_of_a_merge_count_though_one_renamed_it(repo, past):
    repo.git("switch", "-qc", "side")
    side = repo.commit(files={"a.py": module(KEEP, settle(4))})
    repo.git("switch", "-q", "main")
    main = repo.commit(files={"a.py": module(KEEP, settle(3, "pay"))})
    repo.merge("side", files={"a.py": module(KEEP, settle(4, "pay"))})
    assert changes(repo, "def pay") == [main, side, *past]


def test_a_short_inner_function_has_changes_of_its_own(repo, past):
    inner = "    def audit():\n        return log(order)\n\n    total ="
    commit = repo.commit(files={"a.py": module(KEEP, settle(3).replace("    total =", inner))})
    assert (changes(repo, "def audit"), changes(repo, "def settle")) == ([commit], [commit, *past])


def test_overloads_are_kept_apart(repo):
    def source(*methods):
        bodies = (f"  int size({kind} of) {{\n    check(of);\n    return {value};\n  }}\n" for kind, value in methods)
        return {"A.java": f"class A {{\n{''.join(bodies)}}}\n"}

    first = repo.commit(files=source(("List", 1)))
    second = repo.commit(files=source(("Map", 2), ("List", 1)))
    third = repo.commit(files=source(("List", 1), ("Map", 3)))
    assert (changes(repo, "List of"), changes(repo, "Map of")) == ([first], [third, second])


def test_a_shallow_clone_lists_what_it_has(repo, past, tmp_path):
    assert changes(repo.clone(tmp_path / "shallow", "--depth", "3"), "def settle") == past[:2]
