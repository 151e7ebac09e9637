"""The score pad."""

from dataclasses import replace

from farkle_bot.engine.presets import PRESETS
from farkle_bot.model.location import NO_SERVER
from farkle_bot.model.pad import Pad
from farkle_bot.ui.game.pad import as_typed, draw_pad, moved_note, total_form
from tests.model.sheets import entered
from tests.ui.gallery.props import FACES, GENEROUS, HOST, NAMES, PEOPLE
from tests.ui.states import BIG_ID


def pad_screens(language):
    rules = replace(GENEROUS, final_round=True, opening=0)
    sheets = [
        *(entered(presses, rules, 8) for presses in ("", "44", "123456 roll", "1 roll 11155", "11155 bank")),
        entered("=90000 111 roll 1 bank piggyback 1 roll", rules, 8),
        entered("=90000 111 roll" + " farkle" * 7, rules, 8),
        entered("22222", PRESETS["diez mil"], 8),
    ]
    for sheet in sheets:
        pad = Pad(BIG_ID, NO_SERVER, BIG_ID, language, HOST, PEOPLE, sheet)
        yield from (draw_pad(pad, FACES, with_picture=True), total_form(pad, BIG_ID), moved_note(pad))
    yield as_typed({"players": ", ".join(NAMES)})
