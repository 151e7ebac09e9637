"""A game in its setting: who sits at it, where it is shown and when it is due."""

from enum import StrEnum
from typing import Any, Self

import msgspec

from farkle_bot.ai.levels import Level
from farkle_bot.engine.game import Game
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import Dice

ANONYMOUS = "Anonymous"
"""The name of a person who has erased their data."""


class Kind(StrEnum):
    GAME = "game"
    TOURNAMENT = "tournament"
    DAILY = "daily"
    """A private run: it does not take up its channel, and only its player's clicks can redraw it."""


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CALLED_OFF = "called off"
    VOID = "void"
    """Finished, and then struck from the records by a moderator."""


class Reason(StrEnum):
    """Why a game was called off."""

    AGREED = "agreed"
    MODERATOR = "moderator"
    UNPLAYED = "unplayed"
    IDLE = "idle"
    TOURNAMENT_CANCELLED = "tournament cancelled"
    CHANNEL_GONE = "channel gone"
    BOT_REMOVED = "bot removed"
    NO_ACCESS = "no access"


class Player(msgspec.Struct, frozen=True):
    """A person, or with `level` a computer. `name` is raw text: escape it before showing it."""

    user_id: int | None
    name: str
    level: Level | None = None
    hinted: bool = False


class Award(msgspec.Struct, frozen=True):
    """Something that the result announces for a seat. `text` is the bot's own and holds no names."""

    seat: int
    text: str


class Match(msgspec.Struct, frozen=True, kw_only=True):
    """Stored as JSON: a field may be added with a default, but never renamed or given a new meaning."""

    id: int = 0
    guild_id: int
    channel_id: int
    kind: Kind = Kind.GAME
    status: Status = Status.LOBBY
    reason: Reason | None = None
    revision: int = 0

    rules: Rules
    seed: bytes
    anchor: int | None = None
    """The id of the message that first showed the seed's hash. No die is thrown without it."""
    sealed_until: float | None = None
    """Others share this seed, so it and the game's review stay secret until then."""
    timer: int = 0
    hints: bool = False

    players: tuple[Player, ...] = ()
    level: Level = Level.MEDIUM
    """The level of the next computer added in the lobby."""
    invited: tuple[int, ...] = ()
    """Users awaited for a rematch, which begins by itself once all have joined."""

    first: int = 0
    game: Game | None = None
    thrown: bool = False
    selection: tuple[int, ...] = ()
    """Indexes into the sorted roll."""
    stop_votes: tuple[int, ...] = ()
    """The seats that want the game called off."""
    awards: tuple[Award, ...] = ()

    board_id: int | None = None
    reposting: bool = False
    """A newer board may have been posted without its id being saved, so the next drawing goes below it."""
    notice_id: int | None = None
    noticed_turn: int = 0
    paused: bool = False
    """The board cannot be reached, so the clock waits for someone to come back."""
    due: float = 0.0
    active_at: float = 0.0

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def can_be_shown(self) -> bool:
        """False once the channel is known to be out of reach."""
        return not self.paused and self.reason not in (Reason.CHANNEL_GONE, Reason.BOT_REMOVED)

    @property
    def position(self) -> str:
        """Names the roll on the table. Buttons carry it: it changes with each roll and turn, not with a toggle."""
        return f"{self.game.turn_number}.{self.game.turn.rolls}" if self.game else "0.0"

    @property
    def selected_dice(self) -> Dice:
        return tuple(self.game.turn.roll[index] for index in self.selection) if self.game else ()

    @property
    def people(self) -> list[int]:
        """The seats of the people who have not resigned. In a lobby, the first is the host."""
        seats = self.game.playing if self.game else range(len(self.players))
        return [seat for seat in seats if self.players[seat].level is None]

    @property
    def player_up(self) -> Player | None:
        return self.players[self.game.current] if self.game and self.status is Status.PLAYING else None

    def seat_of(self, user_id: int) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.user_id == user_id), None)

    def is_sealed(self, now: float) -> bool:
        """Whether the seed must still be kept secret."""
        return self.is_open or (self.sealed_until is not None and now < self.sealed_until)
