"""Follows a Java name to the class that it means, in the compiler's order of search."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from quality_gate.collectors.design.class_or_file import THIRD_PARTY, ClassOrFile
from quality_gate.collectors.design.hierarchy import Parents, ancestors
from quality_gate.paths import folders_above
from quality_gate.syntax.outlines.records import NO_CLASS, Outline

STANDARD_LIBRARY = ("java.", "javax.", "jdk.", "sun.", "com.sun.", "org.w3c.dom.", "org.xml.sax.", "org.ietf.jgss.")


class JavaNames:
    def __init__(self, outlines: Mapping[str, Outline]) -> None:
        self.outlines = outlines
        self.declared: dict[ClassOrFile, dict[str, ClassOrFile]] = defaultdict(dict)
        self.top_level: dict[str, dict[str, ClassOrFile]] = defaultdict(dict)
        """By full name, then by each folder above the class: modules may each have a class of that name."""
        for path, outline in outlines.items():
            for position, record in enumerate(outline["classes"]):
                unit = ClassOrFile(path, position)
                self.declared[ClassOrFile(path, record["outer"])].setdefault(record["name"], unit)
                for folder in folders_above(path) if record["outer"] == NO_CLASS else ():
                    self.top_level[f"{outline['package']}.{record['name']}"].setdefault(folder, unit)
        self.packages = {outline["package"] for outline in outlines.values()}
        self.inherit({})

    def inherit(self, parents: Parents) -> None:
        """From now on, a class also has its ancestors' members."""
        self.parents = parents
        self.lineages: dict[ClassOrFile, list[ClassOrFile]] = {}
        self.static_names: dict[ClassOrFile, set[str]] = {}

    def resolve(self, user: ClassOrFile, reference: str) -> ClassOrFile | None:
        head, *rest = reference.split(".")
        if found := self._in_scope(user, head):
            return self._descend(found, rest)
        if imported := self.outlines[user.path]["names"].get(head):
            return self._qualified(user.path, [*imported.split("."), *rest]) or self._library(imported)
        if found := self._on_demand(user.path, head):
            return self._descend(found, rest)
        return self._qualified(user.path, [head, *rest])

    def _library(self, name: str) -> ClassOrFile | None:
        is_known = name.startswith(STANDARD_LIBRARY) or name.rpartition(".")[0] in self.packages
        return None if is_known else THIRD_PARTY

    def _enclosing(self, unit: ClassOrFile) -> Iterator[ClassOrFile]:
        yield unit
        while unit.position != NO_CLASS:
            unit = ClassOrFile(unit.path, self.outlines[unit.path]["classes"][unit.position]["outer"])
            yield unit

    def _in_scope(self, user: ClassOrFile, name: str) -> ClassOrFile | None:
        return next(filter(None, (self._member(unit, name) for unit in self._enclosing(user))), None)

    def _lineage(self, unit: ClassOrFile) -> list[ClassOrFile]:
        if unit not in self.lineages:
            self.lineages[unit] = [unit, *ancestors(unit, self.parents)]
        return self.lineages[unit]

    def _member(self, unit: ClassOrFile, name: str) -> ClassOrFile | None:
        for owner in self._lineage(unit):
            if name in self.declared.get(owner, ()):
                return self.declared[owner][name]
        return None

    def _on_demand(self, path: str, name: str) -> ClassOrFile | None:
        outline = self.outlines[path]
        for package in (outline["package"], *outline["wildcards"]):
            if found := self._nearest(path, f"{package}.{name}"):
                return found
        for owner in filter(None, (self._qualified(path, each.split(".")) for each in outline["wildcards"])):
            if found := self._member(owner, name) or self._with_static(owner, name):
                return found
        return None

    def _with_static(self, unit: ClassOrFile, name: str) -> ClassOrFile | None:
        if unit not in self.static_names:
            record = self.outlines[unit.path]["classes"][unit.position]
            methods = (key.partition("(")[0] for key, method in record["methods"].items() if method["kind"] == "static")
            self.static_names[unit] = {*record["static_fields"], *methods}
        return unit if name in self.static_names[unit] else None

    def _nearest(self, path: str, full_name: str) -> ClassOrFile | None:
        copies = self.top_level.get(full_name)
        return next(copies[folder] for folder in folders_above(path) if folder in copies) if copies else None

    def _qualified(self, path: str, parts: list[str]) -> ClassOrFile | None:
        name = parts[0]
        for index in range(1, len(parts)):
            name += f".{parts[index]}"
            if found := self._nearest(path, name):
                return self._descend(found, parts[index + 1 :])
        return None

    def _descend(self, unit: ClassOrFile, names: list[str]) -> ClassOrFile:
        """Through nested types, as far as the names are types."""
        for name in names:
            if not (member := self._member(unit, name)):
                break
            unit = member
        return unit
