"""The panel's forms. Discord allows five fields in each."""

from typing import NamedTuple

from discord import ui

from farkle_bot.engine.fields import FIELDS
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.draft import Draft
from farkle_bot.model.settings import values
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import custom_id
from farkle_bot.ui.settings.fields import CODE, NAMES, allowed, show
from farkle_bot.ui.text import capital

_LONGEST_TEXT = 100
_EXAMPLES = {
    "straight": "123456",
    "low_straight": "12345",
    "high_straight": "23456",
    "three_pairs": "224466",
    "four_and_pair": "333366",
    "two_triplets": "222444",
    "full_house": "33366",
    "nothing": "223346",
}


class Form(NamedTuple):
    title: str
    fields: tuple[str, ...]


FORMS = {
    "singles": Form(Phrase("Singles"), ("single_one", "single_five")),
    "low": Form(Phrase("Three 1s–3s"), ("three_ones", "three_twos", "three_threes")),
    "high": Form(Phrase("Three 4s–6s"), ("three_fours", "three_fives", "three_sixes")),
    "sets": Form(Phrase("4–6 of a kind"), ("four_of_a_kind", "five_of_a_kind", "six_of_a_kind")),
    "straights": Form(Phrase("Straights"), ("straight", "low_straight", "high_straight")),
    "six": Form(Phrase("Pairs & more"), ("three_pairs", "four_and_pair", "two_triplets", "full_house", "nothing")),
    "amounts": Form(Phrase("House rules"), ("target", "opening", "least_bank", "farkle_penalty", "rounds")),
    "timer": Form(Phrase("Turn timer"), ("timer",)),
    "zone": Form(Phrase("Time zone"), ("time_zone",)),
    "code": Form(Phrase("Copy another server's rules"), (CODE,)),
}
"""The keys stand in posted buttons, so they cannot be renamed."""

FORM_OF = {field: key for key, form in FORMS.items() for field in form.fields}


def form(panel: int, draft: Draft, key: str, nonce: int) -> ui.Modal:
    """Return a form that holds the draft's values, or what was typed where that was rejected.

    `nonce` gives it an id of its own, since a phone fills a form that it has seen before with the old contents.
    """
    modal = ui.Modal(title=say(FORMS[key].title), custom_id=custom_id("settings-submit", panel, key, nonce))
    held = values(draft.wanted)
    for name in FORMS[key].fields:
        label = say(NAMES[name])
        text = None if name in (CODE, "time_zone") else show(name, held[name])
        if name in draft.mistakes:
            label = f"⚠️ {label}"
            text = draft.mistakes[name].typed
        takes = capital(allowed(name).replace("`", ""))
        field = ui.TextInput[ui.Modal](custom_id=name, default=text, placeholder=takes, max_length=_LONGEST_TEXT)
        modal.add_item(ui.Label(text=label, description=_description(name, takes), component=field))
    return modal


def _description(name: str, takes: str) -> str:
    """Say what a field means and what it `takes`, or only the first if both do not fit. A form hides the page."""
    if name in _EXAMPLES:
        meaning = say("Such as {dice}.", dice=" ".join(_EXAMPLES[name]))
    elif name in FIELDS and FIELDS[name].times:
        meaning = say("Points; or x2 for twice what three score; or +500 to add to that; or off.")
    else:
        meaning = say(FIELDS[name].meaning) if name in FIELDS else ""
    both = f"{meaning} {takes}".strip()
    return both if len(both) <= _LONGEST_TEXT else meaning
