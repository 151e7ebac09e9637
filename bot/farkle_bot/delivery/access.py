"""Whether the bot can use a channel or a role, by what the gateway has told it. Each check raises Lost."""

import discord

from farkle_bot.delivery.once import Lost
from farkle_bot.model.refusals import Why

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    view_audit_log=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
)


def can_post(channel: discord.abc.GuildChannel) -> bool:
    held = channel.permissions_for(channel.guild.me)
    return isinstance(channel, discord.abc.Messageable) and held.view_channel and held.send_messages


def can_open_threads(channel: object) -> bool:
    if not isinstance(channel, discord.TextChannel):
        return False
    held = channel.permissions_for(channel.guild.me)
    return held.create_public_threads and held.send_messages_in_threads


def require_channel(guild: discord.Guild, channel_id: int) -> None:
    if (channel := guild.get_channel(channel_id)) is None:
        raise Lost(Why.CHANNEL_DELETED)
    if not can_post(channel):
        raise Lost(Why.CANNOT_POST, channel=channel_id)


def require_role_to_ping(guild: discord.Guild, role_id: int) -> None:
    role = _role(guild, role_id)
    if not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        raise Lost(Why.ROLE_NOT_MENTIONABLE, role=role_id)


def require_role_to_give(guild: discord.Guild, role_id: int) -> None:
    """Anyone can win a tournament, so the role must bring no moderator's power. It may open a channel."""
    if (role := _role(guild, role_id)).managed:
        raise Lost(Why.ROLE_NOT_GIVEN_OUT, role=role_id)
    allowed = role.permissions & ~guild.default_role.permissions
    for channel in guild.channels:
        allowed |= channel.overwrites_for(role).pair()[0]
    if powers := [name for name, held in allowed & _POWERS if held]:
        raise Lost(Why.ROLE_TOO_POWERFUL, role=role_id, powers=powers)
    if not guild.me.guild_permissions.manage_roles:
        raise Lost(Why.NO_MANAGE_ROLES)
    if role >= guild.me.top_role:
        raise Lost(Why.ROLE_TOO_HIGH, role=role_id)


def _role(guild: discord.Guild, role_id: int) -> discord.Role:
    if (role := guild.get_role(role_id)) is None:
        raise Lost(Why.ROLE_DELETED)
    if role.is_default():
        raise Lost(Why.ROLE_NOT_GIVEN_OUT, role=role_id)
    return role
