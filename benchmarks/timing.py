"""Timing, and the rows of a speed table."""

import timeit
from collections.abc import Callable

Row = tuple[str, str, str, str]
"""What was measured, Redraft's figure, what stands beside it, and their ratio."""


def seconds(work: Callable[[], object], times: int = 7) -> float:
    """The best time by the clock on the wall, since whatever else runs can only add to it."""
    return min(timeit.repeat(work, "gc.enable()", number=1, repeat=times))


def beside(what: str, ours: float, other: str, theirs: float) -> Row:
    return what, f"{ours:.3f} s", f"{other}: {theirs:.3f} s", f"{ours / theirs:.2f}×"
