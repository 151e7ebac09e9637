"""The soak's players with real dice, and the check that their score pads lose nothing."""

import asyncio
from collections.abc import Iterator
from random import Random
from sqlite3 import Connection

from benchmarks.wire.party import Board
from benchmarks.wire.payloads import Json
from benchmarks.wire.standin import StandIn
from farkle_bot.model.pad import replay
from farkle_bot.store import pads

_PRESSES = {"pad-die": 12, "pad-roll": 2, "pad-bank": 6, "pad-farkle": 2, "pad-undo": 1, "pad-down": 1, "pad-again": 9}


class Scorer:
    """One person who keeps pad after pad in a channel, and sometimes presses twice."""

    def __init__(self, discord: StandIn, guild: str) -> None:
        self.guild = guild
        self._discord = discord
        self._channel = discord.gateway.add_channel(guild)
        self._person = discord.interactions.new_user("Ann")
        self._random = Random(self._channel)
        self._furthest: dict[int, int] = {}
        discord.messages.watchers.append(self._see)

    async def play(self, bot_is_up: asyncio.Event) -> None:
        interactions = self._discord.interactions
        while await bot_is_up.wait():
            board = Board(self._discord.messages.newest_card(self._channel) or {})
            if actions := [action for action in _PRESSES if board.buttons[action]]:
                [action] = self._random.choices(actions, [_PRESSES[each] for each in actions])
                buttons = board.buttons[action]
                button = buttons[0] if self._random.random() < 0.9 else self._random.choice(buttons)
                times = 1 + (self._random.random() < 0.1)
                await asyncio.gather(*(interactions.click(self._person, board.message, button) for _ in range(times)))
            else:
                await interactions.slash(self._person, self._channel, "scorepad", players="Ann, Gran", target="1000")
            await asyncio.sleep(self._random.uniform(0, 0.2))

    def faults(self, db: Connection) -> Iterator[str]:
        for pad_id, position in self._furthest.items():
            sheet = pads.load(db, pad_id).sheet
            if sheet.position < position:
                yield f"pad {pad_id}: position {position} was shown, and {sheet.position} is stored"
            if sheet.moves and list(replay(sheet))[-1].after != sheet.game:
                yield f"pad {pad_id}: its moves do not lead to its stored state"

    def _see(self, message: Json) -> None:
        if message["channel_id"] == self._channel:
            for button in Board(message).buttons["pad-undo"]:
                pad_id, position = map(int, button["custom_id"].split(":")[2:])
                self._furthest[pad_id] = max(position, self._furthest.get(pad_id, 0))
