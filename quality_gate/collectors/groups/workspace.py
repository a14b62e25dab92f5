"""The packages that a repository declares, and the files of each."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from quality_gate.collectors.groups.manifests import READERS, Manifest
from quality_gate.config.globs import Globs
from quality_gate.decoding import text_of
from quality_gate.git.objects import Objects
from quality_gate.paths import folder_of, folders_above, name_of
from quality_gate.storage.cache import Cache, pack, unpack
from quality_gate.storage.code_digest import code_digest

MOST_IN_ONE_PACKAGE = 0.9
"""Of the files. A project with a manifest for its tools or its site is still one package, best split by folders."""


class Package(NamedTuple):
    folder: str
    name: str | None
    """None for the code that lies in no package."""
    system: str | None


NO_PACKAGE = Package("", None, None)


class Workspace:
    """Says which package holds each of `paths`. A manifest with none of them below it is not read."""

    def __init__(self, tree: Mapping[str, str], paths: Sequence[str], objects: Objects, stored: Cache) -> None:
        self.damaged: list[str] = []
        """The manifests that could not be read."""
        folders = {above for folder in set(map(folder_of, paths)) for above in (folder, *folders_above(folder))}
        places = [path for path in tree if name_of(path) in READERS and folder_of(path) in folders]
        # Only Gradle declares a package that has no manifest of its own, so most repositories need no reading.
        if not any(folder_of(place) or READERS[place][0] == "gradle" for place in places):
            places = []
        manifests = list(self._read({place: tree[place] for place in places}, objects, stored)) if places else []
        self._members: dict[tuple[str, str], list[str]] = {}
        for system, folder, manifest in manifests:
            if manifest.members:
                self._members.setdefault((system, folder), []).extend(manifest.members)
        self._globs = cache(self._globs_of)
        self._packages: dict[str, Package] = {}
        for package in self._declared(manifests):
            self._packages.setdefault(package.folder, package)
        self._at_folder = cache(self._nearest)
        sizes = Counter(map(self.package_of, paths))
        declared = bool(self._members) or any(manifest.projects for _, _, manifest in manifests)
        self.has_packages = len(sizes) > 1 and (declared or max(sizes.values()) <= MOST_IN_ONE_PACKAGE * len(paths))

    def package_of(self, path: str) -> Package:
        return self._at_folder(folder_of(path))

    def _nearest(self, folder: str) -> Package:
        return self._packages.get(folder) or (self._at_folder(folder_of(folder)) if folder else NO_PACKAGE)

    def _read(self, blobs: Mapping[str, str], objects: Objects, stored: Cache) -> Iterator[tuple[str, str, Manifest]]:
        space, keys = (
            code_digest(__name__),
            {place: f"{blob} {name_of(place)}" for place, blob in blobs.items()},
        )
        known = stored.load(space, list(keys.values()))
        unread = [place for place in blobs if keys[place] not in known]
        contents = objects.read([blobs[place] for place in unread])
        new = {
            keys[place]: pack(_parsed(place, contents[blobs[place]])) for place in unread if blobs[place] in contents
        }
        stored.save(space, new.items())
        known |= new
        for place, key in keys.items():
            if fields := key in known and unpack(known[key]):
                yield READERS[name_of(place)][0], folder_of(place), Manifest(*fields)
            else:
                self.damaged.append(place)

    def _declared(self, manifests: Iterable[tuple[str, str, Manifest]]) -> Iterator[Package]:
        for system, folder, manifest in manifests:
            if manifest.name is not None and self._is_member(system, folder):
                yield Package(folder, manifest.name or name_of(folder) or ".", system)
            yield from (Package(_joined(folder, place), name, system) for place, name in manifest.projects)

    def _is_member(self, system: str, folder: str) -> bool:
        """Below a workspace of its own build system, a manifest counts only if that lists it, or it is one itself."""
        roots = [root for root in (folder, *folders_above(folder)) if (system, root) in self._members]
        if not roots or roots[0] == folder:
            return True
        return any(set(self._globs(system, root).matching(folder)) == {True} for root in roots)

    def _globs_of(self, system: str, root: str) -> Globs[bool]:
        members = self._members[system, root]
        return Globs((_joined(root, glob.removeprefix("!")), not glob.startswith("!")) for glob in members)


def _parsed(place: str, data: bytes) -> tuple[object, ...] | None:
    _, reader = READERS[name_of(place)]
    try:
        return tuple(reader(text_of(data).replace("\r", "")))
    except ValueError, SyntaxError, RecursionError:
        return None


def _joined(folder: str, relative: str) -> str:
    path = posixpath.normpath(posixpath.join(folder, relative))
    return "" if path == "." else path
