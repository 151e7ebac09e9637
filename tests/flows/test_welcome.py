"""A server's first minutes: the welcome card, Set up, and a first game's tips."""

import re

import discord
import pytest
from simcord.backend import serializers

from farkle_bot.store import servers
from tests.harness import daily
from tests.harness.faults import CHANNEL_SEND
from tests.harness.messages import buttons, text, who_is_up
from tests.harness.panel import CHANNEL_SELECT, Panel, saved

WELCOME = "Roll the dice"


async def invite(server, *, system=None, closed=(), unavailable=None):
    """Add the bot to a server that has the channels rules, chat and lobby."""
    backend = server.env.backend
    listening, backend.subscribers[:] = list(backend.subscribers), []
    guild = server.env.create_guild()
    denied = {server.bot.user: discord.PermissionOverwrite(send_messages=False)}
    names = ("rules", "chat", "lobby")
    channels = {name: guild.create_text_channel(name, overwrites=denied if name in closed else None) for name in names}
    backend.guilds[guild.id].system_channel_id = system and channels[system].id
    backend.subscribers[:] = listening
    announce(server, guild, unavailable)
    await server.env.settle()
    return guild


def announce(server, guild, unavailable=None):
    """Discord says `unavailable: false` on connecting and after an outage, and nothing of it on a join."""
    backend = server.env.backend
    payload = serializers.guild_create_payload(backend, backend.guilds[guild.id])
    backend.emit("GUILD_CREATE", payload | {"unavailable": unavailable})


def welcomed(server, guild):
    return [name for name, channel in guild.channels.items() for _ in server.messages_saying(WELCOME, channel)]


@pytest.mark.parametrize(
    ("system", "closed", "expected"),
    [
        ("lobby", (), ["lobby"]),
        (None, ("rules",), ["chat"]),
        ("lobby", ("lobby",), ["rules"]),
        ("lobby", ("rules", "chat", "lobby"), []),
    ],
)
async def test_the_welcome_goes_to_the_system_channel_or_the_first_that_takes_it(server, system, closed, expected):
    assert welcomed(server, await invite(server, system=system, closed=closed)) == expected
    assert server.pinged_by(WELCOME) == [set()] * len(expected)


async def test_there_is_no_second_welcome_and_none_where_the_bot_already_was(server):
    guild = await invite(server)
    await server.restart()
    for each in (guild, server.guild):
        server.env.backend.emit("GUILD_DELETE", {"id": str(each.id), "unavailable": True})
        announce(server, each, unavailable=False)
        await server.env.settle()
        server.env.backend.emit("GUILD_DELETE", {"id": str(each.id)})
        await server.env.settle()
        announce(server, each)
    await server.wait(60)
    assert (welcomed(server, guild), welcomed(server, server.guild)) == (["rules"], [])


async def test_being_added_during_a_gap_in_the_connection_is_welcomed(server):
    guild = await invite(server, unavailable=False)
    announce(server, guild, unavailable=False)
    await server.wait(60)
    assert welcomed(server, guild) == ["rules"]


@pytest.mark.parametrize(("down_for", "expected"), [(60, ["rules"]), (7_200, [])])
async def test_a_welcome_that_failed_comes_after_a_restart_unless_it_is_stale(server, down_for, expected):
    server.env.inject_error(*CHANNEL_SEND, status=503, code=0, times=1)
    guild = await invite(server)
    assert welcomed(server, guild) == []
    await server.restart(down_for)
    await server.wait(60)
    assert (welcomed(server, guild), server.query("SELECT * FROM agenda")) == (expected, [])


async def test_play_begins_a_game_at_once_and_leaves_the_card_standing(server):
    guild = await invite(server)
    channel, eve = guild.channels["rules"], server.member("Eve", guild)
    [card] = server.messages_saying(WELCOME, channel)
    assert [each["label"] for each in buttons(card)] == ["Play now", "How to play", "Daily challenge", "Set up"]

    assert "Daily run" in text(await server.press(eve, "Daily", card))
    assert "Manage Server" in text(await server.press(eve, "Set up", card))
    await server.press(eve, "Play", card)

    assert who_is_up(server.board(channel)) == "Eve"
    assert not (await server.play_out(eve, channel=channel)).is_open
    assert welcomed(server, guild) == ["rules"]


async def test_set_up_is_one_screen(server):
    guild = await invite(server)
    admin, chat = server.member("Eve", guild, manage_guild=True), guild.channels["chat"]
    [card] = server.messages_saying(WELCOME, guild.channels["rules"])
    panel = Panel(server, admin, (await server.press(admin, "Set up", card)).response)

    await panel.choose(chat, kind=CHANNEL_SELECT)
    await panel.press("Turn on")
    await panel.fill("Change zone", {"Time zone": "warsaw"})
    await panel.choose("pl")
    assert "## Set up" in panel.text

    now = saved(server, guild)
    assert (now.channels, now.news_channel, now.time_zone, now.language) == ((chat.id,), chat.id, "Europe/Warsaw", "pl")
    assert server.query(servers.meet, guild.id) is False


def tips(message):
    """The opening words of each tip on a board."""
    return [" ".join(tip.replace("*", "").split()[:3]) for tip in re.findall(r"💡 (.+)", text(message))]


async def test_a_first_game_has_each_tip_while_it_applies_and_the_next_game_has_none(server):
    steps = [
        ("122346", None, ["Bank takes the"]),
        ("22246", "1", ["A roll that"]),
        ("15", "222", ["Every die has"]),
        ("223346", "15", ["A farkle costs"]),
        ("223346", None, ["A farkle costs"]),
        ("223346", None, ["A farkle costs"]),
        ("122346", None, []),  # Only the first three turns are guided step by step.
    ]
    for is_first_game in (True, False):
        await server.slash(server.ann, "start", computers=0)
        assert tips(server.board()) == (["New to Farkle?"] if is_first_game else [])
        for dice, keep, expected in steps:
            await server.roll(server.ann, dice, keep)
            assert tips(server.board()) == (expected if is_first_game else [])
            await server.restart()
        await server.slash(server.ann, "stop")


async def test_only_the_newcomer_at_a_table_is_taught(server):
    await daily.run(server, server.ann, turns=1)
    await server.start(server.ann, server.bob)
    assert tips(server.board()) == []
    await server.turn(server.ann, "223346")
    assert (who_is_up(server.board()), tips(server.board())) == ("Bob", ["New to Farkle?"])
    await server.turn(server.bob, "223346")
    assert tips(server.board()) == ["A farkle costs"]


async def test_the_tip_about_a_farkle_outlasts_a_computers_turn(server):
    await server.slash(server.ann, "start", computers=1)
    await server.turn(server.ann, "223346")
    await server.wait(3)
    assert (who_is_up(server.board()), tips(server.board())) == ("Ann", ["A farkle costs"])
