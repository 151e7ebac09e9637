"""How a move changes a game."""

from dataclasses import replace

from farkle_bot.engine.errors import IllegalMove
from farkle_bot.engine.game import Game, Offer, Seat, Turn
from farkle_bot.engine.moves import (
    Abandon,
    Bank,
    Ending,
    Event,
    Finished,
    Join,
    Kept,
    Move,
    Piggyback,
    Resign,
    Resigned,
    Roll,
    Rolled,
    Skip,
    Timeout,
    TurnEnded,
)
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.scoring import FACES, Dice, Keep, score

FARKLES_FOR_PENALTY = 3
TIMEOUTS_TO_RESIGN = 2


def as_played(game: Game, move: Move) -> Move:
    """Return the move that is really made. A keep that finishes exactly is banked, even if its player rolls on."""
    if isinstance(move, Roll) and game.room and (keep := game.keep_of(move.keep)) and game.lands(keep):
        return Bank(keep.dice)
    return move


def dice_needed(game: Game, move: Move) -> int:
    """Return how many dice `apply` needs for this move."""
    match as_played(game, move):
        case Roll(keep):
            return max(len(game.turn.roll) - len(keep), 0) or game.rules.dice
        case Piggyback() if game.turn.offer:
            return game.turn.offer.dice
    return 0


def apply(game: Game, move: Move, dice: Dice = ()) -> tuple[Game, list[Event]]:
    """Return the game after `move`, and what happened. Raise IllegalMove if the rules refuse it.

    >>> from farkle_bot.engine.game import new_game
    >>> from farkle_bot.engine.presets import CLASSIC
    >>> game, _ = apply(new_game(CLASSIC, [False, False]), Roll(), (1, 1, 1, 2, 3, 5))
    >>> game, _ = apply(game, Bank((1, 1, 1, 5)))
    >>> game.seats[0].score, game.current
    (1050, 1)
    """
    if game.over:
        raise IllegalMove(Phrase("This game is over."))
    if len(dice) != dice_needed(game, move) or any(face not in FACES for face in dice):
        raise ValueError(f"{move} takes {dice_needed(game, move)} dice, not {dice}")
    events: list[Event] = []
    match as_played(game, move):
        case Roll(keep):
            game = _roll(game, set_aside(game, keep, events), dice, events)
        case Piggyback():
            offer = piggyback_offer(game)
            game = _roll(game, Turn(total=offer.total, inherited=offer.total), dice, events)
        case Bank(keep):
            game = _bank(game, _bankable(game, keep), Ending.BANK, events)
        case Skip():
            game = _cut_short(game, Ending.SKIP, events)
        case Timeout():
            late = game.current
            game = _cut_short(game, Ending.TIMEOUT, events)
            if game.seats[late].timeouts >= TIMEOUTS_TO_RESIGN and not game.over:
                game = _resign(game, late, events)
        case Resign(seat):
            game = _resign(game, seat, events)
        case Abandon():
            game = _finish(_resign(game, game.current, events))
        case Join():
            if not game.has_room:
                raise IllegalMove(Phrase("A late seat needs a table with rivals and room, before its final round."))
            # It follows the last seat in every round, so it has had as many turns as that one.
            game = replace(game, seats=(*game.seats, Seat(turns=game.seats[game.playing[-1]].turns)))
    if game.winners is not None:
        events.append(Finished(game.winners))
    return game, events


def _legal_keep(game: Game, dice: Dice) -> Keep:
    if not game.turn.roll:
        raise IllegalMove(Phrase("A turn opens with Roll."))
    if not dice:
        raise IllegalMove(Phrase("Tap at least one scoring die first."))
    if keep := game.keep_of(dice):
        return keep
    room = game.room
    counted = score(game.rules.scoring, dice)
    if room and counted and counted.points > room:
        raise IllegalMove(Phrase("That would pass the target: you need exactly {points}. Keep less.", points=room))
    raise IllegalMove(Phrase("Every selected die must score. Finish the combination, or tap the spare dice again."))


def _bankable(game: Game, dice: Dice) -> Keep:
    keep = _legal_keep(game, dice)
    if game.can_bank(keep):
        return keep
    total = game.turn.total + keep.points
    if total < game.least_to_bank:
        raise IllegalMove(
            Phrase("You need {least} to bank and have {total}. Roll on.", least=game.least_to_bank, total=total)
        )
    if game.rules.must_roll_hot_dice and game.is_hot(keep):
        raise IllegalMove(Phrase("Hot dice must be rolled at this table. Roll on, or keep fewer dice."))
    raise IllegalMove(Phrase("A combination must be confirmed at this table. Roll on, or keep only single 1s and 5s."))


def piggyback_offer(game: Game) -> Offer:
    if not game.turn.offer:
        raise IllegalMove(Phrase("There is nothing to piggyback on. Press Roll."))
    return game.turn.offer


def set_aside(game: Game, dice: Dice, events: list[Event]) -> Turn:
    """Return the turn with these dice kept, and the rest not yet rolled."""
    turn = game.turn
    if not turn.roll and not dice:
        return Turn()
    keep = _legal_keep(game, dice)
    hot = game.is_hot(keep)
    events.append(Kept(game.current, keep, hot))
    return Turn((), turn.rolls, turn.total + keep.points, turn.inherited, () if hot else turn.set_aside + keep.dice)


def _roll(game: Game, turn: Turn, dice: Dice, events: list[Event]) -> Game:
    events.append(Rolled(game.current, dice))
    roll = tuple(sorted(dice))
    # A lone seat in fixed rounds has no game to win, and would only lose its other turns.
    if game.rules.wins_outright(roll) and (len(game.seats) > 1 or not game.rules.rounds):
        return win_outright(game, roll, events)
    rolled = replace(game, turn=Turn(roll, turn.rolls + 1, turn.total, turn.inherited, turn.set_aside))
    return rolled if rolled.keeps else farkle(rolled, events)


