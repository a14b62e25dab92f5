"""What the HTML report holds for odd repositories, and what it must never hold."""

import base64
import os
import re
import sys
import zlib
from textwrap import indent

import pytest
from playwright.sync_api import expect

from quality_gate.commands.report import page as preparing
from quality_gate.commands.report import page_details
from quality_gate.reporters.html import _environment, ticks
from quality_gate.reporters.report.html import render
from quality_gate.summary.from_options import ReportOptions
from tests.support import branchy
from tests.templates.history import HOT, grow

MARKUP = "</script><img src=x onerror=alert(1)>{{7*7}}\"'"


def write(repo, *options):
    repo.run("report", *options, "-o", "../page.html")
    return repo.path.parent / "page.html"


def all_text(file):
    """With the packed data unpacked."""
    text = file.read_text("utf-8")
    packed = re.findall(r'id="data-\w+">([^<]+)<', text)
    assert len(packed) == 3
    return text + "".join(zlib.decompress(base64.b64decode(part)).decode() for part in packed)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse these file names.")
def test_hostile_text_stays_text_and_secrets_stay_out(repo, visit):
    path, undecodable = f"a/{MARKUP}#?%41.py", os.fsdecode(b"caf\xe9\xe2\x80\xae.py")
    repo.git("remote", "add", "origin", "https://someone:s3cret@gitlab.com/group/app.git")
    repo.commit("Add", {path: branchy(), undecodable: branchy(), f"tests/{MARKUP}.py": "", "b.py": branchy()})
    for number in range(5):
        repo.commit(
            f"Fix crash {MARKUP} for reporter@example.org", {path: branchy("work", 9 + number)}, 'a&lt;"{{7*7}}'
        )
    file = write(repo)
    assert not re.search(r"s3cret|someone:|@example", all_text(file))
    page = visit(file)
    page.locator("#ranked tbody a").first.click()
    expect(page.locator("#file-name")).to_have_text(path)
    expect(page.locator("#file")).to_contain_text(f"Fix crash {MARKUP}")
    expect(page.locator("#file")).to_contain_text('a&lt;"{{7*7}}')
    source = page.get_attribute("#file >> text=Open the source", "href")
    assert re.fullmatch(r"https://gitlab\.com/group/app/-/blob/\w+/a/[\w%/.]+%23%3F%2541\.py", source)
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("file="))
    page.click(".first [data-file^=caf]")
    page.reload()
    expect(page.locator("#file-name")).to_have_text(r"caf\udce9\u202e.py")
    assert page.locator("img").count() == 0
    assert "author-a" not in all_text(write(repo, "--no-author-names"))


def test_what_changed_since_the_baseline(repo, visit):
    grow(repo).run("baseline")
    repo.commit("Add cases", {HOT: branchy("tangled", 40)})
    page = visit(write(repo))
    expect(page.locator("#since summary")).to_contain_text("worse in 1 place")
    page.click("#since summary")
    page.click("#since [data-file]")
    expect(page.locator("#file")).to_contain_text("Among baseline files")


def test_a_folder_by_whole_files_in_a_shallow_clone(app, tmp_path, visit):
    shallow = app.clone(tmp_path / "shallow", "--depth", "1")
    page = visit(write(shallow, "app/calm", "--unit", "file"))
    expect(page.locator(".notice")).to_contain_text("shallow clone")
    expect(page.locator("#causes")).to_contain_text("by their code alone")
    expect(page.locator("#ranked")).to_contain_text("of 30")
    page.locator("#stops tbody small a").first.click()
    expect(page.locator("#file-name")).to_contain_text("app/calm/")
    expect(page.locator("#file")).to_contain_text("not known")
    for claim in ("None was found", "Nothing in particular", "No two files"):
        expect(page.locator("body")).not_to_contain_text(claim, use_inner_text=True)


