"""Opens threads, and makes sure that a game can be run where it is asked for."""

import discord

from farkle_bot.delivery.replies import Reply
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.ui.game.notices import PLAIN_THREAD_NAME
from farkle_bot.ui.permissions import missing_permissions

_NAME_REFUSED = (20031, 50035, 200001)  # Barred words, Server Discovery's filter and AutoMod.


async def open_thread(channel: discord.TextChannel, name: str) -> int:
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    try:
        return (await channel.create_thread(name=name, type=kind)).id
    except discord.HTTPException as error:
        if error.code not in _NAME_REFUSED:
            raise
    return (await channel.create_thread(name=PLAIN_THREAD_NAME, type=kind)).id


async def require_access(reply: Reply, *, new_thread: bool = False) -> None:
    """Refuse if the bot may not post here. Discord sends it commands from such channels too."""
    interaction = reply.interaction
    if not reply.records_guild_id:  # An interaction's token needs no permission.
        return
    if missing := missing_permissions(interaction, new_thread=new_thread):
        raise Refused(Why.BOT_LACKS, permissions=missing)
    if not isinstance(thread := interaction.channel, discord.Thread):
        return
    if thread.locked:
        raise Refused(Why.THREAD_LOCKED)
    if thread.is_private() and thread.me is None:
        try:
            await thread.join()  # Only trying tells whether the bot can see a private thread.
        except discord.Forbidden:
            raise Refused(Why.THREAD_PRIVATE, bot=interaction.client.user and interaction.client.user.id) from None


def can_have_threads(interaction: discord.Interaction) -> bool:
    has_threads = isinstance(interaction.channel, discord.TextChannel)
    return has_threads and not missing_permissions(interaction, new_thread=True)
