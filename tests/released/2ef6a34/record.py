"""How the files beside this one were made. It needs that commit's code, so the test run leaves it alone.

In a checkout of 2ef6a34, copy it to `tests/flows/test_record.py` and run pytest on it with OUT set to this folder.
Each scene has a channel named after it. No recorded die is scripted, so every recorded game can be verified.
"""

import gzip
import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from simcord.backend import serializers

from farkle_bot.ai import tables
from farkle_bot.ai.levels import Level
from farkle_bot.ai.players import choose
from farkle_bot.demo.places import Place
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.moves import Bank, Ending, Piggyback, write_dice
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.record import write_record
from farkle_bot.engine.rules import Times
from farkle_bot.league.boards import By
from farkle_bot.model import timing
from farkle_bot.store import drills, games, tournaments
from farkle_bot.ui.settings.forms import FORMS
from tests.ai.games import SHORT, solved
from tests.harness import messages
from tests.harness.knockout import Knockout
from tests.harness.panel import CHANNEL_SELECT, Panel
from tests.harness.payloads import walk
from tests.harness.server import Server

OTHER_SERVER = 5 << 22
PIGGYBACK = SHORT.with_values({"piggyback": True})
NEWER = SHORT.with_values({"dice": 5, "full_house": Times(1, plus=250), "open_final_round": True})


class World(Server):
    def furnish(self):
        """The server is made once the bot runs, so that it gets a welcome."""

    async def add_the_bot(self):
        backend = self.env.backend
        listening, backend.subscribers[:] = list(backend.subscribers), []
        super().furnish()
        self.eve, self.fay = self.member("Eve"), self.member("Fay")
        self.people = [self.ann, self.bob, self.cat, self.dan, self.eve, self.fay]
        backend.subscribers[:] = listening
        payload = serializers.guild_create_payload(backend, backend.guilds[self.guild.id])
        backend.emit("GUILD_CREATE", payload | {"unavailable": None})
        await self.env.settle()

    async def scene(self, name, place=None):
        """Move to a new channel."""
        self.channel = self.guild.create_text_channel(name)
        if place:
            self.elsewhere.places[self.channel.id] = place
        await self.env.settle()

    async def game(self, name, *players, place=None, rules=SHORT, **options):
        await self.scene(name, place)
        if "computers" in options:
            await self.slash(*players, "start", rules=write_code(rules), **options)
        else:
            await self.start(*players, rules=write_code(rules), **options)

    def up(self):
        match = self.match()
        return next(each for each in self.people if each.id == (match.player_up.user_id or match.players[0].user_id))

    async def play_until(self, is_there, board=None):
        await self._play(is_there, board)
        assert self.match().is_open, f"the game in {self.channel.name} ended too soon"

    async def finish(self, board=None):
        await self._play(lambda match: False, board)

    async def _play(self, is_there, board):
        """People choose as a Medium computer does."""
        while (match := self.match()).is_open and not is_there(match):
            if match.computer_up:
                await self.wait(timing.COMPUTER_PACE)
            elif isinstance(move := choose(Level.MEDIUM, match.game, self.chance.whim), Piggyback):
                await self.press(self.up(), "Piggyback", board)
            else:
                play = self.bank if isinstance(move, Bank) else self.roll
                await play(self.up(), keep=write_dice(move.keep), board=board)

    async def card(self, user, command, *labels, **options):
        """The answer to a command, or to the last of the buttons that are then pressed, each on the answer before."""
        shown = (await self.slash(user, command, **options)).response
        for label in labels:
            shown = (await self.press(user, label, shown)).response or shown
        return shown


@pytest.fixture
async def world(tmp_path):
    for rules in (SHORT, PIGGYBACK):
        tables.save(tmp_path / "farkle.db.solved", solved(rules))
    async with World(tmp_path / "farkle.db", emojis=True).running() as running:
        await running.add_the_bot()
        yield running


