"""Follows a Python reference (see `python_scopes`) to the file and class that it means."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from posixpath import join

from quality_gate.collectors.design.class_or_file import THIRD_PARTY, ClassOrFile
from quality_gate.paths import folder_of, folders_above, name_of
from quality_gate.syntax.outlines.python_scopes import ASSIGNED
from quality_gate.syntax.outlines.records import NO_CLASS, Outline

type Found = ClassOrFile | str | None
"""A string is a module or package: its path, without extension or `__init__`."""

SOURCE_FOLDERS = ("src", "lib")
MAX_HOPS = 100
"""Of one name, from re-export to re-export."""


class PythonNames:
    def __init__(self, outlines: Mapping[str, Outline], paths: Iterable[str]) -> None:
        """`paths` also has the files that could not be parsed, since others still import them."""
        self.outlines = outlines
        self.files: dict[str, str] = {}
        self.packages: set[str] = set()
        # Later entries win: a package over a module, and source over its stub.
        for path in sorted(paths, key=lambda path: (name_of(path).startswith("__init__."), path.endswith(".py"), path)):
            module = path.rpartition(".")[0]
            if name_of(module) == "__init__":
                module = folder_of(module)
                self.packages.add(module)
            self.files[module] = path
        self.folders = {folder for path in self.files.values() for folder in folders_above(path)}
        self.distributed = self._distributed_packages()
        self.nested = {
            (ClassOrFile(path, record["outer"]), record["name"]): ClassOrFile(path, position)
            for path, outline in outlines.items()
            for position, record in enumerate(outline["classes"])
        }
        self.top_levels: dict[tuple[str, str], str | None] = {}
        self.members: dict[tuple[str, str], Found] = {}

    def resolve(self, user: ClassOrFile, reference: str) -> ClassOrFile | None:
        found = self._follow(user.path, reference, 0)
        if isinstance(found, str):
            return ClassOrFile(self.files[found]) if found in self.files else None
        return found

    def _distributed_packages(self) -> dict[str, str]:
        """Packages that a monorepo's projects install for each other: `any/src/name` and `any/name/name`."""
        by_name = defaultdict(list)
        for package in self.packages:
            parent, name = folder_of(package), name_of(package)
            if parent not in self.packages and name_of(parent).replace("-", "_") in (*SOURCE_FOLDERS, name):
                by_name[name].append(package)
        return {name: packages[0] for name, packages in by_name.items() if len(packages) == 1}

    def _follow(self, path: str, reference: str, hops: int) -> Found:
        module, _, attributes = reference.partition(":")
        names = attributes.split(".") if attributes else []
        found: Found
        if module == "*":
            found = self._from_wildcards(path, names.pop(0), hops) if names else None
        elif module.startswith("#"):
            found = ClassOrFile(path, int(module[1:] or NO_CLASS))
        else:
            found = self._module(path, module)
        for name in names:
            if isinstance(found, str):
                found = self._member(found, name, hops)
            elif found and found.position != NO_CLASS and (found, name) in self.nested:
                found = self.nested[found, name]
            else:
                break
        return found

    def _module(self, path: str, module: str) -> Found:
        parts = module.lstrip(".").split(".")
        if level := len(module) - len(module.lstrip(".")):
            above = list(folders_above(path))
            start = above[level - 1] if level <= len(above) else None
        elif parts[0] in sys.stdlib_module_names:
            return None
        elif (start := self._top_level(folder_of(path), parts.pop(0))) is None:
            return THIRD_PARTY
        return None if start is None else self._existing(join(start, *filter(None, parts)))

    def _existing(self, module: str) -> str | None:
        return module if module in self.files or module in self.folders else None

    def _top_level(self, folder: str, name: str) -> str | None:
        if (folder, name) not in self.top_levels:
            roots = [root for root in folders_above(join(folder, name)) if not root or root not in self.packages]
            places = [join(root, source, name) for root in roots for source in ("", *SOURCE_FOLDERS)]
            regular = (place for place in places if place in self.files)
            namespaces = (place for place in places if place in self.folders)
            self.top_levels[folder, name] = next(regular, None) or self.distributed.get(name) or next(namespaces, None)
        return self.top_levels[folder, name]

    def _member(self, module: str, name: str, hops: int) -> Found:
        if (module, name) not in self.members:
            path = self.files.get(module)
            submodule = self._existing(join(module, name))
            # Stored first, this is also the answer when a name leads back to itself, as in `from . import name`.
            self.members[module, name] = submodule or (ClassOrFile(path) if path else None)
            if path in self.outlines and path and hops < MAX_HOPS:
                if reference := self.outlines[path]["names"].get(name):
                    self.members[module, name] = self._exported(path, reference, hops + 1)
                elif not submodule:
                    self.members[module, name] = self._from_wildcards(path, name, hops) or ClassOrFile(path)
        return self.members[module, name]

    def _exported(self, path: str, reference: str, hops: int) -> Found:
        """A library's name that the file passes on is the file's own, and so is a mere value that it copies."""
        found = self._follow(path, reference.removeprefix(ASSIGNED), hops)
        is_copy = reference.startswith(ASSIGNED) and isinstance(found, ClassOrFile) and found.position == NO_CLASS
        return ClassOrFile(path) if is_copy or found in (None, THIRD_PARTY) else found

    def _from_wildcards(self, path: str, name: str, hops: int) -> Found:
        for module in self._wildcard_sources(path):
            if name in self.outlines[self.files[module]]["names"]:
                return self._member(module, name, hops + 1)
        return None

    def _wildcard_sources(self, path: str) -> Iterator[str]:
        """Those of its sources too. The last import comes first, since it wins."""
        pending, seen = [path], {path}
        for current in pending:
            for wildcard in reversed(self.outlines[current]["wildcards"]):
                module = self._module(current, wildcard.removesuffix(":"))
                if isinstance(module, str) and (source := self.files.get(module, "")) in self.outlines:
                    if source not in seen and len(seen) <= MAX_HOPS:
                        pending.append(source)
                        seen.add(source)
                    yield module
