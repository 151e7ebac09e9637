"""Why the best move was better, in a player's words."""

from farkle_bot.ai.choice import Choice, Mistake
from farkle_bot.ai.habits import clear_lead
from farkle_bot.ai.hard import winning_bank
from farkle_bot.ai.points import average_turn
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Bank, Piggyback
from farkle_bot.engine.odds import farkle_chance, odds
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY
from farkle_bot.ui.coach.hint import chance
from farkle_bot.ui.language import percent, say


def why(mistake: Mistake) -> str:
    game, played, best = mistake.game, mistake.played, mistake.best
    if not game.turn.roll:
        return _about_the_piggyback(game, played, best)
    if isinstance(best.move, Bank) and winning_bank(game):
        return say("Banking {points} would have won the game.", points=best.total)
    match isinstance(played.move, Bank), isinstance(best.move, Bank):
        case False, True:
            return f"{_at_risk(game, played, best)} {_reason_for_care(game)}".strip()
        case True, False:
            return _why_roll_on(game, played, best)
        case False, False:
            return _why_that_keep(game, played, best)
    return _why_that_bank(game, played, best)


def _risk(game: Game, choice: Choice) -> float:
    return farkle_chance(game.rules, choice.dice, _to_go(game, choice) if game.room else None)


def _to_go(game: Game, choice: Choice) -> int:
    return game.rules.target - game.seat.score - choice.total


def _is_near_an_exact_finish(game: Game, choice: Choice) -> bool:
    return game.room is not None and _to_go(game, choice) < average_turn(game.rules)


def _at_risk(game: Game, roll: Choice, bank: Choice) -> str:
    facts = {"risk": percent(_risk(game, roll)), "points": bank.total}
    if bank.total != roll.total:
        return say("You passed up a sure {points}, and ran a farkle risk of {risk}.", **facts)
    return say(
        "{n} die farkles {risk} of the time, and you had {points} to lose.",
        "{n} dice farkle {risk} of the time, and you had {points} to lose.",
        n=roll.dice,
        **facts,
    )


def _reason_for_care(game: Game) -> str:
    rules = game.rules
    if rules.farkle_penalty and game.seat.farkles + 1 == FARKLES_FOR_PENALTY and game.seat.score:
        return say("A third farkle would cost {points} more.", points=min(rules.farkle_penalty, game.seat.score))
    if not game.seat.opened and rules.opening > rules.least_bank:
        return say("A bank would also have opened your score.")
    lead = clear_lead(game)
    return say("A lead of {points} is worth guarding.", points=lead) if lead > 0 else ""


def _why_roll_on(game: Game, bank: Choice, roll: Choice) -> str:
    has_rivals = len(game.playing) > 1
    margin = game.seat.score + bank.total - game.best_rival_score
    if has_rivals and game.is_last_turn and margin < 0:
        return say("It was your last turn, and that bank left you {points} behind.", points=-margin)
    if _is_near_an_exact_finish(game, bank):
        return say("That left {points} to hit exactly, and rolling on gave a better chance.", points=_to_go(game, bank))
    if has_rivals and margin > 0 and (game.is_last_turn or _starts_the_final(game, bank)):
        facts = {"points": margin, "chance": chance(bank.worth), "better": chance(roll.worth)}
        urgency = say("A lead of {points} wins {chance} of the time, and rolling on wins {better}.", **facts)
    elif (lead := clear_lead(game)) < 0:
        urgency = say("You were {points} behind, which calls for more risk.", points=-lead)
    else:
        urgency = ""
    return f"{urgency} {_gain(game, bank, roll)}".strip()


def _gain(game: Game, bank: Choice, roll: Choice) -> str:
    if roll.total > bank.total:
        return say(
            "A bigger keep made {points}, and was worth a farkle risk of {risk}.",
            points=roll.total,
            risk=percent(_risk(game, roll)),
        )
    facts = {"safe": percent(1 - _risk(game, roll)), "points": bank.total}
    if roll.dice == 1:
        return say("The last die brings hot dice {safe} of the time: worth risking {points}.", **facts)
    gain = round(odds(game.rules.scoring, roll.dice).mean_points)
    return say(
        "{n} dice score {safe} of the time, for {gain} on average: worth risking {points}.",
        n=roll.dice,
        gain=gain,
        **facts,
    )


def _why_that_keep(game: Game, played: Choice, best: Choice) -> str:
    more = best.total - played.total
    risk, other = _risk(game, best), _risk(game, played)
    facts = {"risk": percent(risk), "other": percent(other), "points": abs(more)}
    if more > 0 and risk <= other:
        return say("The better keep scores {points} more, at no more risk.", points=more)
    if more > 0:
        return say("{points} more was worth a farkle risk of {risk}, up from {other}.", **facts)
    if risk < other and facts["risk"] != facts["other"]:
        if not more:
            return say("The same points can be kept at a farkle risk of {risk}, not {other}.", **facts)
        return say("Giving up {points} cuts the farkle risk from {other} to {risk}.", **facts)
    if game.room and more:
        return _harder_to_hit(game, played, best)
    return say("The better keep leaves dice that are worth more to roll.")


def _why_that_bank(game: Game, played: Choice, best: Choice) -> str:
    if game.room and (_is_near_an_exact_finish(game, played) or best.total < played.total):
        return _harder_to_hit(game, played, best)
    if best.total > played.total:
        return say("The same roll could have banked {points} more.", points=best.total - played.total)
    if _starts_the_final(game, played) and not _starts_the_final(game, best):
        facts = {"chance": chance(played.worth), "better": chance(best.worth)}
        return say("Starting the final round now wins {chance} of the time, and waiting wins {better}.", **facts)
    if game.rules.open_final_round and game.last_turns and game.seat.score + best.total == game.best_rival_score:
        return say("A tie was safer, since passing the leader gives them another turn.")
    if game.rules.piggyback:
        return say("That bank left the next player a better piggyback.")
    return say("A smaller bank would have left you better placed for the finish.")


def _harder_to_hit(game: Game, played: Choice, best: Choice) -> str:
    facts = {"points": _to_go(game, played), "other": _to_go(game, best)}
    return say("That left {points} to go, and {other} is easier to hit exactly.", **facts)


def _starts_the_final(game: Game, bank: Choice) -> bool:
    return game.rules.has_final_round and game.last_turns is None and _to_go(game, bank) <= 0


def _about_the_piggyback(game: Game, played: Choice, best: Choice) -> str:
    was_good = isinstance(best.move, Piggyback)
    offer = best if was_good else played
    facts = {"points": offer.total, "risk": percent(_risk(game, offer))}
    if was_good:
        return say("The {points} on offer was worth a farkle risk of {risk}.", **facts)
    return say("The {points} on offer was not worth a farkle risk of {risk}.", **facts)
