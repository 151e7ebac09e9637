"""The role that hears of sign-ups, the champion's role, and the marks beside a name."""

import re

import discord
import pytest
from simcord import MemberActor

from farkle_bot.store import people
from farkle_bot.ui.permissions import invite_link
from tests.harness import daily
from tests.harness.knockout import Knockout
from tests.harness.messages import components, text
from tests.harness.panel import Panel, saved
from tests.harness.sprint import Sprint


def owner(server):
    """The server's owner, who may hand out and ping any role."""
    return MemberActor(server.env, server.guild, server.guild.owner)


async def choose(server, setting, role, chooser=None):
    chooser = chooser or owner(server)
    panel = await Panel.open(server, chooser, page="Events")
    [menu] = [
        each for each in components(panel.message) if "choose" in (key := each.get("custom_id", "")) and setting in key
    ]
    await chooser.select(panel.message, [role], custom_id=menu["custom_id"])
    if panel.enabled("Save"):
        await panel.press("Save")
    await server.wait(30)
    return panel.text


def holders(server, role):
    members = server.env.backend.guilds[server.guild.id].members
    return [user_id for user_id, member in members.items() if role.id in member.role_ids]


def strip_the_bot_of(server, permission):
    own = next(role for role in server.env.backend.guilds[server.guild.id].roles.values() if role.managed)
    left = own.permissions & ~discord.Permissions(**{permission: True}).value
    server.env.backend.edit_role(server.guild.id, own.id, {"permissions": left})


async def test_the_role_follows_the_champion_and_goes_when_it_is_turned_off(server):
    role = server.guild.create_role("Champion")
    await Sprint.won_by(server, server.ann, server.bob)
    await choose(server, "champion_role", role)
    assert holders(server, role) == [server.ann.id]

    winner = await (await Knockout.begin(server, 3)).finish()
    await server.restart()
    await server.wait(30)
    assert holders(server, role) == [winner.id]
    await Sprint.won_by(server, server.bob, server.ann)
    await server.wait(30)
    assert holders(server, role) == [server.bob.id]

    panel = await Panel.open(server, page="Events")
    await panel.switch("Champion")
    await panel.press("Save")
    await server.wait(30)
    assert holders(server, role) == []


async def test_erasing_takes_the_role_and_the_mark(server):
    await choose(server, "champion_role", role := server.guild.create_role("Champion"))
    await Sprint.won_by(server, server.bob, server.ann)
    await server.wait(30)
    assert "Done" in text(await server.erase(server.bob))
    await server.start(server.bob, server.ann)
    assert (holders(server, role), "🏆" in server.board_text()) == ([], False)


async def test_a_champion_who_has_left_the_server_stops_nothing(server):
    await Sprint.won_by(server, server.bob, server.ann)
    server.guild.remove_member(server.bob)
    await choose(server, "champion_role", role := server.guild.create_role("Champion"))
    await Sprint.won_by(server, server.ann, server.cat)
    await server.wait(30)
    assert holders(server, role) == [server.ann.id]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("powers", "ban_members"),
        ("powers in a channel", "manage_messages"),
        ("too high", "not below"),
        ("managed", "integration"),
        ("everyone", "everyone's"),
        ("no permission", "Manage Roles"),
    ],
)
async def test_a_role_that_the_bot_should_not_or_cannot_give_is_refused(server, fault, words):
    fields = {
        "powers": {"permissions": discord.Permissions(ban_members=True)},
        "too high": {"position": 99},
        "managed": {"managed": True},
    }
    role = server.guild.create_role("Champion", **fields.get(fault, {}))
    if fault == "powers in a channel":
        server.guild.create_text_channel("staff", overwrites={role: discord.PermissionOverwrite(manage_messages=True)})
    elif fault == "no permission":
        strip_the_bot_of(server, "manage_roles")
    assert words in await choose(server, "champion_role", server.guild.default_role if fault == "everyone" else role)
    assert saved(server).champion_role == 0


