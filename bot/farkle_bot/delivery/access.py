"""Checks whether the bot, or an admin through it, can use a channel or a role, by what the gateway has said.

A check of the bot raises Lost, and a check of a person raises Refused.
"""

from collections.abc import Callable
from contextlib import suppress

import discord

from farkle_bot.delivery.failures import DISCORD_ERRORS
from farkle_bot.delivery.once import Lost
from farkle_bot.model.features import Feature
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings
from farkle_bot.play.background import TryLater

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


class NotLoaded(Refused, TryLater):
    """The shard is reconnecting or Discord has an outage, so a channel or a role that is missing may still exist."""


def _can_post(channel: discord.abc.GuildChannel) -> bool:
    held = channel.permissions_for(channel.guild.me)
    return isinstance(channel, discord.abc.Messageable) and held.view_channel and held.send_messages


def can_open_threads(channel: object) -> bool:
    if not isinstance(channel, discord.TextChannel):
        return False
    held = channel.permissions_for(channel.guild.me)
    return held.create_public_threads and held.send_messages_in_threads


def welcome_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Return the first channel where everyone can read and write, counting the system channel as first.

    A server that hides all its channels from newcomers gets the one that is open to most of its ordinary roles.
    """
    channels = [each for each in (guild.system_channel, *guild.text_channels) if each and _can_post(each)]
    if public := [each for each in channels if _can_chat(guild.default_role, each)]:
        return public[0]
    ordinary = [role for role in guild.roles if not role.managed and not _powers_of(role)]

    def roles_that_can_chat(channel: discord.TextChannel) -> int:
        return sum(_can_chat(role, channel) for role in ordinary)

    return max(filter(roles_that_can_chat, channels), key=roles_that_can_chat, default=None)


async def can_see(member: discord.Member, channel_id: int) -> bool:
    """True if the member is known to see this channel or thread. An archived thread is not known."""
    channel = member.guild.get_channel_or_thread(channel_id)
    with suppress(discord.ClientException, *DISCORD_ERRORS):  # A thread's parent is unknown, or they are not in it.
        if channel and channel.permissions_for(member).view_channel:
            if isinstance(channel, discord.Thread) and channel.is_private():
                await channel.fetch_member(member.id)
            return True
    return False


def require_channel(guild: discord.Guild, channel_id: int) -> None:
    _require_loaded(guild)
    if (channel := guild.get_channel(channel_id)) is None:
        raise Lost(Why.CHANNEL_DELETED)
    if not _can_post(channel):
        raise Lost(Why.CANNOT_POST, channel=channel_id)


def require_shared_channel(chooser: discord.Member, channel_id: int) -> discord.abc.GuildChannel:
    """Return a channel in which the bot can post, and in which the chooser could have given it a command."""
    _require_loaded(chooser.guild)
    channel = chooser.guild.get_channel(channel_id)
    if channel is None or not isinstance(channel, discord.abc.Messageable):
        raise Refused(Why.CHOOSE_A_CHANNEL)
    held = channel.permissions_for(chooser)
    if not (held.view_channel and held.send_messages and held.use_application_commands):
        raise Refused(Why.NOT_YOUR_CHANNEL, channel=channel_id)
    require_channel(chooser.guild, channel_id)
    return channel


def require_role_to_ping(guild: discord.Guild, role_id: int) -> None:
    role = _role(guild, role_id)
    if not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        raise Lost(Why.ROLE_NOT_MENTIONABLE, role=role_id)


def require_role_to_give(guild: discord.Guild, role_id: int) -> None:
    """Anyone can win a tournament, so the role must bring no moderator's power. It may open a channel."""
    if (role := _role(guild, role_id)).managed:
        raise Lost(Why.ROLE_NOT_GIVEN_OUT, role=role_id)
    if powers := _powers_of(role):
        raise Lost(Why.ROLE_TOO_POWERFUL, role=role_id, powers=powers)
    require_manage_roles(guild)
    if role >= guild.me.top_role:
        raise Lost(Why.ROLE_TOO_HIGH, role=role_id)