def win_outright(game: Game, roll: Dice, events: list[Event]) -> Game:
    ended = TurnEnded(game.current, Ending.ALL_ALIKE, roll, roll)
    return replace(_close_turn(game, game.seat, ended, events), turn=Turn(), winners=(game.current,))


def farkle(game: Game, events: list[Event]) -> Game:
    """End the turn on the roll that is on the table, with any penalty that is due."""
    turn = game.turn
    farkles = game.seat.farkles + 1
    penalty = 0
    if game.rules.farkle_penalty and farkles == FARKLES_FOR_PENALTY:
        farkles = 0
        penalty = min(game.rules.farkle_penalty, game.seat.score)
    seat = replace(game.seat, score=game.seat.score - penalty, farkles=farkles)
    ended = TurnEnded(
        game.current, Ending.FARKLE, turn.roll, lost=turn.total, penalty=penalty, inherited=turn.inherited
    )
    return _end_turn(game, seat, ended, events)


def _bank(game: Game, keep: Keep, ending: Ending, events: list[Event]) -> Game:
    turn = game.turn
    total = turn.total + keep.points
    events.append(Kept(game.current, keep, game.is_hot(keep)))
    ended = TurnEnded(game.current, ending, turn.roll, keep.dice, banked=total, inherited=turn.inherited)
    after = bank_total(game, ended, events)
    if game.rules.piggyback and not after.over and after.current != game.current and _may_piggyback(after, total):
        return replace(after, turn=Turn(offer=Offer(total, game.dice_after(keep))))
    return after


def bank_total(game: Game, ended: TurnEnded, events: list[Event]) -> Game:
    """Put what the turn banked on the score, and end it."""
    seat = replace(game.seat, score=game.seat.score + ended.banked, opened=True, farkles=0)
    return _end_turn(game, seat, ended, events)


def _may_piggyback(game: Game, total: int) -> bool:
    # With no opening to meet, everyone is open from the start.
    return (game.seat.opened or not game.rules.opening) and (game.room is None or total < game.room)


def _cut_short(game: Game, ending: Ending, events: list[Event]) -> Game:
    if keep := next(filter(game.can_bank, game.keeps), None):
        return _bank(game, keep, ending, events)
    return _end_turn(game, game.seat, TurnEnded(game.current, ending, game.turn.roll, lost=game.turn.total), events)


def _close_turn(game: Game, seat: Seat, ended: TurnEnded, events: list[Event]) -> Game:
    """Record the end of the turn and the seat as it now is, but leave the dice with that seat."""
    events.append(ended)
    timeouts = {Ending.TIMEOUT: seat.timeouts + 1, Ending.SKIP: seat.timeouts}.get(ended.ending, 0)
    seats = _with_seat(game, game.current, replace(seat, turns=seat.turns + 1, timeouts=timeouts))
    return replace(game, seats=seats, previous=ended, last_turns=_without(game.last_turns, game.current))


def _end_turn(game: Game, seat: Seat, ended: TurnEnded, events: list[Event]) -> Game:
    """Close the turn, begin or reopen the final round if that is due, and pass the dice."""
    rules = game.rules
    after = _close_turn(game, seat, ended, events)
    if game.last_turns is None:
        starts_last_turns = not rules.rounds and seat.score >= rules.target
    else:
        starts_last_turns = rules.open_final_round and _leads(after, game.current) and not _leads(game, game.current)
    if starts_last_turns:
        rivals = _without(tuple(game.playing), game.current)
        after = replace(after, last_turns=rivals if rules.has_final_round else ())
    return _pass_dice(after)


def _pass_dice(game: Game) -> Game:
    playing = game.playing
    following = next((number for number in playing if number > game.current), playing[0])
    is_back_with_leader = game.rules.open_final_round and game.last_turns and _leads(game, following)
    rounds_are_played = game.rules.rounds and game.seats[following].turns >= game.rules.rounds
    if game.last_turns == () or is_back_with_leader or rounds_are_played:
        return _finish(game)
    return replace(game, current=following, turn_number=game.turn_number + 1, turn=Turn())


def _resign(game: Game, number: int, events: list[Event]) -> Game:
    if number not in game.playing:
        raise IllegalMove(Phrase("That player has already left this game."))
    events.append(Resigned(number))
    game = replace(
        game,
        seats=_with_seat(game, number, replace(game.seats[number], resigned=True)),
        last_turns=_without(game.last_turns, number),
    )
    if number == game.current:
        game = replace(game, previous=TurnEnded(number, Ending.RESIGN, game.turn.roll, lost=game.turn.total))
    left = [game.seats[n] for n in game.playing]
    if len(left) <= 1 or all(seat.computer for seat in left):
        return _finish(game)
    if all(seat.score < game.rules.target for seat in left):
        # Whoever had reached the target is gone, so the race to it is on again.
        game = replace(game, last_turns=None)
    return _pass_dice(game) if number == game.current else game


def _leads(game: Game, number: int) -> bool:
    return all(game.seats[number].score > game.seats[other].score for other in game.playing if other != number)


def _finish(game: Game) -> Game:
    top = max((game.seats[n].score for n in game.playing), default=0)
    return replace(game, turn=Turn(), winners=tuple(n for n in game.playing if game.seats[n].score == top))


def _with_seat(game: Game, number: int, seat: Seat) -> tuple[Seat, ...]:
    return (*game.seats[:number], seat, *game.seats[number + 1 :])


def _without(seats: tuple[int, ...] | None, number: int) -> tuple[int, ...] | None:
    return None if seats is None else tuple(n for n in seats if n != number)
