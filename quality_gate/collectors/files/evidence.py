"""Looks in a tree for what bears out a name such as `vendor` or `LabTest.php`, which a feature may have too."""

import re
from collections.abc import Callable, Iterable

from quality_gate.collectors.files import conventions
from quality_gate.collectors.files.conventions import Proof, Suspicion, file_convention, suspicions
from quality_gate.collectors.files.tree_files import TreeFiles
from quality_gate.languages import language_of
from quality_gate.paths import folder_of, folders_above, is_within, name_of
lazy from quality_gate.syntax.scanning import purpose

FILES_SAMPLED = 12


class Inquiry:
    """Looks in one tree for the proof that a suspicion needs, and remembers each answer."""

    def __init__(self, tree: TreeFiles) -> None:
        self._tree = tree
        self._known: dict[tuple[Proof, str], bool] = {}
        self._marked: dict[tuple[str, str], bool] = {}
        self._folder_checks: dict[Proof, Callable[[str], bool]] = {
            Proof.AT_A_ROOT: self._at_a_root,
            Proof.LOOSE_AT_A_ROOT: self._loose_at_a_root,
            Proof.AT_A_SOURCE_ROOT: self._at_a_source_root,
            Proof.NOT_A_ROUTE: lambda folder: conventions.ROUTE_FOLDERS.isdisjoint(folder.split("/")),
            Proof.AMONG_ASSETS: lambda folder: not conventions.ASSET_FOLDERS.isdisjoint(folder.split("/")),
            Proof.IN_A_WEB_ROOT: lambda folder: name_of(folder_of(folder)) == "wwwroot",
            Proof.HOLDS_PROJECTS: self._holds_projects,
            Proof.HOLDS_A_MANUAL: lambda folder: self._has(folder, conventions.MANUAL),
            Proof.HOLDS_TEST_NAMES: lambda folder: any(map(_named_as_a_test, self._own_sources(folder))),
            Proof.HOLDS_TESTS: self._holds_tests,
            Proof.HOLDS_BENCHMARKS: lambda folder: any(map(purpose.is_benchmark, self._sample(folder))),
            Proof.HOLDS_PROGRAMS: self._holds_programs,
            Proof.BESIDE_TESTS: self._beside_tests,
        }

    def bears_out(self, suspicion: Suspicion, path: str) -> bool:
        """Of a file or folder that only history has, nothing is known but its name, and that is believed."""
        folder = suspicion.folder
        if folder is None:
            data = self._tree.read([path]).get(path)
            return data is None or _defines_tests(path, data)
        if any(self._shows(evidence, folder, path) for evidence in suspicion.convention.evidence):
            return True
        needs_files = not conventions.TOLD_BY_THE_PATH.issuperset(suspicion.convention.evidence)
        return needs_files and not self._tree.files_under(folder)

    def _shows(self, evidence: Proof, folder: str, path: str) -> bool:
        if evidence is Proof.FROM_ELSEWHERE:
            return self._from_elsewhere(folder, path)
        if (evidence, folder) not in self._known:
            self._known[evidence, folder] = self._folder_checks[evidence](folder)
        return self._known[evidence, folder]

    def _has(self, folder: str, names: str) -> bool:
        if (folder, names) not in self._marked:
            self._marked[folder, names] = any(map(re.compile(names).fullmatch, self._tree.names_in(folder)))
        return self._marked[folder, names]

    def _at_a_root(self, folder: str) -> bool:
        parent = folder_of(folder)
        return not parent or self._has(parent, conventions.MANIFEST)

    def _loose_at_a_root(self, folder: str) -> bool:
        return self._at_a_root(folder) and "__init__.py" not in self._tree.names_in(folder)

    def _at_a_source_root(self, folder: str) -> bool:
        parent = folder_of(folder)
        return (name_of(parent) == "src" and self._at_a_root(parent)) or self._at_a_root(folder)

    def _holds_projects(self, folder: str) -> bool:
        """Whether it has a manifest of its own, or one of its folders has."""
        is_manifest = re.compile(conventions.MANIFEST).fullmatch
        below = (path[len(folder) + 1 :].split("/")[:2] for path in self._tree.files_under(folder))
        return any(is_manifest(name) for names in below for name in names)

    def _holds_tests(self, folder: str) -> bool:
        likeliest = sorted(self._own_sources(folder), key=lambda path: not _named_as_a_test(path))
        return any(_defines_tests(*file) for file in self._tree.read(likeliest[:FILES_SAMPLED]).items())

    def _holds_programs(self, folder: str) -> bool:
        sample = self._sample(folder)
        return 2 * sum(map(purpose.is_program, sample)) > len(sample)

    def _beside_tests(self, folder: str) -> bool:
        """Whether most of the source files next to it are named as tests."""
        names = [name for name in self._tree.names_in(folder_of(folder)) if language_of(name)]
        return bool(names) and 2 * sum(map(_named_as_a_test, names)) >= len(names)

    def _from_elsewhere(self, folder: str, path: str) -> bool:
        between = (above for above in folders_above(path) if is_within(above, folder))
        if any(self._has(above, conventions.FROM_ELSEWHERE) for above in between):
            return True
        if (Proof.FROM_ELSEWHERE, folder) not in self._known:
            self._known[Proof.FROM_ELSEWHERE, folder] = self._has_other_rights_holders(folder)
        return self._known[Proof.FROM_ELSEWHERE, folder]

    def _has_other_rights_holders(self, folder: str) -> bool:
        """Whether many of its files have a copyright that the code around the folder does not."""
        holders = list(map(purpose.rights_holder, self._sample(folder)))
        if not any(holders):
            return False
        around = (path for path in self._tree.files_under(folder_of(folder)) if not is_within(path, folder))
        ours = set(map(purpose.rights_holder, self._tree.read(_spread(filter(language_of, around))).values()))
        return 3 * sum(bool(holder) and holder not in ours for holder in holders) >= len(holders)

    def _sample(self, folder: str) -> list[bytes]:
        return list(self._tree.read(_spread(filter(language_of, self._tree.files_under(folder)))).values())

    def _own_sources(self, folder: str) -> list[str]:
        """Without the tests that a feature keeps for itself: beside their subject, or in a folder of their own."""
        sources = [path for path in self._tree.files_under(folder) if language_of(path)]
        subjects = {path.rpartition(".")[0] for path in sources}
        return [
            path
            for path in sources
            if not (_named_as_a_test(path) and _subject_of(path) in subjects)
            and not _in_a_test_folder_below(folder, path)
        ]


def _spread(paths: Iterable[str]) -> list[str]:
    """A few, evenly chosen."""
    every = list(paths)
    return every[:: len(every) // FILES_SAMPLED + 1]


def _named_as_a_test(path: str) -> bool:
    convention = file_convention(name_of(path))
    return convention is not None and convention.reason == "test"


def _in_a_test_folder_below(folder: str, path: str) -> bool:
    return any(each.convention.reason == "test" and len(each.folder or "") > len(folder) for each in suspicions(path))


def _subject_of(test: str) -> str | None:
    """`a/b` for `a/b.test.ts` and `a/b_test.go`."""
    found = re.fullmatch(r"(.+)[._](?:test|spec)\.\w+", test)
    return found[1] if found else None


def _defines_tests(path: str, data: bytes) -> bool:
    language = language_of(path)
    return language is not None and purpose.defines_tests(data, language.name)
