"""A game in its setting: who sits at it, where it is shown and when it is due."""

from collections.abc import Callable, Iterable
from enum import Enum, IntFlag, StrEnum, auto
from typing import NamedTuple

from farkle_bot.ai.levels import Level
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Move
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import Dice
from farkle_bot.model.messages import Messages
from farkle_bot.model.recap import Recap
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ENGLISH
from farkle_bot.model.story import Story
from farkle_bot.model.value import Value

ANONYMOUS = "Anonymous"
"""The name of a person who has erased their data."""
STAND_IN = Level.MEDIUM
NO_SERVER = 0
"""The server id under which games in DMs, and in servers without the bot, are stored."""


class Kind(StrEnum):
    GAME = "game"
    TOURNAMENT = "tournament"
    DAILY = "daily"
    GUESTS = "guests"
    SPRINT = "sprint"


class Reach(StrEnum):
    """What the bot can do where a game is played."""

    CHANNEL = "channel"
    TOKENS = "tokens"
    """It can only answer."""
    PRIVATE = "private"
    """It can only answer, and Discord shows its answers to nobody else."""


class Traits(NamedTuple):
    """How a kind of game differs from the usual. Code asks for a trait, never for a kind."""

    private: bool = False
    """Only its player sees it."""
    by_token: bool = False
    """Only the token of a recent interaction can draw it."""
    holds_channel: bool = True
    ranked: bool = True
    shared_seed: bool = False
    """Others play the same dice until `Match.sealed_until`."""
    in_bracket: bool = False
    """A tournament waits for its winner, so it has no vote to stop and no rematch."""
    one_phone: bool = False
    """One person plays their guests' turns too."""


_RUN = Traits(private=True, by_token=True, holds_channel=False, ranked=False, shared_seed=True)
TRAITS = {
    Kind.GAME: Traits(),
    Kind.TOURNAMENT: Traits(in_bracket=True),
    Kind.GUESTS: Traits(ranked=False, one_phone=True),
    Kind.DAILY: _RUN,
    Kind.SPRINT: _RUN._replace(in_bracket=True),
}
_TRAITS_WITHIN = {
    Reach.CHANNEL: TRAITS,
    Reach.TOKENS: {kind: traits._replace(by_token=True) for kind, traits in TRAITS.items()},
    Reach.PRIVATE: {kind: traits._replace(by_token=True, private=True) for kind, traits in TRAITS.items()},
}


def private_claim(channel_id: int, user_id: int) -> int:
    """A game that nobody else sees holds this in place of its channel, whose id it can never be."""
    return -(channel_id ^ user_id)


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


class Mark(IntFlag):
    """What a person brings to the table."""

    CHAMPION = 1
    STREAK = 2
    NEWCOMER = 4


class Player(Value, frozen=True):
    """A person, a guest or, with `level`, a computer. `name` is raw text: escape it before showing it."""

    user_id: int | None
    name: str
    level: Level | None = None
    hinted: bool = False
    username: str = ""


class Award(Value, frozen=True, omit_defaults=True):
    """What a result brought a seat. A `rating` with no `change` stayed, because of too many rematches."""

    seat: int
    rating: int | None = None
    change: int | None = None
    feats: int = 0
    text: str = ""
    """The first release stored an award's words in place of the above."""


