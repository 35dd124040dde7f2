"""Redraft: revise a proposal with a language model.

Each name is imported on first use, so that `import redraft` is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from redraft.errors import RedraftError

if TYPE_CHECKING:
    from redraft.text.blocks import Block, Draft
    from redraft.text.changes import Flag
    from redraft.text.diff import diff
    from redraft.text.guard import guard
    from redraft.workspace.files import read
    from redraft.workspace.unattended import check, revise

__all__ = ["Block", "Draft", "Flag", "RedraftError", "check", "diff", "guard", "read", "revise"]

_HOMES = {
    "Block": "text.blocks",
    "Draft": "text.blocks",
    "Flag": "text.changes",
    "diff": "text.diff",
    "guard": "text.guard",
    "read": "workspace.files",
    "check": "workspace.unattended",
    "revise": "workspace.unattended",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'redraft' has no attribute {name!r}")
    return getattr(import_module(f"redraft.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
