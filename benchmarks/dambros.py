"""The bug prediction data of D'Ambros, Lanza and Robbes (MSR 2010): a CSV file for each of five Java systems."""

from pathlib import Path
from typing import NamedTuple

from quality_gate.tabular.arrays import Floats
from quality_gate.tabular.sheet import Sheet

SYSTEMS = ("eclipse", "mylyn", "equinox", "pde", "lucene")


class System(NamedTuple):
    classes: list[str]
    metrics: dict[str, Floats]
    """In the files' order: 15 of change, 17 of code, 17 WCHU and 17 LDHH."""
    bugs: Floats


def read_systems(folder: Path) -> dict[str, System]:
    systems = {}
    for name in SYSTEMS:
        sheet = Sheet((folder / f"{name}.csv").read_bytes(), name)
        metrics = {each: sheet.values(each) for each in sheet.metrics() if each not in ("bugs", "join_ambiguous")}
        systems[name] = System(sheet.ids, metrics, sheet.values("bugs"))
    return systems
