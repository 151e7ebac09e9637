"""A crowd presses current and stale buttons at once in every kind of game while things break.

The books are checked after each round. Two servers are on two shards, and a restart may bring back either alone.
"""

import asyncio
import copy
import gc
import os
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, suppress
from random import Random

import pytest
from simcord.backend.errors import BackendError

from farkle_bot.engine.dice import throw
from farkle_bot.engine.log import replay
from farkle_bot.engine.moves import Join, Resign
from farkle_bot.engine.presets import PRESETS
from farkle_bot.model import sprint, timing
from farkle_bot.model.location import ChannelPlace
from farkle_bot.model.match import Status
from farkle_bot.model.recap import recap_of
from farkle_bot.store import games, places
from farkle_bot.store.shards import Shards
from tests.harness import books, faults, guests, lockstep, loners, open_tables, pads
from tests.harness.cheat import Cheat
from tests.harness.history import changed
from tests.harness.messages import buttons, text
from tests.harness.planner import Planner
from tests.harness.server import Server

FEWEST_ROUNDS, MOST_ROUNDS = 150, 400
TROUBLES = {"none": 74, "discord": 8, "disk": 3, "crash": 5, "deleted": 2, "idle": 3, "clock": 5, "midnight": 1}
TROUBLE_BEHIND = {"news": "midnight", "timeout": "idle", "1 shards": "crash", "went private": "crash"}
WANTED = {*TROUBLES, "1 shards", "timeout", "vote", "late", "away", "rematch", "ended elsewhere", "ten games"}
WANTED |= {"game void", "tournament finished", "daily finished", "sprint finished", "timed", "night added"}
WANTED |= {"news", "drilled", "erasure", "erasure in play"}
WANTED |= guests.WANTED | loners.WANTED | open_tables.WANTED | pads.WANTED
"""What the simulation is for. The crowd leans towards what it has not yet met, and goes on until it has met it all."""
LAYOUTS = [Shards(2, 0, 1)] * 3 + [Shards(2, 0, 0), Shards(2, 1, 1)]
EAGER = ("Roll", "Bank", "Keep", "Join", "Start", "Play", "Resume", "Refresh")
DISCORD_FAULTS = [
    (faults.CALLBACK, 500, 0),
    (faults.CALLBACK, 404, 10062),
    (faults.TOKEN_EDIT, 401, 50027),
    (faults.TOKEN_EDIT, 429, 0),
    (faults.CHANNEL_EDIT, 503, 0),
    (faults.CHANNEL_EDIT, 403, 50013),
    (faults.CHANNEL_SEND, 500, 0),
]


