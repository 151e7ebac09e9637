"""The buttons, picker and suggestions for a tournament's `at`. It is Thursday 1 January 2026, at midnight in UTC."""

from datetime import UTC, datetime, time

from farkle_bot.engine.presets import PRESETS
from farkle_bot.model.nights import Repeat
from farkle_bot.model.tournament import Format
from farkle_bot.store import nights
from tests.harness.messages import buttons, components, text


async def ask(server, user, **options):
    answer = await server.slash(user, "tournament", **options)
    assert answer.ephemeral
    assert not server.query("SELECT 1 FROM tournaments UNION ALL SELECT 1 FROM nights")
    return answer.response


async def choose(user, card, menu, value):
    [key] = (each["custom_id"] for each in components(card) if f":start-{menu}:" in each.get("custom_id", ""))
    await user.select(card, [value], custom_id=key)


def opened(server):
    return server.tournament_in(server.channel)


def start(server):
    return f"{datetime.fromtimestamp(opened(server).starts_at, UTC):%d %H:%M}"


async def test_a_reading_opens_the_tournament_with_its_options_after_a_restart(server):
    card = await ask(server, server.ann, at="10:30", rules="tavern", target="1000", opening="300")
    assert [each["label"] for each in buttons(card)] == ["Thu 1 Jan, 10:30", "Thu 1 Jan, 22:30"]
    await server.restart()
    await server.press(server.ann, "Thu 1 Jan, 22:30", card)
    assert start(server) == "01 22:30"
    assert opened(server).rules == PRESETS["tavern"].with_values({"target": 1_000, "opening": 300})
    assert ("You chose" in text(card), buttons(card)) == (True, [])
    sheet = server.channel.last_message
    assert sheet.id == opened(server).messages.board_id
    await server.press(server.bob, "Join", sheet)
    assert len(opened(server).entrants) == 2


async def test_the_picker_sets_a_night_with_its_options(server):
    server.configure(time_zone="Europe/Berlin")
    card = await ask(server, server.admin, at="after dinner", repeat="weekly", format="sprint", rules="tavern")
    await choose(server.admin, card, "hour", "20")
    assert not buttons(card)
    await server.restart()
    await choose(server.admin, card, "day", "2026-01-04")
    await server.press(server.admin, "Sun 4 Jan, 20:15", card)
    [night] = server.query(nights.in_server, server.guild.id)
    assert (night.first_on.day, night.at, night.repeat) == (4, time(20, 15), Repeat.WEEKLY)
    assert (night.format, night.rules) == (Format.SPRINT, PRESETS["tavern"])
    assert "A standing game night" in text(server.channel.last_message)


async def test_a_day_alone_needs_only_its_hour(server):
    card = await ask(server, server.ann, at="12.01.")
    await choose(server.ann, card, "hour", "0")
    await server.press(server.ann, "Mon 12 Jan, 00:00", card)
    assert start(server) == "12 00:00"


async def test_a_button_is_refused_for_whatever_changed_while_it_waited(server):
    card = await ask(server, server.ann, at="1", rules="tavern")
    await server.jump_to("2026-01-01T01:01")
    assert "has passed" in text(await server.press(server.ann, "Thu 1 Jan, 01:00", card))
    server.configure(locked=True)
    await server.press(server.ann, "Thu 1 Jan, 13:00", card)
    assert opened(server) is None
    server.configure(locked=False)
    await server.slash(server.bob, "tournament")
    await server.press(server.ann, "Thu 1 Jan, 13:00", card)
    assert opened(server).organiser.user_id == server.bob.id


async def test_a_suggestion_is_in_the_servers_zone_and_its_label_opens_the_tournament(server):
    server.configure(time_zone="Europe/Berlin")
    early, _ = await server.ann.autocomplete(server.channel, "farkle tournament", "at", "friday 10:30")
    assert early["name"] == "Fri 2 Jan, 10:30 (Europe/Berlin)"
    await server.slash(server.ann, "tournament", at=early["name"])
    assert start(server) == "02 09:30"


async def test_two_quick_presses_set_one_night(server):
    card = await ask(server, server.admin, at="10:30", repeat="daily", rules="tavern")
    first, second = (each["custom_id"] for each in buttons(card))
    late = await server.hold(server.admin.click(card, custom_id=second))
    await server.admin.click(card, custom_id=first)
    await server.release(late)
    assert [night.at for night in server.query(nights.in_server, server.guild.id)] == [time(10, 30)]
