"""The welcome reaches the members, and Set up does what it seems to."""

import discord
import pytest

from tests.flows.test_welcome import WELCOME, announce, invite, welcomed
from tests.harness.messages import buttons
from tests.harness.panel import Panel, saved

SHUT, OPEN = (discord.PermissionOverwrite(view_channel=seen) for seen in (False, True))


@pytest.mark.parametrize(
    ("names", "system", "expected"),
    [
        (("staff", "rules", "chat"), None, ["chat"]),
        (("staff", "rules", "chat"), "staff", ["chat"]),
        (("rules", "members", "chat"), "rules", ["chat"]),
        (("staff", "rules", "members"), None, ["members"]),
        (("staff", "rules"), None, []),
    ],
)
async def test_the_welcome_goes_where_members_can_read_and_write(server, names, system, expected):
    backend = server.env.backend
    listening, backend.subscribers[:] = list(backend.subscribers), []
    guild = server.env.create_guild()
    staff = guild.create_role("Staff", permissions=discord.Permissions(manage_messages=True))
    overwrites = {
        "staff": {guild.default_role: SHUT, staff: OPEN},
        "members": {guild.default_role: SHUT, guild.create_role("Member"): OPEN},
        "rules": {guild.default_role: discord.PermissionOverwrite(send_messages=False)},
        "chat": {},
    }
    for_the_bot = {server.bot.user: discord.PermissionOverwrite(view_channel=True, send_messages=True)}
    channels = {name: guild.create_text_channel(name, overwrites=overwrites[name] | for_the_bot) for name in names}
    backend.guilds[guild.id].system_channel_id = system and channels[system].id
    backend.subscribers[:] = listening
    announce(server, guild)
    await server.env.settle()
    assert welcomed(server, guild) == expected


async def test_set_up_saves_each_change_at_once_and_keeps_what_others_saved(server):
    guild = await invite(server)
    admin, channel = server.member("Eve", guild, manage_guild=True), guild.channels["rules"]
    [card] = server.messages_saying(WELCOME, channel)
    panel = Panel(server, admin, (await server.press(admin, "Set up", card)).response)
    server.configure(guild, hints=True)

    await panel.press("Turn on")
    assert (saved(server, guild).news_channel, saved(server, guild).hints) == (channel.id, True)
    assert "Unsaved" not in panel.text
    assert "Save" not in [each["label"] for each in buttons(panel.message)]
    await panel.fill("Change zone", {"Time zone": "nowhere at all"})
    await panel.press("Turn off")
    assert ("⚠️" in panel.text, saved(server, guild).news_channel, saved(server, guild).time_zone) == (True, 0, "UTC")
