"""Decides whether a file is product code. docs/languages.md gives the reasons for the defaults."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy

from quality_gate.collectors.files.attributes import Attributes, attribute_files
from quality_gate.collectors.files.conventions import Suspicion, suspicions
from quality_gate.collectors.files.tree_files import TreeFiles
from quality_gate.config.path_patterns import matcher_of
from quality_gate.errors import UserError
from quality_gate.git.diffs import FileDiff
from quality_gate.git.objects import Objects
from quality_gate.languages import NOT_SOURCE, language_of
from quality_gate.paths import name_of
lazy from quality_gate.collectors.files.evidence import Inquiry

_ATTRIBUTES = {
    "binary": "binary",
    "linguist-vendored": "vendored",
    "linguist-generated": "generated",
    "linguist-documentation": "documentation",
}


class Selection:
    """Which files are product code. `exclude` wins over `include`, then `.gitattributes`, then the usual names."""

    def __init__(
        self,
        include: tuple[str, ...],
        exclude: tuple[str, ...],
        attributes: Mapping[str, bytes],
        tree: TreeFiles,
    ) -> None:
        self._included = _matcher(include, "include")
        self._excluded = _matcher(exclude, "exclude")
        self._attributes = Attributes(attributes, tuple(_ATTRIBUTES))
        self._tree = tree
        self._inquiry: Inquiry | None = None

    def why_left_out(self, path: str) -> str | None:
        """None for product code."""
        return self._first_reason(path, self._grounds(path))

    def why_each_is_left_out(self, paths: Iterable[str]) -> dict[str, str | None]:
        """The same answers, with the files whose content decides read in one go."""
        reasons: dict[str, str | None] = {}
        undecided = []
        for path in paths:
            grounds = list(self._grounds(path))
            without_reading = [ground for ground in grounds if not _needs_content(ground)]
            reasons[path] = self._first_reason(path, without_reading)
            if reasons[path] is None and without_reading != grounds:
                undecided.append(path)
        self._tree.read(undecided)
        return reasons | {path: self.why_left_out(path) for path in undecided}

    def after(self, diffs: Iterable[FileDiff]) -> Selection:
        """The same rules, seeing the files that a change adds and edits. Those that it removes are still seen."""
        changed = copy(self)
        changed._tree = self._tree.with_files({diff.path: diff.blob for diff in diffs if diff.blob})
        changed._inquiry = None
        return changed

    def with_attributes_of(self, paths: Iterable[str]) -> Selection:
        """The same rules, for files whose `.gitattributes` were not among those given."""
        widened = copy(self)
        widened._attributes = Attributes(self._tree.read(attribute_files(paths)), tuple(_ATTRIBUTES))
        return widened

    def forces(self, path: str) -> bool:
        """Whether it is measured even if its content looks generated or minified."""
        return self._included(path) or self._attributes.of(path).get("linguist-generated") is False

    def _grounds(self, path: str) -> Iterator[str | Suspicion]:
        """Reasons that are certain, and then names that may still need to be borne out."""
        if language_of(path) is None:
            yield NOT_SOURCE
        elif self._excluded(path):
            yield "excluded by the config"
        elif not self._included(path):
            stated = {_ATTRIBUTES[name]: value for name, value in self._attributes.of(path).items()}
            if stated.get("generated") is False:
                stated["minified"] = False
            if stated.get("documentation") is False:
                stated["example"] = False
            yield from (reason for reason, holds in stated.items() if holds)
            yield from (each for each in suspicions(path) if stated.get(each.convention.reason, True))

    def _first_reason(self, path: str, grounds: Iterable[str | Suspicion]) -> str | None:
        for ground in grounds:
            if isinstance(ground, str):
                return ground
            if self._holds(ground, path):
                return ground.convention.reason
        return None

    def _holds(self, suspicion: Suspicion, path: str) -> bool:
        if not suspicion.convention.evidence:
            return True
        self._inquiry = self._inquiry or Inquiry(self._tree)
        return self._inquiry.bears_out(suspicion, path)


def _needs_content(ground: str | Suspicion) -> bool:
    return isinstance(ground, Suspicion) and ground.folder is None and bool(ground.convention.evidence)


def selection_of(
    include: tuple[str, ...], exclude: tuple[str, ...], objects: Objects, files: Mapping[str, str]
) -> Selection:
    """For a whole tree, given as path and blob."""
    listings = {path: blob for path, blob in files.items() if name_of(path) == ".gitattributes"}
    contents = objects.read(list(listings.values()))
    attributes = {path: contents[blob] for path, blob in listings.items() if blob in contents}
    return Selection(include, exclude, attributes, TreeFiles(objects, files))


def is_test(path: str) -> bool:
    """Whether it has the usual name or place of a test, or of a test's data."""
    return any(each.convention.reason == "test" for each in suspicions(path))


def _matcher(patterns: tuple[str, ...], key: str) -> Callable[[str], bool]:
    try:
        return matcher_of(patterns)
    except (ValueError, re.error) as error:
        raise UserError(f"`{key}` has a pattern that is not valid ({error}). Write it as in .gitignore.") from error
