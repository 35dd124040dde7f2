"""The checklists that ship with Redraft."""

from functools import cache

from redraft.checks.checklist import Checklist
from redraft.checks.importing import load
from redraft.paths import CHECKLISTS

DEFAULT = "sales-proposal"


@cache
def shipped() -> dict[str, Checklist]:
    """By name, the default first."""
    paths = sorted(CHECKLISTS.glob("*.yaml"), key=lambda path: (path.stem != DEFAULT, path.stem))
    return {path.stem: load(path.name, path.read_bytes()) for path in paths}
