"""Teams, ticks, coverage, plans and the trend on the page."""

import os
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from quality_gate import api
from quality_gate.commands.report.page import run_page
from quality_gate.reporters.report.html import render
from quality_gate.summary.from_options import ReportOptions
from tests.support import branchy
from tests.templates.checks import MARKUP, column
from tests.templates.history import HOT

ODD = "-it's $(odd).py"


def write(repo, **options):
    file = repo.path.parent / "report.html"
    file.write_text(render(run_page(ReportOptions(repo.path, **options))[0]), "utf-8")
    return file


def test_a_team_gets_its_own_list_and_the_command_records_its_ticks(visit, repo):
    files = {f"web/{name}.py": branchy(name, size) for size, name in enumerate("abc", 2)}
    owners = "/web/ @org/web\n/app/ @org/app @zoe\n"
    repo.commit(files=files | {HOT: branchy("hot", 3), ODD: branchy("odd"), "CODEOWNERS": owners})
    page = visit(write(repo, budget="100%"), "#level=teams")
    assert column(page, "#ranked", 2) == ["@org/web", "@org/app", "Owned by nobody"]
    page.click("#ranked >> text=@org/web")
    page.fill("#budget-text", "3m")
    own = api.report(repo.path, team="web", budget="3m")
    assert column(page, "#stops", 3) == [str(stop["effort"]) for stop in own["inspection"]] != []
    expect(page.locator("#plan")).to_contain_text(f"about {own['summary']['expected_share']:.0%} of its")
    page.locator("#stops input").first.check()
    page.select_option("#team", "unowned")
    page.locator("#stops input").check()
    page.click("#levels >> text=Files")
    assert column(page, "#ranked", 2) == [ODD]
    page.reload()
    expect(page.locator("#stops input")).to_be_checked()

    command = page.inner_text("#mark-command")
    repo.commit(files={ODD: "\n\n" + branchy("odd")})
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    subprocess.run(["sh", "-c", command], cwd=repo.path, env=os.environ | {"PATH": path}, check=True)
    api.mark(repo.path / HOT, note=MARKUP)
    marks = api.report(repo.path)["marks"]
    assert {mark["path"] for mark in marks if mark["status"] == "read"} == {ODD, HOT, own["inspection"][0]["path"]}

    write(repo)
    page.reload()
    expect(page.locator("#plan")).to_have_text("All of it has been read.")
    expect(page.locator("#ticked")).to_be_hidden()
    expect(page.locator("#marks")).to_contain_text("Read so far: 3 places")
    expect(page.locator("#marks")).to_contain_text(MARKUP)


def test_coverage_plans_packages_and_the_trend_are_shown(visit, repo, tmp_path):
    manifests = {"app/go.mod": "module app", "web/package.json": '{"name": "@org/web"}'}
    repo.commit(files=manifests | {HOT: branchy("hot", 3), "web/a.py": branchy("a", 1)})
    repo.commit(MARKUP, {HOT: branchy("hot", 30)}, days=40)
    lcov = tmp_path / "lcov.info"
    lcov.write_text("SF:web/a.py\nDA:2,1\nDA:3,1\nDA:4,0\nend_of_record\n")
    page = visit(write(repo, budget="100%", metrics=[lcov]), "#level=packages", viewport={"width": 390, "height": 800})
    assert {text.split()[0] for text in column(page, "#ranked", 2)} == {"app", "@org/web"}
    assert "67%" in column(page, "#stops", 5)
    trend = api.trend(repo.path)
    first, last = (point["quality"] for point in trend["points"])
    expect(page.locator("#trend .lead")).to_contain_text(f"quality fell from {first:.4f} to {last:.4f}")
    heights = [float(point.split(",")[1]) for point in page.get_attribute("#trend polyline", "points").split()]
    assert heights[0] < heights[1]
    for name in ("#movers", "#plans"):
        page.click(f"{name} > summary")
    expect(page.locator("#movers")).to_contain_text(MARKUP)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    advice = api.report(repo.path)["plans"][0]["advice"][0]
    expect(page.locator("#plans")).to_contain_text(advice)
    page.click("#plans [data-file]")
    expect(page.locator("#file")).to_contain_text(advice)
