"""People in a channel, who play game after game by what they can see there."""

import asyncio
from collections import defaultdict
from random import Random

from benchmarks.wire.interactions import Answer
from benchmarks.wire.payloads import Json, text, walk
from benchmarks.wire.standin import StandIn

_SELECTED = 3  # The green button style.
_NAMES = ("Ann", "Bob", "Cat")


class Board:
    """A game's message, read through its buttons' ids: `fk:<action>:<game>:<turn>.<rolls>:…`."""

    def __init__(self, message: Json) -> None:
        self.message = message
        self.buttons = defaultdict[str, list[Json]](list)
        for part in walk(message):
            if part["type"] == 2 and "custom_id" in part:
                self.buttons[part["custom_id"].split(":")[1]].append(part)
        self.game, self.turn, self.rolls = 0, 0, 0
        if self.buttons["bank"]:
            _, _, game, position, *_ = self.buttons["bank"][0]["custom_id"].split(":")
            self.game, self.turn, self.rolls = int(game), *map(int, position.split("."))
        elif self.buttons["review"]:
            self.game = int(self.buttons["review"][0]["custom_id"].split(":")[2])

    @property
    def is_lobby(self) -> bool:
        return bool(self.buttons["join"])

    @property
    def is_open(self) -> bool:
        return self.is_lobby or bool(self.turn)

    @property
    def position(self) -> tuple[int, int]:
        return self.turn, self.rolls

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(int(die["label"]) for die in self.buttons["die"] if die["label"].isdigit())

    @property
    def selection(self) -> tuple[int, ...]:
        return tuple(index for index, die in enumerate(self.buttons["die"]) if die["style"] == _SELECTED)

    def enabled(self, action: str) -> list[Json]:
        return [button for button in self.buttons[action] if not button.get("disabled")]


class Party:
    """One person, who practises or plays `computers`; or two, who meet in a lobby."""

    def __init__(self, discord: StandIn, guild: str | None = None, people: int = 1, **options: str | int) -> None:
        self.guild = guild or discord.gateway.add_guild()
        self.channel = discord.gateway.add_channel(self.guild)
        self.people = [discord.interactions.new_user(name) for name in _NAMES[:people]]
        self.options = ({"computers": 0} if people == 1 else {}) | options
        self.random = Random(self.channel)
        self._discord = discord
        self._up = self.people[0]

    @property
    def by_token(self) -> bool:
        """Then after a restart only a click can redraw its board, and a refused one does too."""
        return self._discord.gateway.lacks_the_bot(self.channel)

    def look(self) -> Board:
        return Board(self._discord.messages.newest_card(self.channel) or {})

    async def slash(self, subcommand: str, **options: str | int) -> Answer:
        return await self._discord.interactions.slash(self.people[0], self.channel, subcommand, **options)

    async def click(self, board: Board, button: Json) -> Answer:
        return await self._discord.interactions.click(self._who_presses(board, button), board.message, button)

    async def sit_down(self) -> None:
        """Get a game going."""
        for _ in range(10):
            if self.look().turn:
                return
            await self.step()
        raise RuntimeError(f"no game would start in channel {self.channel}")

    async def step(self, board: Board | None = None) -> Answer | None:
        """Do the next thing that a player would; None while a computer plays."""
        board = board or self.look()
        if not board.is_open:
            return await self.slash("start", **self.options)
        button = self.choose(board)
        return await self.click(board, button) if button else None

    def choose(self, board: Board) -> Json | None:
        if board.is_lobby:
            return board.buttons["start" if self.people[-1]["username"] in text(board.message) else "join"][0]
        if board.enabled("bank") and self.random.random() < 0.4:
            return board.enabled("bank")[0]
        unselected = [die for die in board.enabled("die") if die["style"] != _SELECTED]
        choices = board.enabled("roll") or unselected + board.enabled("keep") or board.enabled("die")
        choices = choices or board.enabled("wake")
        return self.random.choice(choices) if choices else None

    async def _follow(self, card: Board, presses: list[tuple[Json, str]]) -> None:
        """Press a button on each answer in turn."""
        for person, action in presses:
            for button in card.buttons[action][:1]:
                answer = await self._discord.interactions.click(person, card.message, button)
                card = Board(self._discord.messages.find(answer.message_id) or {})

    def _who_presses(self, board: Board, button: Json) -> Json:
        first, last = self.people[0], self.people[-1]
        if first is last or button in board.buttons["join"]:
            return last
        shown = text(board.message)
        if board.is_lobby:
            return first if f"{first['username']} · host" in shown else last
        self._up = next((person for person in self.people if f"👉 {person['username']}" in shown), self._up)
        return self._up


class Gathering(Party):
    """Ann invites Bob. Cat turns up late, and Bob steps away now and then."""

    def __init__(self, discord: StandIn, guild: str) -> None:
        super().__init__(discord, guild, 3)
        self.options = {"with": f"<@{self.people[1]['id']}>", "target": "3000", "pace": "normal"}

    def choose(self, board: Board) -> Json | None:
        if not board.is_lobby:
            return super().choose(board)
        return board.buttons["start" if "Cat · host" in text(board.message) else "join"][0]  # She came too late to ask.

    async def come_or_go(self, board: Board) -> None:
        ann, bob, cat = self.people
        if self.random.random() < 0.5:
            await self._follow(board, [(bob, "back")] if board.buttons["back"] else [(bob, "more"), (bob, "away")])
        else:
            card = self._discord.messages.find(
                (await self._discord.interactions.slash(cat, self.channel, "start")).message_id
            )
            await self._follow(Board(card or {}), [(cat, "ask"), (ann, "let-in")])

    def _who_presses(self, board: Board, button: Json) -> Json:
        if button in board.buttons["start"]:
            return self.people[2]
        return self.people[1] if board.is_lobby else super()._who_presses(board, button)


