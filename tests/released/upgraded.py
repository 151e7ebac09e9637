"""What a release left behind, and a server in which today's bot takes it over."""

import gzip
import json
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from simcord import ChannelHandle
from simcord.backend.models import Message

from farkle_bot.demo.places import Place
from farkle_bot.engine.record import verify, write_record
from farkle_bot.model import timing
from farkle_bot.store import games
from tests.harness.messages import buttons
from tests.harness.payloads import walk
from tests.harness.server import Server

MOVES = ("Roll", "Bank", "Keep")


class Release:
    """The files that `record.py` made in the folder named after a commit. `down_for` is how long the upgrade takes."""

    def __init__(self, commit, down_for):
        self.commit, self.down_for = commit, down_for

    def __str__(self):
        return self.commit

    def read(self, name):
        data = (Path(__file__).with_name(self.commit) / name).read_bytes()
        return gzip.decompress(data) if name.endswith(".gz") else data

    def load(self, name):
        return json.loads(self.read(name))

    @cached_property
    def discord(self):
        return self.load("discord.json.gz")

    @cached_property
    def messages(self):
        return {each["id"]: each for each in self.discord["messages"]}

    @cached_property
    def controls(self):
        """The enabled buttons and menus of the recorded messages, oldest first."""
        return [
            Control(message_id, part)
            for message_id, message in sorted(self.messages.items())
            for part in walk(message)
            if "custom_id" in part and not part.get("disabled")
        ]

    def message_with(self, start):
        """The id of the newest recorded message with an enabled control whose custom id begins so."""
        return max(each.message_id for each in self.controls if each.part["custom_id"].startswith(start))


class Control(NamedTuple):
    message_id: int
    part: dict


FIRST = Release("061d169", down_for=600)
SECOND = Release("2ef6a34", down_for=60)  # Its sprint closes after ten minutes, whether or not the bot is up.
RELEASES = (FIRST, SECOND)


class Upgraded(Server):
    """The server as the release left it, a little later, with today's bot in it."""

    def __init__(self, database, recorded):
        database.write_bytes(recorded.read("farkle.db.gz"))
        super().__init__(database, emojis="emojis" in recorded.discord)
        self.recorded = recorded

    def furnish(self):
        env, backend, discord = self.env, self.env.backend, self.recorded.discord

        def numbered(snowflake):
            return patch.object(backend, "snowflake", return_value=snowflake)

        backend.advance_clock(discord["now"] + self.recorded.down_for - self.clock.now())
        self.guild, self.channels, self.people = env.create_guild(id=discord["guild"]), {}, {}
        for name, emoji_id in discord.get("emojis", {}).items():
            with numbered(emoji_id):
                backend.create_application_emoji(name)
        for name, user_id in discord["people"].items():
            with numbered(user_id):
                user = env.create_user(name)
            self.people[name] = self.admit(user, manage_guild=name == "Admin", manage_messages=name == "Mod")
        for each in discord["channels"]:
            with numbered(each["id"]):
                if each["parent_id"]:
                    thread = backend.create_thread(each["parent_id"], each["name"], backend.bot_user.id)
                    self.channels[each["name"]] = ChannelHandle(env, self.guild, thread)
                else:
                    self.channels[each["name"]] = self.guild.create_text_channel(each["name"])
            if each.get("place"):
                self.elsewhere.places[each["id"]] = Place(*each["place"])
        for message_id in self.recorded.messages:
            self.as_recorded(message_id)
        self.channel, self.players = self.channels["dice"], list(self.people.values())

    def as_recorded(self, message_id, **changes):
        """Put a message back as the release left it, which is how a screen that has missed the edits since shows it."""
        backend, fields = self.env.backend, deepcopy(self.recorded.messages[message_id]) | changes
        posted = Message(author_id=backend.bot_user.id, timestamp=backend.now_iso(), **fields)
        backend.messages.setdefault(posted.channel_id, {})[posted.id] = posted
        return self.message(posted.id, backend.channels[posted.channel_id])

    def card_with(self, start):
        """The newest recorded message with a control whose custom id begins so."""
        return self.as_recorded(self.recorded.message_with(start))

    async def click(self, name, start):
        """Press the button of `card_with`."""
        card = self.card_with(start)
        custom_id = next(each["custom_id"] for each in buttons(card) if each["custom_id"].startswith(start))
        result = await self.people[name].click(card, custom_id=custom_id)
        assert result.acknowledged
        return result

    def stored_games(self):
        return [self.query(games.load, game_id) for (game_id,) in self.query("SELECT id FROM games")]

    def person_up(self, match):
        return next(each for each in self.players if each.id == match.person_up.user_id)

    async def move_on(self, board, match):
        """The person who is up presses a move on this board, or a die where a move needs one selected first."""
        enabled = [each for each in buttons(board) if not each.get("disabled")]
        moves = [each for each in enabled if each.get("label", "").startswith(MOVES)]
        chosen = moves[-1] if moves else next(each for each in enabled if each["custom_id"].startswith("fk:die:"))
        await self.wait(timing.UNSEEN + 0.01)
        assert (await self.person_up(match).click(board, custom_id=chosen["custom_id"])).acknowledged
        after = self.query(games.load, match.id)
        assert (after.game, after.selection) != (match.game, match.selection), f"{chosen['label']} did nothing"
        return after

    async def carry_on(self, channel):
        """Make a move on the recorded board of a channel's game, unless a computer is up, and play to the end."""
        match = self.match(channel)
        assert match.status == "playing"
        if not match.computer_up:
            await self.move_on(self.as_recorded(match.location.messages.board_id), match)
        return await self.finish(channel)

    async def finish(self, channel):
        """Play a channel's game to its end. The dice from before and after the upgrade must follow from one seed."""
        ended = await self.play_out(*self.players, channel=channel)
        assert ended.status == "finished"
        assert verify(write_record(self.query(games.load_log, ended))).game == ended.game
        return ended

    async def finish_run(self, match):
        """Play a daily or a sprint run to its end on its recorded board, which only its player can see."""
        board = self.card_with(f"fk:scoring:{match.id}")
        while match.is_open:
            match = await self.move_on(board, match)
        assert match.status == "finished"
        return match
