"""A score pad for a game with real dice: who is on it, what has been entered, and what each press does.

It is no `Match`, as it has no seed, timer or channel of its own, and counts for nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

from farkle_bot.engine.declared import (
    Declared,
    DeclaredFarkle,
    DeclaredKeep,
    DeclaredPiggyback,
    DeclaredTotal,
    declare,
    with_partial_roll,
)
from farkle_bot.engine.game import Game, new_game
from farkle_bot.engine.log import Change
from farkle_bot.engine.moves import read_dice, write_dice
from farkle_bot.engine.parsing import parse_total
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import Dice, score
from farkle_bot.model.match import Player
from farkle_bot.model.recap import Recap, recap_of
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.story import Story, with_turns
from farkle_bot.model.value import Value

MOST_MOVES = 2_000
"""Undo and the result replay every move, so there is a limit. Eight players take some 500 moves to reach 10,000."""


class Sheet(Value, frozen=True, omit_defaults=True):
    """What has been entered on a pad. It names nobody."""

    game: Game
    moves: tuple[str, ...] = ()
    """`game`, `story` and `recap` follow from these, and are kept so that a press need not replay them."""
    story: Story = Story()
    recap: Recap = Recap()
    tapped: Dice = ()
    """These dice of the present roll have been tapped, in this order."""
    position: int = 0
    """Buttons carry this. Every press but a tap raises it, even Undo, so that it never repeats."""
    moved_from: int = 0
    """The pad has been posted again below the message or command with this id. Discord's ids grow with time."""


class Pad(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    language: str
    owner: Player
    players: tuple[Player, ...]
    """Those who were mentioned have a user id."""
    sheet: Sheet

    def require_scorekeeper(self, user_id: int) -> None:
        """Refuse anyone but the owner and the people mentioned."""
        keepers = {each.user_id: each.name for each in (self.owner, *self.players) if each.user_id}
        if user_id not in keepers:
            raise Refused(Why.NOT_YOUR_PAD, names=list(keepers.values()))

    def has_moved_from(self, message_id: int) -> bool:
        """True if the pad has moved down from this message."""
        return message_id <= self.sheet.moved_from


def blank_sheet(rules: Rules, seats: int) -> Sheet:
    return Sheet(new_game(rules, [False] * seats))


def tap(sheet: Sheet, face: int) -> Sheet:
    tapped = (*sheet.tapped, face)
    with_partial_roll(sheet.game, tapped)  # This refuses more dice than were rolled.
    return sheet.but(tapped=tapped)


def roll_on(sheet: Sheet) -> Sheet:
    return _enter(sheet, DeclaredKeep(sheet.tapped))


def bank(sheet: Sheet, shown: int = 0) -> Sheet:
    """Bank the turn, if it still comes to the total `shown` on the button.

    Straight after Roll on, with nothing tapped, the player has thought better of rolling and banks the last keep.
    """
    if shown and shown != total_to_bank(sheet):
        raise Refused(Why.PAD_CHANGED)
    if not sheet.tapped and _has_rolled_on(sheet):
        sheet = undo(sheet)
    return _enter(sheet, DeclaredKeep(sheet.tapped, banks=True))


def total_to_bank(sheet: Sheet) -> int:
    """Return the total on the Bank button, or 0 if the dice give none."""
    in_hand = sheet.game.turn.total
    if not sheet.tapped:
        return in_hand if _has_rolled_on(sheet) else 0
    keep = score(sheet.game.rules.scoring, sheet.tapped)
    return in_hand + keep.points if keep else 0


def farkle(sheet: Sheet) -> Sheet:
    return _enter(sheet, DeclaredFarkle())


def piggyback(sheet: Sheet) -> Sheet:
    return _enter(sheet, DeclaredPiggyback())


def enter_total(sheet: Sheet, typed: str) -> Sheet:
    """End the turn on a typed total, which includes all that the turn has kept so far. 0 is a farkle."""
    if not (total := parse_total(typed)):
        return farkle(sheet)
    if total == sheet.game.turn.total and _has_rolled_on(sheet):
        sheet = undo(sheet.but(tapped=()))
    return _enter(sheet, DeclaredTotal(total))


def undo(sheet: Sheet) -> Sheet:
    """Take back the last press. The dice of a keep that is taken back are tapped again."""
    if sheet.tapped:
        return at_next_position(sheet.but(tapped=sheet.tapped[:-1]))
    if not sheet.moves:
        raise Refused(Why.NOTHING_TO_UNDO)
    last = _read(sheet.moves[-1])
    earlier = sheet.but(moves=sheet.moves[:-1], recap=Recap())
    game, story = _start(sheet), Story()
    for text, change in zip(earlier.moves, replay(earlier), strict=True):
        game, story = change.after, _story_after(story, _read(text), change)
    tapped = last.dice if isinstance(last, DeclaredKeep) else ()
    return at_next_position(earlier.but(game=game, story=story, tapped=tapped))


def at_next_position(sheet: Sheet) -> Sheet:
    """Return the sheet at a new position, at which the buttons that were drawn before are refused."""
    return sheet.but(position=sheet.position + 1)


def replay(sheet: Sheet) -> Iterator[Change]:
    game = _start(sheet)
    for text in sheet.moves:
        yield (change := declare(game, _read(text)))
        game = change.after


def _start(sheet: Sheet) -> Game:
    return blank_sheet(sheet.game.rules, len(sheet.game.seats)).game


def _has_rolled_on(sheet: Sheet) -> bool:
    return bool(sheet.story.rolls)


def _enter(sheet: Sheet, move: Declared) -> Sheet:
    if len(sheet.moves) >= MOST_MOVES:
        raise Refused(Why.PAD_FULL, n=MOST_MOVES)
    change = declare(sheet.game, move)
    story = _story_after(sheet.story, move, change)
    sheet = at_next_position(sheet.but(game=change.after, moves=(*sheet.moves, _write(move)), story=story, tapped=()))
    return sheet.but(recap=recap_of(replay(sheet))) if sheet.game.over else sheet


def _story_after(story: Story, move: Declared, change: Change) -> Story:
    """Return the story of this turn alone. A typed total has no dice to tell, as its last rolls are unknown."""
    return with_turns(Story(rolls=() if isinstance(move, DeclaredTotal) else story.rolls), change)


def _write(move: Declared) -> str:
    match move:
        case DeclaredKeep(dice, banks):
            return f"{'bank' if banks else 'roll'} {write_dice(dice)}"
        case DeclaredTotal(points):
            return f"total {points}"
        case DeclaredFarkle():
            return "farkle"
        case DeclaredPiggyback():
            return "piggyback"


def _read(text: str) -> Declared:
    match text.split():
        case ["roll" | "bank" as then, dice]:
            return DeclaredKeep(read_dice(dice), banks=then == "bank")
        case ["total", points]:
            return DeclaredTotal(int(points))
        case ["farkle"]:
            return DeclaredFarkle()
        case ["piggyback"]:
            return DeclaredPiggyback()
    raise ValueError(f"not a declared move: {text!r}")
