"""The board of a running game: the race, what has just happened, what is at stake, and then the buttons."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.rules import Rules
from farkle_bot.model.tips import Tip
from farkle_bot.model.view import BoardView, Deadline, Occasion
from farkle_bot.ui.colours import SEAT_COLOURS
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.game.controls import ButtonIds, move_rows
from farkle_bot.ui.game.race import Names, running_race
from farkle_bot.ui.game.story import story
from farkle_bot.ui.game.turn import hot_dice_just_kept, roll_headline, stakes
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import Item, button, divided, frame, message, row
from farkle_bot.ui.rulebook import goal
from farkle_bot.ui.text import capital, countdown, dotted, game_number, hash_note, known_dice_note, lines

_OCCASIONS = {
    Occasion.GAME: "",
    Occasion.PRACTICE: Phrase("Practice"),
    Occasion.DAILY_RUN: Phrase("Daily run"),
    Occasion.SPRINT: Phrase("Sprint"),
}
_TIPS = {
    Tip.ROLL: Phrase("New to Farkle? Press **Roll**, and see which dice score."),
    Tip.PIGGYBACK: Phrase("**Piggyback** starts you on those points, but with only the dice that were left."),
    Tip.KEEP_OR_BANK: Phrase(
        "**Bank** takes the points and ends your turn. **Keep** sets those dice aside and rolls the rest for more."
    ),
    Tip.KEEP: Phrase("You cannot bank yet. **Keep** sets those dice aside and rolls the rest for more."),
    Tip.ROLL_OR_BANK: Phrase("**Roll** sets the green dice aside and rolls the rest. **Bank** ends your turn."),
    Tip.STOP_IN_TIME: Phrase("A roll that scores nothing loses this turn's points. **Bank** makes them safe."),
    Tip.HOT_DICE: Phrase("Every die has scored! Keep them, and you roll all the dice again for more."),
}


def board(view: BoardView, names: Names, faces: Faces) -> ui.LayoutView:
    turn, called = view.turn, names.in_sentences
    name = called[turn.seat]
    title = dotted(say(_OCCASIONS[view.occasion]), stage(view.rules, view.round, view.is_final_round))
    present = lines(
        roll_headline(turn, name) if turn.dice and not view.is_computers_turn else _whose_turn(view, name),
        "" if view.played_by is None else "-# " + say("📱 On {name}'s phone", name=called[view.played_by]),
        stakes(turn, called),
        f"-# {_clock(view.deadline)}" if view.deadline else "",
        f"-# 💡 {say(_TIPS[view.tip])}" if view.tip else "",
        _votes(view.stop_votes, called),
        hash_note(view.seed_hash) if view.seed_hash else "",
        known_dice_note() if view.dice_known else "",
    )
    phones = (_phone(*(called[seat] for seat in seats)) for seats in view.phones)
    return message(
        lines("-# " + dotted(title, game_number(view.game_id)), running_race(view.race, names, faces), *phones),
        frame(
            *divided(*story(view.events, called, faces), hot_dice_just_kept(turn, name), present),
            colour=SEAT_COLOURS[turn.seat].number,
        ),
        *move_rows(turn, faces, ButtonIds("", (view.game_id, view.position))),
        row(*_side_buttons(view)),
    )


def stage(rules: Rules, round_: int, is_final_round: bool) -> str:
    """Return how far the game has to go, such as "First to 10,000" or "Round 3 of 10"."""
    if is_final_round:
        return say("🏁 Final round")
    return say("Round {round} of {rounds}", round=round_, rounds=rules.rounds) if rules.rounds else capital(goal(rules))


def _phone(person: str, *guests: str) -> str:
    return "-# " + say("📱 On {name}'s phone: {guests}", name=person, guests=list(guests))


def _whose_turn(view: BoardView, name: str) -> str:
    if view.race.lanes[view.turn.seat].is_away:
        return say("**A computer is rolling for {name}…**", name=name)
    if view.is_computers_turn:
        return say("**{name} is rolling…**", name=name)
    return say("**You go first, {name}**", name=name) if view.goes_first else say("**Your roll, {name}**", name=name)


def _clock(deadline: Deadline) -> str:
    soon = countdown(deadline.at)
    if deadline.closes_the_run:
        return "⏳ " + say("Closes {soon}", soon=soon)
    if deadline.puts_them_out:
        return say("⚠️ Out of the game {soon}", soon=soon)
    return say("⏳ Time runs out {soon}", soon=soon)


def _votes(seats: Sequence[int], names: Sequence[str]) -> str:
    if not (voters := [names[seat] for seat in seats]):
        return ""
    return "-# " + say("✋ {names} asked to stop. `/farkle stop` agrees.", names=voters, n=len(voters))


def _side_buttons(view: BoardView) -> Iterator[Item]:
    yield button(say("More"), "more", view.game_id)
    if view.offers_hint:
        yield button(say("Hint"), "hint", view.game_id, view.position)
    if view.offers_refresh:
        yield button(say("Refresh"), "wake", view.game_id)
    if view.offers_back:
        yield button(say("Back"), "back", view.game_id, style=ButtonStyle.primary)
