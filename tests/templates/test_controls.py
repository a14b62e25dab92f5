"""Every control of the HTML report, in a real browser."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.templates.checks import column
from tests.templates.history import HOT


def test_the_first_screen_agrees_with_the_report(page, report, app):
    assert report == app.json("report")
    risks = sorted((file["risk"] for file in report["files"]), reverse=True)
    half = 1 + sum(total < sum(risks) / 2 for total in itertools.accumulate(risks))
    expect(page.locator("h1")).to_contain_text(f"{half} of 33 files")
    everything = app.json("report", "--budget", "100%")["inspection"]
    assert page.locator(".first [data-file]").all_inner_texts() == [stop["path"] for stop in everything[:5]]
    first = everything[0]
    address = f"https://github.com/owner/app/blob/{report['commit']}/{first['path']}#L{first['lines'][0][0]}"
    expect(page.locator(".first .lines a").first).to_have_attribute("href", address)
    for link in page.locator("header nav a").all():
        link.click()
        expect(page.locator(link.get_attribute("href"))).to_be_in_viewport()


@pytest.mark.parametrize("budget", ["5%", "62.5%", "130", "0h10m"])
def test_the_budget_cuts_the_list_as_the_budget_option_does(page, app, budget):
    report = app.json("report", "--budget", budget)
    page.fill("#budget-text", budget)
    plan, summary = page.inner_text("#plan"), report["summary"]
    assert plan.startswith(f"{summary['effort']} lines") and f"in {len(report['inspection'])} place" in plan
    assert f"about {summary['expected_share']:.0%}" in plan
    assert column(page, "#stops", 3) == [str(stop["effort"]) for stop in report["inspection"][:7]]
    mark = float(page.get_attribute("#budget-mark", "cx").rstrip("%"))
    assert mark == pytest.approx(100 * summary["effort"] / summary["sloc"])
    expect(page.locator("#reading")).to_contain_text("Expected, not measured")


def test_the_map_is_to_scale_and_zooms_by_mouse_and_keyboard(page, report):
    page.locator("#treemap button", has_text="calm/").click(position={"x": 9, "y": 9})
    expect(page.locator("#trail [aria-current]")).to_have_text("calm")
    lines = {file["path"]: file["metrics"]["sloc"] for file in report["files"]}
    tiles = [(tile.get_attribute("href")[6:], tile.bounding_box()) for tile in page.locator("#treemap a").all()]
    areas = [box["width"] * box["height"] / lines[path] for path, box in tiles]
    assert len(areas) == 30 and max(areas) < 1.01 * min(areas)
    focused = page.locator(":focus")
    edges = "({offsetLeft: x, offsetTop: y, offsetWidth: w, offsetHeight: h}) => [x, y, x + w, y + h]"
    for key, crossed in (("Right", 2), ("Down", 3), ("Right", 2), ("Up", 1), ("Left", 0)):
        before = focused.evaluate(edges)
        page.keyboard.press(f"Arrow{key}")
        assert focused.evaluate(edges)[(crossed + 2) % 4] == pytest.approx(before[crossed], abs=1)
    address = focused.get_attribute("href")
    page.keyboard.press("Enter")
    expect(page.locator("#file-name")).to_have_text(address[6:])
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("file="))
    expect(focused).to_have_attribute("href", address)
    page.keyboard.press("Backspace")
    expect(page.locator("#trail [aria-current]")).to_have_text("app")
    expect(page.locator(f"#treemap [href='#file={HOT}']")).to_have_class("tile risk-4")
    page.locator("#trail button").first.click()
    expect(page.locator("#map-note")).to_contain_text("33 files")


@pytest.mark.parametrize("width", [1280, 360])
def test_labels_do_not_overlap_and_nothing_is_wider_than_the_screen(visit, report_file, width):
    page = visit(report_file, viewport={"width": width, "height": 800})
    boxes = page.eval_on_selector_all("#scatter a text", "all => all.map(t => t.getBoundingClientRect().toJSON())")
    assert len(boxes) >= 3
    for a, b in itertools.combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.locator("#scatter a text").first.click()
    expect(page.locator("#file-name")).to_have_text(HOT)
    assert page.eval_on_selector("#file", "view => view.scrollWidth <= view.clientWidth")


def test_a_dot_opens_its_file(page):
    page.locator("#scatter .dots.risk-4").scroll_into_view_if_needed()
    x, y = map(int, re.findall(r"\d+", page.get_attribute("#scatter .dots.risk-4", "d"))[:2])
    page.click("#scatter", position={"x": x, "y": y})
    expect(page.locator("#file-name")).to_have_text(HOT)


def test_the_ranking_sorts_pages_filters_and_searches(page, report):
    paths = [file["path"] for file in report["files"]]
    assert column(page, "#ranked", 2) == paths[:12]
    page.click("#ranked >> text=Next")
    assert column(page, "#ranked", 2) == paths[12:24]
    page.click("#ranked >> text=Previous")
    assert column(page, "#ranked", 2) == paths[:12]
    page.click("#ranked th >> text=File")
    assert column(page, "#ranked", 2) == sorted(paths)[:12]
    page.keyboard.press("Enter")
    assert column(page, "#ranked", 2) == sorted(paths, reverse=True)[:12]
    page.check("#fixed")
    assert column(page, "#ranked", 2) == ["app/twin.py", HOT]
    page.uncheck("#fixed")
    page.select_option("#language", "javascript")
    assert column(page, "#ranked", 2) == ["web/ui.js"]
    page.select_option("#language", "")
    page.fill("#search", "CORE hot")
    assert column(page, "#ranked", 2) == [HOT]
    page.click("#levels >> text=Functions")
    expect(page.locator("#ranked tbody td:nth-child(2)")).to_contain_text(["tangled", "easy"])
    page.fill("#search", "core")
    page.click("#levels >> text=Folders")
    page.click("#ranked [href^='#map']")
    expect(page.locator("#trail [aria-current]")).to_have_text("core")
    page.fill("#search", "absent")
    expect(page.locator("#ranked")).to_contain_text("Nothing to show")


def test_the_view_of_a_file_says_what_explain_says(page, app):
    found = app.json("explain", HOT)
    page.click(f"#ranked [href='#file={HOT}']")
    page.reload()
    expect(page.locator("#file-name")).to_have_text(HOT)
    text = page.inner_text("#file")
    for factor in found["mendable"] + found["history"]:
        cells = page.locator(".factors tr", has_text=re.compile(rf"\W{factor['metric']}:")).locator("td")
        words, _, worse_than, share = cells.all_inner_texts()
        assert words.lower().startswith(factor["words"].lower())
        assert (worse_than, share) == (f"{factor['percentile']}%", f"{factor['share']:.0%}")
    assert all(f"{edit['words']}. Its risk would fall by {edit['gain']:.0%}" in text for edit in found["edits"])
    assert re.findall(r"Fix crash \d in tangled", text) == [fix["title"] for fix in found["fixes"]]
    assert "author-b" in text and "easy" in text
    page.click("#file summary")
    expect(page.locator("#file details")).to_contain_text("lines_added", use_inner_text=True)
    page.click("#file [href='#file=app/twin.py']")
    expect(page.locator("#file-name")).to_have_text("app/twin.py")
    page.go_back()
    expect(page.locator("#file-name")).to_have_text(HOT)
    page.click("#file >> text=Close")
    expect(page.locator("#file")).to_be_hidden()


def test_the_background_and_what_was_left_out(page):
    expect(page.locator("#context")).to_contain_text("100% of the time")
    expect(page.locator("#activity")).to_contain_text("4 changes and 4 fixes in the last year")
    page.click("#skipped summary:has-text('Test')")
    expect(page.get_by_text("tests/test_hot.py")).to_be_visible()


def test_the_theme_follows_the_system_until_chosen_and_print_is_light(visit, report_file):
    page = visit(report_file, color_scheme="dark")

    def is_dark():
        return int(re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]) < 128

    assert is_dark()
    page.click("#theme")
    assert not is_dark()
    page.click("#theme")
    assert is_dark()
    page.emulate_media(media="print")
    assert not is_dark()
    expect(page.locator("#search")).to_be_hidden()
    expect(page.locator("#ranked table")).to_be_visible()


def test_the_ranking_can_be_read_without_scripts(visit, report_file, report):
    page = visit(report_file, java_script_enabled=False)
    files = page.locator("#ranking table:visible").first
    assert files.locator("td:nth-child(2)").all_inner_texts() == [file["path"] for file in report["files"]]
    assert page.locator("#ranking table:visible").count() == 3
    assert page.locator("button:visible, input:visible").count() == 0