class Crowd:
    """The people of one server. Its first channel has knockouts or sprints, and its second daily runs and news.

    They also play where the bot is not: in a group DM, which is shard 0's, or in another server of shard 1.
    """

    def __init__(self, server, shard, rng, seen):
        self.server, self.shard, self.rng, self.seen = server, shard, rng, seen
        self.guild = server.env.create_guild(shard_id=shard)
        self.channels = [self.guild.create_text_channel(f"table-{number}") for number in range(2)]
        self.mod = server.member("Mod", self.guild, manage_messages=True, manage_guild=True)
        self.people, self.erased, self.runs, self.old_clicks = [], [], {}, defaultdict(list)
        self.cards, self.sprinting, self.lesson, self.visitors = {}, {}, None, []
        self.crown = self.guild.create_role("Champion")
        server.configure(self.guild, news_channel=self.channels[1].id, champion_role=self.crown.id)
        for _ in range(4):
            self.welcome()
        self.elsewhere = server.channel_elsewhere(self.people[0], self.guild, guild_id=shard << 22 or None)
        self.channels.append(self.elsewhere)
        self.open_tables = [open_tables.OpenTables(self), *([] if shard else [open_tables.Party(self)])]
        self.scorers = pads.Scorers(self, rng)
        self.loners = loners.Loners(self)

    @property
    def is_minded(self):
        return self.server.shards.first <= self.shard <= self.server.shards.last

    @property
    def places(self):
        threads = (thread for thread in self.channels[0].threads if self.match(thread))
        return [*self.channels, *threads, *(place for each in self.open_tables for place in each.places)]

    def wants(self, what):
        assert what in WANTED
        return not self.seen[what]

    def welcome(self):
        self.people.append(self.server.member(f"Name{self.shard}x{len(self.people + self.erased)}x", self.guild))

    def rows(self):
        mine = "SELECT * FROM games LEFT JOIN open_games ON game_id = id WHERE games.guild_id = ?"
        visiting = self.server.query("SELECT * FROM open_games WHERE channel_id = ?", self.elsewhere.id)
        return (
            visiting,
            self.server.query(mine, self.guild.id),
            self.server.tournament_in(self.channels[0]),
        )

    def match(self, channel):
        return self.server.public_match(channel)

    def message(self, of, channel, field="board_id"):
        message_id = of and getattr(of.location.messages, field)
        there = message_id in self.server.env.backend.messages.get(channel.id, {})
        return self.server.message(message_id, channel) if there else None

    def board(self, channel):
        return self.message(self.match(channel), channel)

    def last_result(self, channel):
        ended = self.server.query(places.ended_in, channel.id, 0, True)
        return self.message(next((each for each in ended if not each.location.is_private), None), channel)

    async def acts(self):
        made = [await self.act(channel) for channel in self.places for _ in range(self.rng.randint(1, 3))]
        made.append(await self.practise())
        made += [click for each in self.open_tables for click in await each.acts()]
        made += await self.scorers.acts()
        made += await self.loners.acts()
        made += [await self.sprint(user) for user in self.people if self.shard]
        return filter(None, [*made, await self.run_the_tournament(), await self.play_the_daily(), await self.meddle()])

    def slash(self, user, channel, command, **options):
        return self.server.hold(user.slash(channel, f"farkle {command}", **options))

    async def press(self, user, message, *labels):
        """Any enabled button with one of these labels."""
        live = [part for part in buttons(message) if not part.get("disabled") and part["label"].startswith(labels)]
        return live and await self.server.hold(user.click(message, custom_id=self.rng.choice(live)["custom_id"]))

    async def act(self, channel):
        rng, user = self.rng, self.rng.choice(self.people)
        match, board, chance = self.match(channel), self.board(channel), rng.random()
        if not match or (match.place is ChannelPlace.SOLO and rng.random() < 0.1):
            if channel is self.channels[0] and chance < 0.8 and self.shard == 0:
                return None
            if chance > (0.4 if self.wants("rematch") else 0.7) and (result := self.last_result(channel)):
                return await self.press(user, result, "Rematch")
            options = {"rules": rng.choice(list(PRESETS)), "target": "1000"} | rng.choice([{}, {}, {"computers": 1}])
            if rng.random() < (0.3 if self.wants("guests by command") else 0.08):
                options |= guests.start_option(user, rng)
            if rng.random() < 0.2:
                options |= {"with": rng.choice(self.people).mention, "pace": rng.choice(["fast", "normal"])}
            return await self.slash(user, channel, "start", **options)
        if (card := self.cards.get(channel.id)) and not card[1].held:  # Its click has been delivered.
            return await self.answer(channel, *self.cards.pop(channel.id))
        if card:
            chance = min(chance, 0.3)
        if click := await guests.act(self, channel, match, board):
            return click
        if board and match.game and chance > (0.8 if self.wants("away") and len(match.people) > 1 else 0.93):
            click = await self.press(user, board, "More", "Back")
            self.cards[channel.id] = click and (user, click)
            return click
        if match.game and chance > (0.65 if self.wants("late") or self.wants("guests by form") else 0.88):
            self.cards[channel.id] = user, (click := await self.slash(user, channel, "start"))
            return click
        if match.thrown and len(match.people) > 1 and self.wants("vote") and rng.random() < 0.05:
            return await self.slash(self.seated(match.players[match.people[0]], user), channel, "stop")
        if not board or chance < 0.04:
            return await self.slash(user, channel, rng.choice(["board", "board", "leave", "stop", "stop"]))
        if (card := self.message(match, channel, "vote_id")) and chance < 0.5:
            return await self.press(user, card, "Agree")
        if chance < 0.15 and self.old_clicks[channel.id]:
            return await self.stale_click(user, board, rng.choice(self.old_clicks[channel.id][-12:]))
        if match.person_up and chance < 0.92:
            user = self.seated(match.person_up, user)
        labels = EAGER if rng.random() < 0.8 else (*EAGER, *"123456", "Piggyback", "Add", "More", "How to play")
        if click := await self.press(user, board, *labels):
            self.old_clicks[channel.id].append(copy.deepcopy(click.held[0][1]))
        return click

    def seated(self, player, otherwise):
        return next((each for each in self.people + self.visitors if each.id == player.user_id), otherwise)

    async def answer(self, channel, user, earlier):
        """Go on with a card or a form that an earlier click brought up."""
        if user not in self.people + self.visitors:
            return None
        if earlier.modal:
            with suppress(BackendError):  # Its lobby may have been deleted.
                return await self.server.hold(user.submit_modal(earlier, guests.fill_in(earlier.modal, user, self.rng)))
            return None
        if not earlier.acknowledged or not (card := earlier.response):
            return None
        if card.id not in self.server.env.backend.messages.get(channel.id, {}):
            return None
        if not card.ephemeral and (match := self.match(channel)):
            user = self.seated(self.rng.choice(match.players), user)
        labels = ["Away", "Back", "Ask", "Let"]
        if self.rng.random() < 0.3:
            labels += ["Not", "How to play", "Verify", "Leave"]
        if self.wants("guests by form") or self.rng.random() < 0.1:
            labels.append("Play with guests")
        click = await self.press(user, card, *labels)
        self.cards[channel.id] = click and (user, click)
        return click

    async def talk(self):
        for channel in self.places:
            if self.rng.random() < 0.15:
                await self.mod.send(channel, "nice")

    async def stale_click(self, user, board, old):
        """A click from a screen that still shows an earlier board."""
        if (click := await self.press(user, board, *EAGER)) and old["message"]["id"] == str(board.id):
            click.held[0][1].update(data=old["data"], message=old["message"])
        return click

    async def run_the_tournament(self):
        channel, user = self.channels[0], self.rng.choice(self.people)
        tournament = self.server.tournament_in(channel)
        if bracket := self.message(tournament, channel):
            click = await self.press(user, bracket, "Join", "Start", "Play")
            if click and "sprint-play" in click.held[0][1]["data"]["custom_id"]:
                self.sprinting[user] = click
            return click
        if self.shard and self.rng.random() < 0.8:
            return None
        options = {"format": "sprint"} if self.shard else {"rules": "tavern", "target": "1000"}
        when = self.rng.choice([{}, {"at": "in 1 minute"}, {"at": "in 2 minutes", "repeat": "daily"}])
        return await self.slash(self.mod if "repeat" in when else user, channel, "tournament", **options, **when)

    async def sprint(self, user):
        answer = self.sprinting.get(user)
        if not (answer and not answer.held and answer.acknowledged and answer.response):
            return None
        return await self.press(user, answer.response, "Roll", "Bank")

    async def practise(self):
        """Someone asks the coach, and goes on with its drills until they lose sight of the card."""
        user, answer = self.lesson or (None, None)
        if not (user in self.people and answer.acknowledged and answer.response and self.rng.random() < 0.9):
            self.lesson, user = None, self.rng.choice(self.people)
            if self.rng.random() < (0.5 if self.wants("drilled") else 0.1):
                self.lesson = user, await self.slash(user, self.rng.choice(self.channels), "coach")
            return self.lesson and self.lesson[1]
        click = await self.press(user, answer.response, "Practise", "Next", "Skip", "Piggyback", *EAGER, *"15")
        if not click:
            self.lesson = None
        elif click.held[0][1]["data"]["custom_id"] == "fk:drills":
            self.lesson = user, click
        return click

    async def play_the_daily(self):
        user, answer = self.people[0], self.runs.get("answer")
        if answer and answer.response and (click := await self.press(user, answer.response, *EAGER)):
            return click
        self.runs["answer"] = await self.slash(user, self.channels[1], "daily")
        return self.runs["answer"]

    async def meddle(self):
        """A moderator voids, undoes, removes or looks. The game may be the other server's."""
        [(newest,)] = self.server.query("SELECT coalesce(max(id), 1) FROM games")
        game, chance = self.rng.randint(max(1, newest - 9), newest), self.rng.random()
        finished = "SELECT id FROM games WHERE guild_id = ? AND status = 'finished' AND kind = 'game'"
        if chance > 0.7 and self.wants("game void") and (found := self.server.query(finished, self.guild.id)):
            [game], chance = self.rng.choice(found), 0
        if (answer := self.runs.get("void")) and answer.response and chance > 0.93:
            self.runs.pop("void")
            click = await self.press(self.mod, answer.response, "Undo", "Take", "Put", "Strike")
            self.seen["undo"] += bool(click and "unvoid" in click.held[0][1]["data"]["custom_id"])
            return click
        if chance < 0.1:
            which = {"game": game} if chance < 0.07 else {"member": str(self.rng.choice(self.people).id)}
            self.runs["void"] = await self.slash(self.mod, self.channels[1], "void", **which)
            return self.runs["void"]
        if chance < 0.12:
            return await self.slash(self.mod, self.rng.choice(self.places), "remove")
        if chance < 0.16:
            return await self.slash(self.mod, self.channels[1], "verify", game=game)
        return None

    async def erase_someone(self):
        """With the tables quiet: an answer that was lost would leave it unknown whether they are gone."""
        user = self.rng.choice(self.people[1:])
        self.seen["erasure in play"] += bool(self.server.query(games.open_for, user.id))
        said = text(await self.server.erase(user, self.channels[1]))
        assert "Done" in said
        self.people.remove(user)
        self.erased.append(user)
        self.welcome()
        self.seen["erasure"] += "0 seats" not in said


