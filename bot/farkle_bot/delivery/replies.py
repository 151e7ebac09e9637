"""Answers an interaction, and sees to it that Discord hears something within its three seconds."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import aiohttp
import discord
from discord import ui
from discord.utils import MISSING

from farkle_bot.delivery.failures import DISCORD_ERRORS, describe
from farkle_bot.delivery.languages import of_reader
from farkle_bot.delivery.shortcuts import update_without_echo
from farkle_bot.engine.errors import Refusal
from farkle_bot.model.actor import Actor
from farkle_bot.model.game_commands import WhichGame
from farkle_bot.model.location import NO_SERVER, Reach
from farkle_bot.model.match import Player
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.heavy import Asker
from farkle_bot.ui import refusals
from farkle_bot.ui.game.tables import which_game
from farkle_bot.ui.language import say, speaking
from farkle_bot.ui.names import bare

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
_IN_PLACE = (discord.InteractionResponseType.message_update, discord.InteractionResponseType.deferred_message_update)


class Reply:
    """One interaction's answers. If none has begun after `DEFER_AFTER`, it is deferred and they follow on."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.message_id = interaction.message.id if interaction.message else None
        self.is_on_private_message = bool(interaction.message and interaction.message.flags.ephemeral)
        self._deferring: asyncio.Task[None] | None = None
        self._thinking = self._was_hidden = False
        self._watchdog = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def guild_id(self) -> int:
        """The server's id. Reading it, or `guild`, refuses the interaction where the bot is not a member."""
        self.actor.require_the_bot()
        return self.records_guild_id

    @property
    def guild(self) -> discord.Guild:
        self.actor.require_the_bot()
        assert self.interaction.guild
        return self.interaction.guild

    @property
    def member(self) -> discord.Member:
        self.actor.require_the_bot()
        assert isinstance(self.interaction.user, discord.Member)
        return self.interaction.user

    @property
    def records_guild_id(self) -> int:
        """Where what is played here is stored: the server's id, or `NO_SERVER`."""
        guild_id = self.interaction.guild_id
        return guild_id if guild_id and self.interaction.client.get_guild(guild_id) else NO_SERVER

    @property
    def channel_id(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def reach(self) -> Reach:
        interaction = self.interaction
        if self.records_guild_id:
            return Reach.CHANNEL
        if self._was_hidden:
            return Reach.PRIVATE
        if not interaction.guild_id or interaction.is_guild_integration():
            return Reach.TOKENS
        allowed = interaction.permissions
        in_thread = isinstance(interaction.channel, discord.Thread)
        can_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
        return Reach.TOKENS if can_send and allowed.use_external_apps else Reach.PRIVATE

    @property
    def asker(self) -> Asker:
        return Asker.of(self.actor)

    @property
    def player(self) -> Player:
        return self.as_player(self.interaction.user)

    @cached_property
    def actor(self) -> Actor:
        interaction, guild_id = self.interaction, self.records_guild_id
        held = interaction.permissions
        return Actor(
            self.player,
            guild_id,
            self.channel_id,
            parent_id=getattr(interaction.channel, "parent_id", None),
            visited_id=0 if guild_id else interaction.guild_id or 0,
            is_moderator=held.manage_messages or held.administrator,
            is_admin=held.manage_guild or held.administrator,
            application_id=interaction.application_id,
        )

    @property
    def is_answered_in_place(self) -> bool:
        """True if Discord took a first answer that makes the clicked message this interaction's own."""
        return self.interaction.response.type in _IN_PLACE

    @property
    def values(self) -> list[str]:
        """What was chosen in a select menu."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def fields(self) -> dict[str, str]:
        """What was typed into a form."""
        data: Any = self.interaction.data
        return {label["component"]["custom_id"]: label["component"]["value"] or "" for label in data["components"]}

    def as_player(self, user: discord.User | discord.Member) -> Player:
        # All places without the bot share one list of names, so a nickname stays out of it.
        name = user.display_name if self.records_guild_id else user.global_name or user.name
        return Player(user.id, bare(name, user.name), username=user.name)

    async def defer(self) -> None:
        """Acknowledge now, without showing anything."""
        self._watchdog.cancel()
        if not self.interaction.response.is_done():
            self._start_deferring()
        await self._first_answer_is_free()

    async def private(self, message: str | ui.LayoutView, files: Sequence[discord.File] = ()) -> None:
        """Send a new message that only this user sees."""
        body = _body(message)
        if await self._first_answer_is_free():
            await self.interaction.response.send_message(**body, files=files or MISSING, ephemeral=True)
        elif self._thinking:
            self._thinking = False
            await self.interaction.edit_original_response(**body, attachments=files)
        else:
            await self.interaction.followup.send(**body, files=files or MISSING, ephemeral=True)

    async def public(
        self,
        message: str | ui.LayoutView,
        files: Sequence[discord.File] = (),
        pings: Sequence[int] = (),
        hidden: bool = False,
    ) -> int:
        """Send a new message and return its id. Everyone sees it, unless it is `hidden` or Discord hides it."""
        body: dict[str, Any] = _body(message) | {"allowed_mentions": pinging(pings), "ephemeral": hidden}
        if await self._first_answer_is_free():
            answer = await self.interaction.response.send_message(**body, files=files or MISSING)
            self._was_hidden = answer.is_ephemeral()
            return answer.message_id or (await self.interaction.original_response()).id
        if self._thinking:  # The placeholder is private for good, and would swallow the first follow-up.
            with speaking(of_reader(self.interaction)):
                await self.private(say(refusals.ANSWER_FOLLOWS))
        sent: discord.WebhookMessage = await self.interaction.followup.send(**body, files=files or MISSING, wait=True)
        self._was_hidden = sent.flags.ephemeral
        return sent.id

    async def update(self, view: ui.LayoutView, files: Sequence[discord.File] | None = None) -> None:
        """Replace the message whose control was used. `files` replaces its attachments."""
        attachments = MISSING if files is None else files
        if not await self._first_answer_is_free():
            await self.interaction.edit_original_response(view=view, attachments=attachments)
        elif files is None:
            await update_without_echo(self.interaction, view)
        else:
            await self.interaction.response.edit_message(view=view, attachments=attachments)

    async def delete(self) -> None:
        """Delete the message whose control was used."""
        await self.defer()
        await self.interaction.delete_original_response()

    async def reset_menus(self) -> None:
        """Redraw the clicked message as it was. Until then its menu shows the choice, and would not send it again."""
        if message := self.interaction.message:
            await self.update(ui.LayoutView.from_message(message, timeout=None))

    async def form(self, modal: ui.Modal) -> None:
        """Open a form. Its submit is routed by its `custom_id`, like a button's click."""
        if not await self._first_answer_is_free():
            raise Refused(Why.FORM_TOO_SLOW)
        modal.stop()  # Keeps it out of discord.py's store.
        await self.interaction.response.send_modal(modal)

    async def fail(self, error: Exception) -> None:
        """Tell the user why nothing came of their click or command. This never raises."""
        explanation: str | ui.LayoutView
        if isinstance(error, WhichGame):
            explanation = which_game(error)
        elif isinstance(error, Refusal):
            explanation = refusals.explain(error)
        elif isinstance(error, discord.HTTPException | discord.RateLimited | aiohttp.ClientError):
            log.warning("Discord did not take an answer: %s", describe(error))
            explanation = say(refusals.DISCORD_FAILED)
        else:
            log.error("An interaction failed", exc_info=error)
            explanation = say(refusals.BOT_FAILED)
        with suppress(*DISCORD_ERRORS):
            await self.private(explanation)

    async def _first_answer_is_free(self) -> bool:
        self._watchdog.cancel()
        if self._deferring:
            await self._deferring
        return not self.interaction.response.is_done()

    def _start_deferring(self) -> None:
        if not self._deferring:
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=not self.message_id)
        except DISCORD_ERRORS as error:
            log.warning("Discord did not take an acknowledgement: %s", describe(error))
        else:
            self._thinking = not self.message_id


def pinging(user_ids: Sequence[int]) -> discord.AllowedMentions:
    return discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(each) for each in user_ids])


def _body(message: str | ui.LayoutView) -> dict[str, Any]:
    return {"content" if isinstance(message, str) else "view": message}
