import json
import sys

import pytest
from playwright.sync_api import expect

from tests.support import branchy
from tests.templates.checks import MARKUP, check_static_page
from tests.templates.history import HOT, grow, hot_source

TANGLE = "def tangle(a, b, c):\n" + "".join(
    f"    if a > {n} and b:\n        for x in c:\n            if x == {n}:\n                b += 1\n" for n in range(12)
)
HOSTILE = f"def fresh(x):\n\treturn x + '''</script>{MARKUP}\u202e''' + 'a'\n"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses these file names.")


@pytest.fixture
def file(written, repo):
    """Made once: do not change it."""
    if "review" not in written:
        grow(repo)
        for number in range(6, 13):
            changes = {HOT: hot_source(number), "app/twin.py": f"A = {number}\n"}
            repo.commit(f"Fix crash {MARKUP}", changes, author="author-b")
        repo.git("switch", "-qc", "topic")
        repo.git("mv", "app/calm/m01.py", "app/calm/moved.py")
        added = {f"{MARKUP}.py": HOSTILE, "new.py": TANGLE, "drop.sql": "DROP TABLE users;\n"}
        repo.commit("Extend", {HOT: hot_source(99), "tests/test_new.py": "tangle()\n", **added}, "author-c")
        repo.run("review", "--budget", "5", "-o", "../r.html", "-o", "../r.json")
        written["review"] = repo.path.parent / "r.html"
    return written["review"]


@pytest.fixture(scope="module")
def written():
    return {}


def test_each_stop_shows_its_code_and_all_that_is_known_of_it(file, visit):
    review, page = json.loads(file.with_suffix(".json").read_text()), visit(file)
    expect(page.locator("h1")).to_have_text("Read 49 lines in 1 place first")
    blocked, hot = page.locator("#stop-1"), page.locator(".stop", has_text=f"{HOT}:42")
    expect(blocked.locator(".plan li")).to_have_text(review["inspection"][0]["findings"][0]["advice"])
    assert blocked.locator("ins").all_text_contents() == TANGLE.splitlines()
    expect(blocked.locator(".tests")).to_contain_text("tests/test_new.py")
    expect(blocked.locator("ins .k").first).to_have_text("def ")
    assert hot.locator("del").all_text_contents() == [hot_source(12).split("\n")[41]]
    assert hot.locator("ins").all_text_contents() == [hot_source(99).split("\n")[41]]
    assert hot.locator("ins mark").all_text_contents() == ["99"]
    expect(hot.locator(".fixes")).to_contain_text(f"Fix crash {MARKUP}")
    assert float(page.locator("#risk circle").get_attribute("cx")[:-1]) == round(100 * review["risk"]["percentile"], 1)
    for part, text in {"missing": "app/twin.py", "people": "author-b", "moves": "m01.py", "moved": "moved.py"}.items():
        expect(page.locator(f"#{part}")).to_contain_text(text)
    assert "diff" not in review and "texts" not in review


def test_context_opens_to_the_whole_file(file, visit):
    hot = visit(file).locator(".stop", has_text=f"{HOT}:42")
    while hot.locator(".more").count():
        hot.locator(".more").first.click()
    assert hot.locator(".row:not(del)").all_text_contents() == hot_source(99).splitlines()


def test_code_stays_text(file, visit):
    page = visit(file)
    shown = page.locator(".stop", has_text="fresh").locator("ins")
    expect(shown).to_have_count(2)
    assert shown.all_text_contents() == HOSTILE.replace("\u202e", "\\u202e").splitlines()
    assert not page.locator("img").count()


def test_the_keyboard_goes_through_stops_and_files_and_ticks_survive_a_reload(file, visit):
    page = visit(file)
    for key in "jjjkx":
        page.keyboard.press(key)
    expect(page.locator("#stop-2")).to_be_focused()
    expect(page.locator("#stop-2")).to_be_in_viewport()
    for key in "jjx":
        page.keyboard.press(key)
    expect(page.locator(".file[aria-current] ins")).to_have_text("DROP TABLE users;")
    page.reload()
    expect(page.locator("#progress")).to_have_text("2 of 6 read")
    assert [box.is_checked() for box in page.locator(".step input").all()] == [False, True, False, True, False, False]


def test_on_a_phone(file, visit):
    page = visit(file, viewport={"width": 360, "height": 700}, has_touch=True)
    for button in ("next", "next", "tick"):
        page.locator(f"#{button}").tap()
    expect(page.locator("#stop-2 input")).to_be_checked()
    expect(page.locator("#stop-2 ins").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_nothing_is_dropped_from_a_large_change(repo, visit):
    spread = "".join(f"x{number} = {{0}}\n" + "pass\n" * 30 for number in range(5))
    repo.commit("Add", {"a.py": spread.format(0)})
    many = "".join(f"def f{number}():\n    return {number}\n" for number in range(520))
    repo.stage({"a.py": spread.format(1), "b.py": many})
    repo.run("review", "--staged", "-o", "../r.html")
    page = visit(repo.path.parent / "r.html")
    expect(page.locator(".stop ins")).to_have_count(5 + 2 * 520)
    assert "a.py:1, 32, 63, 94, 125" in page.locator("#reading").text_content()


def test_no_change(repo, visit):
    repo.commit("Add", {"a.py": branchy()})
    repo.run("review", "--staged", "-o", "../r.html")
    expect(visit(repo.path.parent / "r.html").locator("h1")).to_have_text("Nothing has changed")
    check_static_page(visit, repo.path.parent / "r.html")
