"""`make soak`: kills two real bot processes again and again under load, and checks that nothing was lost."""

import asyncio
import re
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from random import Random

import click

from benchmarks.audit import Witness, board_is_current, is_spare_first_board, leaderboard_faults, second_boards
from benchmarks.pads import Scorer
from benchmarks.wire.gateway import NO_GUILD
from benchmarks.wire.interactions import TOKEN_PREFIX
from benchmarks.wire.party import Board, Evening, Gathering, Households, Knockout, Latecomer, Party, Runner, Sprinters
from benchmarks.wire.payloads import TOKEN, Json, text
from benchmarks.wire.planner import Planners
from benchmarks.wire.process import RUN, BotProcess
from benchmarks.wire.standin import Fault, StandIn
from farkle_bot.store.schema import connect_to_read

_SERVERS = 4
_LONGEST_LIFE = 200
"""In requests to Discord rather than seconds, so that a slow machine plays as much between kills as a fast one."""
_LONGEST_FINISH = 300
_WRONG_CLOCKS = (0, 0, 0, -10, 365 * 86_400)
_UNTIDY = """SELECT 1 FROM games WHERE guild_id
    AND (json_array_length(state, '$.location.messages.spent')
        OR json_array_length(state, '$.location.messages.old_boards'))"""
_WON = "tournaments WHERE json_extract(state, '$.champion') >= 0"
_COUNTED = {
    "moves replayed": "moves",
    "games finished": "games WHERE status = 'finished'",
    "games stopped by a vote": "games WHERE json_extract(state, '$.reason') = 'agreed'",
    "late seats": "games WHERE json_array_length(state, '$.seating.late')",
    "games with someone away": "games WHERE json_array_length(state, '$.seating.stood_in')",
    "games that guests left": "games WHERE kind = 'guests' AND json_array_length(state, '$.seating.departures')",
    "games finished outside servers": "games WHERE status = 'finished' AND guild_id = 0",
    "private results shared": """games WHERE json_extract(state, '$.location.was_crowded_out')
        AND json_extract(state, '$.location.reach') != 'private'""",
    "games voided": "games WHERE status = 'void'",
    "daily runs finished": "games WHERE status = 'finished' AND kind = 'daily'",
    "knockouts won": f"{_WON} AND json_array_length(state, '$.rounds')",
    "open tables played": "tournaments WHERE json_extract(state, '$.evening.games')",
    "score pads finished": "pads WHERE json_array_length(sheet, '$.game.winners')",
    "nights added in the settings": "nights WHERE json_extract(state, '$.time_zone') = 'Europe/London'",
    "sprints won": f"{_WON} AND json_array_length(state, '$.runs')",
}


