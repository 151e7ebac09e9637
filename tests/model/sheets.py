"""Fills in score pads."""

from farkle_bot.engine.presets import CLASSIC
from farkle_bot.model import pad

_BUTTONS = {"roll": pad.roll_on, "bank": pad.bank, "farkle": pad.farkle, "piggyback": pad.piggyback}


def entered(presses, rules=CLASSIC, seats=2):
    """The sheet after such presses as "15 roll 444 bank farkle =350", where the last is a typed total."""
    sheet = pad.blank_sheet(rules, seats)
    for press in presses.split():
        if press in _BUTTONS:
            sheet = _BUTTONS[press](sheet)
        elif press.startswith("="):
            sheet = pad.enter_total(sheet, press[1:])
        else:
            for face in press:
                sheet = pad.tap(sheet, int(face))
    return sheet
