"""How far a measured share can be trusted."""

import math

_Z = 1.96


def wilson(hits: int, n: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share, as fractions."""
    if n == 0:
        return 0.0, 1.0
    centre = (hits + _Z**2 / 2) / (n + _Z**2)
    half = _Z * math.sqrt(hits * (n - hits) / n + _Z**2 / 4) / (n + _Z**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def share(hits: int, n: int) -> str:
    low, high = wilson(hits, n)
    return f"{hits}/{n}, {hits / max(n, 1):.0%} ({low:.0%}–{high:.0%})"
