import json
import sys

import pytest
from playwright.sync_api import expect

from tests.reporters.pages.checks import MARKUP, check_static_page
from tests.reporters.pages.history import HOT, grow, hot_source
from tests.support import branchy


@pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses these file names.")
def test_a_change_with_every_part(repo, visit):
    grow(repo)
    for number in range(6, 13):
        changes = {HOT: hot_source(number), "app/twin.py": f"A = {number}\n"}
        repo.commit(f"Fix crash {MARKUP}", changes, author="author-b")
    repo.git("switch", "-qc", "topic")
    repo.git("mv", "app/calm/m01.py", "app/calm/moved.py")
    repo.commit("Extend", {HOT: hot_source(99), f"{MARKUP}.py": branchy("fresh", 9), "notes.txt": "more\n"}, "author-c")
    repo.run("review", "--budget", "5", "-o", "../r.html", "-o", "../r.json")
    file = repo.path.parent / "r.html"
    review = json.loads(file.with_suffix(".json").read_text())
    page = visit(file)
    expect(page.locator("h1")).to_have_text("Read 1 line in 1 place first")
    expect(page.locator("#reading > ol > li")).to_contain_text(f"{HOT}:42")
    expect(page.locator("#reading > ol > li")).to_contain_text(f"Past fix: Fix crash {MARKUP}")
    expect(page.locator("#beyond li").first).to_be_hidden()
    expect(page.locator("#beyond")).to_contain_text(f"{MARKUP}.py:1-20")
    assert float(page.locator("#risk circle").get_attribute("cx")[:-1]) == round(100 * review["risk"]["percentile"], 1)
    for part, text in {"missing": "app/twin.py", "people": "author-b", "skim": "moved.py", "others": "notes"}.items():
        expect(page.locator(f"#{part}")).to_contain_text(text)
    page.emulate_media(media="print")
    assert page.locator("#beyond li").first.evaluate("item => item.checkVisibility()")
    check_static_page(visit, file)


def test_no_change(repo, visit):
    repo.commit("Add", {"a.py": branchy()})
    repo.run("review", "--staged", "-o", "../r.html")
    expect(visit(repo.path.parent / "r.html").locator("h1")).to_have_text("Nothing has changed")
    check_static_page(visit, repo.path.parent / "r.html")
