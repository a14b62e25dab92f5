"""The view in the address, Back, handing the list on, print, and a phone."""

import csv
import re

from playwright.sync_api import expect

from tests.templates.checks import column
from tests.templates.history import HOT


def shown(page):
    controls = page.eval_on_selector_all("input, select", "all => all.map(each => [each.value, each.checked])")
    return controls, page.inner_text("main"), page.locator("[aria-pressed=true], [aria-sort]").all_inner_texts()


def test_a_reload_a_link_and_back_show_the_same_view(page, visit, report_file):
    page.click("#theme")
    page.locator("#budget").fill(str(int(page.get_attribute("#budget", "max")) - 1))
    page.click("#stops >> text=Next")
    page.locator("#treemap button", has_text="calm/").click(position={"x": 9, "y": 9})
    page.click("#levels >> text=Functions")
    page.fill("#search", "calm m")
    page.select_option("#language", "python")
    page.click("#ranked th >> text=Lines")
    page.click("#ranked >> text=Next")
    expect(page.locator("#ranked")).to_contain_text("13\N{EN DASH}24 of 30")
    before, address, theme = shown(page), page.url, page.inner_text("#theme")
    page.reload()
    page.wait_for_selector("html.ready")
    assert (shown(page), page.inner_text("#theme")) == (before, theme)
    expect(page.locator("#search")).to_be_in_viewport()
    page.goto("about:blank")
    page.go_back()
    page.wait_for_selector("html.ready")
    assert shown(page) == before
    linked = visit(report_file, address[address.index("#") :])
    assert shown(linked) == before
    expect(linked.locator("#search")).to_be_in_viewport()


def test_every_step_back_does_something(page):
    page.locator("#treemap button", has_text="calm/").click(position={"x": 9, "y": 9})
    zoomed = page.url
    for _ in range(2):
        page.click(f"#ranked [href='#file={HOT}']")
        page.click("#file [href='#file=app/twin.py']")
        expect(page.locator("#file-name")).to_have_text("app/twin.py")
        page.click("#file >> text=Close")
        expect(page).to_have_url(zoomed)
    page.go_back()
    expect(page.locator("#map-note")).to_contain_text("33 files")
    page.go_back()
    assert page.url == "about:blank"


def test_an_address_that_leads_nowhere_says_so(visit, report_file):
    page = visit(report_file, "#file=old/hot.py&budget=-1&level=x&sort=x&page=99&zoom=x&skip=99&stop=%ff")
    expect(page.locator("#file")).to_contain_text("has no such file")
    page.click(f"#file [href='#file={HOT}']")
    expect(page.locator("#file-name")).to_have_text(HOT)
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("file="))
    expect(page.locator("#ranked")).to_contain_text("25\N{EN DASH}33 of 33")
    page.goto(report_file.as_uri() + "#file=tests/test_hot.py")
    expect(page.locator("#file")).to_contain_text("It was left out: test")


def test_the_whole_list_is_copied_saved_and_printed(visit, report_file, app):
    page = visit(
        report_file, "#budget=100%25&search=calm&sort=lines", permissions=["clipboard-read", "clipboard-write"]
    )
    stops = app.json("report", "--budget", "100%")["inspection"]
    page.click("#copy-list")
    expect(page.locator("#handed")).to_have_text(f"Copied {len(stops)} places.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert re.findall(r"^- \[ \] .*?\[(.+?)\\:", copied, re.MULTILINE) == [stop["path"] for stop in stops]
    with page.expect_download() as saving:
        page.click("#save-list")
    rows = csv.DictReader(saving.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["path"], int(row["effort"])) for row in rows] == [(stop["path"], stop["effort"]) for stop in stops]
    page.emulate_media(media="print")
    expect(page.locator("#stops tbody tr")).to_have_count(len(stops))
    expect(page.locator("#ranked tbody tr")).to_have_count(30)
    expect(page.get_by_text("Only files matching “calm”; by lines, descending.")).to_be_visible()
    page.emulate_media(media="screen")
    expect(page.locator("#ranked tbody tr")).to_have_count(12)


def test_on_a_phone_nothing_is_hidden_and_next_stays_put(visit, report_file, report):
    page = visit(report_file, viewport={"width": 390, "height": 800})
    assert not page.locator("#ranked :is(td, th:has(button)):not(:empty, .why):not(:visible)").count()
    expect(page.locator("#ranked td.why").first).to_contain_text("Fixed", use_inner_text=True)
    for file in report["files"][:2]:
        assert file["path"].rpartition("/")[2] in page.inner_text("#map").replace("\n", "")
    turner = page.locator("#ranked >> text=Next")
    turner.click()
    place = turner.bounding_box()
    turner.click()
    assert turner.bounding_box() == place
    page.fill("#search", "tangled")
    page.click("text=Show 1 matching function")
    assert [text.split()[0] for text in column(page, "#ranked", 2)] == ["tangled"]
