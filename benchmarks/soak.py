"""`make soak`: kills a real bot process again and again under load, and checks that nothing was lost."""

import asyncio
import re
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import click

from benchmarks.audit import Witness, board_is_current, leaderboard_faults
from benchmarks.wire.interactions import TOKEN_PREFIX
from benchmarks.wire.party import Board, Party
from benchmarks.wire.payloads import TOKEN, Json
from benchmarks.wire.process import BotProcess
from benchmarks.wire.standin import Fault, StandIn
from farkle_bot.store.schema import connect_to_read

_SERVERS = 4
_LONGEST_LIFE = 200
"""In requests to Discord rather than seconds, so that a slow machine plays as much between kills as a fast one."""
_LONGEST_FINISH = 300


class Soak:
    def __init__(self, discord: StandIn, bot: BotProcess, channels: int, seed: int) -> None:
        self.witness = Witness()
        self.faults: list[str] = []
        self.tally = Counter[str]()
        self._discord = discord
        self._bot = bot
        self._random = Random(seed)
        self._up = asyncio.Event()
        guilds = [discord.gateway.add_guild() for _ in range(_SERVERS)]
        self._parties = [self._party(number, self._random.choice(guilds)) for number in range(channels)]
        discord.messages.watchers.append(self.witness.see)

    async def run(self, kills: int) -> None:
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self._play(party)) for party in self._parties]
            for number in range(1, kills + 1):
                await self._live_and_die()
                if number % 20 == 0:
                    click.echo(f"{number} kills, {len(self.faults)} faults", err=True)
            for task in playing:
                task.cancel()
        self._discord.faults.clear()
        await self._bot.start()
        await asyncio.gather(*map(self._finish, self._parties))
        if code := await self._bot.stop():
            self.faults.append(f"the bot's exit code after SIGTERM was {code}")
        self._audit()

    def _party(self, number: int, guild: str) -> Party:
        if number % 4 == 0:
            level = ("easy", "medium", "hard")[number // 4 % 3]
            return Party(self._discord, guild, computers=1, level=level, target="1000")
        return Party(self._discord, guild, people=1 if number % 4 == 1 else 2, target="2000")

    async def _live_and_die(self) -> None:
        if self._random.random() < 0.1:
            await self._bot.launch()
            await asyncio.sleep(self._random.uniform(0.2, 1))
            self.tally["kills at about start-up"] += 1
        else:
            await self._bot.start()
            self._upset_discord()
            self._up.set()
            last = self._discord.requests.total() + self._random.randint(1, _LONGEST_LIFE)
            await self._bot.until(lambda: self._discord.requests.total() >= last, 120)
        self._up.clear()
        if (code := await self._bot.stop(signal.SIGKILL)) != -signal.SIGKILL:
            self.faults.append(f"the bot exited by itself with code {code}")
        self.tally["kills"] += 1
        self._discord.interactions.stop_waiting()
        if self.witness.lately:
            with closing(connect_to_read(self._bot.database)) as db:
                self.faults += self.witness.after_kill(db)
                behind = sum(not board_is_current(db, party.channel, party.look()) for party in self._parties)
            self.tally["boards behind the database at a kill"] += behind

    def _upset_discord(self) -> None:
        self.tally["requests delayed, refused or dropped"] += sum(fault.hits for fault in self._discord.faults)
        self._discord.faults = [
            Fault(self._random.choice(("callback", "/channels/", "/webhooks/")), **trouble)
            for trouble in ({"delay": 0.2, "times": 5}, {"status": 429}, {"status": 503}, {"drop": True})
        ]

    async def _play(self, party: Party) -> None:
        """Mostly play well; sometimes press twice, press an old board, ask for the board again, or resign."""
        old = party.look()
        while await self._up.wait():
            board, whim = party.look(), self._random.random()
            if not board.is_open:
                await party.step()
            elif whim < 0.005:
                await party.slash("board" if whim < 0.004 else "leave")
            elif whim < 0.05 and (button := party.choose(old)):
                await self._press(party, old, button)
            elif button := party.choose(board):
                await asyncio.gather(*(self._press(party, board, button) for _ in range(1 + (whim > 0.9))))
                old = board
            await asyncio.sleep(self._random.uniform(0, 0.3))

    async def _press(self, party: Party, board: Board, button: Json) -> None:
        action = button["custom_id"].split(":")[1]
        self.witness.pressed.add((board.game, board.position, action))
        self.tally["clicks"] += 1
        if (await party.click(board, button)).kind == "update" and action in ("roll", "bank"):
            self.witness.accepted[board.game, board.position] += 1

    async def _finish(self, party: Party) -> None:
        """With no command to help it, the channel must catch up, let its game be finished, and take a new one."""
        try:
            with closing(connect_to_read(self._bot.database)) as db:
                await self._bot.until(lambda: board_is_current(db, party.channel, party.look()), 30)
            async with asyncio.timeout(_LONGEST_FINISH):
                while (board := party.look()).is_open:
                    if button := party.choose(board):
                        await self._press(party, board, button)
                    await asyncio.sleep(0.1)
            await party.step()
            await self._bot.until(lambda: party.look().is_open, 30)
        except TimeoutError:
            self.faults.append(f"channel {party.channel} is stuck at {party.look().position} of {party.look().game}")

    def _audit(self) -> None:
        with closing(connect_to_read(self._bot.database)) as db:
            self.faults += [*self.witness.at_the_end(db), *leaderboard_faults(db)]
            [(self.tally["games finished"],)] = db.execute("SELECT count(*) FROM games WHERE status = 'finished'")
            [(self.tally["moves replayed"],)] = db.execute("SELECT count(*) FROM moves")
        log = self._bot.log(every_run=True)
        self.faults += [f"logged: {line}" for line in re.findall(r".*(?: ERROR |Traceback).*", log)]
        self.faults += self._discord.mistakes
        if TOKEN in log or TOKEN_PREFIX in log:
            self.faults.append("a token is in the log")
        if self.tally["moves replayed"] < 10 * self.tally["kills"]:
            self.faults.append("too little was played to prove anything")


async def soak(folder: Path, kills: int, channels: int, seed: int) -> Soak:
    async with StandIn() as discord, BotProcess(discord, folder) as bot:
        run = Soak(discord, bot, channels, seed)
        await run.run(kills)
    return run


@click.command(help=__doc__)
@click.option("--kills", type=click.IntRange(1), default=200, show_default=True)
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