def require_manage_roles(guild: discord.Guild) -> None:
    _require_loaded(guild)
    if not guild.me.guild_permissions.manage_roles:
        raise Lost(Why.NO_MANAGE_ROLES)


def require_could_ping(chooser: discord.Member, role_id: int) -> None:
    """Sign-ups open in any channel, so a permission that the chooser has in only one does not count."""
    if not (_role(chooser.guild, role_id).mentionable or chooser.guild_permissions.mention_everyone):
        raise Refused(Why.NOT_YOURS_TO_PING, role=role_id)


def require_could_give(chooser: discord.Member, role_id: int) -> None:
    """The bot cannot see all that a role opens, so it goes by Discord's own rule for who may hand one out."""
    if not _could_give(chooser, _role(chooser.guild, role_id)):
        raise Refused(Why.NOT_YOURS_TO_GIVE, role=role_id)


_BOT_CHECKS: dict[Feature, Callable[[discord.Guild, int], None]] = {
    Feature.NEWS: require_channel,
    Feature.PING_ROLE: require_role_to_ping,
    Feature.CHAMPION_ROLE: require_role_to_give,
}
_CHOOSER_CHECKS = {Feature.PING_ROLE: require_could_ping, Feature.CHAMPION_ROLE: require_could_give}


def lost_features(guild: discord.Guild, settings: ServerSettings) -> list[tuple[Feature, int, Lost]]:
    """Return each feature whose channel or role the bot can no longer use, with that id and the cause."""
    lost = []
    for feature, check in _BOT_CHECKS.items():
        chosen_id = getattr(settings, feature)
        if chosen_id and not guild.unavailable:
            try:
                check(guild, chosen_id)
            except Lost as cause:
                lost.append((feature, chosen_id, cause))
    return lost


def require_may_choose(chooser: discord.Member, saved: ServerSettings, wanted: ServerSettings) -> None:
    """Refuse a newly chosen channel or role that the bot or this admin may not use."""
    for feature, check in _BOT_CHECKS.items():
        chosen_id = getattr(wanted, feature)
        if chosen_id and chosen_id != getattr(saved, feature):
            check(chooser.guild, chosen_id)
            if feature in _CHOOSER_CHECKS:
                _CHOOSER_CHECKS[feature](chooser, chosen_id)


def may_use_again(admin: discord.Member, role: discord.Role) -> bool:
    """True if this admin may turn on a role that the bot made earlier. It may have been given uses since."""
    with suppress(Lost):
        require_role_to_give(role.guild, role.id)
        return _could_give(admin, role) or _opens_nothing(role)
    return False


def _could_give(member: discord.Member, role: discord.Role) -> bool:
    is_owner = member.id == member.guild.owner_id
    return is_owner or (member.guild_permissions.manage_roles and role < member.top_role)


def _opens_nothing(role: discord.Role) -> bool:
    """True if the role is known to allow nothing. It is not known while any channel is hidden from the bot."""
    return not role.permissions.value and all(
        channel.permissions_for(role.guild.me).view_channel and channel.overwrites_for(role).is_empty()
        for channel in role.guild.channels
    )


def _powers_of(role: discord.Role) -> list[str]:
    """Return the moderator's permissions that the role adds, in the server or in any channel."""
    allowed = role.permissions & ~role.guild.default_role.permissions
    for channel in role.guild.channels:
        allowed |= channel.overwrites_for(role).pair()[0]
    return [name for name, held in allowed & _POWERS if held]


def _can_chat(role: discord.Role, channel: discord.TextChannel) -> bool:
    held = channel.permissions_for(role)
    return held.view_channel and held.send_messages


def _require_loaded(guild: discord.Guild) -> None:
    if guild.unavailable:
        raise NotLoaded(Why.RECONNECTING)


def _role(guild: discord.Guild, role_id: int) -> discord.Role:
    _require_loaded(guild)
    if (role := guild.get_role(role_id)) is None:
        raise Lost(Why.ROLE_DELETED)
    if role.is_default():
        raise Lost(Why.ROLE_NOT_GIVEN_OUT, role=role_id)
    return role