class Simulation:
    def __init__(self, server, seed):
        self.server, self.rng, self.seen = server, Random(seed), Counter()
        self.checked, self.once_public = defaultdict(dict), set()
        self.crowds = [Crowd(server, shard, self.rng, self.seen) for shard in range(2)]
        self.planners = {crowd: Planner(crowd, Random(seed)) for crowd in self.crowds}
        self.cheats = {crowd: Cheat(crowd, Random(seed)) for crowd in self.crowds}

    async def round(self):
        rng, server = self.rng, self.server
        minded = [crowd for crowd in self.crowds if crowd.is_minded]
        others = {crowd: crowd.rows() for crowd in self.crowds if not crowd.is_minded}
        await rng.choice(minded).talk()
        held = [each for crowd in minded for each in await crowd.acts()]
        held += [each for crowd in minded for each in await self.planners[crowd].acts()]
        rng.shuffle(held)
        [trouble] = ["crash"] if others and rng.random() < 0.2 else rng.choices(list(TROUBLES), TROUBLES.values())
        awaited = [TROUBLE_BEHIND.get(each, each) for each in sorted(self.missing)]
        trouble = next((each for each in awaited if each in TROUBLES and rng.random() < 0.03), trouble)
        self.seen.update([trouble, f"{len(minded)} shards"])
        async with AsyncExitStack() as stack:
            if trouble == "discord":
                route, status, code = rng.choice(DISCORD_FAULTS)
                server.env.inject_error(*route, status=status, code=code, times=rng.randint(1, 2))
            elif trouble == "disk":
                await stack.enter_async_context(faults.disk_full(server))
            elif trouble == "deleted" and (board := minded[0].board(rng.choice(minded[0].places))):
                await minded[0].mod.delete(board)
            elif trouble == "clock":
                server.clock.wrong_by = 0 if server.clock.wrong_by else rng.choice([365 * 86_400, -10, -3_600])
            clear_skies = trouble != "crash" and not self.callbacks_may_fail()
            server.deliver(*held)
            for each in held:
                each.held = []
            if trouble == "crash":
                server.shards = rng.choice(LAYOUTS)
                await server.crash(after_steps=rng.randrange(60), down_for=rng.choice([5, 3_000]))
            await server.env.settle()
        assert not clear_skies or all(each.acknowledged for each in held)
        if trouble == "midnight":
            await server.jump(-server.clock.now() % 86_400)
        await server.wait(200 if trouble == "idle" else rng.choice([0.1, 0.6, 2]))
        if clear_skies and rng.random() < (0.05 if self.seen["erasure in play"] else 0.3):
            await rng.choice(minded).erase_someone()
        for crowd in minded if clear_skies else ():
            await self.cheats[crowd].try_something()
        assert all(crowd.is_minded or crowd.rows() == rows for crowd, rows in others.items())
        self.check_the_books()
        self.note_what_is_stored()
        gc.collect(1)

    @property
    def missing(self):
        return WANTED - set(+self.seen)

    def note_what_is_stored(self):
        query = self.server.query
        found = Counter(dict(query("SELECT kind || ' ' || status, count(*) FROM games GROUP BY 1")))
        found["ten games"] = found["game finished"] >= 10
        found["drilled"] = len(query("SELECT 1 FROM drills WHERE tries"))
        found["news"] = len(query("SELECT 1 FROM posted WHERE what LIKE 'news%'"))
        found["timed"] = len(query("SELECT 1 FROM tournaments WHERE json_extract(state, '$.starts_at') AND NOT live"))
        self.seen |= found

    def callbacks_may_fail(self):
        return any(fault["times"] and "callback" in fault["path"] for fault in self.server.env.backend.faults)

    def check_the_books(self):
        server = self.server
        books.assert_one_live_board(server)
        pads.check_pads(server, self.seen, self.checked["pads"])
        loners.check_places(server, self.seen, self.once_public)
        books.assert_no_news_twice(server)
        for planner in self.planners.values():
            planner.check()
        books.assert_drills_come_from_own_finished_games(server)
        books.assert_one_champion(server, [crowd.crown for crowd in self.crowds])
        books.assert_no_rated_game_without_dice(server)
        for crowd in self.crowds:
            for each in crowd.open_tables:
                each.check(self.checked["open tables"])
        erased = [person for crowd in self.crowds for person in crowd.erased]
        losing_a_role = server.query("SELECT user_id FROM given_roles WHERE tries_left NOT NULL")
        books.assert_nothing_of(server, [person for person in erased if (person.id,) not in losing_a_role])
        results = server.query("SELECT id, status FROM games WHERE ended_at"), server.query(books.STANDINGS)
        if changed(self.checked["leaderboards"], [("all", results)]):
            books.assert_leaderboards_equal_a_rebuild(server)

    async def calm_down(self):
        """Once nothing fails, every board catches up, and every game and tournament can be played to its end."""
        server = self.server
        server.env.backend.faults[:] = [fault for fault in server.env.backend.faults if "emojis" in fault["path"]]
        server.shards = LAYOUTS[0]
        await server.restart()
        await server.wait(timing.SWEEP)  # A restart moves deadlines on, and redraws only twenty boards a second.
        while server.query("SELECT 1 FROM tournaments WHERE live AND json_extract(state, '$.closes_at')"):
            await server.jump(sprint.LASTS)
            await server.wait(timing.HORIZON)
        began_at = server.bot.services.clock.now()
        for crowd in self.crowds:
            while channel := next((each for each in crowd.places if (m := crowd.match(each)) and m.game), None):
                if crowd.match(channel).timer.paused or not crowd.board(channel) or channel is crowd.elsewhere:
                    answer = await server.slash(crowd.mod, "board", channel)
                    if "Which game" in text(answer):
                        await server.press(crowd.mod, "Show", answer.response)
                assert server.board_text(channel) == server.drawn_text(crowd.match(channel))
                ended = await server.play_out(*crowd.people, *crowd.visitors, channel=channel)
                assert text(crowd.message(ended, channel)) == server.drawn_text(ended)
        # A contest whose hour came while those games were played out has had no time to end.
        playing = """SELECT json_extract(state, '$.format') FROM tournaments
            WHERE json_extract(state, '$.phase') = 'playing' AND coalesce(json_extract(state, '$.starts_at'), 0) <= ?"""
        assert set(server.query(playing, began_at)) <= {("table",)}
        for crowd in self.crowds:
            for each in crowd.open_tables:
                await each.see_them_end()
        self.checked.clear()
        self.check_the_books()


