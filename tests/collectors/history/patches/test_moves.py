"""Moved code keeps its history."""

import pytest

from quality_gate import api
from quality_gate.collectors.history.commits.records import changes_of
from tests.collectors.history.test_fuzz import diff_of
from tests.support import by_path


def settle(limit=1, name="settle", indent=""):
    lines = [
        f"def {name}(order):",
        "    total = sum(item.price for item in order.items)",
        f"    if total > order.limit + {limit}:",
        "        raise OverLimit(order, total)",
        "    order.account.charge(total)",
        "    return Receipt(order, total)",
    ]
    return "".join(f"{indent}{line}\n" for line in lines)


def filler(name, count=12):
    return f"def {name}(log):\n" + "".join(f"    log.write('{name}', {number})\n" for number in range(count))


def module(*parts):
    return "\n\n".join(parts)


KEEP, OTHER = filler("keep"), filler("other")
HELPER = "def charge(order):\n" + settle(3).partition("\n")[2]
MOVES = {
    "to another file": {"a.py": KEEP, "b.py": module(OTHER, settle(3))},
    "to a new file": {"a.py": KEEP, "c.py": settle(3)},
    "within its file": {"a.py": module(settle(3), KEEP)},
    "into a class": {"a.py": KEEP, "b.py": module(OTHER, "class Till:\n" + settle(3, indent="    "))},
    "in a split": {"a.py": None, "c.py": KEEP, "d.py": settle(3)},
    "in a merge of files": {"a.py": None, "b.py": module(settle(3), OTHER, KEEP)},
}


@pytest.fixture
def past(repo):
    """The commits that changed `settle`, newest first."""
    commits = [repo.commit(files={"a.py": module(KEEP, settle(0)), "b.py": OTHER})]
    for limit, message in enumerate(["Fix the crash", "Fix the overflow", "Raise the limit"], 1):
        commits.append(repo.commit(message, {"a.py": module(KEEP, settle(limit))}))
    return commits[::-1]


def find(repo, name):
    """The file and the function."""
    files = by_path(api.report(repo.path)).values()
    [found] = [(file, one) for file in files for one in file["functions"] if one["name"].endswith(name)]
    return found


@pytest.mark.parametrize("files", MOVES.values(), ids=MOVES)
def test_a_move_keeps_the_fixes_and_is_no_change(repo, past, files):
    repo.commit("Fix the layout of the modules", files, author="author-b")
    file, function = find(repo, "settle")
    assert [function["metrics"][name] for name in ("revisions", "bug_fixes", "authors")] == [4, 2, 1]
    assert file["metrics"]["fixes_last_year"] >= 2
    assert find(repo, "keep")[1]["metrics"]["revisions"] == find(repo, "other")[1]["metrics"]["revisions"] == 1


@pytest.mark.parametrize("files", MOVES.values(), ids=MOVES)
def test_szz_looks_through_a_move(repo, past, files):
    repo.commit("Move it", files)
    mended = {path: text.replace("limit + 3", "limit + 4") for path, text in files.items() if text}
    fix = repo.commit("Fix the limit", mended)
    for found in (api.bugs(repo.path), api.bugs(repo.path, commit=fix)):
        assert found["fixes"][0]["introduced_by"] == past[:1]


def test_a_commit_that_only_moves_functions_is_no_fix(repo, past):
    repo.commit("Fix the layout of the modules", MOVES["to another file"])
    assert [fix["commit"] for fix in api.bugs(repo.path)["fixes"]] == past[1:3]


def test_an_edit_on_the_way_is_a_change(repo, past):
    repo.commit("Fix the limit", {"a.py": KEEP, "b.py": module(OTHER, settle(4, "pay"))})
    assert find(repo, "pay")[1]["metrics"]["bug_fixes"] == 3


def test_extracted_lines_take_their_fixes_along(repo, past):
    caller = "def settle(order):\n    return charge(order)\n"
    repo.commit("Extract", {"a.py": module(KEEP, caller), "b.py": module(OTHER, HELPER)})
    assert find(repo, "charge")[1]["metrics"]["bug_fixes"] == 2
    assert [find(repo, "settle")[1]["metrics"][name] for name in ("revisions", "bug_fixes")] == [2, 0]


def test_a_new_function_in_the_place_of_a_moved_one_starts_afresh(repo, past):
    repo.commit(files={"a.py": module(KEEP, filler("fresh", 5)), "b.py": module(OTHER, settle(3))})
    assert find(repo, "fresh")[1]["metrics"]["revisions"] == 1


def test_statements_moved_inside_a_function_change_it(repo, past):
    head, *lines = KEEP.splitlines(keepends=True)
    repo.commit("Fix the order", {"a.py": module("".join([head, *lines[4:], *lines[:4]]), settle(3))})
    assert find(repo, "keep")[1]["metrics"]["bug_fixes"] == 1


HEADS = {
    "c": ["static int settle(struct order *order,", "settle(struct order *order)", "char **settle(void) {"],
    "cpp": ["Receipt Till::settle(const Order& order) const {", "Till::Till(Order order)", "auto settle() -> int {"],
    "cs": ["  public async Task<Receipt> Settle(Order order)", "  public (int, int) Settle(Order order) {"],
    "go": ["func (t *Till) Settle(order Order) error {"],
    "java": ["  public static <T> Map<T, int[]> settle(T order) throws Refusal {", "  Till(Order order) {"],
    "js": ["export default async function (order) {", "  async #settle({ items }) {", "const settle = order => {"],
    "ts": ["export const settle = async <T>(", "  settle(order: Order): Receipt {", "  settle<T>(a: T) {"],
    "kt": ["  override suspend fun settle(order: Order) ="],
    "lua": ["local function settle(order)"],
    "php": ["  public static function settle($order): void"],
    "rb": ["  def self.settle order"],
    "rs": ["  pub(crate) async fn settle<T>(&self) {"],
    "scala": ["  private[till] def settle(order: Order) = {"],
    "swift": ["  @objc public func settle(_ order: Order) {", "  init(order: Order) throws {"],
}


def is_found_to_move(extension, head):
    lines = [head, "    first = charge(order);", "    second = record(first);", "    finish(second);"]
    diffs = [diff_of(f"a.{extension}", lines, []), diff_of(f"b.{extension}", [], lines)]
    return bool(changes_of(diffs, merge=False)[1].moves)


def test_a_definition_is_known_in_each_language():
    missed = [head for extension, heads in HEADS.items() for head in heads if not is_found_to_move(extension, head)]
    assert not missed, str(missed)


@pytest.mark.parametrize(
    "line", ["  if (ready(order)) {", "  settle(order);", "  } else if (late) {", "  return settle("]
)
def test_a_statement_is_no_definition(line):
    assert not is_found_to_move("java", line)


def test_the_cache_changes_no_result(repo, past, monkeypatch, tmp_path):
    api.report(repo.path)
    repo.commit("Move it", MOVES["to another file"])
    api.report(repo.path)
    repo.commit("Go on", {"a.py": filler("keep", 13)})
    warm = api.report(repo.path)
    monkeypatch.setenv("QUALITY_GATE_CACHE", str(tmp_path / "empty"))
    assert api.report(repo.path) == warm
