"""Links the outlines: what each class extends and uses, and what each file depends on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from quality_gate.collectors.design.class_or_file import THIRD_PARTY, ClassOrFile
from quality_gate.collectors.design.java_names import JavaNames
from quality_gate.collectors.design.python_names import PythonNames
from quality_gate.languages import language_of
from quality_gate.syntax.outlines.records import NO_CLASS, Class, Outline


@dataclass(frozen=True)
class ClassGraph:
    classes: dict[ClassOrFile, Class]
    superclasses: dict[ClassOrFile, list[ClassOrFile]]
    parents: dict[ClassOrFile, list[ClassOrFile]]
    """Superclasses, then interfaces."""
    uses: dict[ClassOrFile, set[ClassOrFile]]
    dependencies: dict[str, set[str]]


class _Resolvers:
    def __init__(self, outlines: Mapping[str, Outline], other_paths: Iterable[str]) -> None:
        python = {path: outline for path, outline in outlines.items() if outline["language"] == "python"}
        unparsed = {path for path in other_paths if (language := language_of(path)) and language.name == "python"}
        self.python = PythonNames(python, {*python, *unparsed})
        self.java = JavaNames({path: outline for path, outline in outlines.items() if path not in python})

    def resolve(self, user: ClassOrFile, references: Iterable[str]) -> list[ClassOrFile]:
        names = self.python if user.path in self.python.outlines else self.java
        return [unit for reference in references if (unit := names.resolve(user, reference))]

    def bases(self, unit: ClassOrFile, record: Class, references: Iterable[str]) -> list[ClassOrFile]:
        found = self.resolve(ClassOrFile(unit.path, record["outer"]), references)
        return [base for base in dict.fromkeys(found) if base.position != NO_CLASS and base != unit]

    def parents(self, classes: Mapping[ClassOrFile, Class]) -> dict[ClassOrFile, list[ClassOrFile]]:
        return {unit: self.bases(unit, each, each["extends"] + each["implements"]) for unit, each in classes.items()}


def link(outlines: Mapping[str, Outline], other_paths: Iterable[str]) -> ClassGraph:
    outlines = dict(sorted(outlines.items()))
    names = _Resolvers(outlines, other_paths)
    classes = {
        ClassOrFile(path, position): record
        for path, outline in outlines.items()
        for position, record in enumerate(outline["classes"])
    }
    # Twice, because a Java class may extend a nested type that the class around it inherits.
    for _ in range(2):
        parents = names.parents(classes)
        names.java.inherit(parents)
    superclasses = {unit: names.bases(unit, record, record["extends"]) for unit, record in classes.items()}

    uses = {unit: {*names.resolve(unit, record["uses"]), *parents[unit]} - {unit} for unit, record in classes.items()}
    dependencies = {}
    for path, outline in outlines.items():
        uses[ClassOrFile(path)] = set(names.resolve(ClassOrFile(path), outline["uses"]))
        dependencies[path] = {unit.path for unit in names.resolve(ClassOrFile(path), outline["imports"])}
    for user, used in uses.items():
        dependencies[user.path].update(unit.path for unit in used)
    for path, paths in dependencies.items():
        paths -= {path, THIRD_PARTY.path}
    return ClassGraph(classes, superclasses, parents, uses, dependencies)