@pytest.fixture(autouse=True)
def _no_collections_unasked():
    """A table is in memory until it is collected, so the moments of collection are part of a run."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.timeout(1_500)
@pytest.mark.parametrize("seed", range(int(os.environ.get("FARKLE_SEEDS", 2))))
@pytest.mark.slow
async def test_the_books_balance_after_every_round(tmp_path, monkeypatch, seed):
    delays = Random(seed)

    async def jitter(method, path):
        for _ in range(delays.choice([0, 0, 3, 40])):
            await asyncio.sleep(0)

    def checked_stamp(old, new, now, stamp=timing.stamp):
        """A failure here is logged as an error, which fails the test."""
        if old.game and new.game and new.game.seats[old.game.current].timeouts > old.game.seat.timeouts:
            simulation.seen["timeout"] += 1
            assert now.steady >= old.timer.due - 0.03
        met = {
            "vote": new.seating.stop_votes,
            "ended elsewhere": not new.location.guild_id and new.status is Status.FINISHED,
            "late": new.seating.late,
            "away": new.seating.stood_in,
            "rematch": new.setup.series_id and new.status is Status.FINISHED,
        }
        simulation.seen.update(what for what, is_so in met.items() if is_so)
        guests.check_change(old, new, simulation.seen)
        loners.note_move(simulation.seen, old, new)
        return stamp(old, new, now)

    lockstep.keep(monkeypatch, delays)
    faults.intercept_requests(monkeypatch, jitter)
    monkeypatch.setattr(timing, "stamp", checked_stamp)
    async with Server(tmp_path / "farkle.db", shards=LAYOUTS[0]).running() as server:
        server.chance.first, simulation = None, Simulation(server, seed)
        await server.env.settle()
        for played in range(MOST_ROUNDS):
            if played >= FEWEST_ROUNDS and not simulation.missing:
                break
            await simulation.round()
        assert not simulation.missing
        await simulation.calm_down()

        matches = [server.query(games.load, game_id) for (game_id,) in server.query("SELECT id FROM games")]
        for match in (match for match in matches if match.game):
            log = server.query(games.load_log, match)
            steps = list(replay(log))
            assert (steps[-1].after if steps else log.start) == match.game
            assert all(each.step.dice == throw(log.seed, log.anchor, each.before, each.step.move) for each in steps)
            if match.status is Status.FINISHED:
                assert match.highlights.recap.but(series_games=1, series_wins=()) == recap_of(steps)
                assert sum(match.highlights.recap.series_wins) <= match.highlights.recap.series_games
        assert not server.query(
            "SELECT 1 FROM moves JOIN games ON id = game_id WHERE move = 'abandon' AND kind NOT IN ('daily', 'sprint')"
        )
        assert_leaderboards_add_up(
            server, [each for each in matches if each.status is Status.FINISHED and each.location.guild_id]
        )


def no_shows(server, match):
    """From the log: the seats that never threw a die, and lost a turn or their place before they chose to go."""
    absent, took_part, thrown = set(), set(), False
    for each in replay(server.query(games.load_log, match)):
        if isinstance(each.step.move, Join):
            continue
        move, seat = each.step.move, getattr(each.step.move, "seat", each.before.current)
        thrown |= bool(each.step.dice)
        gave_up = isinstance(move, Resign) and thrown and seat not in (*absent, *match.seating.removed)
        (took_part if each.step.dice or gave_up else absent).add(seat)
    return absent - took_part


def assert_leaderboards_add_up(server, finished):
    played, won = Counter(), Counter()
    for match in (match for match in finished if len(match.players) > 1 and match.thrown and match.kind != "guests"):
        absent = no_shows(server, match) | set(match.seating.late)
        people = [(n, player.user_id) for n, player in enumerate(match.players) if not (player.level or n in absent)]
        if len(match.players) - len(absent) < 2:
            continue
        for seat, user_id in (person for person in people if person[1]):
            played[match.location.guild_id, user_id, len(people) > 1] += 1
            won[match.location.guild_id, user_id, len(people) > 1] += (
                match.winners == [seat] and seat not in match.seating.stood_in
            )
    rows = server.query(
        "SELECT members.guild_id, user_id, board, games, wins FROM standings JOIN members ON id = member"
        " WHERE period = 'all' AND board LIKE 'wins%'"
    )
    assert {(*who, "people" in board): (games, wins) for *who, board, games, wins in rows} == {
        key: (played[key], won[key]) for key in played
    }
