"""The review's chart, whose lines are told apart by colour and number."""

from __future__ import annotations

import math
from collections import Counter
from typing import TYPE_CHECKING

from farkle_bot.ui.chart import BACKGROUND, GRID, Canvas, round_step
from farkle_bot.ui.colours import SEAT_COLOURS

if TYPE_CHECKING:
    from farkle_bot.ai.review import Review

# A phone shows it about 300 points wide.
_WIDTH, _HEIGHT = 1_600, 1_040
_LEFT, _TOP, _RIGHT, _BOTTOM = 250, 80, _WIDTH - 70, _HEIGHT - 150
_TEXT, _LINE, _BADGE = 64, 11, 42

Point = tuple[float, float]


def draw_chart(review: Review) -> bytes:
    canvas = Canvas(_WIDTH, _HEIGHT, _TEXT)
    origin = review.seats[0].start if review.in_points else 0
    lines = [[standing[seat] - origin for _, standing in review.curve] for seat in range(len(review.seats))]
    levels = _point_levels(lines[0]) if review.in_points else {0.0: "0%", 0.25: "", 0.5: "50%", 0.75: "", 1.0: "100%"}
    times = _times(review)
    turns, _ = review.curve[-1]

    def place(time: float, figure: float) -> Point:
        height = (figure - min(levels)) / (max(levels) - min(levels))
        return _LEFT + (_RIGHT - _LEFT) * time / turns, _BOTTOM - (_BOTTOM - _TOP) * height

    for level, label in levels.items():
        _, y = place(0, level)
        canvas.pen.line([(_LEFT, y), (_RIGHT, y)], GRID, 4 if label else 2)
        canvas.label((_LEFT - 24, y), label, "rm")
    every = round_step(turns / 5)
    canvas.label((_LEFT - 24, _BOTTOM + 84), "#", "rm")
    for turn in range(every, turns + 1, every):
        canvas.label((place(turn - 0.5, 0)[0], _BOTTOM + 84), str(turn))
    paths = [list(map(place, times, line)) for line in lines]
    for path, colour in zip(paths, SEAT_COLOURS, strict=False):
        canvas.pen.line(path, colour.rgb, _LINE, "curve")
    if not review.in_points:
        for seat, centre in enumerate(_badge_places(paths)):
            canvas.pen.circle(centre, _BADGE, SEAT_COLOURS[seat].rgb, BACKGROUND, 5)
            canvas.pen.text(centre, str(seat + 1), BACKGROUND, canvas.font, "mm", stroke_width=1)
    return canvas.png()


def _times(review: Review) -> list[float]:
    """Return each point's place on the time axis. All turns are equally wide, with their steps spread across them."""
    steps = Counter(turn for turn, _ in review.curve[1:])
    seen = Counter[int]()
    times = [0.0]
    for turn, _ in review.curve[1:]:
        seen[turn] += 1
        times.append(turn - 1 + seen[turn] / steps[turn])
    return times


def _point_levels(line: list[float]) -> dict[float, str]:
    step = round_step(max(max(line) - min(line), 200) / 4)
    lowest = math.floor(min(line) / step)
    highest = max(math.ceil(max(line) / step), lowest + 1)
    labels: dict[float, str] = {}
    for level in range(lowest * step, (highest + 1) * step, step):
        signed = f"{level // 1_000:+}k" if abs(level) >= 10_000 else f"{level:+}"
        labels[level] = signed if level else "0"
    return labels


def _badge_places(paths: list[list[Point]]) -> list[Point]:
    """Return each line's highest point that no earlier badge covers."""
    places: list[Point] = []
    for path in paths:
        inside = [point for point in path if point[0] > _LEFT + _BADGE]
        free = [point for point in inside if all(math.dist(point, taken) > 2 * _BADGE for taken in places)]
        places.append(min(free or path, key=lambda point: point[1]))
    return places
