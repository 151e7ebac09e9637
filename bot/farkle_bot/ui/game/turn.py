"""Words for the turn that is being played: its headline, what is at stake, and what each roll on offer risks."""

from collections.abc import Iterator, Sequence

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.offers import Obstacle
from farkle_bot.model.turn_view import Chase, Scored, TurnView
from farkle_bot.ui.game.story import hot_dice
from farkle_bot.ui.language import cached_per_language, number, percent, say
from farkle_bot.ui.rulebook import combination_name
from farkle_bot.ui.text import lines, unbroken

_RISK_LIGHTS = {0.4: "🔴", 0.2: "🟡", 0.0: "🟢"}
_OBSTACLES = {
    Obstacle.SPARE_DICE: Phrase("⚠️ Every die that you pick must score. Finish the set, or tap a die again."),
    Obstacle.PAST_THE_TARGET: Phrase("⚠️ That would pass the target. Pick fewer dice."),
    Obstacle.OPENING: Phrase("🔒 A first Bank takes **{points}** or more."),
    Obstacle.LEAST_BANK: Phrase("🔒 A Bank takes **{points}** or more."),
    Obstacle.HOT_DICE: Phrase("🔒 Hot dice must be rolled at this table."),
    Obstacle.UNCONFIRMED: Phrase("🔒 After a combination you must roll on at this table."),
}


def roll_headline(turn: TurnView, name: str) -> str:
    """Say what the dice on the table show, or what has been picked from them."""
    if not (scored := turn.picked or turn.rolled):
        return ""
    facts = _facts(name, scored)
    if turn.picked:
        headline = say("**{name} picks {dice}** (+{points})", **facts)
    elif any(len(part.dice) > 1 for part in scored.keep.parts):
        headline = say("**{name} rolls {dice}!** (+{points})", **facts)
    else:
        headline = say("**{name} rolls {dice}** (+{points})", **facts)
    cheer = f"### {hot_dice(scored.nth_hot_dice)}" if scored.nth_hot_dice else ""
    return lines(just_kept(turn, name), cheer, headline)


def just_kept(turn: TurnView, name: str) -> str:
    if not turn.kept or turn.kept.nth_hot_dice:
        return ""
    return "-# " + say("{name} kept {dice} (+{points})", **_facts(name, turn.kept))


def hot_dice_just_kept(turn: TurnView, name: str) -> str:
    """Cheer the hot dice of a Keep. It rolls on at once, so the cheer stands above the new roll."""
    if not (turn.kept and turn.kept.nth_hot_dice):
        return ""
    words = say("{name} kept {dice} (+{points}) and got all the dice back.", **_facts(name, turn.kept))
    return lines(f"### {hot_dice(turn.kept.nth_hot_dice)}", words)


def stakes(turn: TurnView, names: Sequence[str]) -> str:
    return lines(_at_stake(turn), *_what_it_needs(turn, names), *_warnings(turn), _risks(turn))


def _facts(name: str, scored: Scored) -> dict[str, object]:
    return {"name": name, "dice": combination_name(scored.keep), "points": scored.keep.points}


def _at_stake(turn: TurnView) -> str:
    if not turn.at_stake:
        return ""
    added = turn.at_stake - turn.in_hand
    working = f"{number(turn.in_hand)} + {number(added)} = " if turn.in_hand and added else ""
    return say("At stake: {sum}**{points}**", sum=working, points=turn.at_stake)


def _what_it_needs(turn: TurnView, names: Sequence[str]) -> Iterator[str]:
    bank = turn.offers.bank
    if bank and bank.wins:
        yield say("🏆 **Bank now to win!**")
    elif turn.chase:
        yield _chase(turn, turn.chase, names[turn.chase.rival])
    elif turn.exactly and turn.at_stake:
        yield say("🎯 **{points}** of exactly **{needed}**", points=turn.at_stake, needed=turn.exactly)
    elif turn.exactly:
        yield say("🎯 Exactly **{points}** to go", points=turn.exactly)
    elif bank and bank.takes_the_lead:
        yield say("👑 Banking now takes the lead.")
    elif turn.is_last:
        yield say("🏁 Last turn")


def _warnings(turn: TurnView) -> Iterator[str]:
    bank, piggyback = turn.offers.bank, turn.offers.piggyback
    if bank and bank.loses:
        yield say("Banking now would lose the game.")
    elif bank and bank.draws:
        yield say("Banking now would make it a draw.")
    if obstacle := turn.offers.obstacle:
        yield say(_OBSTACLES[obstacle], points=turn.least_to_bank)
    elif turn.holds_too_much:
        yield "-# " + say("More dice score, but they would pass the target.")
    if piggyback:
        yield say("Roll afresh, or piggyback on the **{points}** just banked.", points=piggyback.points)
    if turn.fine:
        yield say("⚠️ One more farkle takes **{points}** off the score.", points=turn.fine)


def _chase(turn: TurnView, chase: Chase, rival: str) -> str:
    so_far = turn.at_stake
    facts = {"needed": chase.needed, "name": rival}
    if so_far >= chase.needed and turn.offers.bank:
        return say("🏁 Last turn: **{points}** is enough to pass {name}", points=so_far, name=rival)
    if 0 < so_far < chase.needed:
        return say("🏁 Last turn: **{points}** of the **{needed}** needed to pass {name}", points=so_far, **facts)
    if chase.wins:
        return say("🏁 Last turn: **{needed}** needed to beat {name} and win", **facts)
    return say("🏁 Last turn: **{needed}** needed to pass {name}", **facts)


def _risks(turn: TurnView) -> str:
    """List the risk of each roll that a button offers. A first roll with no other choice gets none."""
    offers = turn.offers
    if not turn.dice and not offers.piggyback:
        return ""
    rolls = [offers.roll, offers.piggyback, *offers.keeps]
    risks = dict.fromkeys((roll.dice, roll.risk) for roll in rolls if roll)
    listed = ", ".join(_risk(dice, risk) for dice, risk in risks)
    return "-# " + say("Farkle risk: {risks}", risks=listed) if risks else ""


@cached_per_language
def _risk(dice: int, risk: float) -> str:
    light = next(light for least, light in _RISK_LIGHTS.items() if risk >= least)
    return unbroken(say("{risk} rolling {dice}", risk=f"{light} {percent(risk)}", dice=dice))
