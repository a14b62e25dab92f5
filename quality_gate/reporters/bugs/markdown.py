from quality_gate.reporters.bugs import _words as words
from quality_gate.reporters.text import markdown_code, markdown_table, markdown_text
from quality_gate.results.bugs import Bugs
from quality_gate.results.common import CommitNote


def render(bugs: Bugs) -> str:
    blocks = [f"# {markdown_text(words.title(bugs))}", words.extent(bugs)]
    blocks += [f"> {markdown_text(notice)}" for notice in bugs["notices"]]
    rows = [
        (
            _commit(fix),
            ", ".join(map(markdown_code, fix["files"])),
            "; ".join(map(_commit, fix["introductions"])) or "not linked",
            fix["basis"] or "-",
            words.days(fix),
        )
        for fix in bugs["fixes"]
    ]
    if rows:
        blocks.append(markdown_table(["Fix", "Files", "Introduced by", "Going by", "Days"], rows))
    return "\n\n".join(blocks) + "\n"


def _commit(note: CommitNote) -> str:
    return f"{words.stamp(note)} {markdown_text(note['title'])}"
