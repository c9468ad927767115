"""How high a man has to hold himself to fire at a figure, and what he then sees of it."""

from defilade.terrain.compiled import Floats, lean
from defilade.terrain.optics import Grid, sight

CLEARANCE = 0.1  # metres that his eye clears an edge by
_SCREENED = 1.0  # density that makes a man try from his knees


@lean
def eye_to_eye(
    grid: Grid, smoke: Floats, x0: float, y0: float, x1: float, y1: float, top: float, brow: float, resting: float,
    knees: float, tallest: float, peer: float,
) -> tuple[float, float, float, float, int, float]:  # fmt: skip
    """The height of his eye, and then as `sight`. An eye is `brow` below the top of a head.

    `resting`, `knees` and `tallest` are heights of his eye. He never tries his knees if that one is 0.
    """
    low, high, density, cover, at = sight(grid, smoke, x1, y1, top - brow, x0, y0, tallest, peer)
    if high <= low:
        return 0.0, low, high, density, cover, at
    eye, limit = min(high, max(low + CLEARANCE if low > 0 else 0.0, resting)), high
    low, high, density, cover, at = sight(grid, smoke, x0, y0, eye, x1, y1, top, peer)
    if density > _SCREENED and eye < knees <= limit:
        higher = sight(grid, smoke, x0, y0, knees, x1, y1, top, peer)
        if higher[2] < density - _SCREENED / 2:
            eye, (low, high, density, cover, at) = knees, higher
    return eye, low, high, density, cover, at
