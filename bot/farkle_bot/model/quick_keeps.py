"""The moves that take one tap. The rule is fixed and uses no solver, so they are no hint."""

from farkle_bot.engine.game import Game
from farkle_bot.engine.scoring import Keep


def quick_keeps(game: Game) -> tuple[Keep | None, Keep | None, Keep | None]:
    """The fewest dice, the most points a die among the rest, and the most points. No keep is given twice."""
    if not (keeps := [keep for keep in game.keeps if not game.lands(keep)]):
        return None, None, None
    most, *others = keeps
    fewer = [keep for keep in others if len(keep.dice) < len(most.dice)]
    fewest = min(fewer, key=lambda keep: len(keep.dice), default=None)
    between = (keep for keep in fewer if fewest and len(keep.dice) > len(fewest.dice))
    return fewest, max(between, key=lambda keep: keep.points / len(keep.dice), default=None), most


def quick_bank(game: Game) -> Keep | None:
    """The best keep that may be banked."""
    return next(filter(game.can_bank, game.keeps), None)
