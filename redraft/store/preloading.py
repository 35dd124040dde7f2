"""Loading the database library quickly, in a process that is Redraft's own."""

import sys
from importlib import import_module

_UNUSED = ("numpy", "pandas")


def preload() -> None:
    """sqlite-utils spends half a second importing libraries whose types the store never gives it.

    They are hidden while it loads, so call this before any other thread could need them.
    """
    hidden = [name for name in _UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("sqlite_utils")
    finally:
        for name in hidden:
            del sys.modules[name]
