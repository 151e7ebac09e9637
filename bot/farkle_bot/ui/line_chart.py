"""A chart of one figure, game by game. It has its own background, so it looks the same in a light and a dark theme.

It has no words, because Pillow's font lacks most scripts.
"""

import io
import math
from collections.abc import Sequence

_BACKGROUND, _GRID, _INK, _CURVE = "#1E1F22", "#4E5058", "#DBDEE1", "#AA8ED6"
# Drawn at twice the size and reduced, which smooths the line.
_WIDTH, _HEIGHT = 1_600, 800
_LEFT, _TOP, _RIGHT, _BOTTOM = 250, 80, _WIDTH - 110, _HEIGHT - 150
_TEXT, _LINE, _DOT = 64, 11, 20
_STEPS = (10, 20, 25, 50, 100, 200, 500, 1_000)


def draw_line(points: Sequence[tuple[int, int]], *, par: int = -1, unit: str = "", ceiling: int = 10**6) -> bytes:
    """A PNG of two or more figures, each with its game's number. For the worker, which alone loads Pillow."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (_WIDTH, _HEIGHT), _BACKGROUND)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(_TEXT)
    first, last = points[0][0], points[-1][0]
    levels = _levels([figure for _, figure in points], ceiling)

    def place(game: int, figure: int) -> tuple[float, float]:
        height = (figure - levels[0]) / (levels[-1] - levels[0])
        return _LEFT + (_RIGHT - _LEFT) * (game - first) / (last - first), _BOTTOM - (_BOTTOM - _TOP) * height

    for level in levels:
        _, y = place(first, level)
        draw.line([(_LEFT, y), (_RIGHT, y)], _GRID, 8 if level == par else 3)
        draw.text((_LEFT - 24, y), f"{level}{unit}", _INK, font, "rm")
    draw.text((_LEFT - 24, _BOTTOM + 90), "#", _INK, font, "rm")
    for game in range(last, first, -math.ceil((last - first) / 4)):
        if (x := place(game, 0)[0]) > _LEFT + 2 * _TEXT:
            draw.text((x, _BOTTOM + 90), str(game), _INK, font, "mm")
    path = [place(*point) for point in points]
    draw.line(path, _CURVE, _LINE, "curve")
    draw.circle(path[-1], _DOT, _CURVE)
    png = io.BytesIO()
    image.reduce(2).save(png, "PNG")
    return png.getvalue()


def _levels(figures: list[int], ceiling: int) -> range:
    """Two to five round levels that enclose the figures."""
    low, high = min(*figures, ceiling - 1), max(figures)
    step = next((step for step in _STEPS if 3 * step >= high - low), _STEPS[-1])
    bottom = low // step * step
    return range(bottom, max(high, bottom + 1) + step, step)
