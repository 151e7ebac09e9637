"""Words for the turn that is being played: its headline, what is at stake, and what each roll on offer risks."""

from collections.abc import Iterator, Sequence

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.offers import Obstacle
from farkle_bot.model.turn_view import Chase, Scored, TurnView
from farkle_bot.ui.game.story import hot_dice
from farkle_bot.ui.language import percent, say
from farkle_bot.ui.rulebook import combination_name
from farkle_bot.ui.text import dotted, lines

_OBSTACLES = {
    Obstacle.SPARE_DICE: Phrase("⚠️ Every die that you pick must score. Finish the set, or tap a die again."),
    Obstacle.PAST_THE_TARGET: Phrase("⚠️ That would pass the target. Pick fewer dice."),
    Obstacle.OPENING: Phrase("🔒 A first Bank takes **{points}** or more."),
    Obstacle.LEAST_BANK: Phrase("🔒 A Bank takes **{points}** or more."),
    Obstacle.HOT_DICE: Phrase("🔒 Hot dice must be rolled at this table."),
    Obstacle.UNCONFIRMED: Phrase("🔒 After a combination you must roll on at this table."),
}


def roll_headline(turn: TurnView, name: str) -> str:
    """What was just kept, and what the dice on the table show."""
    if not (scored := turn.picked or turn.rolled):
        return ""
    facts = {"name": name, "dice": combination_name(scored.keep), "points": scored.keep.points}
    if turn.picked:
        headline = say("**{name} picks {dice}** (+{points})", **facts)
    elif any(len(part.dice) > 1 for part in scored.keep.parts):
        headline = say("**{name} rolls {dice}!** (+{points})", **facts)
    else:
        headline = say("**{name} rolls {dice}** (+{points})", **facts)
    cheer = f"### {hot_dice(scored.hot_dice)}" if scored.hot_dice else ""
    return lines(_just_kept(turn.kept, is_outshone=bool(cheer)), cheer, headline)


def stakes(turn: TurnView, names: Sequence[str], clock: str = "") -> str:
    at_stake = say("**{points}** at stake", points=turn.at_stake) if turn.at_stake else ""
    return lines(*_what_it_needs(turn, names), dotted(at_stake, clock), _risks(turn))


def _just_kept(kept: Scored | None, *, is_outshone: bool) -> str:
    if not kept:
        return ""
    line = "-# " + say("Just kept: {dice} (+{points})", dice=combination_name(kept.keep), points=kept.keep.points)
    return lines(f"### {hot_dice(kept.hot_dice)}" if kept.hot_dice and not is_outshone else "", line)


def _what_it_needs(turn: TurnView, names: Sequence[str]) -> Iterator[str]:
    bank, piggyback = turn.offers.bank, turn.offers.piggyback
    if bank and bank.wins:
        yield say("🏆 **Bank now to win!**")
    elif turn.chase:
        yield _chase(turn, turn.chase, names[turn.chase.rival])
    elif turn.exactly:
        yield say("🎯 Exactly **{points}** to go", points=turn.exactly)
    elif turn.is_last:
        yield say("🏁 Last turn")
    if bank and bank.loses:
        yield say("To bank now is to lose.")
    if obstacle := turn.offers.obstacle:
        yield say(_OBSTACLES[obstacle], points=turn.least_to_bank)
    if piggyback:
        yield say("Roll afresh, or piggyback on the **{points}** just banked.", points=piggyback.points)
    if turn.fine:
        yield say("⚠️ One more farkle takes **{points}** off the score.", points=turn.fine)


def _chase(turn: TurnView, chase: Chase, rival: str) -> str:
    so_far = turn.offers.bank.points if turn.offers.bank else turn.at_stake
    facts = {"needed": chase.needed, "name": rival}
    if so_far >= chase.needed:
        return say("🏁 Last turn: **{points}** is enough to pass {name}", points=so_far, name=rival)
    if so_far:
        return say("🏁 Last turn: **{points}** of the **{needed}** needed to pass {name}", points=so_far, **facts)
    if chase.wins:
        return say("🏁 Last turn: **{needed}** needed to beat {name} and win", **facts)
    return say("🏁 Last turn: **{needed}** needed to pass {name}", **facts)


def _risks(turn: TurnView) -> str:
    """Each figure is that of a button on the board. A plain first roll has none, since nobody can choose otherwise."""
    offers = turn.offers
    if not turn.dice and not offers.piggyback:
        return ""
    rolls = [offers.roll] if turn.picked else [offers.piggyback, *offers.keeps, offers.roll]
    risks = {(roll.dice, roll.risk): None for roll in rolls if roll}
    each = (say("{risk} with {n} die", "{risk} with {n} dice", risk=_lit(risk), n=dice) for dice, risk in risks)
    return "-# " + say("Farkle risk: {risks}", risks="\N{NO-BREAK SPACE}· ".join(map(_unbroken, each))) if risks else ""


def _lit(risk: float) -> str:
    light = "🟢" if risk < 0.2 else "🟡" if risk < 0.4 else "🔴"
    return f"{light} {percent(risk)}"


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")
