"""Words for what has happened since a person last began a turn."""

from collections.abc import Iterator, Sequence

from farkle_bot.engine.moves import Ending
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.story import Movement, SeatChange
from farkle_bot.model.view import Detail, GuestsLeft, Told, ToldTurn
from farkle_bot.ui.faces import Faces, Finish
from farkle_bot.ui.language import number, say
from farkle_bot.ui.rulebook import combination_name
from farkle_bot.ui.text import lines

_DICE_BESIDE_A_HEADING = 4
_CHANGES = {
    Movement.JOINED: Phrase("👋 {name} has joined the game."),
    Movement.RESIGNED: Phrase("🏳️ {name} has resigned."),
    Movement.REMOVED: Phrase("🛡️ {name} was removed from the game."),
    Movement.TIMED_OUT: Phrase("⏰ {name} has missed two turns in a row, and is out."),
    Movement.ABANDONED: Phrase("⏰ Time ran out for {name}."),
}
_HOT_DICE = {
    1: Phrase("🔥 Hot dice!"),
    2: Phrase("🔥 Hot dice for the second time!"),
    3: Phrase("🔥 Hot dice for the third time!"),
}


def story(events: Sequence[Told], names: Sequence[str], faces: Faces) -> list[str]:
    """Return the story's paragraphs. A person's turn ends one, so that it stands apart from what followed."""
    paragraphs: list[list[str]] = [[]]
    for event in events:
        if isinstance(event, SeatChange):
            paragraphs[-1].append(say(_CHANGES[event.movement], name=names[event.seat]))
            continue
        if isinstance(event, GuestsLeft):
            guests = [names[seat] for seat in event.seats]
            paragraphs[-1].append(say("📱 {names} leaves too.", "📱 {names} leave too.", names=guests, n=len(guests)))
            continue
        paragraphs[-1] += _turn(event, names[event.ended.seat], faces)
        if event.detail is Detail.HEADLINE:
            paragraphs.append([])
    return [lines(*paragraph) for paragraph in paragraphs]


def hot_dice(times: int) -> str:
    """Return the cheer for the first, second or later hot dice of a turn."""
    return say(_HOT_DICE[times]) if times in _HOT_DICE else say("🔥 Hot dice, {n} times in one turn!", n=times)


def _turn(turn: ToldTurn, name: str, faces: Faces) -> Iterator[str]:
    match turn.detail:
        case Detail.HEADLINE:
            yield from _headline(turn, name, faces)
        case Detail.ROLLS:
            yield _outcome(turn, name)
            yield from _kept_rolls(turn, faces)
            if turn.ended.ending is Ending.FARKLE:
                yield f"{faces.text(turn.ended.roll, Finish.FARKLE)} 💥"
        case Detail.LINE:
            yield _outcome(turn, name)
    if turn.ended.ending is Ending.ALL_ALIKE and turn.detail is not Detail.LINE:
        yield faces.text(turn.ended.roll, Finish.SCORING)
    if turn.score_to_beat:
        yield "### " + say("🏁 Final round!")
        yield say("Everyone else gets one last turn to beat {name}'s {points}.", name=name, points=turn.score_to_beat)
    elif turn.took_the_lead:
        yield say("👑 {name} takes the lead!", name=name)
    if turn.reopened_final_round:
        yield say("🏁 That gives everyone else another turn.")


def _headline(turn: ToldTurn, name: str, faces: Faces) -> Iterator[str]:
    ended = turn.ended
    if ended.ending is Ending.FARKLE:
        gap = " " if len(ended.roll) <= _DICE_BESIDE_A_HEADING else "\n"
        yield "### " + gap.join(filter(None, [say("💥 Farkle!"), faces.text(ended.roll, Finish.FARKLE)]))
    if ended.ending is Ending.BANK:
        yield "### " + say("💰 {name} banks {points}", name=name, points=ended.banked)
    else:
        yield _outcome(turn, name)
    yield from _kept_rolls(turn, faces)
    if turn.has_farkle_tip:
        yield "-# " + say("💡 A farkle costs only that turn's points. What you have banked is safe.")


def _kept_rolls(turn: ToldTurn, faces: Faces) -> Iterator[str]:
    if turn.ended.inherited:
        yield "-# " + say("Piggybacked on {points}.", points=turn.ended.inherited)
    if turn.earlier_points:
        yield "-# " + say("{points} from earlier rolls, and then:", points=turn.earlier_points)
    for roll, (keep, nth_hot_dice) in turn.rolls:
        yield f"{faces.with_rest(keep.dice, Finish.ASIDE, roll)} {combination_name(keep)} (+{number(keep.points)})"
        if nth_hot_dice:
            yield hot_dice(nth_hot_dice)


def _outcome(turn: ToldTurn, name: str) -> str:
    ended = turn.ended
    match ended.ending:
        case Ending.BANK:
            return say("{name} banks **{points}**.", name=name, points=ended.banked)
        case Ending.FARKLE:
            return " ".join(_cost_of_a_farkle(turn, name))
        case Ending.TIMEOUT if ended.banked:
            return say("⏰ {name} runs out of time, and banks **{points}**.", name=name, points=ended.banked)
        case Ending.TIMEOUT:
            return say("⏰ {name} runs out of time, and scores nothing.", name=name)
        case Ending.SKIP if ended.banked:
            return say("🛡️ A moderator ends {name}'s turn, which banks **{points}**.", name=name, points=ended.banked)
        case Ending.SKIP:
            return say("🛡️ A moderator ends {name}'s turn, which scores nothing.", name=name)
        case _:
            return say("🎰 {name} rolls all alike, which wins at once!", name=name)


def _cost_of_a_farkle(turn: ToldTurn, name: str) -> Iterator[str]:
    ended = turn.ended
    if turn.detail is Detail.HEADLINE:
        yield say("Those dice would pass the target.") if turn.overshot else say("No die scores.")
        if ended.lost:
            yield say("{name} loses **{points}**.", name=name, points=ended.lost)
        else:
            yield say("{name} gets nothing.", name=name)
    elif ended.lost:
        yield say("{name} farkles and loses **{points}**.", name=name, points=ended.lost)
    else:
        yield say("{name} farkles and gets nothing.", name=name)
    if ended.penalty:
        yield say("The third farkle in a row takes **{points}** off the score.", points=ended.penalty)
