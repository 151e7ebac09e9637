"""A role gives no more than its chooser could give, and the bot takes away only what it gave."""

import discord
import pytest

from farkle_bot.delivery.champion_role import CHECK_EVERY
from tests.flows.test_honours import choose, holders, strip_the_bot_of
from tests.flows.test_welcome import announce
from tests.harness import books
from tests.harness.messages import text
from tests.harness.panel import Panel, saved
from tests.harness.sprint import Sprint

GIVE, TAKE = (("PUT", "/guilds/*/members/*/roles/*"), ("DELETE", "/guilds/*/members/*/roles/*"))
ROLE_SELECT = 6


def roles(server):
    return server.env.backend.guilds[server.guild.id].roles


async def next_check(server):
    await server.jump(CHECK_EVERY)
    await server.wait(30)


async def offer(server, user=None):
    panel = await Panel.open(server, user, page="Events")
    await panel.press("Turn on")
    return panel


async def crowned(server):
    """Bob holds the role, which was saved by someone who is no longer about."""
    server.configure(champion_role=(role := server.guild.create_role("Champion")).id)
    await Sprint.won_by(server, server.bob, server.ann)
    await server.wait(30)
    assert holders(server, role) == [server.bob.id]
    return role


@pytest.mark.parametrize("chooser", ["without the permission", "with it in this channel", "below it", "above it"])
async def test_only_someone_who_could_hand_a_role_out_may_choose_it(server, chooser):
    people = {"above it": server.member("High", manage_guild=True, manage_roles=True)}
    people["without the permission"] = people["with it in this channel"] = server.admin
    role = server.guild.create_role("Inner circle")  # Each new role is made below the others.
    people["below it"] = server.member("Low", manage_guild=True, manage_roles=True)
    if chooser == "with it in this channel":
        allowed = {server.admin: discord.PermissionOverwrite(manage_roles=True)}
        server.channel = server.guild.create_text_channel("own", overwrites=allowed)
    said = await choose(server, "champion_role", role, people[chooser])
    is_allowed = chooser == "above it"
    assert (saved(server).champion_role == role.id, "could not hand out" not in said) == (is_allowed, is_allowed)


async def test_only_someone_who_could_ping_a_role_may_choose_it(server):
    quiet, loud = server.guild.create_role("Quiet"), server.guild.create_role("Loud", mentionable=True)
    assert "could not ping" in await choose(server, "ping_role", quiet, server.admin)
    assert saved(server).ping_role == 0
    for role, chooser in (
        (loud, server.admin),
        (quiet, server.member("Eve", manage_guild=True, mention_everyone=True)),
    ):
        await choose(server, "ping_role", role, chooser)
        assert saved(server).ping_role == role.id


async def test_a_permission_that_is_lost_before_save_counts(server):
    eve = server.member("Eve", manage_guild=True, manage_roles=True)
    panel = await offer(server, eve)
    await panel.choose(server.guild.create_role("Inner circle"), kind=ROLE_SELECT)
    own = next(role for role in roles(server).values() if role.name == "Eve")
    server.env.backend.edit_role(server.guild.id, own.id, {"permissions": discord.Permissions(manage_guild=True).value})
    await panel.press("Save")
    assert ("could not hand out" in panel.text, saved(server).champion_role) == (True, 0)


async def test_a_saved_role_outlasts_saves_by_an_admin_who_could_not_choose_it(server):
    role = await crowned(server)
    panel = await Panel.open(server, page="Server")
    await panel.press("Allow hints")
    await panel.press("Save")
    await next_check(server)
    assert (saved(server).hints, holders(server, role)) == (True, [server.bob.id])


async def test_the_bot_makes_one_role_with_no_permissions_and_saves_nothing_else(server):
    await Sprint.won_by(server, server.bob, server.ann)
    before, panel = set(roles(server)), await Panel.open(server, page="Server")
    for label in ("Allow hints", "Events", "Turn on"):
        await panel.press(label)
    assert set(roles(server)) == before
    await server.release(*[await server.hold_press(server.admin, "Make the role", panel.message) for _ in range(2)])
    await server.wait(30)
    [made] = [role for role in roles(server).values() if role.id not in before]
    assert (made.permissions, holders(server, made), saved(server).champion_role) == (0, [server.bob.id], made.id)
    assert (saved(server).hints, panel.enabled("Save")) == (False, True)
    await panel.press("Save")
    assert (saved(server).hints, saved(server).champion_role) == (True, made.id)


