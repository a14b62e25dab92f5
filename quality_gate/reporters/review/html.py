from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

from quality_gate.reporters.html import render_page
from quality_gate.reporters.review import _words as words
from quality_gate.reporters.review._highlighting import lines_of
from quality_gate.results.review import FileText, ReviewedFile, ReviewPage, ReviewPlace

CHARACTERS_COLOURED = 4_000_000
"""In all. The files of the first stops get their colours first."""


def render(page: ReviewPage) -> str:
    review = page["review"]
    files, stops = review["changed_files"], words.stops_of(review)
    code = _Code(files, page["texts"])
    diffs = [[code.diff_of(place) for place in (stop, *stop["also"])] for stop in stops]
    first = dict.fromkeys([*(diff["new"] for own in diffs for diff in own), *range(len(files))])
    return render_page(
        "review/page.html.j2",
        review=review,
        words=words,
        stops=stops,
        stop_keys=[code.key_of(stop["path"], stop["function"], own) for stop, own in zip(stops, diffs, strict=True)],
        file_numbers=code.numbers,
        file_keys=[_key(file["path"], text) for file, text in zip(files, page["texts"], strict=True)],
        code={"files": dict(code.coloured(list(first))), "stops": diffs},
    )


class _Code:
    def __init__(self, files: list[ReviewedFile], texts: list[FileText]) -> None:
        self._files, self._texts = files, texts
        self.numbers = {file["path"]: number for number, file in enumerate(files)}
        self._old_numbers = {file["old_path"] or file["path"]: number for number, file in enumerate(files)}
        self._lines = [[(side or "").split("\n") for side in (text["old"], text["new"])] for text in texts]

    def diff_of(self, place: ReviewPlace) -> dict[str, Any]:
        """The old lines of a function that moved are in another file than its new ones."""
        new = self.numbers[place["path"]]
        old = self._old_numbers[place["old_path"]] if place["old_path"] else new
        return {"old": old, "new": new, "hunks": place["hunks"], "notRun": place["not_run"]}

    def key_of(self, path: str, function: str | None, diffs: list[dict[str, Any]]) -> str:
        """A tick stays while a stop's code does, wherever its lines go."""
        code = [
            self._lines[file][side][start - 1 : start - 1 + count]
            for diff in diffs
            for old, deleted, new, added in diff["hunks"]
            for file, side, start, count in ((diff["old"], 0, old, deleted), (diff["new"], 1, new, added))
        ]
        return _key(path, function, code)

    def coloured(self, order: list[int]) -> Iterator[tuple[int, dict[str, Any]]]:
        spent = 0
        for number in order:
            path, text = self._files[number]["path"], self._texts[number]
            spent += len(text["old"] or "") + len(text["new"] or "")
            old, new = (
                lines_of(path, side, spent <= CHARACTERS_COLOURED) if side else []
                for side in (text["old"], text["new"])
            )
            yield number, {"old": old, "new": new, "hunks": text["hunks"], "note": text["why_not_shown"]}


def _key(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=10).hexdigest()
