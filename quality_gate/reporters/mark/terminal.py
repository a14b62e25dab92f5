from quality_gate.reporters.screen import Screen
from quality_gate.reporters.wording import counted, place
from quality_gate.results.mark import Marks
from quality_gate.results.report import MarkResult

_STATUS = {"read": "read", "changed": "changed: read it again", "gone": "its code is gone"}


def render(result: Marks) -> str:
    screen, marks = Screen(), result["marks"]
    if result["action"] != "list":
        for mark in marks:
            screen.line(f"  {place(mark['path'], mark['lines'])} {mark['function'] or ''}")
        count = len(marks)
        done = f"Marked {counted(count, 'stop')} as read" if result["action"] == "mark" else _removed(count)
        screen.line(f"{done}. Commit {result['file'].partition('/')[0]}/ to share that.")
    elif marks:
        screen.table(["Where", "Read on", "Now", "Note"], map(_row, marks))
    else:
        screen.line("There are no marks here. Make one with `quality-gate mark PATH:LINE`.")
    for notice in result["notices"]:
        screen.line(f"Note: {notice}", "yellow")
    return screen.text()


def _removed(count: int) -> str:
    return f"Removed {counted(count, 'mark')}"


def _row(mark: MarkResult) -> list[object]:
    where = [place(mark["path"], mark["lines"]), *([f"  {mark['function']}"] if mark["function"] else [])]
    return [where, mark["date"], _STATUS[mark["status"]], (mark["note"] or "").split("\n")]
