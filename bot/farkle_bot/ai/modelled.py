"""Which part of a rule set the solver models. No NumPy here: the bot asks for every board."""

from dataclasses import replace

from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.rules import Rules


def modelled(rules: Rules) -> Rules:
    """The rules that are solved in place of `rules`. Rule sets that agree in this share a table."""
    rules = replace(rules, piggyback=False, final_round=rules.has_final_round)
    return replace(rules, target=Rules().target, final_round=True) if rules.rounds else rules


def unmodelled(rules: Rules, seats: int) -> list[str]:
    """What makes this game's figures estimates; empty if they are exact."""
    reasons = {
        Phrase("more than two players"): seats > 2,
        Phrase("a lone race to the target"): seats == 1 and not rules.rounds,
        Phrase("the three-farkle penalty"): rules.farkle_penalty and rules.rounds,
        Phrase("piggyback"): rules.piggyback and seats > 1,
    }
    return [reason for reason, applies in reasons.items() if applies]
