"""The settings panel and its forms."""

from dataclasses import replace

import discord

from farkle_bot.model.draft import Draft, Saving
from farkle_bot.model.draft import Page as Tab
from farkle_bot.model.features import Feature
from farkle_bot.model.night_form import NightForm
from farkle_bot.model.nights import MOST_NIGHTS, Timetable
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import HOUSE_RULES, ServerSettings, values
from farkle_bot.model.tournament import Format
from farkle_bot.ui.settings import events, fields, forms, nights, pages, panel
from tests.ui.gallery.props import (
    GENEROUS,
    INTERACTION,
    MANY,
    WORLDLY,
    night_in,
)
from tests.ui.states import BIG_ID


def settings_screens(language):
    usual, channels = ServerSettings(), tuple(range(BIG_ID - 25, BIG_ID))
    switches = dict.fromkeys(("locked", "hints", "threads"), True)
    other = ServerSettings(
        rules=replace(GENEROUS, rounds=30),
        timer=7 * 86_400 - 1,
        time_zone="Etc/GMT-14",
        channels=channels,
        language="pt-BR",
        news_channel=BIG_ID,
        ping_role=BIG_ID,
        champion_role=BIG_ID,
        **switches,
    )
    third = other.but(rules=replace(WORLDLY, exact_finish=True), channels=(*channels[3:], 1, 2, 3), timer=60)

    paused = [night_in(language).but(id=MANY - key, paused=True) for key in range(MOST_NIGHTS)]
    full = Timetable(paused, {}, other)

    def shown(draft, note="", unplayable="", timetable=full, cancelled=None):
        facts = {"unplayable": unplayable, "note": note, "timetable": timetable, "cancelled": cancelled}
        return panel.panel_card(INTERACTION, MANY, draft, 0, **facts)

    asking = NightForm(channel_id=BIG_ID, asks_zone=True)
    yield shown(Draft(usual, usual, Tab.NEW_NIGHT, night=asking), timetable=Timetable())
    one_gone = Timetable(paused[1:], {MANY: MANY})
    for kind in Format:
        yield shown(Draft(usual, other, Tab.NIGHTS), timetable=one_gone, cancelled=paused[0].but(format=kind))
    notes = [*(nights.added_note(BIG_ID, is_announced=each) for each in (False, True)), nights.already_added_note()]
    yield from (shown(Draft(usual, other, Tab.NIGHTS), note) for note in notes)
    for tab in Tab:
        yield shown(Draft(usual, usual, tab), timetable=Timetable())
        yield shown(
            Draft(usual, other, tab), panel.dropped_note({name: values(other)[name] for name in HOUSE_RULES}), "?"
        )
        yield from (shown(Draft(other, wanted, tab, overtaken=usual)) for wanted in (other, third))
        for key, form in forms.FORMS.items():
            for typed in ("99999", "Москва", "0.01s", "ams"):
                _, mistakes = fields.read_form(dict.fromkeys(form.fields, typed))
                yield from (
                    shown(draft := Draft(usual, other, tab, mistakes, night=asking)),
                    forms.form(MANY, draft, key, BIG_ID),
                )
    draft = Draft(usual, other, mistakes=fields.read_form({"target": "?"})[1])
    savings = [Saving(draft, Draft(each, each), done) for each, done in ((other, True), (usual, True), (other, False))]
    yield from (shown(each.after, panel.saving_note(each)) for each in (*savings, Saving(draft, draft, False)))
    lost = Refused(Why.ROLE_TOO_POWERFUL, role=BIG_ID, powers=[name for name, _ in discord.Permissions.elevated()][:20])
    yield shown(Draft(other, other), events.switched_off_note(dict.fromkeys(Feature, lost)))
    yield from (events.champion_role_name(), events.role_made_note(BIG_ID))
    yield from (panel.kept_note({"target": 20_000}), pages.overview(other), pages.overview(usual))
