"""The one Jinja environment. A page extends `base.html.j2`, and is one file that loads nothing."""

import base64
import hashlib
import json
import math
import zlib
from collections.abc import Iterable
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from quality_gate import __version__
from quality_gate.config.shipped import shipped_folder
from quality_gate.reporters.text import printable
from quality_gate.reporters.wording import counted, duration, exact_percent, percent, place

MOST_STEPS = 5


def render_page(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(shipped_folder("templates")),
        autoescape=True,
        extensions=["jinja2.ext.do"],
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {
        "counted": counted,
        "duration": duration,
        "percent": percent,
        "exact_percent": exact_percent,
        "number": _number,
        "share": _share,
        "url": _url,
        "packed": _packed,
        "policy_hash": _policy_hash,
    }
    environment.globals |= {"place": place, "ticks": ticks, "inlined": _inlined, "version": __version__}
    return environment


def ticks(low: float, high: float) -> list[float]:
    """Round, even steps that reach from `low` to `high`."""
    least = ((high - low) or 1) / MOST_STEPS
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))
    first = math.floor(low / step + 1e-9)
    return [round(count * step, 12) for count in range(first, max(math.ceil(high / step - 1e-9), first + 1) + 1)]


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"


def _share(part: float | None) -> str:
    """A small share needs more digits than `percent` gives."""
    if not part or part >= 0.1:
        return percent(part)
    return "<0.01%" if part < 0.0001 else f"{part:.{1 if part >= 0.001 else 2}%}"


def _url(path: str) -> str:
    return quote(path, errors="surrogateescape")


def _inlined(names: Iterable[str]) -> Markup:
    """Our own style sheets or scripts, never a user's text."""
    return Markup("\n".join((shipped_folder("templates") / name).read_text("utf-8") for name in names))


def _policy_hash(source: str) -> Markup:
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'")


def _packed(value: object) -> Markup:
    """JSON, deflated, in base 64: a quarter of the size, and no text in it can end its element."""
    text = json.dumps(value, separators=(",", ":"), allow_nan=False, check_circular=False)
    return Markup(base64.b64encode(zlib.compress(text.encode(), 4)).decode())
