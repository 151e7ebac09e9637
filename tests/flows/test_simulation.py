"""A crowd presses current and stale buttons at once while things break, and afterwards the books balance."""

import asyncio
import copy
from collections import Counter
from contextlib import AsyncExitStack, suppress
from random import Random

import pytest
from simcord import SetupError

from farkle_bot.engine.dice import throw
from farkle_bot.engine.log import replay
from farkle_bot.engine.presets import PRESETS
from farkle_bot.model import timing
from farkle_bot.model.match import Status
from farkle_bot.store import games
from tests.harness import faults
from tests.harness.messages import buttons

ROUNDS = 220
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
    def __init__(self, server, seed):
        self.server, self.rng, self.seen = server, Random(seed), Counter()
        self.people = [server.ann, server.bob, server.cat, server.dan]
        self.channels = [server.guild.create_text_channel(f"table-{number}") for number in range(4)]
        self.old_clicks = {channel: [] for channel in self.channels}

    async def round(self):
        rng, server = self.rng, self.server
        held = [
            each for channel in self.channels for _ in range(rng.randint(1, 3)) if (each := await self.act(channel))
        ]
        rng.shuffle(held)
        trouble = rng.choices(["none", "discord", "disk", "crash", "deleted", "idle"], [80, 8, 3, 4, 2, 3])[0]
        self.seen[trouble] += 1
        async with AsyncExitStack() as stack:
            if trouble == "discord":
                route, status, code = rng.choice(DISCORD_FAULTS)
                server.env.inject_error(*route, status=status, code=code, times=rng.randint(1, 2))
            elif trouble == "disk":
                await stack.enter_async_context(faults.disk_full(server))
            elif trouble == "deleted" and (board := self.board(rng.choice(self.channels))):
                await server.mod.delete(board)
            clear_skies = trouble != "crash" and not self.callbacks_may_fail()
            server.deliver(*held)
            if trouble == "crash":
                await server.crash(after_steps=rng.randrange(60), down_for=rng.choice([5, 3_000]))
            await server.env.settle()
        assert not clear_skies or all(each.acknowledged for each in held)
        await server.wait(200 if trouble == "idle" else rng.choice([0.1, 0.6, 2]))

    def callbacks_may_fail(self):
        return any(fault["times"] and "callback" in fault["path"] for fault in self.server.env.backend.faults)

    def match(self, channel):
        game_id = self.server.query(games.open_in, channel.id)
        return game_id and self.server.query(games.load, game_id)

    def board(self, channel):
        match = self.match(channel)
        if match and match.messages.board_id in self.server.env.backend.messages.get(channel.id, {}):
            return self.server.board(channel)
        return None

    async def act(self, channel):
        rng, server, user = self.rng, self.server, self.rng.choice(self.people)
        match, board, chance = self.match(channel), self.board(channel), rng.random()
        if not match:
            options = {"rules": rng.choice(list(PRESETS)), "target": "1000"} | rng.choice([{}, {}, {"computers": 1}])
            return await server.hold(user.slash(channel, "farkle start", **options))
        if not board or chance < 0.02:
            return await server.hold(user.slash(channel, f"farkle {rng.choice(['board', 'board', 'leave', 'stop'])}"))
        if chance < 0.15 and self.old_clicks[channel]:
            return await self.stale_click(user, board, rng.choice(self.old_clicks[channel][-12:]))
        live = [part for part in buttons(board) if not part.get("disabled") and part["label"] not in ("Hint", "Leave")]
        eager = [part for part in live if part["label"].startswith(("Roll", "Bank", "Select", "Join", "Start"))]
        if not live:
            return None
        if match.player_up and chance < 0.9:
            user = next((each for each in self.people if each.id == match.player_up.user_id), user)
        click = await server.hold(user.click(board, custom_id=rng.choice(eager * 3 + live)["custom_id"]))
        self.old_clicks[channel].append(copy.deepcopy(click.held[0][1]))
        return click

    async def stale_click(self, user, board, old):
        """A click from a screen that still shows an earlier board."""
        with suppress(SetupError, IndexError):
            live = [part for part in buttons(board) if not part.get("disabled")]
            click = await self.server.hold(user.click(board, custom_id=live[0]["custom_id"]))
            if old["message"]["id"] == str(board.id):
                click.held[0][1].update(data=old["data"], message=old["message"])
            return click


@pytest.mark.parametrize("seed", range(2))
async def test_every_game_replays_and_the_leaderboards_add_up(server, monkeypatch, seed):
    crowd, delays = Crowd(server, seed), Random(seed)
    server.chance.first = None

    async def jitter(method, path):
        for _ in range(delays.choice([0, 0, 3, 40])):
            await asyncio.sleep(0)

    def checked_stamp(old, new, now, stamp=timing.stamp):
        """A failure here is logged as an error, which fails the test."""
        if old.game and new.game and new.game.seats[old.game.current].timeouts > old.game.seat.timeouts:
            crowd.seen["timeouts"] += 1
            assert now.steady >= old.due - 0.03
        return stamp(old, new, now)

    faults.intercept_requests(monkeypatch, jitter)
    monkeypatch.setattr(timing, "stamp", checked_stamp)
    for _ in range(ROUNDS):
        await crowd.round()
    server.env.backend.faults.clear()
    await server.wait(61)  # The longest pause between retries.
    for channel in filter(crowd.match, crowd.channels):
        if crowd.match(channel).paused or not crowd.board(channel):
            await server.slash(server.ann, "board", channel)
        if crowd.match(channel).game:
            assert server.board_text(channel) == server.expected_board_text(channel)
            await server.play_out(*crowd.people, channel=channel)

    matches = [server.query(games.load, game_id) for (game_id,) in server.query("SELECT id FROM games")]
    for match in (match for match in matches if match.game):
        log = server.query(games.load_log, match)
        steps = list(replay(log))
        assert (steps[-1].after if steps else log.start) == match.game
        assert all(each.step.dice == throw(log.seed, log.anchor, each.before, each.step.move) for each in steps)
    finished = [match for match in matches if match.status is Status.FINISHED]
    assert len(finished) >= 10
    assert set(crowd.seen) == {"none", "discord", "disk", "crash", "deleted", "idle", "timeouts"}
    assert not server.query("SELECT 1 FROM moves WHERE move = 'abandon'")
    assert_leaderboards_add_up(server, finished)


def assert_leaderboards_add_up(server, finished):
    played, won = Counter(), Counter()
    for match in (match for match in finished if len(match.players) > 1):
        people = [(seat, player.user_id) for seat, player in enumerate(match.players) if not player.level]
        for seat, user_id in people:
            played[user_id, len(people) > 1] += 1
            won[user_id, len(people) > 1] += match.game.winners == (seat,)
    rows = server.query(
        "SELECT user_id, board, games, wins FROM standings JOIN members ON id = member"
        " WHERE period = 'all' AND board LIKE 'wins%'"
    )
    assert {(user_id, "people" in board): (games, wins) for user_id, board, games, wins in rows} == {
        key: (played[key], won[key]) for key in played
    }