class Soak:
    """Each of `bots` runs the shard of its index."""

    def __init__(self, discord: StandIn, bots: list[BotProcess], channels: int, seed: int) -> None:
        self.witness = Witness()
        self.faults: list[str] = []
        self.tally = Counter[str]()
        self._discord = discord
        self._bots = bots
        self._database = bots[0].database
        self._random = Random(seed)
        self._up = [asyncio.Event() for _ in bots]
        self._erased: list[Json] = []
        guilds = [discord.gateway.add_guild() for _ in range(_SERVERS)]
        self._visited = [NO_GUILD, *(discord.gateway.add_guild() for _ in bots)]
        discord.gateway.without_the_bot.update(self._visited)
        self._parties = [self._party(number, self._random.choice(guilds)) for number in range(channels)]
        self._scorers = [Scorer(discord, guild) for guild in (guilds[0], *self._visited[:2])]
        discord.messages.watchers.append(self.witness.see)

    async def run(self, kills: int) -> None:
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self._play(party)) for party in self._parties]
            playing += [group.create_task(each.play(self._up[self._shard_of(each)])) for each in self._scorers]
            await asyncio.gather(*(self._kill_until(shard, kills) for shard in range(len(self._bots))))
            for task in playing:
                task.cancel()
        self._discord.faults.clear()
        for shard, bot in enumerate(self._bots):
            bot.set_clock(0)
            await bot.start(shard)
        await asyncio.gather(*map(self._finish, self._parties))
        with closing(connect_to_read(self._database)) as db, suppress(TimeoutError):  # The audit names what is left.
            await self._bots[0].until(lambda: not db.execute(_UNTIDY).fetchone(), _LONGEST_FINISH)
        await asyncio.sleep(1)
        for bot in self._bots:
            if code := await bot.stop():
                self.faults.append(f"a bot's exit code after SIGTERM was {code}")
        self._audit()

    def _party(self, number: int, guild: str) -> Party:
        if number % 10 in (7, 9):
            return (Knockout if number % 10 == 7 else Runner)(self._discord, guild)
        if number % 20 == 6:
            return Evening(self._discord, guild)
        if number % 20 == 14:
            return Planners(self._discord, guild)
        if number % 20 == 13:
            return Latecomer(self._discord, guild)
        if number % 20 == 15:
            return Sprinters(self._discord, guild)
        if number % 7 == 3:
            guild = self._visited[number // 7 % len(self._visited)]
        elif number % 10 == 2:
            return Gathering(self._discord, guild)
        if number % 8 == 2:
            return Households(self._discord, guild)
        if number % 4 == 0:
            level = ("easy", "medium", "hard")[number // 4 % 3]
            return Party(self._discord, guild, computers=1, level=level, target="1000")
        return Party(self._discord, guild, people=1 if number % 4 == 1 else 2, target="2000")

    def _shard_of(self, party: Party | Scorer) -> int:
        return (int(party.guild) >> 22) % len(self._bots)

    async def _kill_until(self, shard: int, kills: int) -> None:
        while self.tally["kills"] < kills:
            self.tally["kills"] += 1
            if self.tally["kills"] % 50 == 0:
                click.echo(f"{self.tally['kills']} kills, {len(self.faults)} faults", err=True)
            await self._live_and_die(shard, self._bots[shard])

    async def _live_and_die(self, shard: int, bot: BotProcess) -> None:
        bot.set_clock(self._random.choice(_WRONG_CLOCKS))
        if self._random.random() < 0.1:
            await bot.launch()
            await asyncio.sleep(self._random.uniform(0.2, 1))
            self.tally["kills at about start-up"] += 1
        else:
            await bot.start(shard)
            self._upset_discord()
            self._up[shard].set()
            for wrong_by in self._random.choices(_WRONG_CLOCKS, k=2):
                await self._requests_pass(bot, self._random.randint(1, _LONGEST_LIFE // 2))
                bot.set_clock(wrong_by)
        self._up[shard].clear()
        if (code := await bot.stop(signal.SIGKILL)) != -signal.SIGKILL:
            self.faults.append(f"a bot exited by itself with code {code}")
        self._discord.interactions.stop_waiting()
        if self.witness.lately:
            with closing(connect_to_read(self._database)) as db:
                db.execute("BEGIN")  # The other process plays on.
                self.faults += self.witness.after_kill(db)

    async def _requests_pass(self, bot: BotProcess, number: int) -> None:
        last = self._discord.requests.total() + number
        await bot.until(lambda: self._discord.requests.total() >= last, 120)

    def _upset_discord(self) -> None:
        self.tally["requests delayed, refused or dropped"] += sum(fault.hits for fault in self._discord.faults)
        self._discord.faults = [
            Fault(self._random.choice(("callback", "/channels/", "/webhooks/")), **trouble)
            for trouble in ({"delay": 0.2, "times": 5}, {"status": 429}, {"status": 503}, {"drop": True})
        ]

    async def _play(self, party: Party) -> None:
        """Mostly play well; sometimes press twice, press an old board, or do something else."""
        old = party.look()
        while await self._up[self._shard_of(party)].wait():
            board, whim = party.look(), self._random.random()
            if not board.is_open:
                if type(party) is Party and board.game and whim < 0.3:
                    await (self._void(party) if whim < 0.15 else self._erase(party))
                await party.step(board)
            elif whim < 0.01:
                await party.slash(self._random.choice(["board", "board", "leave"]))
            elif whim < 0.015:
                for person in party.people:
                    await self._discord.interactions.slash(person, party.channel, "stop")
            elif whim < 0.035:
                self._discord.say(party.people[0], party.channel)
            elif whim < 0.055 and isinstance(party, Gathering):
                await party.come_or_go(board)
            elif whim < 0.08 and (button := party.choose(old)):
                await self._press(party, old, button)
            elif button := party.choose(board):
                await asyncio.gather(*(self._press(party, board, button) for _ in range(1 + (whim > 0.9))))
                old = board
            await asyncio.sleep(self._random.uniform(0, 0.3))

    async def _void(self, party: Party) -> None:
        await self._discord.interactions.slash(self._discord.interactions.moderator, party.channel, "void")

    async def _erase(self, party: Party) -> None:
        """The last of the party erases their data, and a newcomer takes their place."""
        interactions, person = self._discord.interactions, party.people[-1]
        card_id = (await interactions.slash(person, party.channel, "privacy")).message_id
        if party.by_token and party.people == [person]:
            self.witness.may_be_deleted |= self.witness.shown_in[party.channel]
        for action in ("erase-ask", "erase"):
            for button in Board(card := self._discord.messages.find(card_id) or {}).buttons[action]:
                await interactions.click(person, card, button)
        if "no longer knows you" in text(self._discord.messages.find(card_id) or {}):
            self._erased.append(person)
            party.people[-1] = interactions.new_user(person["username"])

    async def _press(self, party: Party, board: Board, button: Json) -> None:
        action = button["custom_id"].split(":")[1].replace("keep", "roll")
        self.witness.pressed.add((board.game, board.position, action))
        self.tally["clicks"] += 1
        drawn = (await party.click(board, button)).kind == "update"
        if drawn and action in ("roll", "bank") and not party.by_token:
            self.witness.accepted[board.game, board.position] += 1

    async def _finish(self, party: Party) -> None:
        """With no command to help it, the channel must catch up, let its game be finished, and take a new one."""
        bot = self._bots[self._shard_of(party)]
        try:
            with closing(connect_to_read(self._database)) as db:
                await bot.until(lambda: party.by_token or board_is_current(db, party.channel, party.look()), 40)
            async with asyncio.timeout(_LONGEST_FINISH):
                while (board := party.look()).is_open:
                    if button := party.choose(board):
                        await self._press(party, board, button)
                    await asyncio.sleep(0.1)
                while not party.look().is_open:
                    await party.step()
                    await asyncio.sleep(0.5)
        except TimeoutError:
            self.faults.append(f"channel {party.channel} is stuck at {text(party.look().message)!r}")

    def _audit(self) -> None:
        with closing(connect_to_read(self._database)) as db:
            self.faults += [*self.witness.at_the_end(db), *leaderboard_faults(db)]
            self.faults += [fault for scorer in self._scorers for fault in scorer.faults(db)]
            for match, board in second_boards(db, self._discord.messages.every()):
                if is_spare_first_board(match, board):
                    self.tally["first boards posted twice"] += 1
                else:
                    self.faults.append(
                        f"game {match.id} has {match.location.messages} and a second live board {board.message['id']},"
                        f" edited at {board.message['edited_timestamp']}, that shows {text(board.message)!r}"
                    )
            for name, query in _COUNTED.items():
                [(self.tally[name],)] = db.execute(f"SELECT count(*) FROM {query}")
                self.faults += [f"there were no {name}"] * (self.tally["kills"] >= 200 and not self.tally[name])
            kept = {game_id for (game_id,) in db.execute("SELECT id FROM games")}
            self.tally["games deleted with their only player"] = len(self.witness.may_be_deleted - kept)
            stored, self.tally["people erased"] = "\n".join(db.iterdump()), len(self._erased)
            self.faults += [f"{each['id']} was erased, and is stored" for each in self._erased if each["id"] in stored]
        log = "".join(bot.log(every_run=True) for bot in self._bots)
        self.faults += [f"logged: {line}" for line in re.findall(r".*(?: ERROR |Traceback).*", log)]
        self.faults += self._discord.mistakes
        if TOKEN in log or TOKEN_PREFIX in log:
            self.faults.append("a token is in the log")
        if self.tally["moves replayed"] < 10 * self.tally["kills"]:
            self.faults.append("too little was played to prove anything")


async def soak(folder: Path, kills: int, channels: int, seed: int) -> Soak:
    async with StandIn() as discord, AsyncExitStack() as running:
        discord.gateway.shard_count = 2
        bots = [BotProcess(discord, folder, (*RUN, "--shard-count", "2", "--shards", n), f"shard{n}") for n in "01"]
        run = Soak(discord, [await running.enter_async_context(bot) for bot in bots], channels, seed)
        await run.run(kills)
    return run


@click.command(help=__doc__)
@click.option("--kills", type=click.IntRange(1), default=1_000, show_default=True)
@click.option("--channels", type=click.IntRange(1), default=40, show_default=True)
@click.option("--seed", default=1, show_default=True, help="Of the players' whims; timing is the machine's.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A new folder for the database and log.")
def main(kills: int, channels: int, seed: int, keep: Path | None) -> None:
    if keep and keep.exists():
        raise click.UsageError(f"{keep} exists already.")
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        run = asyncio.run(soak(keep or Path(scratch), kills, channels, seed))
    for name, number in [*sorted(run.tally.items()), ("seconds", round(time.monotonic() - began))]:
        click.echo(f"{number:>9,}  {name}")
    click.echo("\n".join([f"{len(run.faults):>9,}  faults", *list(dict.fromkeys(run.faults))[:50]]))
    sys.exit(bool(run.faults))


if __name__ == "__main__":
    main()
