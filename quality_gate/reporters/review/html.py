from quality_gate.reporters.html import render_page
from quality_gate.reporters.review import _words as words
from quality_gate.results.review import Review


def render(review: Review) -> str:
    return render_page("review/page.html.j2", review=review, words=words)
