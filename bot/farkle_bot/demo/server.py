"""The demo's server: a channel, a group DM, their players, and the real bot."""

import asyncio
import io
import math
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import discord
import simcord
from discord import app_commands
from PIL import Image
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview

from farkle_bot.client import FarkleBot
from farkle_bot.demo.clock import MovableClock
from farkle_bot.demo.live import LiveDiscord
from farkle_bot.demo.places import Elsewhere, Place, backdate_joins
from farkle_bot.demo.storage import clear_unfinished, live_messages, next_event
from farkle_bot.play.chance import Chance
from farkle_bot.store.shards import Shards
from farkle_bot.ui.faces import EMOJI_NAMES, Finish, emoji_name, picture
from farkle_bot.ui.language import LANGUAGES
from farkle_bot.ui.welcome import welcome_card
from farkle_cogs.options import choices

PLAYERS = {
    "Fox": "#e5484d",
    "Owl": "#3e8bff",
    "Otter": "#30a46c",
    "Bear": "#f5b82e",
    "Wolf": "#8e6bf0",
    "Lynx": "#f7802b",
    "Hare": "#12a594",
    "Crow": "#f07ab8",
}
"""This maps each player's name to their avatar's colour."""
_TOPIC = "Type / for commands. /demo switches language or chat or moves the clock, and “Viewing as” player."
_LOCALES = {"en": "en-US", "es": "es-ES"}
SERVER = "server"
GROUP_DM = "group DM"
NEXT_THREAD = "next thread"
_AVATAR = "avatar"
_REDRAW_INTERVAL = 0.05
NEXT_EVENT = "to the next event"
_CLOCK_STEPS = {"an hour on": 3_600, "a day on": 86_400, "a week on": 7 * 86_400}
_TIME_TO_ACT = 0.7
_NOTHING_PLANNED = "Nothing is planned. Turn the news on in `/farkle settings`, or use `/farkle tournament` with `at`."


@dataclass(frozen=True)
class Demo:
    bot: FarkleBot
    discord: LiveDiscord
    elsewhere: Elsewhere
    chats: dict[str, simcord.ChannelHandle]
    players: Sequence[simcord.MemberActor]
    preview: Preview
    clock: MovableClock
    _threads_seen: set[int] = field(default_factory=set)

    @property
    def channel(self) -> simcord.ChannelHandle:
        """Return the channel that the page shows."""
        return self.preview.channel

    def speak(self, language: str) -> None:
        """Set everyone's Discord to this language."""
        self.preview.locale = locale = _LOCALES.get(language, language)
        self.elsewhere.locales = {player.id: locale for player in self.players}

    def go_to(self, chat: str) -> None:
        """Show another chat at the next redraw. The threads take turns, newest first."""
        if chat != NEXT_THREAD:
            self.discord.next_channel = self.chats[chat]
        elif threads := self.chats[SERVER].threads:
            older = [thread for thread in threads if thread.id < self.channel.id]
            self.discord.next_channel = (older or threads)[-1]

    async def move_clock(self, end: float) -> None:
        """Move the clock on to `end`, stopping at each event on the way so that none is missed."""
        while self.clock.now() < end:
            next_stop = await self.bot.services.db.read(next_event, self.clock.now())
            self.clock.move_to(min(end, next_stop))
            await asyncio.sleep(_TIME_TO_ACT)
            while self.bot.services.heavy.is_busy:  # noqa: ASYNC110 (the news waits for the best strategy)
                await asyncio.sleep(_TIME_TO_ACT)

    async def add_demo_command(self) -> None:
        """Add `/demo`, which stands in for Discord's own menus and for waiting."""

        @app_commands.command(description="Switch everyone's language, go to another chat, or move the clock on")
        @app_commands.describe(
            language="Of the commands, of private answers, and of games that start from now on",
            chat="Where to play",
            clock="Let time pass, for the news and game nights",
            welcome="Show the card that a server gets when it adds the bot",
        )
        @app_commands.choices(
            language=choices(LANGUAGES),
            chat=_plain_choices([*self.chats, NEXT_THREAD]),
            clock=_plain_choices([NEXT_EVENT, *_CLOCK_STEPS]),
        )
        async def demo(
            interaction: discord.Interaction,
            language: str | None = None,
            chat: str | None = None,
            clock: str | None = None,
            welcome: bool = False,
        ) -> None:
            advice = "Done." if welcome else "Add `language`, `chat`, `clock` or `welcome`."
            if language or chat:
                advice = "Done. A board keeps its language: `/farkle stop` ends a game, and `/farkle start` opens one."
            if language:
                self.speak(language)
            if chat:
                self.go_to(chat)
            if chat == NEXT_THREAD and not self.chats[SERVER].threads:
                advice = "There is no thread yet. A knockout opens one for each table."
            if clock:
                now = self.clock.now()
                end = (
                    await self.bot.services.db.read(next_event, now)
                    if clock == NEXT_EVENT
                    else now + _CLOCK_STEPS[clock]
                )
                advice = f"The clock moves on to <t:{int(end)}:F>." if end < math.inf else _NOTHING_PLANNED
            await interaction.response.send_message(advice, ephemeral=True)
            if welcome:
                await self.bot.get_partial_messageable(self.chats[SERVER].id).send(view=welcome_card())
            if clock and end < math.inf:
                await self.move_clock(end)

        guild = discord.Object(self.players[0].guild.id)
        self.bot.tree.add_command(demo, guild=guild)
        await self.bot.tree.sync(guild=guild)

    async def open_lobby(self) -> None:
        """Seat the first player and a computer, so that one press of Start begins a game."""
        host = self.players[0]
        if lobby := (await host.slash(self.channel, "farkle start")).response:
            await host.click(lobby, label="Add computer")

    async def keep_live(self) -> None:
        """Show what the bot does by itself, until the page's own menu ends the session."""
        closed = asyncio.create_task(self.preview.wait_closed())
        while not closed.done():
            await asyncio.wait([closed], timeout=_REDRAW_INTERVAL)
            if not closed.done() and self.discord.needs_redraw:
                await self.redraw()

    async def redraw(self) -> None:
        for thread in self.chats[SERVER].threads:  # The page has no list of channels, so it follows a new thread.
            if thread.id not in self._threads_seen:
                self._threads_seen.add(thread.id)
                self.discord.next_channel = thread
        await self.discord.redraw(self.preview, spare=await self.bot.services.db.read(live_messages, self.channel.id))


