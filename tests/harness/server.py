"""A server with the bot in it, and people who use it."""

import asyncio
import math
import sqlite3
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from unittest.mock import patch

import discord
import msgspec
from simcord.results import ResponseMessage

from farkle_bot.ai.levels import Level
from farkle_bot.ai.players import choose
from farkle_bot.client import FarkleBot
from farkle_bot.delivery.boards import Boards
from farkle_bot.demo.places import Elsewhere, Place, backdate_joins
from farkle_bot.engine.moves import Bank, Piggyback, write_dice
from farkle_bot.model import timing
from farkle_bot.play import clock
from farkle_bot.store import games, places, servers, tournaments
from farkle_bot.store.shards import Shards
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.game.screens import draw
from tests.harness import messages, strict  # noqa: F401 (it works by being imported)
from tests.harness.fakes import PromptEnv, ScriptedChance, SimulatedClock, blank_picture
from tests.harness.history import History
from tests.harness.payloads import check_request, walk
from tests.harness.shortcuts import empty_database


class Server:
    """Ann, Bob, Cat and Dan are members; Mod has Manage Messages, and Admin has Manage Server."""

    def __init__(self, database, emojis=False, shards=None, backups=0, real_pictures=False):
        self.database = database
        self.emojis = emojis
        self.real_pictures = real_pictures
        self.backups = backups
        self.shards = shards or Shards()
        self.clock = SimulatedClock()
        self.chance = ScriptedChance()
        self.history = History(self)
        self.bot = self._new_bot()
        if not database.exists():
            database.write_bytes(empty_database())
        self._outside = sqlite3.connect(database)

    @asynccontextmanager
    async def running(self):
        self.env = self.clock.env = PromptEnv(self.bot, settle_timeout=60)
        self.elsewhere = Elsewhere(self.env)
        if not self.emojis:  # Dice then show as digits, which tests can read.
            self.env.inject_error("*", "/applications/*/emojis", status=403, code=50001, times=None)
        pictures = patch.object(Boards, "race_picture", Boards.race_picture if self.real_pictures else blank_picture)
        try:
            pictures.start()
            self.furnish()
            backdate_joins(self.env.backend)
            await self.env.start()
            await self.env.settle()
            yield self
            assert not self.env.errors
            assert not self.elsewhere.refused
            for request in self.env.http_requests:
                check_request(request.method, request.path, request.json)
        finally:
            await self.env.shutdown()
            await self.bot.close_services()
            self._outside.close()
            pictures.stop()

    def furnish(self):
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("dice")
        self.ann, self.bob, self.cat, self.dan = map(self.member, ("Ann", "Bob", "Cat", "Dan"))
        self.mod = self.member("Mod", manage_messages=True)
        self.admin = self.member("Admin", manage_guild=True)

    def member(self, name, guild=None, **permissions):
        return self.admit(self.env.create_user(name), guild, **permissions)

    def admit(self, user, guild=None, **permissions):
        guild = guild or self.guild
        roles = [guild.create_role(user.name, permissions=discord.Permissions(**permissions))] if permissions else []
        return guild.add_member(user, roles=roles)

    def nicknamed(self, username, nick):
        return self.guild.add_member(self.env.create_user(username), nick=nick)

    def rename(self, member, nick):
        self.env.backend.edit_member(member.guild.id, member.id, {"nick": nick})

    def channel_elsewhere(self, installer=None, guild=None, **place):
        """A group DM of a server's people; with `guild_id`, a channel of another server, which lacks the bot."""
        channel = (guild or self.guild).create_text_channel("elsewhere")
        self.elsewhere.places[channel.id] = Place((installer or self.ann).id, **place)
        return channel

    def messages_saying(self, words, channel=None):
        found = self.env.backend.messages.get((channel or self.channel).id, {})
        shown = (self.message(key, channel) for key, each in found.items() if not each.is_ephemeral)
        return [each for each in shown if words in messages.text(each)]

    def pinged_by(self, words):
        """Whom each request that said this allowed to be pinged."""
        said = (each.json for each in self.env.http_requests if each.method == "POST" and words in str(each.json))
        mentions = (body.get("data", body)["allowed_mentions"] for body in said)
        return [{*each["parse"], *map(int, (*each.get("users", ()), *each.get("roles", ())))} for each in mentions]

    def channel_without(self, permission):
        """A new channel in which the bot is denied a permission."""
        denied = discord.PermissionOverwrite(**{permission: False})
        return self.guild.create_text_channel("limited", overwrites={self.bot.user: denied})

    async def restart(self, down_for=0):
        """Stop the bot where it is, and start a new one on the same database."""
        await self.bot.close_services()
        await self.env.advance_time(down_for)
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    async def crash(self, after_steps, down_for):
        """Cut the bot off after some turns of the event loop, in the middle of whatever it is doing."""
        for _ in range(after_steps):
            await asyncio.sleep(0)
        for task in list(self.env._work.tasks):
            task.cancel()
        await self.restart(down_for)

    def resume_shard(self):
        """SimCord lets a task sleep only if the bot's own work began it."""
        with self.env._bot_scope():
            self.bot.dispatch("shard_resumed", 0)

    async def wait(self, seconds):
        """Let time pass, with each of the bot's timers going off in turn."""
        end = self.clock.monotonic() + seconds
        while (waking := self.clock.next_waking()) <= end:
            await self.freeze(waking - self.clock.monotonic())
        await self.env.advance_time(max(0, end - self.clock.monotonic()))

    async def jump(self, seconds):
        """Let time pass at one stroke: quick for hours and days, but timers go off only at its end."""
        with patch.object(clock, "STALL", math.inf):
            await self.freeze(seconds)
            self.bot.services.clock.steady()

    async def jump_to(self, moment):
        """`moment` is ISO 8601, in UTC unless it says otherwise. The bot has a sweep's time to see it coming."""
        when = datetime.fromisoformat(moment)
        left = when.replace(tzinfo=when.tzinfo or UTC).timestamp() - self.clock.now()
        await self.jump(max(0, left - timing.HORIZON))
        await self.wait(min(left, timing.HORIZON) + 0.1)

    async def freeze(self, seconds):
        """Time passes while the bot stands still, as on a laptop that sleeps."""
        await self.env.advance_time(max(0, seconds))
        self.clock.wake_due()
        await self.env.settle()

    def query(self, job, *args):
        """Run a store function, or SQL, on the database from outside the bot."""
        with self._outside as db:
            return db.execute(job, args).fetchall() if isinstance(job, str) else job(db, *args)

    def tournament_in(self, channel):
        """The one that is in play there or starts soonest, if any."""
        return next(iter(self.query(tournaments.all_live_in, channel.id)), None)

    def dump(self):
        """All that the database holds, as text."""
        return self.query(lambda db: "\n".join(db.iterdump()))

    def configure(self, guild=None, **settings):
        guild_id = (guild or self.guild).id
        self.query(servers.save, guild_id, msgspec.structs.replace(self.query(servers.load, guild_id), **settings))

    def match(self, channel=None):
        """The channel's friends' table, or else its solo board, or else its newest game, as it is stored."""
        [(newest,)] = self.query("SELECT max(id) FROM games WHERE channel_id = ?", (channel or self.channel).id)
        return self.public_match(channel) or self.query(games.load, newest)

    def public_match(self, channel=None):
        return next(iter(self.query(places.open_to, (channel or self.channel).id)), None)

    def message(self, message_id, channel=None):
        return ResponseMessage(self.env, self.env.backend.get_message((channel or self.channel).id, message_id))

    def board(self, channel=None):
        return self.message(self.match(channel).location.messages.board_id, channel)

    def board_text(self, channel=None):
        return messages.text(self.board(channel))

    def expected_board_text(self, channel=None):
        """The text of the board as the stored game would be drawn now."""
        return self.drawn_text(self.match(channel))

    def drawn_text(self, match):
        services = self.bot.services
        view = draw(match, RenderContext(services.clock.moment(), services.boards.faces, services.computers.caveat))
        return "\n".join(part["content"] for part in walk({"components": view.to_components()}) if "content" in part)

    async def slash(self, user, command, channel=None, **options):
        return _answered(await user.slash(channel or self.channel, f"farkle {command}", **options))

    async def press(self, user, label, message=None):
        """Press the button whose label begins with `label`, on the board or on `message`."""
        message = message or self.board()
        return _answered(await user.click(message, custom_id=messages.button(message, label)["custom_id"]))

    async def hold(self, action):
        """Make a click or a command, but keep it from the bot until `release`. Returns its result."""
        subscribers, held = self.env.backend.subscribers, []
        listening, subscribers[:] = list(subscribers), [lambda *event: held.append(event)]
        try:
            result = await action
        finally:
            subscribers[:] = listening
        result.held = held
        return result

    async def release(self, *results):
        """Deliver held interactions all at once, and wait for their answers."""
        self.deliver(*results)
        await self.env.settle()
        return [_answered(result) for result in results]

    def deliver(self, *results):
        for event in (event for result in results for event in result.held):
            for subscriber in list(self.env.backend.subscribers):
                subscriber(*event)

    async def hold_press(self, user, label, message=None):
        message = message or self.board()
        return await self.hold(user.click(message, custom_id=messages.button(message, label)["custom_id"]))

    async def start(self, host, *others, channel=None, **options):
        """Open a lobby, seat the others and begin. The host goes first unless `chance.first` is changed."""
        await self.slash(host, "start", channel, **options)
        for user in others:
            await self.press(user, "Join", self.board(channel))
        await self.press(host, "Start", self.board(channel))

    async def erase(self, user, channel=None):
        """Returns the answer to the last press."""
        panel = (await self.slash(user, "privacy", channel)).response
        await self.press(user, "Erase", panel)
        return await self.press(user, "Erase it all", panel)

    async def select(self, user, keep, board=None):
        """Tap dice until exactly `keep`, such as "115", is selected."""
        board, wanted = board or self.board(), list(keep)
        for die in messages.dice(board):
            if want := die["label"] in wanted:
                wanted.remove(die["label"])
            if want != (die["style"] == messages.GREEN):
                _answered(await user.click(board, custom_id=die["custom_id"]))
        assert not wanted, f"{keep} is not in {messages.faces(board)}"

    async def roll(self, user, dice=None, keep=None, board=None):
        """Select `keep` if given, and roll; `dice`, such as "115234", is what comes up."""
        self.chance.script(*[dice] if dice else [])
        return await self._finish_move(user, "Roll", keep, board)

    async def bank(self, user, keep=None, board=None):
        return await self._finish_move(user, "Bank", keep, board)

    async def turn(self, user, dice, keep=None, board=None):
        """A whole turn of one roll: bank `keep` from `dice`, or farkle if there is no keep."""
        await self.roll(user, dice, board=board)
        if keep:
            await self.bank(user, keep, board)

    async def play_out(self, *users, channel=None):
        """Play the channel's game to its end on the buttons, with people choosing as a Medium computer does."""
        game_id = self.match(channel).id
        for _ in range(3_000):
            match = self.query(games.load, game_id)
            if not match.is_open:
                return match
            if match.computer_up:
                await self.wait(timing.COMPUTER_PACE)
                continue
            user = next(user for user in users if user.id == match.person_up.user_id)
            move, board = (
                choose(Level.MEDIUM, match.game, self.chance.rng),
                self.message(match.location.messages.board_id, channel),
            )
            if len(match.game.keeps) == 1 and not match.selection:  # Preselected, and then deselected.
                await self.wait(timing.UNSEEN + 0.01)
            if isinstance(move, Piggyback):
                await self.press(user, "Piggyback", board)
            else:
                await self._finish_move(
                    user, "Bank" if isinstance(move, Bank) else "Roll", write_dice(move.keep), board
                )
        raise AssertionError("the game did not end")

    async def _finish_move(self, user, label, keep, board):
        if messages.selected(board or self.board()) or (label == "Bank" and keep is None):
            await self.wait(timing.UNSEEN + 0.01)
        if keep is not None:
            await self.select(user, keep, board)
        result = await self.press(user, label, board)
        assert not result.ephemeral or (board and board.ephemeral), messages.text(result)
        return result

    def _new_bot(self):
        return FarkleBot(self.database, shards=self.shards, clock=self.clock, chance=self.chance, backups=self.backups)


def _answered(result):
    assert result.acknowledged, "the bot left an interaction unanswered"
    return result
