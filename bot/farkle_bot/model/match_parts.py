"""The values that a match is made of, apart from its game and its location."""

from enum import IntFlag, StrEnum

from farkle_bot.ai.levels import Level
from farkle_bot.model.recap import Recap
from farkle_bot.model.story import Story
from farkle_bot.model.value import Value


class Setup(Value, frozen=True, omit_defaults=True):
    """What was settled before the game began."""

    level: Level = Level.MEDIUM
    """The level at which the lobby adds computers."""
    hints: bool = False
    by_invitation: bool = False
    """True if the host named the invited people. It is False in a rematch, which invites the last game's."""
    rules_changed: bool = False
    """True if the host changed the rules in the lobby."""
    servers_rules: str = ""
    """The code of the rules that the server had when this match was opened."""
    settings_changed: bool = False
    """True if the server's settings have changed since this lobby opened, or since the game that it repeats."""
    series_id: int = 0
    """In a rematch, the id of the game that began this run of rematches."""
    guests_from: int = 0
    """In a rematch of a game with guests, that game's id. Its guests come back when their people join."""
    open_table_id: int = 0
    """The open table whose evening this game is part of, if there is one."""
    seated_unasked: bool = False
    """True if its players were seated at a set time, so that some may not be there."""
    by_a_judge: bool = False
    """True for the daily run of a moderator who has ruled on that day's other runs. It is not ranked."""


class Mark(IntFlag):
    """A standing that a person has from earlier games, which the board takes into account."""

    CHAMPION = 1
    STREAK = 2
    NEWCOMER = 4


class Seating(Value, frozen=True, omit_defaults=True):
    """Who has come and gone. A seat is an index into the match's players."""

    first: int = 0
    """The seat that had the first turn."""
    marks: tuple[int, ...] = ()
    """Each seat's `Mark`, as it was when the seats last changed."""
    invited: tuple[int, ...] = ()
    """The users whom a lobby waits for, or who are asking for a seat at a running game."""
    yet_to_roll: tuple[int, ...] = ()
    """The seats that have not taken part yet. Resigning on seeing others' dice counts as taking part."""
    late: tuple[int, ...] = ()
    """The seats that were taken after the game began."""
    departures: tuple[int, ...] = ()
    """The seats that have left the game, in the order in which they did."""
    removed: tuple[int, ...] = ()
    """The seats that a moderator or an organiser resigned."""
    timed_out: tuple[int, ...] = ()
    """The seats that are out because two turns in a row were missed on their phone."""
    away: tuple[int, ...] = ()
    """The seats that a computer is holding."""
    stood_in: tuple[int, ...] = ()
    """The seats for which a computer has moved while their player was away."""
    stop_votes: tuple[int, ...] = ()
    """The seats that want the game called off."""

    def has_mark(self, seat: int, mark: Mark) -> bool:
        return seat < len(self.marks) and bool(self.marks[seat] & mark.value)


class DiceSource(Value, frozen=True, omit_defaults=True):
    """What every roll is derived from. docs/reference/fair-dice.md has the method."""

    seed: bytes
    anchor: int | None = None
    """A number that the bot could not foresee when it drew the seed. No die is thrown without it.

    On Discord it is the id of the message that first showed the seed's hash.
    """
    sealed_until: float | None = None
    """The time until which others play on the same seed, so that it stays secret after this game."""


class Pause(StrEnum):
    """Why a game's clock and computers are stopped."""

    NO_ACCESS = "no access"
    """The bot may not post in its channel."""
    NO_TOKEN = "no token"
    """Its board cannot be drawn until somebody clicks."""
    STRANDED = "stranded"
    """It is a knockout's game that has lost its thread, and waits to carry on in the tournament's channel."""


class Timer(Value, frozen=True, omit_defaults=True):
    """A match's deadline. `model.timing` sets it."""

    seconds: int = 0
    """The time allowed for a move, or 0 for no limit."""
    own_pace: bool = False
    """True if the host chose that time in place of the server's."""
    due: float = 0.0
    """When the bot next acts on the match unasked."""
    active_at: float = 0.0
    """When the match last changed."""
    paused: Pause | None = None
    time_kept: float | None = None
    """The seconds that were left for this roll when its player went away."""
    offered_away_at: str = ""
    """The position at which a player who was about to be timed out for good was offered Away."""


class Award(Value, frozen=True, omit_defaults=True):
    """What a result brought a seat. A `rating` with no `change` stayed, because of too many rematches."""

    seat: int
    rating: int | None = None
    change: int | None = None
    feats: int = 0
    text: str = ""
    """The first release stored an award's words in place of the above."""


class Highlights(Value, frozen=True, omit_defaults=True):
    """What the board, the result and the weekly news tell of a game."""

    story: Story = Story()
    best_bank: tuple[int, int] | None = None
    """The seat and the points of the biggest bank."""
    worst_farkle: tuple[int, int] | None = None
    """The seat and the points of the costliest farkle that a person threw."""
    awards: tuple[Award, ...] = ()
    recap: Recap | None = None