async def test_record(world):
    world.chance.whim.seed(12)  # With these dice no game ends before it reaches its scene.
    out = Path(os.environ["OUT"])
    await ended_games(world)
    await news_and_daily_runs(world)
    await drill(world)
    await knockouts(world)
    await nights(world)
    await settings(world)
    await cards(world)
    await turns(world)
    await comings_and_goings(world)
    await elsewhere(world)
    await lobbies(world)
    await sprint(world)
    write(out / "leaderboards.json", await leaderboards(world))
    world.chance.first = 1
    await world.game("computer-up", world.dan, computers=2, level="hard")
    assert world.match().computer_up

    await world.bot.close_services()
    with closing(sqlite3.connect(world.database)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    (out / "farkle.db.gz").write_bytes(gzip.compress(world.database.read_bytes(), mtime=0))
    (out / "discord.json.gz").write_bytes(gzip.compress(json.dumps(discord_of(world)).encode(), mtime=0))
    write(out / "custom_ids.json", one_of_each_shape(posted_ids(world)))
    write(out / "commands.json", [command.to_dict(world.bot.tree) for command in world.bot.tree.get_commands()])
    write(out / "rule_codes.json", rule_codes())
    (out / "record.json").write_text(write_record(world.query(games.load_log, world.query(games.load, 1))))


async def test_record_the_ids_of_rare_buttons(world):
    await world.game("piggyback-drill", world.ann, world.bob, rules=PIGGYBACK)
    await world.turn(world.ann, "111234", "111")
    await world.turn(world.bob, "223346")
    await world.slash(world.ann, "leave")
    await world.card(world.bob, "coach", "Practise")
    knockout, path = await Knockout.begin(world, 32), Path(os.environ["OUT"]) / "custom_ids.json"
    for _ in range(2):
        for match in knockout.open_games():
            await knockout.win(match)
    ids = one_of_each_shape([*posted_ids(world), *json.loads(path.read_text())])
    assert world.bot._router._routes.keys() - {each.split(":")[1] for each in ids} == {"all"}  # The first release's.
    write(path, ids)


async def ended_games(world):
    """Game 1 has both things that give a record format 2: newer rules and a late seat."""
    ann, bob, cat, eve = world.ann, world.bob, world.cat, world.eve
    await world.game("finished", ann, bob, rules=NEWER)
    await world.play_until(lambda match: match.game.turn_number > 1)
    await world.press(ann, "Let them in", await world.card(cat, "start", "Ask for a seat"))
    await world.finish()
    for players in ((ann, bob, eve), (bob, eve), (ann, cat)):
        await world.start(*players, target="2000")
        await world.finish()
    await world.card(world.admin, "season", "Start season")
    for players in ((ann, bob), (cat, eve, world.dan), (bob, cat)):
        await world.start(*players, target="2000")
        await world.finish()
    for computers in (0, 1):
        await world.slash(ann, "start", computers=computers, target="2000")
        await world.finish()
    await world.game("void", ann, bob)
    await world.finish()
    await world.slash(world.mod, "void")
    await world.game("called-off", ann, bob)
    await world.roll(ann)
    await world.slash(world.mod, "stop")
    await world.erase(eve)


async def news_and_daily_runs(world):
    await world.press(world.admin, "Set up", world.guild.channels["dice"].history()[0])
    await world.scene("news")
    panel = await Panel.open(world, page="Events")
    await panel.choose(world.channel, kind=CHANNEL_SELECT)
    await panel.press("Save")
    await world.scene("daily")
    await world.finish(await world.card(world.ann, "daily", "Play"))
    await world.jump_to("2026-01-02T09:00")
    await world.finish(board := await world.card(world.ann, "daily", "Play"))
    await world.press(world.ann, "Share", (await world.press(world.ann, "Ranking", board)).response)
    await world.card(world.ann, "daily", "‹")
    await world.card(world.cat, "daily")
    await world.play_until(lambda match: match.game.turn_number > 3, await world.card(world.bob, "daily", "Play"))


async def drill(world):
    """Dan banks the least that he can, which gives the coach something to drill."""
    await world.game("drill", world.dan, world.bob)
    while world.match().game.turn_number < 9:
        await world.roll(user := world.up())
        if keeps := world.match().game.keeps:
            await world.bank(user, write_dice(min(keeps, key=lambda keep: keep.points).dice))
    await world.slash(world.bob, "leave")
    await world.card(world.dan, "review")
    await world.card(world.dan, "coach", "Practise", "Bank")
    board = await world.card(world.dan, "coach", "Practise")
    await world.select(world.dan, write_dice(world.query(drills.waiting, world.dan.id)[0].game.keeps[0].dice), board)


async def knockouts(world):
    async def open_in(name, *entrants, **options):
        await world.scene(name)
        knockout = Knockout(world, world.channel)
        await world.slash(world.ann, "tournament", target="2000", **options)
        for person in entrants:
            await knockout.press(person, "Join")
        return knockout

    def to_next_table(knockout):
        world.channel = knockout.channel_of(next(each for each in knockout.open_games() if each.kind == "tournament"))

    knockout = await open_in("finished-tournament", world.bob, world.cat)
    await knockout.press(world.ann, "Start")
    while knockout.state.is_live:
        to_next_table(knockout)
        await world.finish()
    knockout = await open_in("tournament", world.bob, world.cat, world.dan)
    await knockout.press(world.ann, "Start")
    to_next_table(knockout)
    await world.finish()
    to_next_table(knockout)
    await world.roll(world.up())
    await knockout.press(world.up(), "Withdraw")
    await knockout.press(world.ann, "Organise")
    await knockout.ask_to_cancel(world.ann)
    await open_in("sign-up", world.bob, world.cat)
    await open_in("planned", world.bob, world.cat, at="18:00")


async def nights(world):
    """The second night is paused, because its channel is deleted."""
    await world.scene("night")
    announcement = await world.card(world.admin, "tournament", at="20:00", repeat="daily", format="sprint")
    home = world.channel
    await world.scene("deleted")
    await world.slash(world.admin, "tournament", at="sunday 20:00", repeat="weekly", target="2000")
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    world.channel = home
    await world.press(world.admin, "Game nights", announcement)


async def settings(world):
    """The newest panel has a draft that switches hints on, with a mistake in its time zone."""
    await world.scene("settings")
    for page in (None, "Rules", "Events"):
        await Panel.open(world, page=page)
    await (await Panel.open(world, page="Rules")).press("More rules")
    panel, opened = await Panel.open(world), set()
    for page in ("Scoring", "Rules", "Server"):
        await panel.press(page)
        for control in messages.buttons(panel.message):
            if ":settings-form:" in control["custom_id"]:
                await world.admin.click(panel.message, custom_id=control["custom_id"])
                opened.add(control["custom_id"].rpartition(":")[2])
    assert opened == FORMS.keys()
    await panel.switch("Hints")
    await panel.fill("Change zone", {"Time zone": "Londn"})


async def cards(world):
    await world.scene("cards")
    for command in ("leaderboard", "stats", "privacy", "games"):
        await world.slash(world.ann, command)
    await world.card(world.admin, "season")
    await world.card(world.cat, "privacy", "Erase")
    await world.card(world.dan, "privacy", "Leave me out")
    await world.card(world.dan, "games", "Never")
    await world.card(world.mod, "void", member="Ann")
    await world.card(world.mod, "void", "Take off", member="Dan")


async def turns(world):
    ann, bob, cat, dan = world.people[:4]

    def after_a_farkle(match):
        return match.game.previous and match.game.previous.ending is Ending.FARKLE

    await world.game("away-offer", cat, dan, pace="fast")
    await world.play_until(lambda match: match.game.turn_number > 2)
    while not world.match().offered_away_at:
        await world.wait(5)
    await world.game("mid-turn", ann, bob, cat)
    await world.play_until(lambda match: match.game.turn.set_aside and len(match.game.keeps) > 1)
    await world.select(world.up(), write_dice(world.match().game.keeps[-1].dice))
    await world.game("farkle", bob, cat)
    await world.play_until(after_a_farkle)
    await world.game("trail", cat, computers=1)
    await world.play_until(lambda match: match.trail and not match.computer_up)
    await world.game("lesson", world.fay, computers=1, level="easy")
    await world.play_until(lambda match: match.lesson)
    await world.game("final-round", ann, dan, bob)
    await world.play_until(lambda match: match.game.last_turns)
    await world.game("piggyback", cat, dan, rules=PIGGYBACK)
    await world.play_until(lambda match: match.game.turn.offer)
    await world.game("five-dice", dan, ann, rules=NEWER, pace="slow")
    await world.play_until(lambda match: match.game.turn_number > 2 and match.game.keeps)
    await world.game("practice", bob, computers=0)
    await world.play_until(lambda match: match.game.keeps)
    await world.press(bob, "Hint")
    await world.scene("guests")
    await world.slash(ann, "start", target="2000")
    await ann.submit_modal(await world.press(ann, "Add guest"), {"name": "Gran"})
    await world.press(ann, "Start")
    await world.play_until(lambda match: match.game.current == 1 and match.game.keeps)
    await world.game("moved", bob, dan)
    await world.play_until(lambda match: match.game.turn_number > 1)
    await world.slash(bob, "board")


async def comings_and_goings(world):
    ann, bob, cat, dan = world.people[:4]
    await world.game("vote", ann, bob, cat)
    await world.roll(ann)
    await world.slash(bob, "stop")
    await world.game("away", ann, bob, cat)
    await world.play_until(lambda match: match.game.current == 2)
    await world.press(bob, "Away", (await world.press(bob, "Leave")).response)
    await world.play_until(lambda match: match.stood_in and not match.computer_up)
    await world.game("late-seat", ann, bob)
    await world.play_until(lambda match: match.game.turn_number > 1)
    await world.press(ann, "Let them in", await world.card(cat, "start", "Ask for a seat"))
    await world.card(dan, "start", "Ask for a seat")
    await world.game("leave-card", ann, bob, cat)
    await world.play_until(lambda match: match.game.turn_number > 3)
    await world.press(cat, "Leave")


async def elsewhere(world):
    await world.game("group-dm", world.ann, world.bob, place=Place(world.ann.id))
    await world.play_until(lambda match: match.game.turn_number > 2 and match.game.keeps)
    await world.game("private", world.cat, place=Place(world.cat.id, OTHER_SERVER, hides_answers=True), computers=1)
    await world.play_until(lambda match: match.game.turn_number > 2 and match.game.keeps and not match.computer_up)


async def lobbies(world):
    await world.game("rematch", world.cat, world.dan)
    await world.finish()
    await world.press(world.cat, "Rematch")
    await world.scene("lobby")
    await world.slash(world.ann, "start", target="2000")
    await world.press(world.ann, "Add computer")
    await world.press(world.ann, "Rules")
    await world.press(world.bob, "Join")
    await world.scene("invitation")
    await world.slash(world.ann, "start", target="2000", **{"with": f"<@{world.bob.id}> <@{world.cat.id}>"})
    await world.press(world.bob, "Join")


async def sprint(world):
    """Ann has finished her run, Bob is in the middle of his, and Cat has not begun."""
    await world.scene("sprint")
    sheet = Knockout(world, world.channel)
    await world.slash(world.ann, "tournament", format="sprint")
    for person in (world.bob, world.cat):
        await sheet.press(person, "Join")
    await sheet.press(world.ann, "Start")
    await world.finish((await sheet.press(world.ann, "Play")).response)
    board = (await sheet.press(world.bob, "Play")).response
    await world.play_until(lambda match: match.game.turn_number > 2 and match.game.keeps, board)
    assert world.query(tournaments.live_in, world.channel.id)


async def leaderboards(world):
    """Each page is deleted once it has been read, so that the recorded messages stay few."""
    world.channel, pages = world.guild.channels["cards"], []
    for by in By:
        for when in ({"season": 1}, {"season": 2}, {"period": "all time"}):
            page = await world.card(world.ann, "leaderboard", **(options := {"by": by.value} | when))
            pages.append({"options": options, "text": messages.text(page)})
            world.env.backend.delete_message(world.channel.id, page.id)
    return pages


def rule_codes():
    changes = (
        {"confirm": True, "exact_finish": True},
        {"open_final_round": True},
        {"all_alike_wins": "ones", "rounds": 7, "farkle_penalty": 500},
        {"full_house": 1_200, "four_of_a_kind": Times(1, plus=500)},
    )
    chosen = [*PRESETS.values(), NEWER, *map(CLASSIC.with_values, changes)]
    return {write_code(each): re.sub(r"<AllAlike\.\w+: ('\w+')>", r"\1", repr(each)) for each in chosen}


def discord_of(world):
    backend = world.env.backend
    fields = ("id", "channel_id", "content", "flags", "components", "interaction_metadata", "webhook_id")
    return {
        "now": world.clock.now(),
        "guild": world.guild.id,
        "people": {each.name: each.id for each in (*world.people, world.mod, world.admin) if each is not world.eve},
        "erased": world.eve.id,
        "emojis": {each.name: each.id for each in backend.application_emojis.values()},
        "channels": [
            {"id": c.id, "name": c.name, "parent_id": c.parent_id, "place": world.elsewhere.places.get(c.id)}
            for c in backend.channels.values()
        ],
        "messages": [
            {field: getattr(message, field) for field in fields}
            for channel in backend.messages.values()
            for message in channel.values()
            if message.author_id == backend.bot_user.id
        ],
    }


def posted_ids(world):
    bodies = (request.json for request in world.env.http_requests if isinstance(request.json, dict))
    sent = (body.get("data") or body for body in bodies)
    return [part["custom_id"] for message in sent for part in (message, *walk(message)) if "custom_id" in part]


def one_of_each_shape(ids):
    shapes = {"".join(c for c in each if not c.isdigit()): each for each in ids if each.startswith("fk:")}
    return sorted(shapes.values())


def write(path, content):
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n")
