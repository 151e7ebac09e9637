"""A tournament: its entrants, its rounds and how each table went. An open table is stored as one too."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple, Self

from farkle_bot.engine.rules import Rules
from farkle_bot.league.brackets import AUTOMATIC, FEWEST_PLAYERS, MOST_PLAYERS
from farkle_bot.model.location import Location
from farkle_bot.model.match import Status
from farkle_bot.model.messages import Messages
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ENGLISH
from farkle_bot.model.timing import Moment
from farkle_bot.model.value import Value


class Phase(StrEnum):
    SIGN_UP = "sign-up"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Cause(StrEnum):
    """Why a tournament was cancelled."""

    ORGANISER = "organiser"
    MODERATOR = "moderator"
    NEVER_BEGAN = "never began"
    CHANNEL_LOST = "channel lost"
    TOO_FEW = "too few"
    MISSED = "missed"
    """The bot was down at its time."""
    CHANNEL_BUSY = "channel busy"
    """An open table waited too long for another game to end."""
    DISPLACED = "displaced"
    """A standing game night needed the channel. Only tournaments stored by earlier releases have this cause."""


class Format(StrEnum):
    KNOCKOUT = "knockout"
    SPRINT = "sprint"
    TABLE = "table"
    """An open table, which is a plain evening of ordinary games and has no champion."""


class Notice(StrEnum):
    """A ping, which a tournament sends once."""

    SIGN_UP = "sign-up"
    REMINDER = "reminder"
    GO = "go"
    """A sprint has begun, or an open table has in threads."""
    WAITING = "waiting"
    """An open table must wait for its channel."""
    LEFT_OUT = "left out"
    """An open table has no seat for some of those who were in."""


class FormatTraits(NamedTuple):
    fewest: int
    most: int
    is_contest: bool = True
    """It has a champion, so it runs its own games, and whoever has a stake in it may not judge it."""


FORMAT_TRAITS = {
    Format.KNOCKOUT: FormatTraits(FEWEST_PLAYERS, MOST_PLAYERS),
    Format.SPRINT: FormatTraits(2, 200),
    Format.TABLE: FormatTraits(0, 64, is_contest=False),
}
_OUTSIDE_A_CONTEST = {
    Why.TOURNAMENT_OPEN: Why.OPEN_TABLE_HERE,
    Why.TOURNAMENT_FULL: Why.OPEN_TABLE_FULL,
    Why.TOURNAMENT_BEGUN: Why.OPEN_TABLE_BEGUN,
    Why.TOURNAMENT_OVER: Why.OPEN_TABLE_OVER,
    Why.ALREADY_ENTERED: Why.ALREADY_IN,
    Why.NOT_ENTERED: Why.NOT_IN,
    Why.NOT_ORGANISER: Why.NOT_YOUR_TABLE,
}


class Outcome(StrEnum):
    """How a table was decided."""

    WON = "won"
    ALL_ALIKE = "all alike"
    """A roll of dice that were all alike won the game, perhaps from behind."""
    BYE = "bye"
    WALKOVER = "walkover"
    """At most one player was left before a die was thrown."""
    ROLL_OFF = "roll-off"
    INTERRUPTED = "interrupted"
    """Its thread was lost, and the leader went through. Only tournaments stored by earlier releases have this."""
    NO_SHOW = "no-show"
    """Nobody came, and nobody went through."""


class Entrant(Value, frozen=True):
    """`name` is raw text: escape it before showing it."""

    user_id: int | None
    name: str
    withdrawn: bool = False
    username: str = ""


NOBODY = Entrant(None, "")
"""The organiser of a standing game night."""


class Run(Value, frozen=True, omit_defaults=True):
    """An entrant's game in a sprint. Its score stays 0 until it counts, and a void one has no turns."""

    game_id: int
    entrant: int = 0
    ended: bool = False
    score: int = 0
    turns: int = 0


class Place(NamedTuple):
    """Where a table stands in the bracket, counted from 0."""

    round: int
    table: int