def test_a_function_that_holds_others_shows_its_own_lines(repo, visit):
    inner = "".join(f"    x = {number}\n" + indent(branchy(f"inner{number}", 6), "    ") for number in range(5))
    repo.commit("Add", {"a.py": f"def outer(x):\n{inner}    return x\n"})
    stop = next(each for each in repo.json("report", "--budget", "100%")["inspection"] if each["function"] == "outer")
    ranges = ", ".join(str(first) if first == last else f"{first}\N{EN DASH}{last}" for first, last in stop["lines"])
    page = visit(write(repo, "--budget", "100%"), "#level=functions")
    for holder in ("#stops tr", "#ranked tr"):
        lines = page.locator(holder, has_text=re.compile(r"outer lines")).locator(".lines")
        lines.get_by_text("and 3 more").click()
        assert " ".join(lines.inner_text().split()) == f"lines {ranges}"
    expect(visit(write(repo, "--unit", "file")).locator(".first")).to_contain_text("a.py")


def test_repositories_with_next_to_nothing(repo, visit):
    expect(visit(write(repo)).locator("h1")).to_have_text("There is no code to rank")
    for files in ({"notes.txt": "text\n"}, {"empty.py": ""}, {"empty.py": None, "one.py": branchy()}):
        repo.commit("Add", files)
        page = visit(write(repo))
    expect(page.locator("h1")).to_have_text("There is one file")
    page.click("#treemap a")
    expect(page.locator("#file-name")).to_have_text("one.py")


def test_a_measured_curve_is_drawn_and_caps_are_told(app, tmp_path, visit, monkeypatch):
    monkeypatch.setattr(preparing, "MOST_PLACES", 5)
    monkeypatch.setattr(preparing, "MOST_FUNCTIONS", 3)
    monkeypatch.setattr(preparing, "MOST_FILES_WITH_A_TREND", 1)
    monkeypatch.setattr(page_details, "MOST_FILES_IN_FULL", 0)
    prepared = preparing.run_page(ReportOptions(app.path, budget="100%"))[0]
    curve = [(0, 0), (0.2, 0.5), (1, 1)]
    prepared["report"]["backtest"] = {"date": "2020-01-01", "curve": curve, "verdict": "A fifth held half."}
    (file := tmp_path / "page.html").write_text(render(prepared), "utf-8")
    page = visit(file)
    expect(page.locator("#reading")).to_contain_text("Measured on past fixes")
    expect(page.locator("#reading")).to_contain_text("A fifth held half.")
    expect(page.locator("#reading .series.blue")).to_have_attribute("points", "0.0,100.0 20.0,50.0 100.0,0.0 ")
    expect(page.locator("#stops")).to_contain_text("the other 29")
    expect(page.locator("#trend .lead")).to_contain_text("Run quality-gate trend")
    page.click("#levels >> text=Functions")
    expect(page.locator("#ranked")).to_contain_text("30 calmest functions")
    page.click("#ranked [href^='#file=']")
    expect(page.locator("#file details")).to_contain_text("only in quality-gate explain")


def test_the_same_commit_gives_the_same_page(app, report_file):
    assert write(app).read_bytes() == report_file.read_bytes()


def test_another_page_can_use_the_shared_parts(tmp_path, visit):
    source = """{% extends "base.html.j2" %}
    {% import "shared/parts.html.j2" as parts %}{% import "shared/charts.html.j2" as charts %}
    {% block title %}Other{% endblock %}
    {% block content %}
    {{ parts.stats([(3, text)]) }}{{ parts.table(["Name", ">Count"], [(text, 3)]) }}
    {{ parts.source_link(none, text, [(1, 2)]) }}
    {{ charts.bar_chart("Bars", [{"name": text, "value": 1, "low": -1, "high": 3, "text": "1"}]) }}
    {% endblock %}"""
    (file := tmp_path / "page.html").write_text(_environment().from_string(source).render(text=MARKUP), "utf-8")
    page = visit(file)
    assert page.inner_text("main").count(MARKUP) == 4
    assert [page.get_attribute(".bars rect", name) for name in ("x", "width")] == ["25.0%", "25.0%"]


@pytest.mark.parametrize(
    ("low", "high", "steps"),
    [(0, 1, [0, 0.2, 0.4, 0.6, 0.8, 1]), (0, 163, [0, 50, 100, 150, 200]), (-3, 4, [-4, -2, 0, 2, 4])],
)
def test_ticks_are_round_and_reach_both_ends(low, high, steps):
    assert ticks(low, high) == steps