async def test_a_role_that_gains_powers_is_given_to_nobody_else(server):
    await choose(server, "champion_role", role := server.guild.create_role("Champion"))
    await Sprint.won_by(server, server.bob, server.ann)
    await server.wait(30)
    server.env.backend.edit_role(
        server.guild.id, role.id, {"permissions": discord.Permissions(kick_members=True).value}
    )
    await Sprint.won_by(server, server.ann, server.bob)
    await server.wait(30)
    assert (holders(server, role), saved(server).champion_role) == ([], 0)
    assert "kick_members" in (await Panel.open(server)).text


async def test_sign_ups_ping_the_role_and_members_cannot_do_so_again_and_again(server):
    await choose(server, "ping_role", role := server.guild.create_role("Players", mentionable=True))
    for number, (user, pings) in enumerate(((server.ann, 1), (server.bob, 1), (server.admin, 2))):
        await server.slash(user, "tournament", server.guild.create_text_channel(f"cup-{number}"))
        assert server.pinged_by("sign-up is open") == [{role.id}] * pings


async def test_a_role_that_cannot_be_pinged_is_refused_and_one_that_is_deleted_is_switched_off(server):
    strip_the_bot_of(server, "mention_everyone")
    assert "allow anyone to mention" in await choose(server, "ping_role", server.guild.create_role("Quiet"))
    await choose(server, "ping_role", role := server.guild.create_role("Players", mentionable=True))
    server.env.backend.delete_role(server.guild.id, role.id)
    await server.slash(server.ann, "tournament")
    assert (server.pinged_by("sign-up is open"), saved(server).ping_role) == ([], 0)
    assert "role was deleted" in (await Panel.open(server)).text


def test_the_invite_link_asks_for_no_power_over_roles():
    asked = discord.Permissions(int(re.search(r"permissions=(\d+)", invite_link(1))[1]))
    assert (asked.manage_roles, asked.mention_everyone) == (False, False)


async def test_the_champion_is_marked_at_the_table_of_their_own_server(server):
    await Sprint.won_by(server, server.bob, server.ann)
    await server.slash(server.ann, "start")
    await server.press(server.bob, "Join")
    assert "Bob🏆" in server.board_text()
    await server.press(server.ann, "Start")
    assert ("Bob🏆" in server.board_text(), "Ann🏆" in server.board_text()) == (True, False)

    await server.slash(server.bob, "start", elsewhere := server.channel_elsewhere(server.bob), computers=1)
    assert "🏆" not in server.board_text(elsewhere)


async def test_seven_daily_runs_in_a_row_are_marked_until_a_day_is_missed(server):
    marked = []
    for day in range(1, 10):
        await server.jump_to(f"2026-01-0{day}T12:00")
        if day <= 7:
            await daily.run(server, server.ann)
        await server.slash(server.ann, "start")
        marked.append("Ann🔥" in server.board_text())
        await server.slash(server.ann, "stop")
    assert marked == [False] * 6 + [True, True, False]


async def test_a_champion_who_is_off_the_boards_does_not_reign(server):
    role = server.guild.create_role("Champion")
    await choose(server, "champion_role", role)
    await Sprint.won_by(server, server.bob, server.ann)
    for off, expected in ((True, []), (False, [server.bob.id])):
        await server.bot.services.db.write(people.set_off_boards, server.guild.id, server.bob.id, off)
        await server.wait(30)
        assert holders(server, role) == expected


async def test_a_role_that_discord_will_not_move_is_switched_off_and_moved_once_it_is_back_on(server):
    role = server.guild.create_role("Champion")
    await Sprint.won_by(server, server.ann, server.bob)
    await choose(server, "champion_role", role)
    server.env.inject_error("DELETE", "/guilds/*/members/*/roles/*", status=403, code=50013)
    await Sprint.won_by(server, server.bob, server.ann)
    await server.wait(30)
    assert "Manage Roles" in (await Panel.open(server)).text
    await choose(server, "champion_role", role)
    assert holders(server, role) == [server.bob.id]
