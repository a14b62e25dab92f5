"""The metrics of single classes, and how a file's classes are rolled up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from quality_gate.collectors.design.class_or_file import ClassOrFile
from quality_gate.collectors.design.graph import ClassGraph
from quality_gate.collectors.design.hierarchy import ancestors, depths
from quality_gate.syntax.outlines.records import NO_CLASS, Class

SUMMED = ("nof", "nsf", "nom", "nsm", "norm", "nsc", "noc")
LARGEST = ("dit", "six", "cbo", "rfc", "lcom", "lcom_hs")


def rolled_up(classes: Sequence[dict[str, float]]) -> dict[str, float]:
    summed = {name: sum(metrics[name] for metrics in classes) for name in SUMMED}
    return summed | {name: max((metrics[name] for metrics in classes), default=0) for name in LARGEST}


def class_metrics(graph: ClassGraph) -> Iterator[tuple[ClassOrFile, dict[str, float]]]:
    depth = depths(graph.superclasses)
    children = Counter(parent for parents in graph.parents.values() for parent in parents)
    subclasses = Counter(parent for parents in graph.superclasses.values() for parent in parents)
    coupled = _coupled(graph)
    for unit, record in graph.classes.items():
        static = sum(method["kind"] == "static" for method in record["methods"].values())
        methods = len(record["methods"]) - static
        overridden = _overridden(record, [graph.classes[each] for each in ancestors(unit, graph.parents)])
        touched = _fields_touched(record)
        yield unit, {
            "nof": len(record["fields"]),
            "nsf": len(record["static_fields"]),
            "nom": methods,
            "nsm": static,
            "norm": overridden,
            "nsc": children[unit],
            "noc": subclasses[unit],
            "dit": depth[unit],
            "six": (overridden + depth[unit]) / methods if methods else 0,
            "cbo": len(coupled[unit]),
            "rfc": len(record["methods"]) + len(record["calls"]),
            "lcom": lcom(touched),
            "lcom_hs": lcom_henderson_sellers(touched),
        }  # fmt: skip


def _coupled(graph: ClassGraph) -> dict[ClassOrFile, set[ClassOrFile]]:
    coupled = defaultdict(set)
    for user in graph.classes:
        for used in graph.uses[user]:
            if used.position != NO_CLASS:
                coupled[user].add(used)
                coupled[used].add(user)
    return coupled


def _overridden(record: Class, above: list[Class]) -> int:
    def is_inherited(signature: str) -> bool:
        return any(each["methods"][signature]["kind"] == "instance" for each in above if signature in each["methods"])

    return sum(
        method["kind"] == "instance" and (method["marked_override"] or is_inherited(signature))
        for signature, method in record["methods"].items()
    )


def _fields_touched(record: Class) -> list[set[str]]:
    """By each instance method. A constructor sets every field, and would make any class look cohesive."""
    fields = set(record["fields"])
    methods = (method for method in record["methods"].values() if method["kind"] in ("instance", "private"))
    return [fields.intersection(method["touches"]) for method in methods]


def lcom(touched: Sequence[set[str]]) -> int:
    """Pairs of methods that share no field, less those that share one."""
    if not any(touched):
        return 0
    earlier_users: dict[str, int] = defaultdict(int)  # a bit for each method, to spare a loop over the pairs
    sharing = 0
    for index, fields in enumerate(touched):
        partners = 0
        for field in fields:
            partners |= earlier_users[field]
            earlier_users[field] |= 1 << index
        sharing += partners.bit_count()
    pairs = len(touched) * (len(touched) - 1) // 2
    return max(pairs - 2 * sharing, 0)


def lcom_henderson_sellers(touched: Sequence[set[str]]) -> float:
    users = [fields for fields in touched if fields]
    if len(users) < 2:
        return 0
    users_per_field = sum(map(len, users)) / len(set().union(*users))
    return (len(users) - users_per_field) / (len(users) - 1)
