"""Imports that cost a hook as little as they can."""

import sys
from importlib import import_module
from types import ModuleType


def import_alone(name: str) -> ModuleType:
    """Another project's module, whose own imports wait until it uses them."""
    mode = sys.get_lazy_imports()
    sys.set_lazy_imports("all")
    try:
        return import_module(name)
    finally:
        sys.set_lazy_imports(mode)
