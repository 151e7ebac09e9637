"""Someone's first game teaches itself, with a line at each first."""

from farkle_bot.engine.log import Step
from farkle_bot.model.match import Lesson, Mark, Match


def teach(before: Match, step: Step, after: Match) -> Match:
    """A lesson stays up until a person next moves, so that a computer's turn does not sweep it away."""
    if before.computer_up:
        return after
    seat, game = before.running().current, after.running()
    if not (step.dice and before.has_mark(seat, Mark.NEWCOMER)):
        return after.but(lesson=None) if after.lesson else after
    met = [Lesson.KEEP] if game.keeps else [Lesson.FARKLE]
    if any(map(game.is_hot, game.keeps)):
        met.insert(0, Lesson.HOT_DICE)
    new = [(seat, lesson) for lesson in met if (seat, lesson) not in before.taught][:1]
    return after.but(lesson=new[0][1] if new else None, taught=(*before.taught, *new))
