"""The board's buttons.

There are always six rows. In the last three a button of fixed width comes first, so a Keep starts in the same place
whatever it says, and no row wraps on a phone.
"""

from typing import NamedTuple

from discord import ButtonStyle, PartialEmoji

from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import write_dice
from farkle_bot.engine.scoring import Keep
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY
from farkle_bot.model.actions import scoring_indexes
from farkle_bot.model.match import Match
from farkle_bot.model.quick_keeps import quick_bank, quick_keeps
from farkle_bot.ui.faces import Finish
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import Item, button, row

_GAP = PartialEmoji(name="▪️")
_UNTHROWN = PartialEmoji(name="🎲")


class Wiring(NamedTuple):
    """Where the buttons lead: a `prefix` to each move's action, the arguments that follow it, and three others."""

    prefix: str
    at: tuple[object, ...]
    helpers: list[Item]


def game_wiring(match: Match, game: Game) -> Wiring:
    return Wiring("", (match.id, match.position), _helpers(match, game))


def controls(match: Match, game: Game, keep: Keep | None, look: Look, wiring: Wiring) -> list[Item]:
    dice = _dice_buttons(match, game, look, wiring)
    pairs = zip(wiring.helpers, _one_taps(match, game, wiring), strict=True)
    return [
        row(*dice[:3]),
        row(*dice[3:]),
        row(*_roll_and_bank(match, game, keep, wiring)),
        *(row(helper, one_tap) if one_tap else row(helper) for helper, one_tap in pairs),
    ]


def dice_to_roll(match: Match, game: Game) -> int:
    """With nothing selected yet, the most dice that a keep would leave."""
    if not game.turn.roll:
        return game.rules.dice
    kept = len(match.selection) or min(len(keep.dice) for keep in game.keeps)
    return len(game.turn.roll) - kept or game.rules.dice


def _dice_buttons(match: Match, game: Game, look: Look, wiring: Wiring) -> list[Item]:
    roll, scoring, (prefix, at, _) = game.turn.roll, scoring_indexes(game), wiring
    buttons = []
    for index, face in enumerate(roll):
        selected = index in match.selection
        finish = Finish.ASIDE if selected else Finish.SCORING if index in scoring else Finish.PLAIN
        style = ButtonStyle.success if selected else ButtonStyle.secondary
        enabled = index in scoring and not match.computer_up
        buttons.append(
            button(
                str(face),
                f"{prefix}die",
                *at,
                index,
                style=style,
                emoji=look.faces.emoji(face, finish),
                enabled=enabled,
            )
        )
    aside = dict(enumerate(game.turn.set_aside, len(roll))) if look.faces.complete else {}
    for n in range(len(roll), game.rules.dice):
        emoji = look.faces.emoji(aside[n], Finish.ASIDE) if n in aside else _GAP if roll else _UNTHROWN
        buttons.append(button("–", f"{prefix}die", *at, n, emoji=emoji, enabled=False))  # A dash is as wide as a digit.
    return buttons


def _roll_and_bank(match: Match, game: Game, keep: Keep | None, wiring: Wiring) -> list[Item]:
    (prefix, at, _), person = wiring, not match.computer_up
    can_roll = person and (not game.lands(keep) if keep else not game.turn.roll)
    keep = keep if match.selection else quick_bank(game)
    can_bank = person and keep is not None and game.can_bank(keep)
    roll = say("Roll {n} die", "Roll {n} dice", n=dice_to_roll(match, game))
    total = game.turn.total + (keep.points if keep else 0)
    loses = can_bank and _must_lose(game, total)
    bank = say("Bank {points} (loses)", points=total) if loses else say("Bank {points}", points=total)
    colour = ButtonStyle.danger if loses else ButtonStyle.success
    needs_waking = match.traits.by_token and not person  # Should the token be lost, a click must bring another.
    return [
        button(say("Refresh"), "wake", match.id)
        if needs_waking
        else button(roll, f"{prefix}roll", *at, style=ButtonStyle.primary, enabled=can_roll),
        button(bank, f"{prefix}bank", *at, style=colour, enabled=can_bank),
    ]


def _must_lose(game: Game, total: int) -> bool:
    """Whether banking this ends the seat's game behind someone whom not even a farkle penalty could bring down."""

    def least(seat: int) -> int:
        rival, rules = game.seats[seat], game.rules
        has_a_turn = rival.turns < rules.rounds or seat in (game.last_turns or ())
        return rival.score - rules.farkle_penalty * (has_a_turn and rival.farkles + 1 == FARKLES_FOR_PENALTY)

    rivals = (seat for seat in game.playing if seat != game.current)
    may_reopen = game.rules.open_final_round and game.last_turns != (game.current,)
    return game.is_last_turn and not may_reopen and any(least(seat) > game.seat.score + total for seat in rivals)


def _one_taps(match: Match, game: Game, wiring: Wiring) -> list[Item | None]:
    (prefix, at, _), person = wiring, not match.computer_up
    if offer := game.turn.offer:
        label = say("Piggyback {n} die", "Piggyback {n} dice", n=offer.dice)
        return [button(label, f"{prefix}piggyback", *at, enabled=person), None, None]

    def keeping(keep: Keep) -> Item:
        if len(keep.dice) == len(scoring_indexes(game)) > 1:
            label = say("Keep all {points} · roll {left}", points=keep.points, left=game.dice_after(keep))
        else:
            label = say("Keep {dice} · roll {left}", dice=write_dice(keep.dice), left=game.dice_after(keep))
        return button(label, f"{prefix}keep", *at, write_dice(keep.dice), enabled=person and not match.selection)

    return [keeping(keep) if keep else None for keep in quick_keeps(game)]


def _helpers(match: Match, game: Game) -> list[Item]:
    if match.hints:
        has_a_choice = bool(game.turn.roll or game.turn.offer) and not match.computer_up
        first = button(say("Hint"), "hint", match.id, match.position, enabled=has_a_choice)
    else:
        first = (
            button(say("Away"), "leaving", match.id, "away")
            if match.allows_away
            else button(say("Rules"), "rules", match.id)
        )
    second = button(say("Back"), "back", match.id) if match.away else button(say("Scoring"), "scoring", match.id)
    return [first, second, button(say("Leave"), "leaving", match.id)]
