"""What one file declares and mentions, as plain data that marshal can store."""

from typing import TypedDict

NO_CLASS = -1


class Method(TypedDict):
    kind: str
    """`instance`, `static`, `constructor`, or `private` for an instance method that cannot be overridden."""
    marked_override: bool
    touches: list[str]
    """Names that it reads or writes on its own object."""


class Class(TypedDict):
    name: str
    outer: int
    """The position of the class that it is a member of, or NO_CLASS."""
    abstract: bool
    extends: list[str]
    implements: list[str]
    fields: list[str]
    static_fields: list[str]
    methods: dict[str, Method]
    """By signature: the name, and in Java the parameters' types."""
    calls: list[str]
    """Each distinct call to something other than its own methods."""
    uses: list[str]


class Outline(TypedDict):
    """`extends`, `implements`, `uses` and imports hold references, in the form that the language's resolver reads."""

    language: str
    package: str
    """As a Java file declares it."""
    names: dict[str, str]
    """What each name that is bound for the whole file refers to."""
    wildcards: list[str]
    imports: list[str]
    classes: list[Class]
    uses: list[str]
    """By the code outside every class."""


def new_outline(language: str) -> Outline:
    return Outline(language=language, package="", names={}, wildcards=[], imports=[], classes=[], uses=[])


def new_class(name: str, outer: int) -> Class:
    return Class(
        name=name, outer=outer, abstract=False, extends=[], implements=[],
        fields=[], static_fields=[], methods={}, calls=[], uses=[],
    )  # fmt: skip


def without_repeats(outline: Outline) -> Outline:
    lists = [outline["imports"], outline["uses"]]
    for record in outline["classes"]:
        lists += record["fields"], record["static_fields"], record["calls"], record["uses"]
        lists += (method["touches"] for method in record["methods"].values())
    for names in lists:
        names[:] = sorted(set(names))
    return outline
