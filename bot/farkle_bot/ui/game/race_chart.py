"""The result's picture of the race, with a line in each seat's colour. The bars above it are its key."""

from collections.abc import Iterable

from farkle_bot.engine.log import Change, Log, replay
from farkle_bot.engine.rules import Rules
from farkle_bot.model.recap import scores_by_round
from farkle_bot.ui.chart import BACKGROUND, GRID, INK, Canvas, round_step
from farkle_bot.ui.colours import SEAT_COLOURS

PICTURE_NAME = "race.png"
_WIDTH, _HEIGHT = 1_200, 780
_LEFT, _TOP, _RIGHT, _BOTTOM = 200, 60, _WIDTH - 60, _HEIGHT - 110
_TEXT, _LINE, _DOT, _SQUARE = 50, 10, 19, 12


def draw_race(log: Log) -> bytes:
    return draw_changes(log.rules, replay(log))


def draw_changes(rules: Rules, changes: Iterable[Change]) -> bytes:
    """Return a PNG of each seat's score after each of its turns."""
    canvas = Canvas(_WIDTH, _HEIGHT, _TEXT)
    lines = scores_by_round(changes)
    marks = [mark for line in lines for mark in line]
    rounds = max((mark.round for mark in marks), default=1)
    target = 0 if rules.rounds else rules.target
    highest = max(target, 100, *(mark.score for mark in marks))

    def place(round_: float, score: int) -> tuple[float, float]:
        return _LEFT + (_RIGHT - _LEFT) * round_ / rounds, _BOTTOM - (_BOTTOM - _TOP) * score / highest

    for score in range(0, highest + 1, round_step(highest / 5)):
        _, y = place(0, score)
        canvas.pen.line([(_LEFT, y), (_RIGHT, y)], GRID, 3)
        canvas.label((_LEFT - 24, y), str(score), "rm")
    every = round_step(rounds / 6)
    for round_ in range(every, rounds + 1, every):
        canvas.label((place(round_, 0)[0], _BOTTOM + 64), str(round_))
    if target:  # The finish line is chequered like a flag, which needs no word in any language.
        for column, x in enumerate(range(_LEFT, _RIGHT, _SQUARE)):
            top = place(0, target)[1] - _SQUARE * (column % 2)
            canvas.pen.rectangle((x, top, x + _SQUARE - 1, top + _SQUARE - 1), INK)
    best_last = sorted(range(len(lines)), key=lambda seat: lines[seat][-1].score if lines[seat] else 0)
    for seat in best_last:
        if path := [place(*mark) for mark in lines[seat]]:
            canvas.pen.line(path, SEAT_COLOURS[seat].rgb, _LINE, "curve")
            canvas.pen.circle(path[-1], _DOT, SEAT_COLOURS[seat].rgb, BACKGROUND, 4)
    return canvas.png()
