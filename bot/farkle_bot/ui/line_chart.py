"""A chart of one figure, game by game."""

import math
from collections.abc import Sequence

from farkle_bot.ui.chart import GRID, Canvas

_CURVE = "#AA8ED6"
_WIDTH, _HEIGHT = 1_600, 800
_LEFT, _TOP, _RIGHT, _BOTTOM = 250, 80, _WIDTH - 110, _HEIGHT - 150
_TEXT, _LINE, _DOT = 64, 11, 20
_STEPS = (10, 20, 25, 50, 100, 200, 500, 1_000)


def draw_line(points: Sequence[tuple[int, int]], *, par: int = -1, unit: str = "", ceiling: int = 10**6) -> bytes:
    """Return a PNG of two or more points, each a game's number and a figure. The line at `par` is drawn thicker."""
    canvas = Canvas(_WIDTH, _HEIGHT, _TEXT)
    first, last = points[0][0], points[-1][0]
    levels = _levels([figure for _, figure in points], ceiling)

    def place(game: int, figure: int) -> tuple[float, float]:
        height = (figure - levels[0]) / (levels[-1] - levels[0])
        return _LEFT + (_RIGHT - _LEFT) * (game - first) / (last - first), _BOTTOM - (_BOTTOM - _TOP) * height

    for level in levels:
        _, y = place(first, level)
        canvas.pen.line([(_LEFT, y), (_RIGHT, y)], GRID, 8 if level == par else 3)
        canvas.label((_LEFT - 24, y), f"{level}{unit}", "rm")
    canvas.label((_LEFT - 24, _BOTTOM + 90), "#", "rm")
    for game in range(last, first, -math.ceil((last - first) / 4)):
        if (x := place(game, 0)[0]) > _LEFT + 2 * _TEXT:
            canvas.label((x, _BOTTOM + 90), str(game))
    path = [place(*point) for point in points]
    canvas.pen.line(path, _CURVE, _LINE, "curve")
    canvas.pen.circle(path[-1], _DOT, _CURVE)
    return canvas.png()


def _levels(figures: list[int], ceiling: int) -> range:
    """Return two to five round levels that enclose the figures."""
    low, high = min(*figures, ceiling - 1), max(figures)
    step = next((step for step in _STEPS if 3 * step >= high - low), _STEPS[-1])
    bottom = low // step * step
    return range(bottom, max(high, bottom + 1) + step, step)
