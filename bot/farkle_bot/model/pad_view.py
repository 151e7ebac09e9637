"""All that a score pad says, in the same values as a game's board and result."""

from dataclasses import replace
from typing import NamedTuple

from farkle_bot.engine.declared import dice_in_hand, with_partial_roll
from farkle_bot.engine.scoring import Dice, score
from farkle_bot.model.offers import Obstacle, Offers
from farkle_bot.model.pad import Sheet, total_to_bank
from farkle_bot.model.race import Race, race_of
from farkle_bot.model.story import PastTurn
from farkle_bot.model.turn_view import TurnView, turn_view
from farkle_bot.model.view import Detail, Occasion, ResultView, ToldTurn, Verdict, told_turn


class PadView(NamedTuple):
    race: Race
    events: tuple[ToldTurn, ...]
    turn: TurnView
    tapped: Dice
    dice_left: int
    """So many dice of the roll have not been tapped."""
    has_spare_dice: bool
    wins_outright: bool
    total_to_bank: int
    has_tip: bool


def pad_view(sheet: Sheet) -> PadView:
    game, tapped = sheet.game, sheet.tapped
    wins_outright = game.rules.wins_outright(tapped)
    return PadView(
        race=race_of(game),
        events=_headline(sheet),
        turn=_picking(sheet) if tapped and not wins_outright else _rolling(sheet),
        tapped=tapped,
        dice_left=dice_in_hand(game) - len(tapped),
        has_spare_dice=bool(tapped) and not (wins_outright or score(game.rules.scoring, tapped)),
        wins_outright=wins_outright,
        total_to_bank=total_to_bank(sheet),
        has_tip=not (game.seat.turns or tapped),
    )


def pad_result_view(sheet: Sheet) -> ResultView:
    game = sheet.game
    race, winners = race_of(game), game.winners or ()
    return ResultView(
        occasion=Occasion.GAME,
        verdict=Verdict.WIN if len(winners) == 1 else Verdict.DRAW,
        winners=winners,
        margin=race.margin if race.leaders == winners else 0,
        turns=max(seat.turns for seat in game.seats),
        race=race,
        events=_headline(sheet),
        recap=sheet.recap,
        tally=(),
        awards=(),
    )


def _headline(sheet: Sheet) -> tuple[ToldTurn, ...]:
    """Return the turn that the last move ended, if it ended one."""
    ended = (event for event in sheet.story.events if isinstance(event, PastTurn))
    return tuple(told_turn(sheet.game, turn, Detail.HEADLINE, is_open=not sheet.game.over) for turn in ended)


def _rolling(sheet: Sheet) -> TurnView:
    """Return the turn while nothing is known of its roll."""
    game = sheet.game
    turn = turn_view(replace(game, turn=replace(game.turn, roll=())), earlier=sheet.story.rolls)
    return turn._replace(offers=turn.offers if turn.offers.piggyback else Offers())


def _picking(sheet: Sheet) -> TurnView:
    """Return the turn with the tapped dice selected. No other keep is on offer, since they are all that is known."""
    game = with_partial_roll(sheet.game, sheet.tapped)
    rolled = len(game.turn.roll)
    turn = turn_view(game, range(rolled - len(sheet.tapped), rolled), sheet.story.rolls)
    offers = turn.offers._replace(keeps=())
    if offers.obstacle is Obstacle.SPARE_DICE:  # They are most likely a combination that is half tapped.
        offers = Offers()
    picked = (turn.picked or turn.rolled) if turn.counted else None
    return turn._replace(offers=offers, picked=picked, rolled=None, holds_too_much=False)
