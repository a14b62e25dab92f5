from quality_gate.reporters.html import render_page
from quality_gate.reporters.portfolio import _words as words
from quality_gate.results.portfolio import Portfolio


def render(portfolio: Portfolio) -> str:
    return render_page("portfolio/page.html.j2", portfolio=portfolio, words=words)
