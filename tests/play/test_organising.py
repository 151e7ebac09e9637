"""Who may open a tournament or a night, and where."""

import pytest

from farkle_bot.engine.presets import PRESETS
from farkle_bot.model.night_form import NightForm
from farkle_bot.model.nights import MOST_NIGHTS, Plan, Repeat
from farkle_bot.model.tournament import Format
from tests.play.room import ADMIN, ANN
from tests.play.words import refusal

HOUR = 3_600
KNOCKOUT = Plan(Format.KNOCKOUT, repeat=None, rules=None)
NIGHTLY = Plan(Format.SPRINT, Repeat.DAILY, rules=None)


async def open_in(room, hours, actor, plan):
    return await room.play.organising.open(actor, plan, int(room.clock.now()) + hours * HOUR, "en", threads=False)


@pytest.mark.parametrize(
    ("actor", "plan", "hours", "settings", "words"),
    [
        (ANN, NIGHTLY, 8, {}, "Manage Server"),
        (ADMIN._replace(parent_id=5), NIGHTLY, 8, {}, "thread"),
        (ANN, KNOCKOUT, -1, {}, "has passed"),
        (ANN, KNOCKOUT, 15 * 24, {}, "days away"),
        (ANN, KNOCKOUT, 8, {"channels": (123,)}, "plays Farkle in <#123>"),
        (ANN, KNOCKOUT._replace(rules=PRESETS["tavern"]), 8, {"locked": True}, "rules are locked"),
    ],
)
async def test_a_refusal_names_its_cause_and_opens_nothing(room, actor, plan, hours, settings, words):
    room.configure(**settings)
    assert words in await refusal(open_in(room, hours, actor, plan))
    assert not room.query("SELECT 1 FROM tournaments UNION ALL SELECT 1 FROM nights")


async def test_a_server_has_at_most_seven_nights(room):
    for number in range(MOST_NIGHTS):
        await open_in(room, 8 + number, ADMIN, NIGHTLY)
    assert "7 game nights" in await refusal(open_in(room, 20, ADMIN, NIGHTLY))


async def add(room, actor=ADMIN, shown_in="Europe/Berlin", **picked):
    form = NightForm(channel_id=77, **picked)
    stamp = form.stamp(form.first_start(room.clock.now(), shown_in))
    return await room.play.organising.add_night(actor, form, stamp, "en", threads=False)


@pytest.mark.parametrize(
    ("actor", "settings", "words"),
    [
        (ANN, {"time_zone": "Europe/Berlin"}, "Manage Server"),
        (ADMIN, {"time_zone": "Asia/Tokyo"}, "no longer the one that was shown"),
        (ADMIN, {"time_zone": "Europe/Berlin", "channels": (ADMIN.channel_id,)}, "plays Farkle in"),
    ],
)
async def test_the_form_is_checked_for_its_own_channel_and_time(room, actor, settings, words):
    room.configure(**settings)
    assert words in await refusal(add(room, actor))
    assert not room.query("SELECT 1 FROM nights")


async def test_the_form_adds_no_night_twice_none_that_clashes_and_no_eighth(room):
    room.configure(time_zone="Europe/Berlin")
    for day in range(MOST_NIGHTS):
        assert await add(room, ADMIN._replace(parent_id=5), day=day)
    assert await add(room) is None
    assert "within an hour" in await refusal(add(room, minute=30))
    assert "7 game nights" in await refusal(add(room, hour=9))
