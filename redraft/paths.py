"""Where Redraft's own files and the user's data are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# Look for the checkout first: an editable install also leaves a copy of `_app`, which goes stale.
_IN_CHECKOUT = all((_PACKAGE.parent / name).is_file() for name in ("app.py", "pyproject.toml"))

ROOT = _PACKAGE.parent if _IN_CHECKOUT else _PACKAGE / "_app"
CHECKLISTS = ROOT / "checklists"
SAMPLES = ROOT / "data" / "samples"


def data_folder() -> Path:
    if chosen := os.environ.get("REDRAFT_DATA"):
        return Path(chosen).expanduser()
    return ROOT / "data" if _IN_CHECKOUT else platformdirs.user_data_path("redraft", appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("redraft", appauthor=False)
