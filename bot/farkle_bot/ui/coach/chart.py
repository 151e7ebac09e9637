"""The review's chart. It has its own background, so it looks the same in a light and a dark theme.

Pillow's font lacks most scripts, so words stay in the message, and lines are told by colour and number.
"""

from __future__ import annotations

import io
import math
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from farkle_bot.ai.review import Review


class Swatch(NamedTuple):
    emoji: str
    colour: str


SWATCHES = (
    Swatch("🟦", "#55ACEE"),
    Swatch("🟧", "#F4900C"),
    Swatch("🟩", "#78B159"),
    Swatch("🟥", "#F0506A"),
    Swatch("🟪", "#AA8ED6"),
    Swatch("🟨", "#FDCB58"),
    Swatch("🟫", "#C1694F"),
    Swatch("⬜", "#E6E7E8"),
)
_BACKGROUND, _GRID, _INK = "#1E1F22", "#4E5058", "#DBDEE1"
# Drawn at twice the size and reduced, which smooths the lines. A phone shows it about 300 points wide.
_WIDTH, _HEIGHT = 1_600, 1_040
_LEFT, _TOP, _RIGHT, _BOTTOM = 250, 80, _WIDTH - 70, _HEIGHT - 150
_TEXT, _LINE, _BADGE = 64, 11, 42

Point = tuple[float, float]


def draw_chart(review: Review) -> bytes:
    """A PNG with a line for each seat. For the worker, which alone loads Pillow."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (_WIDTH, _HEIGHT), _BACKGROUND)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(_TEXT)
    origin = review.seats[0].start if review.in_points else 0
    lines = [[standing[seat] - origin for _, standing in review.curve] for seat in range(len(review.seats))]
    levels = _point_levels(lines[0]) if review.in_points else {0.0: "0%", 0.25: "", 0.5: "50%", 0.75: "", 1.0: "100%"}
    times, turns = _times(review), review.curve[-1][0]

    def place(time: float, figure: float) -> Point:
        height = (figure - min(levels)) / (max(levels) - min(levels))
        return _LEFT + (_RIGHT - _LEFT) * time / turns, _BOTTOM - (_BOTTOM - _TOP) * height

    for level, label in levels.items():
        _, y = place(0, level)
        draw.line([(_LEFT, y), (_RIGHT, y)], _GRID, 4 if label else 2)
        draw.text((_LEFT - 24, y), label, _INK, font, "rm")
    every = _round_step(turns / 5)
    draw.text((_LEFT - 24, _BOTTOM + 84), "#", _INK, font, "rm")
    for turn in range(every, turns + 1, every):
        draw.text((place(turn - 0.5, 0)[0], _BOTTOM + 84), str(turn), _INK, font, "mm")
    paths = [list(map(place, times, line)) for line in lines]
    for path, swatch in zip(paths, SWATCHES, strict=False):
        draw.line(path, swatch.colour, _LINE, "curve")
    if not review.in_points:
        for number, (x, y) in enumerate(_badge_places(paths)):
            draw.circle((x, y), _BADGE, SWATCHES[number].colour, _BACKGROUND, 5)
            draw.text((x, y), str(number + 1), _BACKGROUND, font, "mm", stroke_width=1)
    png = io.BytesIO()
    image.reduce(2).save(png, "PNG")
    return png.getvalue()


def _times(review: Review) -> list[float]:
    """Each turn is as wide as any other, and its steps are spread across it."""
    steps, seen = Counter(turn for turn, _ in review.curve[1:]), Counter[int]()
    times = [0.0]
    for turn, _ in review.curve[1:]:
        seen[turn] += 1
        times.append(turn - 1 + seen[turn] / steps[turn])
    return times


def _point_levels(line: list[float]) -> dict[float, str]:
    step = _round_step(max(max(line) - min(line), 200) / 4)
    lowest = math.floor(min(line) / step)
    levels = (step * number for number in range(lowest, max(math.ceil(max(line) / step), lowest + 1) + 1))
    return {
        level: f"{level // 1_000:+}k" if abs(level) >= 10_000 else f"{level:+}" if level else "0" for level in levels
    }


def _round_step(at_least: float) -> int:
    return next(step for power in range(9) for digit in (1, 2, 5) if (step := digit * int(10**power)) >= at_least)


def _badge_places(paths: list[list[Point]]) -> list[Point]:
    """Each line's highest point that no earlier badge covers."""
    places: list[Point] = []
    for path in paths:
        inside = [point for point in path if point[0] > _LEFT + _BADGE]
        free = [point for point in inside if all(math.dist(point, taken) > 2 * _BADGE for taken in places)]
        places.append(min(free or path, key=lambda point: point[1]))
    return places
