"""Any result as JSON, one record a line, in pieces so that a huge one is never whole in memory."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

encode = json.JSONEncoder(allow_nan=False, check_circular=False, default=list).encode


def render(result: Mapping[str, Any]) -> Iterator[str]:
    for position, (key, value) in enumerate(result.items()):
        yield f"{',' if position else '{'}\n  {encode(key)}: "
        if isinstance(value, Sequence) and not isinstance(value, str) and value:
            for index, record in enumerate(value):
                yield f"{',' if index else '['}\n    {encode(record)}"
            yield "\n  ]"
        else:
            yield encode(value)
    yield "\n}\n"