class Pairing(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A table of the bracket. Players are indexes into `Tournament.entrants`, in the order of the game's seats."""

    players: tuple[int, ...]
    game_id: int | None = None
    thread_id: int | None = None
    thread_failed: bool = False
    """True if its thread was lost, so that it plays in the channel."""
    paused: bool = False
    left: tuple[int, ...] = ()
    """Those who have left its game, or timed out of it, while the others play on."""
    outcome: Outcome | None = None
    winner: int | None = None
    scores: tuple[int, ...] = ()
    unplayed: bool = False
    """True if the others left before its winner had thrown a die."""
    void: bool = False
    """True while its game is voided."""

    @property
    def was_won_by_play(self) -> bool:
        return self.outcome in (Outcome.WON, Outcome.ALL_ALIKE, Outcome.ROLL_OFF) and not self.unplayed

    @property
    def is_waiting(self) -> bool:
        return self.outcome is None and self.game_id is None

    @property
    def call_key(self) -> str:
        """The key under which its players' call is posted. A table that moves to the channel is called again."""
        return f"recall {self.game_id}" if self.thread_failed else f"call {self.game_id}"


class OpenGame(NamedTuple):
    """A lobby or a running game of an open table, with the entrants who are in it."""

    channel_id: int
    players: tuple[int, ...]
    is_lobby: bool


class Evening(Value, frozen=True, omit_defaults=True):
    """How an open table stands once it has begun. People are indexes into `Tournament.entrants`."""

    began_at: float = 0.0
    ends_at: float | None = None
    """While no game is open, this is when it ends unless one opens."""
    open_games: tuple[OpenGame, ...] = ()
    left_out: tuple[int, ...] = ()
    """Those who were in, and have had no seat for lack of threads."""
    was_played: bool = False
    games: int = 0
    wins: tuple[tuple[int, int], ...] = ()
    """This pairs everyone who has finished a game with their wins, the most first."""


class Tournament(Value, frozen=True, kw_only=True):
    id: int = 0
    guild_id: int
    channel_id: int
    phase: Phase = Phase.SIGN_UP
    cause: Cause | None = None
    revision: int = 0
    wound_up: bool = False
    """True once it has ended, its games are closed and its end has been announced."""

    rules: Rules
    has_own_rules: bool = False
    """False if it took the server's rules. An open table then follows them until it begins."""
    format: Format = Format.KNOCKOUT
    timer: int = 0
    language: str = ENGLISH
    table_size: int = AUTOMATIC
    """A knockout's automatic size becomes a number at the start."""
    threads: bool = False
    sign_up_until: float = 0.0
    """When a sign-up with no announced start lapses, in steady time."""
    settings_changed: bool = False
    """True if the server's rules have changed since sign-up opened."""
    waits_for: Status | None = None
    """The state of another game that holds the channel, when a table is to play there."""

    opened_at: float = 0.0
    starts_at: float | None = None
    """When it starts by itself."""
    night_id: int = 0
    days_apart: int = 0
    """How often its game night comes round, if it has one."""
    paused_its_night: bool = False
    ping_role: int = 0

    seed: bytes = b""
    """A sprint's dice depend on this and on `anchor`, the id of the first message to show the seed's hash."""
    anchor: int | None = None
    closes_at: float | None = None
    attended_at: Moment | None = None
    """When the bot last looked at a running sprint while its players' clicks could arrive."""
    runs: tuple[Run, ...] = ()
    evening: Evening = Evening()

    organiser: Entrant
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[tuple[Pairing, ...], ...] = ()
    removed: tuple[int, ...] = ()
    """The entrants who were withdrawn by someone else, once play had begun."""
    judges: tuple[int, ...] = ()
    """The moderators who ruled on a running sprint. They are listed as withdrawn entrants, so that they cannot play."""
    champion: int | None = None
    ended_at: float | None = None
    """When it finished, by the calendar. One that was cancelled has none."""
    corrections: int = 0
    """How often a void, or its undoing, has changed the champion since it finished."""
    messages: Messages = Messages()

    @property
    def location(self) -> Location:
        return Location(
            guild_id=self.guild_id, channel_id=self.channel_id, language=self.language, messages=self.messages
        )

    @property
    def is_live(self) -> bool:
        return self.phase in (Phase.SIGN_UP, Phase.PLAYING)

    @property
    def is_sprint(self) -> bool:
        return self.format is Format.SPRINT

    @property
    def is_contest(self) -> bool:
        return FORMAT_TRAITS[self.format].is_contest

    @property
    def fewest(self) -> int:
        return FORMAT_TRAITS[self.format].fewest

    @property
    def most(self) -> int:
        return FORMAT_TRAITS[self.format].most

    @property
    def contenders(self) -> list[int]:
        """The entrants who can still win, in the order of the bracket."""
        if not (self.rounds and self.is_contest):
            return self.present(range(len(self.entrants)))
        still_in: list[int] = []
        for pairing in self.rounds[-1]:
            if pairing.outcome is None:
                still_in += (player for player in pairing.players if player not in pairing.left)
            elif pairing.winner is not None:
                still_in.append(pairing.winner)
        return self.present(still_in)

    @property
    def waiting(self) -> list[int]:
        """The entrants whose table has no game yet."""
        return self.present(number for _, each in self.undecided() if each.is_waiting for number in each.players)

    @property
    def is_held_up(self) -> bool:
        """True if a table can only wait for another game to leave the channel."""
        return bool(self.waits_for and self.waiting) and not self.threads

    def refusal(self, why: Why, **facts: Any) -> Refused:
        """Return a refusal in the terms of its format."""
        return Refused(why if self.is_contest else _OUTSIDE_A_CONTEST.get(why, why), **facts)

    def present(self, numbers: Iterable[int]) -> list[int]:
        return [number for number in numbers if not self.entrants[number].withdrawn]

    def number_of(self, user_id: int) -> int | None:
        return next((number for number, each in enumerate(self.entrants) if each.user_id == user_id), None)

    def run_of(self, user_id: int) -> Run | None:
        number = self.number_of(user_id)
        return next((run for run in self.runs if run.entrant == number), None)

    def is_played_by(self, user_id: int) -> bool:
        """True if this user has a stake in how it ends. They keep it if they lose, or withdraw after playing."""
        if self.phase is Phase.SIGN_UP or not self.is_contest or (number := self.number_of(user_id)) is None:
            return False
        has_sat_down = any(each.game_id and number in each.players for tables in self.rounds for each in tables)
        return not self.entrants[number].withdrawn or has_sat_down or self.run_of(user_id) is not None

    def wins_of(self, number: int) -> list[Pairing]:
        """Return the tables from which this entrant went through."""
        return [pairing for tables in self.rounds for pairing in tables if pairing.winner == number]

    def pairing(self, place: Place) -> Pairing:
        return self.rounds[place.round][place.table]

    def place_of(self, game_id: int) -> Place:
        return next(
            Place(number, table)
            for number, tables in enumerate(self.rounds)
            for table, pairing in enumerate(tables)
            if pairing.game_id == game_id
        )

    def undecided(self) -> list[tuple[Place, Pairing]]:
        last = len(self.rounds) - 1
        tables = self.rounds[last] if self.rounds else ()
        return [(Place(last, table), pairing) for table, pairing in enumerate(tables) if pairing.outcome is None]

    def notice_key(self, notice: Notice) -> str:
        return f"{notice} {self.id}"

    def needs_thread(self, place: Place) -> bool:
        """An open table that needs only one table plays in the channel, unless another game is there."""
        pairing = self.pairing(place)
        wants_one = self.is_contest or len(self.rounds[0]) > 1 or self.waits_for is not None
        can_have_one = self.is_live and self.threads and not (pairing.thread_id or pairing.thread_failed)
        return pairing.is_waiting and wants_one and can_have_one

    def with_pairing(self, place: Place, pairing: Pairing) -> Self:
        rounds = [list(tables) for tables in self.rounds]
        rounds[place.round][place.table] = pairing
        return self.but(rounds=tuple(map(tuple, rounds)))
