"""A measurement as plain data, which is what workers return and the cache keeps."""

from dataclasses import fields
from operator import attrgetter
from typing import Any

from quality_gate.collectors.product.records import Function, Measurement

type Plain = dict[str, Any]

_OF_A_FUNCTION, _OF_A_FILE = [[field.name for field in fields(kind)] for kind in (Function, Measurement)]
_function_values = attrgetter(*_OF_A_FUNCTION)


def as_plain(measurement: Measurement) -> Plain:
    values = {name: getattr(measurement, name) for name in _OF_A_FILE}
    values["functions"] = list(map(_function_values, measurement.functions))
    values["outside"] = _function_values(measurement.outside)
    return values


def from_plain(values: Plain | str) -> Measurement:
    """A string says why the file was not measured."""
    if isinstance(values, str):
        return Measurement("skipped", values)
    values["functions"] = [Function(*function) for function in values["functions"]]
    values["outside"] = Function(*values["outside"])
    return Measurement(**values)