@asynccontextmanager
async def running(
    database: Path, names: Sequence[str] = tuple(PLAYERS), chance: Chance | None = None
) -> AsyncIterator[Demo]:
    """Run the demo. The first of `names` may change the settings and moderate."""
    clock = MovableClock(await asyncio.to_thread(clear_unfinished, database))
    bot = FarkleBot(database, shards=Shards(), clock=clock, chance=chance)
    env = LiveDiscord(bot, clock)
    chats, players = _create_server(env, names)
    backdate_joins(env.backend)
    elsewhere = Elsewhere(env)
    elsewhere.translate_commands(env.backend)
    elsewhere.places[chats[GROUP_DM].id] = Place(players[0].id)
    try:
        await env.start()
        while not bot.services.boards.faces.complete:  # noqa: ASYNC110 (the page needs the emojis' ids first)
            await asyncio.sleep(0.01)
        async with env.page(chats[SERVER], players, _pictures(env, players)) as preview:
            demo = Demo(bot, env, elsewhere, chats, players, preview, clock)
            await demo.add_demo_command()
            yield demo
    finally:
        await bot.finish_answers()
        await bot.close_services()
        await env.shutdown()


def _plain_choices(names: Iterable[str]) -> list[app_commands.Choice[str]]:
    return choices({name: name for name in names})


def _create_server(
    env: LiveDiscord, names: Sequence[str]
) -> tuple[dict[str, simcord.ChannelHandle], list[simcord.MemberActor]]:
    """Create the chats and the players.

    The leaderboard carries over by their ids, which follow from the order of creation, so add only at the end.
    """
    env.backend.bot_user.name = "Farkle"
    env.backend.bot_user.avatar = _AVATAR
    guild = env.create_guild("Farkle demo")
    channel = guild.create_text_channel("farkle", topic=_TOPIC)
    admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True, manage_messages=True))
    users = [env.create_user(name, avatar=_AVATAR) for name in names]
    players = [guild.add_member(user, roles=[admin] if user is users[0] else []) for user in users]
    chats = {SERVER: channel, GROUP_DM: guild.create_text_channel("group-dm", topic=_TOPIC)}
    for name in ("Players", "Champion"):
        guild.create_role(name, mentionable=True)
    return chats, players


def _pictures(env: LiveDiscord, players: Sequence[simcord.MemberActor]) -> dict[str, tuple[str, bytes]]:
    """Return the emojis, which SimCord throws away when they are uploaded, and everyone's avatar."""
    emojis = env.backend.application_emojis.values()
    pictures = {f"emojis/{emoji.id}": picture(emoji.name) for emoji in emojis if emoji.name in EMOJI_NAMES}
    pictures[f"avatars/{env.backend.bot_user.id}/{_AVATAR}"] = picture(emoji_name(5, Finish.SCORING))
    for player, colour in zip(players, PLAYERS.values(), strict=False):
        avatar = io.BytesIO()
        Image.new("RGB", (16, 16), colour).save(avatar, "PNG")
        pictures[f"avatars/{player.id}/{_AVATAR}"] = avatar.getvalue()
    return {f"{CDN_BASE}/{path}.png": ("picture.png", png) for path, png in pictures.items()}
