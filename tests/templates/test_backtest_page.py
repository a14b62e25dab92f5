import json

from playwright.sync_api import expect

from quality_gate.reporters.backtest.html import render
from tests.support import branchy
from tests.templates.checks import MARKUP, check_static_page
from tests.templates.history import HOT, grow, hot_source


def test_a_measured_backtest(repo, visit):
    grow(repo)
    for number in range(6, 36):
        other = {f"app/calm/m{number % 3:02}.py": branchy("calm", number)} if number % 4 == 0 else {}
        repo.commit(f"Fix crash {number}", {HOT: hot_source(number)} | other, days=10)
    replays = ("--budget", "12.5%", "--gate", "--review", "--commits", "5")
    repo.run("backtest", "--at", "HEAD~28", "--horizon", "280", *replays, "-o", "../b.html", "-o", "../b.json")
    file = repo.path.parent / "b.html"
    backtest = json.loads(file.with_suffix(".json").read_text())
    ours = next(each for each in backtest["functions"] if each["name"] == "our inspection list")
    page = visit(file)
    expect(page.locator("main > section").first).to_contain_text(backtest["verdict"])
    expect(page.locator(".level")).to_contain_text(["Measured on this repository's past"] * 3)
    for text in (".verdict", "#functions .plot", "#functions h3 >> nth=1"):
        expect(page.locator(text)).to_contain_text("12.5%")
    page.set_viewport_size({"width": 390, "height": 800})
    page.click("#functions summary")
    page.locator("#functions .scrolls td").last.scroll_into_view_if_needed()
    expect(page.locator("#functions .scrolls tr").last.locator("td").first).to_be_in_viewport(ratio=0.9)
    drawn = page.locator("#functions polyline.orange").get_attribute("points").split()
    assert [round(100 - float(point.split(",")[1]), 2) for point in drawn] == [
        round(100 * found, 2) for _, found in ours["curve"]
    ]
    row = page.locator("#functions details tr", has_text="reading list")
    expect(row.locator("td").nth(1)).to_contain_text(f"{ours['found']['value']:.0%}")
    expect(row).to_contain_text(f"{ours['popt']['low']:.2f} to {ours['popt']['high']:.2f}")
    expect(page.locator("#gate")).to_contain_text("of 5 commits")
    expect(page.locator("#review")).to_contain_text(f"Of {backtest['review']['changes']} changes")

    backtest["repository"] = backtest["cuts"][0]["name"] = MARKUP
    backtest["gate"] |= {"commits": 100, "blocked": 10, "blocked_with_bug": 4, "passed_with_bug": 9}
    backtest["study"] = [{"design": "across releases", "subject": "files", "linear": 0.61, "tree": None, "forest": 1}]
    file.write_text(render(backtest | {"outcome": "loses", "against_size": {"result": "better"}}), "utf-8")
    page = visit(file)
    expect(page.locator("h1")).to_have_text(
        "Here, the reading list is better than size, but worse than another simple rule"
    )
    expect(page.locator("#gate td.number")).to_have_text(["40%", "10%"])
    expect(page.locator("#study td.number")).to_have_text(["0.61", "-", "1.00"])
    expect(page.locator("#method")).to_contain_text(MARKUP)
    check_static_page(visit, file)


def test_too_few_fixes_draws_no_curve(repo, visit):
    grow(repo).run("backtest", "-o", "../b.html")
    page = visit(repo.path.parent / "b.html")
    expect(page.locator("h1")).to_contain_text("too few fixes")
    expect(page.locator("svg")).to_have_count(0)
    check_static_page(visit, repo.path.parent / "b.html")