class Households(Party):
    """Three people, who each bring a guest. A guest's name begins with theirs, which tells who presses."""

    def __init__(self, discord: StandIn, guild: str) -> None:
        super().__init__(discord, guild, 3, target="2000")

    def choose(self, board: Board) -> Json | None:
        return board.buttons["guest" if self._alone(board) else "start"][0] if board.is_lobby else super().choose(board)

    async def click(self, board: Board, button: Json) -> Answer:
        if not board.is_lobby:
            return await super().click(board, button)
        if alone := self._alone(board):
            name = f"{alone[0]['username']} Jr"
            return await self._discord.interactions.fill_in(alone[0], board.message, button, name=name)
        host = next(person for person in self.people if f"{person['username']} · host" in text(board.message))
        return await self._discord.interactions.click(host, board.message, button)

    def _alone(self, lobby: Board) -> list[Json]:
        return [person for person in self.people if f"{person['username']} Jr" not in text(lobby.message)]


class Knockout(Party):
    """Three people who play tournament after tournament, with the tables in their channel."""

    def __init__(self, discord: StandIn, guild: str) -> None:
        super().__init__(discord, guild, 3)

    async def step(self, board: Board | None = None) -> Answer | None:
        if (board := board or self.look()).is_open:
            return await super().step(board)
        await self.slash("tournament", target="1000")  # Refused while there is one, which the next shows.
        answer = await self.slash("tournament")
        await asyncio.sleep(0.2)
        if sheet := self._discord.messages.find(answer.message_id):
            for person, action in zip(self.people[::-1], ("cup-join", "cup-join", "cup-start"), strict=True):
                for button in Board(sheet).buttons[action]:
                    await self._discord.interactions.click(person, sheet, button)
        return answer


class Evening(Party):
    """Two people who hold open table after open table, and sometimes play on from its card."""

    def __init__(self, discord: StandIn, guild: str) -> None:
        super().__init__(discord, guild, 2)
        self._card = ""

    async def step(self, board: Board | None = None) -> Answer | None:
        if (board := board or self.look()).is_open:
            return await super().step(board)
        first, second = self.people
        answer = None
        card = Board(self._discord.messages.find(self._card) or {})
        if card.buttons["table-seat"] and self.random.random() < 0.5:
            await self._follow(card, [(first, "table-seat")])
        elif not card.buttons["table-in"]:
            answer = await self.slash("tournament", format="table", target="1000")
            if not Board(self._discord.messages.find(answer.message_id) or {}).buttons["table-in"]:
                answer = await self.slash("tournament")  # A kill took the card of the one that is open.
            self._card = answer.message_id
        for person, action in ((second, "table-in"), (first, "cup-start")):
            await self._follow(Board(self._discord.messages.find(self._card) or {}), [(person, action)])
        await asyncio.sleep(0.2)
        return answer


class Runner(Party):
    """One newcomer after another, each with a private daily run."""

    _card = ""
    by_token = True

    def look(self) -> Board:
        return Board(self._discord.messages.find(self._card) or {})

    async def step(self, board: Board | None = None) -> Answer | None:
        if (board := board or self.look()).is_open:
            return await super().step(board)
        if board.buttons["daily-play"]:
            return await self.click(board, board.buttons["daily-play"][0])
        self.people = [self._discord.interactions.new_user("Ann")]
        self._card = (answer := await self.slash("daily")).message_id
        return answer


class Latecomer(Runner):
    """Bob plays a computer in a channel whose solo board is Ann's, so in private. He shares each result."""

    def __init__(self, discord: StandIn, guild: str) -> None:
        super().__init__(discord, guild, 1, computers=1, level="easy", target="1000")
        self._holder = discord.interactions.new_user("Ann")
        self.people = [discord.interactions.new_user("Bob")]

    async def step(self, board: Board | None = None) -> Answer | None:
        if (board := board or self.look()).is_open:
            return await super().step(board)
        await self._follow(board, [(self.people[0], "share")])
        # She gets her own board back if she has one, which also keeps it from going idle.
        holds = await self._discord.interactions.slash(self._holder, self.channel, "start", computers=0)
        if not holds.message_id:
            return holds
        self._card = (answer := await self.slash("start", **self.options)).message_id
        return answer


class Sprinters(Runner):
    """Two people who play sprint after sprint, one run at a time."""

    def __init__(self, discord: StandIn, guild: str) -> None:
        super().__init__(discord, guild, 2)

    async def step(self, board: Board | None = None) -> Answer | None:
        if (board := board or self.look()).is_open:
            return await super().step(board)
        await self.slash("tournament", format="sprint")  # Refused while there is one, which the next shows.
        answer, self._up = await self.slash("tournament"), self.people[self._up is self.people[0]]
        await asyncio.sleep(0.2)
        sheet_shown = Board(self._discord.messages.find(answer.message_id) or {})
        if "Farkle tournament" in text(sheet_shown.message):  # There was no sprint to show, so a knockout opened.
            await self._follow(
                sheet_shown, [(self.people[0], each) for each in ("cup-organise", "cup-cancel", "cup-end")]
            )
            return answer
        for person, action in ((self.people[1], "cup-join"), (self.people[0], "cup-start"), (self._up, "sprint-play")):
            for button in Board(sheet := self._discord.messages.find(answer.message_id) or {}).buttons[action]:
                self._card = (await self._discord.interactions.click(person, sheet, button)).message_id
        return answer

    def _who_presses(self, board: Board, button: Json) -> Json:
        return self._up