@pytest.mark.parametrize("opens_a_channel", [False, True])
async def test_the_bots_role_is_used_again_unless_it_has_come_to_open_something(server, opens_a_channel):
    await (await offer(server)).press("Make the role")
    first = saved(server).champion_role
    server.configure(champion_role=0)
    if opens_a_channel:
        overwrites = {server.guild.roles["Farkle champion"]: discord.PermissionOverwrite(view_channel=True)}
        server.guild.create_text_channel("hidden", overwrites=overwrites)
    await (await offer(server)).press("Make the role")
    assert saved(server).champion_role
    assert (saved(server).champion_role != first) == opens_a_channel


@pytest.mark.parametrize(
    ("status", "code", "words"), [(403, 60003, "two-factor"), (400, 30005, "as many roles"), (0, 0, "Manage Roles")]
)
async def test_a_role_that_cannot_be_made_has_its_real_cause_told(server, status, code, words):
    if status:
        server.env.inject_error("POST", "/guilds/*/roles", status=status, code=code)
    else:
        strip_the_bot_of(server, "manage_roles")
    assert words in text(await (await offer(server)).press("Make the role"))
    assert saved(server).champion_role == 0


@pytest.mark.parametrize("route", [GIVE, TAKE])
async def test_two_factor_login_is_named_when_it_stops_the_role_from_moving(server, route):
    await crowned(server)
    server.env.inject_error(*route, status=403, code=60003, times=None)
    await Sprint.won_by(server, server.ann, server.bob)
    await server.wait(30)
    said = (await Panel.open(server)).text
    assert ("two-factor" in said, "Manage Roles" in said) == (True, False)


async def test_a_winner_who_already_had_the_role_keeps_it(server):
    role = await crowned(server)
    server.env.backend.add_member_role(server.guild.id, server.ann.id, role.id)
    await Sprint.won_by(server, server.ann, server.bob)
    await next_check(server)
    await Sprint.won_by(server, server.cat, server.ann)
    await server.wait(30)
    assert holders(server, role) == [server.ann.id, server.cat.id]
    server.configure(champion_role=0)
    await server.wait(30)
    assert holders(server, role) == [server.ann.id]


async def test_an_erased_champion_loses_the_role_through_a_failure_and_a_restart_and_is_then_forgotten(server):
    role = await crowned(server)
    server.env.inject_error(*TAKE, status=503)
    await server.erase(server.bob)
    await server.restart()
    await server.wait(60)
    assert holders(server, role) == []
    books.assert_nothing_of(server, [server.bob])


async def test_an_erased_champion_is_forgotten_after_a_day_of_refusals(server):
    await crowned(server)
    server.env.inject_error(*TAKE, status=403, code=50013, times=None)
    await server.erase(server.bob)
    for _ in range(24):
        await next_check(server)
    books.assert_nothing_of(server, [server.bob])


@pytest.mark.parametrize("is_missed", [False, True])
async def test_a_champion_who_leaves_and_returns_has_the_role_after_the_next_check(server, is_missed):
    role = await crowned(server)
    server.guild.remove_member(server.bob)
    if is_missed:
        await next_check(server)
    server.admit(server.bob.user)
    assert holders(server, role) == []
    await next_check(server)
    assert holders(server, role) == [server.bob.id]


async def test_settings_that_are_opened_while_the_shard_reconnects_change_nothing(server):
    role = server.guild.create_role("Champion", mentionable=True)
    here = server.channel.id
    server.configure(news_channel=here, ping_role=role.id, champion_role=role.id, channels=(here,))
    before = saved(server)
    # A new session begins with each server as a bare id, as this is.
    server.bot._connection._add_guild_from_data({"id": str(server.guild.id), "unavailable": True})
    for page in ("Server", "Events"):
        assert "deleted" not in (await Panel.open(server, page=page)).text
    assert "reconnecting" in await choose(server, "champion_role", server.guild.default_role)
    announce(server, server.guild, unavailable=False)
    await server.wait(60)
    assert saved(server) == before
