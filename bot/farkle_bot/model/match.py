"""A game in its setting: who sits at it, where it is shown and when it is due."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple, Self

from farkle_bot.ai.levels import Level
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Move
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import Dice
from farkle_bot.model.location import ChannelPlace, Location
from farkle_bot.model.match_parts import DiceSource, Highlights, Pause, Seating, Setup, Timer
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.value import Value

ANONYMOUS = "Anonymous"
"""The name of a person who has erased their data."""
STAND_IN = Level.MEDIUM
"""The level of the computer that holds the seat of someone who is away."""


class Kind(StrEnum):
    GAME = "game"
    TOURNAMENT = "tournament"
    DAILY = "daily"
    GUESTS = "guests"
    SPRINT = "sprint"


class Traits(NamedTuple):
    """How a kind of game differs from the usual. Code should test a trait rather than a kind."""

    holds_channel: bool = True
    """While it is open, it has a `ChannelPlace` in its channel."""
    ranked: bool = True
    shared_seed: bool = False
    """Others play the same dice until `DiceSource.sealed_until`."""
    in_bracket: bool = False
    """A tournament waits for its winner, so it has no vote to stop and no rematch."""


_RUN = Traits(holds_channel=False, ranked=False, shared_seed=True)
TRAITS = {
    Kind.GAME: Traits(),
    Kind.TOURNAMENT: Traits(in_bracket=True),
    Kind.GUESTS: Traits(ranked=False),
    Kind.DAILY: _RUN,
    Kind.SPRINT: _RUN._replace(in_bracket=True),
}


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


class Caveat(Enum):
    """Why the Perfect computer plays below its title."""

    SOLVING = auto()
    UNSOLVABLE = auto()
    ESTIMATE = auto()


class Player(Value, frozen=True):
    """A person, a guest or, with `level`, a computer. `name` is raw text: escape it before showing it."""

    user_id: int | None
    name: str
    level: Level | None = None
    hinted: bool = False
    username: str = ""
    brought_by: int | None = None
    """For a guest, this is the seat of the person on whose phone they play."""


class Match(Value, frozen=True, kw_only=True):
    """A game with its players and its setting. A lobby is a match that has no game yet."""

    id: int = 0
    revision: int = 0
    kind: Kind = Kind.GAME
    tournament_id: int = 0
    """The sprint in which this is a run, if it is one."""
    status: Status = Status.LOBBY
    reason: Reason | None = None

    rules: Rules
    players: tuple[Player, ...] = ()
    game: Game | None = None
    thrown: bool = False
    """True once any dice have been thrown."""
    selection: tuple[int, ...] = ()
    """The dice that the player has tapped, as indexes into the sorted roll."""
    dice_known: bool = False
    """True if a restore took the game back to dice that its players may have seen. It is not ranked."""

    setup: Setup = Setup()
    seating: Seating = Seating()
    dice: DiceSource
    timer: Timer = Timer()
    highlights: Highlights = Highlights()
    location: Location

    def with_setup(self, **changes: Any) -> Self:
        return self.but(setup=self.setup.but(**changes))

    def with_seating(self, **changes: Any) -> Self:
        return self.but(seating=self.seating.but(**changes))

    def with_dice(self, **changes: Any) -> Self:
        return self.but(dice=self.dice.but(**changes))

    def with_timer(self, **changes: Any) -> Self:
        return self.but(timer=self.timer.but(**changes))

    def with_highlights(self, **changes: Any) -> Self:
        return self.but(highlights=self.highlights.but(**changes))

    def with_location(self, **changes: Any) -> Self:
        return self.but(location=self.location.but(**changes))

    @property
    def traits(self) -> Traits:
        return TRAITS[self.kind]

    @property
    def place(self) -> ChannelPlace | None:
        """The place that this match has in its channel while it is open. It changes as people come and go."""
        if not (self.traits.holds_channel and self.is_open):
            return None
        if self.location.is_private:
            return ChannelPlace.PRIVATE
        is_for_several = self.game is None or self.traits.in_bracket or len(self.people) > 1
        return ChannelPlace.FRIENDS if is_for_several else ChannelPlace.SOLO

    @property
    def is_ranked(self) -> bool:
        """True if dice were thrown, and a person played against at least one rival who counts."""
        if self.dice_known:
            return False
        counted = [player for seat, player in enumerate(self.players) if seat not in self.uncounted]
        return self.traits.ranked and self.thrown and len(counted) > 1 and not all(p.level for p in counted)

    @property
    def uncounted(self) -> set[int]:
        """The seats that the leaderboards leave out."""
        return {*self.no_shows, *self.seating.late}

    @property
    def is_uncontested(self) -> bool:
        """True if there were rivals, but they did not play."""
        came = [self.players[seat] for seat in self.came]
        return len(self.players) > 1 and (not self.thrown or len(came) < 2 or all(player.level for player in came))

    @property
    def winners(self) -> list[int]:
        """The seats that won, among those that count. A late seat can finish first, but takes nobody's win."""
        if self.game is None or self.game.winners is None or self.is_uncontested:
            return []
        won = self._best_starters(self.game) if self.seating.late and self.is_ranked else self.game.winners
        return [seat for seat in won if seat not in self.no_shows]

    @property
    def tallied_winners(self) -> list[int]:
        """The seat, if any, that gets a win in a tally of games. A draw gives none, nor does a computer's help."""
        return self.winners if len(self.winners) == 1 and self.winners[0] not in self.seating.stood_in else []

    @property
    def is_decided(self) -> bool:
        """True if late seats alone keep the game going, so that its one other seat has won whatever follows."""
        return bool(self.game and self.seating.late) and len(self._starters_left) < 2

    @property
    def _starters_left(self) -> list[int]:
        return [seat for seat in self.game.playing if seat not in self.seating.late] if self.game else []

    def _best_starters(self, game: Game) -> list[int]:
        """Return the best of the seats that began the game and stayed. If all left, the last to go had won by then."""
        if not (stayed := self._starters_left):
            return [seat for seat in self.seating.departures if seat not in self.seating.late][-1:]
        top = max(game.seats[seat].score for seat in stayed)
        # The engine's winners come first, because the house rule "all alike wins" needs no top score.
        by_the_rules = [seat for seat in stayed if seat in (game.winners or ())]
        return by_the_rules or [seat for seat in stayed if game.seats[seat].score == top]

    @property
    def nobody_came(self) -> bool:
        """True if no die was thrown, and two or more missed their turns while any others left."""
        awaited = [seat for seat in self.game.seats if seat.timeouts or not seat.resigned] if self.game else []
        return len(awaited) > 1 and not self.thrown and all(seat.timeouts for seat in awaited)

    @property
    def no_shows(self) -> list[int]:
        """The seats that missed their turns, or left, without ever rolling. The game does not count for them."""
        seats = self.game.seats if self.game else ()
        return [seat for seat in self.seating.yet_to_roll if seats[seat].turns or seats[seat].resigned]

    @property
    def came(self) -> list[int]:
        """The seats that are not no-shows."""
        return [seat for seat in range(len(self.players)) if seat not in self.no_shows]

    @property
    def waits_for_arrival(self) -> bool:
        """True if the player who is up was seated unasked, and has not yet shown that they are here."""
        if not (self.setup.seated_unasked and self.game):
            return False
        return self.game.current in self.seating.yet_to_roll and self.game.current not in self.seating.late

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def can_be_shown(self) -> bool:
        """False once the channel is known to be out of reach."""
        return not self.timer.paused and self.reason not in (Reason.CHANNEL_GONE, Reason.BOT_REMOVED)

    @property
    def is_stranded(self) -> bool:
        return self.timer.paused is Pause.STRANDED

    @property
    def position(self) -> str:
        """The turn and the roll, such as "7.2". Buttons carry it, so an old one cannot play a new roll."""
        return f"{self.game.turn_number}.{self.game.turn.rolls}" if self.game else "0.0"

    @property
    def selected_dice(self) -> Dice:
        return tuple(self.game.turn.roll[index] for index in self.selection) if self.game else ()

    @property
    def people(self) -> list[int]:
        """The seats of the people who have not resigned, guests aside. In a lobby, the first is the host."""
        seats = self.game.playing if self.game else range(len(self.players))
        return [seat for seat in seats if self.players[seat].level is None and not self.is_guest(seat)]

    @property
    def player_up(self) -> Player | None:
        return self.players[self.game.current] if self.game and self.status is Status.PLAYING else None

    @property
    def person_up(self) -> Player | None:
        """The player who is up or, on a guest's turn, the person who brought them."""
        return self.players[self.owner(self.game.current)] if self.game and self.player_up else None

    @property
    def computer_up(self) -> Level | None:
        """The level of the computer that is to move, in its own seat or for someone who is away."""
        if not (self.game and (player := self.player_up)):
            return None
        return STAND_IN if self.game.current in self.seating.away else player.level

    @property
    def takes_late_seats(self) -> bool:
        is_plain = not (self.traits.in_bracket or self.traits.shared_seed or self.location.is_private)
        return is_plain and self.status is Status.PLAYING and self.game is not None and self.game.has_room

    @property
    def allows_away(self) -> bool:
        """True if a player may have a computer hold their seat.

        They may not once the game is decided, when a computer's help could only cost the winner their win.
        """
        return len(self.people) > 1 and not self.traits.in_bracket and not self.is_decided

    @property
    def has_offered_away(self) -> bool:
        """True if the player who is up has been offered Away in this turn."""
        return _turn_of(self.timer.offered_away_at) == _turn_of(self.position)

    @property
    def guests(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if self.is_guest(seat)]

    def is_guest(self, seat: int) -> bool:
        return self.players[seat].brought_by is not None

    def guests_of(self, seat: int) -> list[int]:
        return [other for other, player in enumerate(self.players) if player.brought_by == seat]

    def owner(self, seat: int) -> int:
        """Return the seat of the person who brought this guest. Any other seat is its own owner."""
        brought_by = self.players[seat].brought_by
        return seat if brought_by is None else brought_by

    def phone(self, seat: int) -> list[int]:
        """Return the seats that are played on one phone with this one: a person's, and then their guests'."""
        return [self.owner(seat), *self.guests_of(self.owner(seat))]

    def seat_of(self, user_id: int) -> int | None:
        """Return this user's seat. A no-show who came after all has two, and this is the later one."""
        return max((seat for seat, player in enumerate(self.players) if player.user_id == user_id), default=None)

    def may_take_a_seat(self, user_id: int) -> bool:
        """True if this user has had no seat, or lost the one that they were given unasked by not being there."""
        if (seat := self.seat_of(user_id)) is None:
            return True
        is_gone_for_good = seat in (*self.seating.removed, *self.seating.late)
        return self.setup.seated_unasked and seat in self.no_shows and seat not in self.people and not is_gone_for_good

    def is_shown_to(self, user_id: int) -> bool:
        return not self.location.is_private or self.seat_of(user_id) == self.location.reader

    def is_sealed(self, now: float) -> bool:
        """True if the seed must still be kept secret."""
        return self.is_open or now < (self.dice.sealed_until or 0)

    def running(self) -> Game:
        """Return the game, or refuse if it has not begun or is over."""
        if not self.is_open:
            raise Refused(Why.GAME_OVER)
        if self.game is None:
            raise Refused(Why.NOT_BEGUN)
        return self.game

    def playing_seat(self, user_id: int) -> int:
        """Return this user's seat, or refuse unless the game is running and they are still in it."""
        self.running()
        if (seat := self.seat_of(user_id)) in self.seating.removed:
            raise Refused(Why.WAS_TAKEN_OUT)
        if seat is None or seat not in self.people:
            raise Refused(Why.NOT_SEATED if seat is None else Why.HAS_LEFT)
        return seat

    def anchored_at(self, anchor: int | None) -> Self:
        """Return the match with this as its `DiceSource.anchor`, unless it already has one."""
        return self.with_dice(anchor=self.dice.anchor or anchor)

    def called_off(self, reason: Reason) -> "Match":
        """End the match with no result, unless it has already ended."""
        if not self.is_open:
            return self
        ended = self.but(status=Status.CALLED_OFF, reason=reason, selection=())
        return ended.with_seating(stop_votes=(), invited=())


def _turn_of(position: str) -> str:
    turn, _, _ = position.partition(".")
    return turn


Decided = Match | Move | tuple[Match, *tuple[Move, ...]]
"""The next match, a move to play, or moves to play in a changed match."""
Decision = Callable[[Match], Decided]
