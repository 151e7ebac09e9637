"""The rating chart. It has its own background, so it looks the same in a light and a dark theme.

It has no words, because Pillow's font lacks most scripts.
"""

import io
import math
from collections.abc import Sequence

from farkle_bot.league.ratings import START

_BACKGROUND, _GRID, _INK, _CURVE = "#1E1F22", "#4E5058", "#DBDEE1", "#AA8ED6"
# Drawn at twice the size and reduced, which smooths the line.
_WIDTH, _HEIGHT = 1_600, 800
_LEFT, _TOP, _RIGHT, _BOTTOM = 250, 80, _WIDTH - 110, _HEIGHT - 150
_TEXT, _LINE, _DOT = 64, 11, 20
_STEPS = (10, 20, 25, 50, 100, 200, 500, 1_000)


def draw_ratings(ratings: Sequence[tuple[int, int]]) -> bytes:
    """A PNG of two or more ratings, each with its game's number. For the worker, which alone loads Pillow."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (_WIDTH, _HEIGHT), _BACKGROUND)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(_TEXT)
    first, last = ratings[0][0], ratings[-1][0]
    levels = _levels([rating for _, rating in ratings])

    def place(game: int, rating: int) -> tuple[float, float]:
        height = (rating - levels[0]) / (levels[-1] - levels[0])
        return _LEFT + (_RIGHT - _LEFT) * (game - first) / (last - first), _BOTTOM - (_BOTTOM - _TOP) * height

    for level in levels:
        _, y = place(first, level)
        draw.line([(_LEFT, y), (_RIGHT, y)], _GRID, 8 if level == START else 3)
        draw.text((_LEFT - 24, y), str(level), _INK, font, "rm")
    draw.text((_LEFT - 24, _BOTTOM + 90), "#", _INK, font, "rm")
    for game in range(last, first, -math.ceil((last - first) / 4)):
        if (x := place(game, START)[0]) > _LEFT + 2 * _TEXT:
            draw.text((x, _BOTTOM + 90), str(game), _INK, font, "mm")
    path = [place(*point) for point in ratings]
    draw.line(path, _CURVE, _LINE, "curve")
    draw.circle(path[-1], _DOT, _CURVE)
    png = io.BytesIO()
    image.reduce(2).save(png, "PNG")
    return png.getvalue()


def _levels(ratings: list[int]) -> range:
    """Two to five round figures that enclose the ratings."""
    low, high = min(ratings), max(ratings)
    step = next((step for step in _STEPS if 3 * step >= high - low), _STEPS[-1])
    bottom = low // step * step
    return range(bottom, max(high, bottom + 1) + step, step)
