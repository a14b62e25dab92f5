"""Links the outlines: what each class extends and uses, and what each file depends on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from quality_gate.collectors.design.java_names import JavaNames
from quality_gate.collectors.design.python_names import PythonNames
from quality_gate.collectors.design.records import NO_CLASS, THIRD_PARTY, Class, Outline, Unit
from quality_gate.languages import language_of


@dataclass(frozen=True)
class Graph:
    classes: dict[Unit, Class]
    superclasses: dict[Unit, list[Unit]]
    parents: dict[Unit, list[Unit]]
    """Superclasses, then interfaces."""
    uses: dict[Unit, set[Unit]]
    dependencies: dict[str, set[str]]


class _Names:
    def __init__(self, outlines: Mapping[str, Outline], other_paths: Iterable[str]) -> None:
        python = {path: outline for path, outline in outlines.items() if outline["language"] == "python"}
        unparsed = {path for path in other_paths if (language := language_of(path)) and language.name == "python"}
        self.python = PythonNames(python, {*python, *unparsed})
        self.java = JavaNames({path: outline for path, outline in outlines.items() if path not in python})

    def resolve(self, user: Unit, references: Iterable[str]) -> list[Unit]:
        names = self.python if user.path in self.python.outlines else self.java
        return [unit for reference in references if (unit := names.resolve(user, reference))]

    def bases(self, unit: Unit, record: Class, references: Iterable[str]) -> list[Unit]:
        found = self.resolve(Unit(unit.path, record["outer"]), references)
        return [base for base in dict.fromkeys(found) if base.position != NO_CLASS and base != unit]

    def parents(self, classes: Mapping[Unit, Class]) -> dict[Unit, list[Unit]]:
        return {unit: self.bases(unit, each, each["extends"] + each["implements"]) for unit, each in classes.items()}


def link(outlines: Mapping[str, Outline], other_paths: Iterable[str]) -> Graph:
    outlines = dict(sorted(outlines.items()))
    names = _Names(outlines, other_paths)
    classes = {
        Unit(path, position): record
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
        uses[Unit(path)] = set(names.resolve(Unit(path), outline["uses"]))
        dependencies[path] = {unit.path for unit in names.resolve(Unit(path), outline["imports"])}
    for user, used in uses.items():
        dependencies[user.path].update(unit.path for unit in used)
    for path, paths in dependencies.items():
        paths -= {path, THIRD_PARTY.path}
    return Graph(classes, superclasses, parents, uses, dependencies)
