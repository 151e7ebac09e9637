"""A position in a game, and what may be done in it. `turns.apply` leads from one to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from farkle_bot.engine.moves import Bank, Move, Piggyback, Roll, TurnEnded
from farkle_bot.engine.rules import MAX_SEATS, Rules
from farkle_bot.engine.scoring import Dice, Keep, keeps


@dataclass(frozen=True, slots=True)
class Seat:
    """`farkles` and `timeouts` count those in a row; `turns` counts finished turns."""

    computer: bool = False
    score: int = 0
    opened: bool = False
    turns: int = 0
    farkles: int = 0
    timeouts: int = 0
    resigned: bool = False


@dataclass(frozen=True, slots=True)
class Offer:
    """The turn total and the dice that a piggyback would start from."""

    total: int
    dice: int


@dataclass(frozen=True, slots=True)
class Turn:
    """The turn in progress. `roll` is sorted, and empty until the turn opens.

    `total` leaves out anything still to be kept from `roll`. `set_aside` is emptied by hot dice.
    """

    roll: Dice = ()
    rolls: int = 0
    total: int = 0
    inherited: int = 0
    set_aside: Dice = ()
    offer: Offer | None = None


@dataclass(frozen=True, slots=True)
class Game:
    """A position in a game. `previous` tells how the last turn ended.

    `last_turns` is None until the final round, and then holds the seats with a turn to finish. `winners` is None until
    the game is over. Several winners are a draw, and there are none when a lone seat gives up.
    """

    rules: Rules
    seats: tuple[Seat, ...]
    current: int
    turn_number: int = 1
    turn: Turn = Turn()
    previous: TurnEnded | None = None
    last_turns: tuple[int, ...] | None = None
    winners: tuple[int, ...] | None = None

    @property
    def over(self) -> bool:
        return self.winners is not None

    @property
    def seat(self) -> Seat:
        """Return the seat whose turn it is."""
        return self.seats[self.current]

    @property
    def playing(self) -> list[int]:
        """Return the numbers of the seats that have not resigned."""
        return [number for number, seat in enumerate(self.seats) if not seat.resigned]

    @property
    def keeps(self) -> tuple[Keep, ...]:
        """Return the legal keeps of the roll on the table, best first."""
        found = keeps(self.rules.scoring, self.turn.roll)
        room = self.room
        return found if room is None else tuple(keep for keep in found if keep.points <= room)

    @property
    def room(self) -> int | None:
        """Return the points that this turn still needs for an exact finish, or None without that rule."""
        if not self.rules.exact_finish or self.rules.rounds:
            return None
        return self.rules.target - self.seat.score - self.turn.total

    @property
    def least_to_bank(self) -> int:
        return self.rules.least_to_bank(self.seat.opened)

    @property
    def is_last_turn(self) -> bool:
        """True if the current seat gets no other turn, unless an open final round brings one."""
        return self.last_turns is not None or self.seat.turns + 1 == self.rules.rounds

    @property
    def has_last_word(self) -> bool:
        """True if the game ends with this turn, whatever it banks."""
        if rounds := self.rules.rounds:
            return sum(rounds - self.seats[seat].turns for seat in self.playing) == 1
        return self.last_turns == (self.current,) and not self.rules.open_final_round

    @property
    def has_room(self) -> bool:
        """True if someone may still join."""
        return 1 < len(self.seats) < MAX_SEATS and not (self.over or self.is_last_turn)

    @property
    def best_rival_score(self) -> int:
        return max((self.seats[n].score for n in self.playing if n != self.current), default=0)

    def keep_of(self, dice: Dice) -> Keep | None:
        """Return these dice as a keep, or None if they are not a legal one."""
        wanted = tuple(sorted(dice))
        return next((keep for keep in self.keeps if keep.dice == wanted), None)

    def is_hot(self, keep: Keep) -> bool:
        return len(keep.dice) == len(self.turn.roll)

    def dice_after(self, keep: Keep) -> int:
        """Return how many dice would be rolled after this keep."""
        return len(self.turn.roll) - len(keep.dice) or self.rules.dice

    def lands(self, keep: Keep) -> bool:
        """True if this keep makes an exact finish, which wins at once."""
        return keep.points == self.room

    def can_bank(self, keep: Keep) -> bool:
        is_enough = self.turn.total + keep.points >= self.least_to_bank
        return (is_enough and not self.rules.must_roll(keep.dice, self.is_hot(keep))) or self.lands(keep)


def new_game(rules: Rules, computers: Sequence[bool], first: int = 0) -> Game:
    """Return a game with a seat for each of `computers`, which is True for a computer and False for a person."""
    if not 0 <= first < len(computers) <= MAX_SEATS:
        raise ValueError(f"a game has 1 to {MAX_SEATS} seats, and one of them goes first")
    return Game(rules, tuple(Seat(computer) for computer in computers), first)


def legal_moves(game: Game) -> list[Move]:
    """Return the current seat's choices. There is always one until the game is over.

    >>> legal_moves(Game(Rules(), (Seat(),), 0, turn=Turn(roll=(2, 5))))
    [Roll(keep=(5,)), Bank(keep=(5,))]
    """
    if game.over:
        return []
    if not game.turn.roll:
        return [Roll(), Piggyback()] if game.turn.offer else [Roll()]
    options = game.keeps
    rolls = [Roll(keep.dice) for keep in options if not game.lands(keep)]
    banks = [Bank(keep.dice) for keep in options if game.can_bank(keep)]
    return [*rolls, *banks]
