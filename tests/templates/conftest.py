import json
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.templates.history import grow


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        reason = "The page tests need chromium, chromium-browser or google-chrome on the PATH."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if that page logs anything, or asks for anything but itself."""
    faults, contexts = [], []

    def open_page(file, view="", **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on(
            "request", lambda request: request.url.startswith((file.as_uri(), "blob:")) or faults.append(request.url)
        )
        page.goto(file.as_uri() + view)
        if options.get("java_script_enabled", True) and page.locator("#data").count():
            page.wait_for_selector("html.ready")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def written():
    return {}


@pytest.fixture
def app(written, repo):
    """The known repository, with report.html and report.json beside it. It is made once: do not change it."""
    if not written:
        grow(repo).git("remote", "add", "origin", "https://github.com/owner/app.git")
        repo.run("report", "-o", "../report.html", "-o", "../report.json")
        written["app"] = repo
    return written["app"]


@pytest.fixture
def report_file(app):
    return app.path.parent / "report.html"


@pytest.fixture
def page(visit, report_file):
    return visit(report_file)


@pytest.fixture
def report(report_file):
    return json.loads(report_file.with_suffix(".json").read_text("utf-8"))