class Match(Value, frozen=True, kw_only=True):
    id: int = 0
    guild_id: int
    channel_id: int
    kind: Kind = Kind.GAME
    reach: Reach = Reach.CHANNEL
    visited_id: int = 0
    """The server without the bot in which it is played."""
    tournament_id: int = 0
    """Of the sprint that it is a run of."""
    language: str = ENGLISH
    status: Status = Status.LOBBY
    reason: Reason | None = None
    revision: int = 0

    rules: Rules
    seed: bytes
    anchor: int | None = None
    """The id of the message that first showed the seed's hash. No die is thrown without it."""
    sealed_until: float | None = None
    timer: int = 0
    own_pace: bool = False
    """The timer is the host's choice, not the server's."""
    hints: bool = False

    players: tuple[Player, ...] = ()
    marks: tuple[int, ...] = ()
    """Each seat's, as they were when the seats last changed."""
    level: Level = Level.MEDIUM
    """Of the lobby's computers."""
    settings_changed: bool = False
    """True if the server's settings have changed since this lobby opened, or since the game that it repeats."""
    servers_rules: str = ""
    """The code of the rules that the server had when this match was opened."""
    invited: tuple[int, ...] = ()
    """Users awaited in a lobby, which begins once all have joined; or who ask for a seat at a running game."""
    by_invitation: bool = False
    """The host named them, so this is no rematch."""
    rules_changed: bool = False
    """By the host, in the lobby."""
    series_id: int = 0
    """In a rematch, the id of the game that began this run of rematches."""

    first: int = 0
    game: Game | None = None
    thrown: bool = False
    yet_to_roll: tuple[int, ...] = ()
    """Not among these seats: one that resigned on seeing others' dice, which is a loss like any other."""
    removed: tuple[int, ...] = ()
    """The seats that a moderator or an organiser resigned."""
    late: tuple[int, ...] = ()
    """The seats that were taken after the game began."""
    departures: tuple[int, ...] = ()
    """The seats that have left the game, in the order in which they did."""
    by_a_judge: bool = False
    """True for the daily run of a moderator who has ruled on that day's other runs. It is not ranked."""
    dice_known: bool = False
    """True if a restore took it back to before dice that its players may have seen. It is not ranked."""
    away: tuple[int, ...] = ()
    """The seats that a computer is holding."""
    stood_in: tuple[int, ...] = ()
    """The seats for which one has moved."""
    offered_away_at: str = ""
    """The position at which a player who is about to be timed out for good was offered that."""
    story: Story = Story()
    best_bank: tuple[int, int] | None = None
    """The seat and the points of the biggest bank, for the weekly news."""
    worst_farkle: tuple[int, int] | None = None
    """The seat and the points of the costliest farkle that a person threw, for the weekly news."""
    selection: tuple[int, ...] = ()
    """Indexes into the sorted roll."""
    stop_votes: tuple[int, ...] = ()
    """The seats that want the game called off."""
    awards: tuple[Award, ...] = ()
    recap: Recap | None = None

    messages: Messages = Messages()
    paused: bool = False
    """The board cannot be reached, so the clock waits for someone to come back."""
    stranded: bool = False
    """True for a knockout's paused game that has lost its thread, and waits to carry on in the tournament's channel."""
    due: float = 0.0
    """When the clock next acts on it: see `timing`."""
    time_kept: float | None = None
    """What was left for this roll when its player went away."""
    active_at: float = 0.0

    @property
    def traits(self) -> Traits:
        return _TRAITS_WITHIN[self.reach][self.kind]

    @property
    def server_id(self) -> int:
        """Of the server that it is in, or 0 in a DM. Its clicks arrive on that server's shard."""
        return self.guild_id or self.visited_id

    @property
    def community_id(self) -> int:
        """Of its server or its DM, each of which has one place in a queue."""
        return self.server_id or self.channel_id

    @property
    def claim(self) -> int | None:
        """What a new match holds, and no other open one may."""
        if not self.traits.holds_channel:
            return None
        return private_claim(self.channel_id, self.players[0].user_id or 0) if self.traits.private else self.channel_id

    @property
    def is_ranked(self) -> bool:
        """Practice is not, nor a game that ended before any dice were thrown, nor one with no rival that counts."""
        if self.dice_known:
            return False
        counted = [player for seat, player in enumerate(self.players) if seat not in self.uncounted]
        return self.traits.ranked and self.thrown and len(counted) > 1 and not all(p.level for p in counted)

    @property
    def uncounted(self) -> set[int]:
        """The seats that the leaderboards leave out."""
        return {*self.no_shows, *self.late}

    @property
    def is_uncontested(self) -> bool:
        """It had rivals, but they did not play."""
        came = [player for seat, player in enumerate(self.players) if seat not in self.no_shows]
        return len(self.players) > 1 and (not self.thrown or len(came) < 2 or all(player.level for player in came))

    @property
    def winners(self) -> list[int]:
        """Who won among the seats that count. A late seat can finish first, but takes nobody's win."""
        if self.game is None or self.game.winners is None or self.is_uncontested:
            return []
        won = self._best_starters(self.game) if self.late and self.is_ranked else self.game.winners
        return [seat for seat in won if seat not in self.no_shows]

    @property
    def is_decided(self) -> bool:
        """True if late seats alone keep the game going, so that its one other seat has won whatever follows."""
        return bool(self.game and self.late) and len(self._starters_left) < 2

    @property
    def _starters_left(self) -> list[int]:
        return [seat for seat in self.game.playing if seat not in self.late] if self.game else []

    def _best_starters(self, game: Game) -> list[int]:
        """The best of the seats that began the game and stayed. If all left, the last to go had won by then."""
        if not (stayed := self._starters_left):
            return [seat for seat in self.departures if seat not in self.late][-1:]
        top = max(game.seats[seat].score for seat in stayed)
        by_the_rules = [seat for seat in stayed if seat in (game.winners or ())]  # All alike can win from behind.
        return by_the_rules or [seat for seat in stayed if game.seats[seat].score == top]

    @property
    def nobody_came(self) -> bool:
        return self.game is not None and not self.thrown and all(seat.timeouts for seat in self.game.seats)

    @property
    def no_shows(self) -> list[int]:
        """The seats that missed their turns, or left, without ever rolling. The game does not count for them."""
        seats = self.game.seats if self.game else ()
        return [seat for seat in self.yet_to_roll if seats[seat].turns or seats[seat].resigned]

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
        """The seats of the people who have not resigned, guests aside. In a lobby, the first is the host."""
        seats = self.game.playing if self.game else range(len(self.players))
        return [seat for seat in seats if self.players[seat].level is None and not self.is_guest(seat)]

    @property
    def player_up(self) -> Player | None:
        return self.players[self.game.current] if self.game and self.status is Status.PLAYING else None

    @property
    def computer_up(self) -> Level | None:
        """The level of the computer that is to move, in its own seat or for someone who is away."""
        if not (self.game and (player := self.player_up)):
            return None
        return STAND_IN if self.game.current in self.away else player.level

    @property
    def takes_late_seats(self) -> bool:
        is_plain = self.traits._replace(by_token=False) == Traits()
        return is_plain and self.status is Status.PLAYING and self.game is not None and self.game.has_room

    @property
    def allows_away(self) -> bool:
        """Not once the game is decided, when a computer's help could only cost the winner their win."""
        return len(self.people) > 1 and not self.traits.in_bracket and not self.is_decided

    @property
    def has_offered_away(self) -> bool:
        """In this turn."""
        return self.offered_away_at.partition(".")[0] == self.position.partition(".")[0]

    def has_mark(self, seat: int, mark: Mark) -> bool:
        return seat < len(self.marks) and bool(self.marks[seat] & mark.value)

    def is_guest(self, seat: int) -> bool:
        return self.traits.one_phone and not (self.players[seat].user_id or self.players[seat].level)

    def seat_of(self, user_id: int) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.user_id == user_id), None)

    def is_sealed(self, now: float) -> bool:
        """Whether the seed must still be kept secret."""
        return self.is_open or now < (self.sealed_until or 0)

    def running(self) -> Game:
        if not self.is_open:
            raise Refused(Why.GAME_OVER)
        if self.game is None:
            raise Refused(Why.NOT_BEGUN)
        return self.game

    def playing_seat(self, user_id: int) -> int:
        """This user's seat, if the game is running and they are still in it."""
        self.running()
        if (seat := self.seat_of(user_id)) in self.removed:
            raise Refused(Why.WAS_TAKEN_OUT)
        if seat is None or seat not in self.people:
            raise Refused(Why.NOT_SEATED if seat is None else Why.HAS_LEFT)
        return seat

    def called_off(self, reason: Reason) -> "Match":
        """Ended with no result; a match that has already ended stays as it is."""
        if not self.is_open:
            return self
        return self.with_votes(()).without_requests().but(status=Status.CALLED_OFF, reason=reason, selection=())

    def without_requests(self) -> "Match":
        """Nobody can be given a seat any more, so their cards go."""
        return self.but(invited=(), messages=self.messages.without_seat_cards())

    def with_votes(self, seats: Iterable[int]) -> "Match":
        """When the last vote goes, so does its card."""
        votes = tuple(sorted(seats))
        return self.but(stop_votes=votes, messages=self.messages if votes else self.messages.with_vote_card(None))


Decided = Match | Move | tuple[Match, Move]
"""The next match, a move to play, or a move to play in a changed match."""
Decision = Callable[[Match], Decided]
