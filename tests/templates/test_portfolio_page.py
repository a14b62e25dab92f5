import json
import sys

import pytest
from playwright.sync_api import expect

from tests.support import Repo, branchy, run
from tests.templates.checks import MARKUP, check_static_page
from tests.templates.history import HOT, grow


@pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses these file names.")
def test_the_ranking_with_what_could_not_be_ranked(tmp_path, visit):
    grow(Repo(tmp_path / "app")).clone(tmp_path / "shallow", "--depth", "1")
    Repo(tmp_path / MARKUP).commit("Add", {f"{MARKUP}.py": branchy("work", 30)})
    run("portfolio", "app", "shallow", MARKUP, f"no{MARKUP}", "-o", "p.html", "-o", "p.json", cwd=tmp_path)
    worst = json.loads((tmp_path / "p.json").read_text())["repositories"][0]
    page = visit(tmp_path / "p.html")
    expect(page.locator("h1")).to_have_text(f"{MARKUP} has the lowest quality score of the 2 that could be ranked")
    expect(page.locator("#unranked")).to_contain_text("shallow is not ranked")
    rows = page.locator("#ranking tbody tr")
    expect(rows).to_contain_text([f"{worst['quality']:.3f}", "app", "Shallow clone, so not ranked"])
    expect(rows.last.locator(".score").first).to_have_text("unknown")
    expect(page.locator("#failed")).to_contain_text(f"no{MARKUP} does not exist")
    expect(page.locator("#repository-1")).to_contain_text(f"{MARKUP}.py")
    rows.nth(1).locator("a").press("Enter")
    expect(page.locator(":target tbody tr").first).to_contain_text(HOT)
    check_static_page(visit, tmp_path / "p.html")


def test_nothing_scored(tmp_path, visit):
    run("portfolio", "missing", "-o", "p.html", cwd=tmp_path, expect=2)
    expect(visit(tmp_path / "p.html").locator("h1")).to_have_text("No repository could be scored")
    check_static_page(visit, tmp_path / "p.html")
