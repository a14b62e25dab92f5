"""What the tests of pages share."""

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>{{7*7}}&amp;\"'"


def column(page, holder, number):
    return page.locator(f"{holder} tbody td:nth-child({number})").all_inner_texts()


def check_static_page(visit, file):
    """It reads the same without scripts, fits a phone, has both themes, prints, and its links lead somewhere."""
    page = visit(file, viewport={"width": 360, "height": 700}, color_scheme="dark")
    assert visit(file, java_script_enabled=False).locator("main").text_content() == page.locator("main").text_content()
    assert not page.locator("img").count()
    assert page.evaluate("[...document.links].every(link => document.querySelector(link.hash))")
    for summary in page.locator("details:not([open]) > summary").element_handles():
        summary.press("Enter")
    assert not page.locator("details:not([open])").count()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    dark = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.locator("#theme").press("Enter")
    expect(page.locator("body")).not_to_have_css("background-color", dark)
    page.emulate_media(media="print")
    expect(page.locator("nav")).to_be_hidden()
    expect(page.locator("h1")).to_be_visible()
