"""A finished game, looked back on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from discord import ui

from farkle_bot.ai.choice import Mistake
from farkle_bot.engine.game import Game
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.match import Match
from farkle_bot.ui.coach.hint import basis, chance, describe, estimate
from farkle_bot.ui.coach.reasons import why
from farkle_bot.ui.colours import SEAT_COLOURS
from farkle_bot.ui.faces import AS_TEXT, Faces
from farkle_bot.ui.language import number, percent, say
from farkle_bot.ui.names import escape, plain, told_apart
from farkle_bot.ui.parts import button, card, divider, first_that_fits, picture, row
from farkle_bot.ui.text import dotted, lines

if TYPE_CHECKING:
    from farkle_bot.ai.review import Review, SeatReview

CHART_NAME = "review.png"
_MISTAKES_SHOWN = 3
_ALT_TEXT_LENGTH = 1_024


def review_card(match: Match, review: Review, faces: Faces, reader: int | None) -> ui.LayoutView:
    """Return the review for the seat `reader`, or with None for an onlooker."""
    if reader is not None and set(match.phone(reader)).intersection(match.seating.stood_in):
        reader = None  # The log does not say which moves were the computer's.
    # A die's emoji takes some 40 characters, so a long review gets digits, and then loses its small print.
    drafts = ((faces, True), (AS_TEXT, True), (AS_TEXT, False))
    return first_that_fits(_card(match, review, reader, *draft) for draft in drafts)


def situation(game: Game, faces: Faces) -> str:
    rolled = Phrase("Rolled {dice} with {points} in hand") if game.turn.total else Phrase("Rolled {dice}")
    return say(rolled, dice=faces.text(game.turn.roll), points=game.turn.total) if game.turn.roll else ""


def played_and_best(mistake: Mistake, faces: Faces) -> str:
    return lines(f"❌ {describe(mistake.played, faces)}", f"✅ {describe(mistake.best, faces)}")


def chance_lost(mistake: Mistake) -> str:
    return chance(mistake.cost, places=2 if mistake.cost < 0.01 else 1)


def _card(match: Match, review: Review, reader: int | None, faces: Faces, has_room: bool) -> ui.LayoutView:
    if review.in_points:
        what = say("Points ahead of average dice and best play, turn by turn")
        terms = say("Luck is what all the rolls did to the score, and play what their own decisions cost.")
    else:
        what = say("Chance of winning, turn by turn")
        terms = say("Luck is what all the rolls did to that player's chance, and play what their own decisions cost.")
    what = estimate(what) if review.estimated_for else what
    accuracy = say("Accuracy counts the decisions that mattered.")
    return card(
        "## " + say("📈 Review of game {game}", game=str(match.id)),
        _lessons(match, review, reader, faces),
        row(button(say("Coach"), "coach")) if reader is not None else "",
        divider(),
        what,
        picture(CHART_NAME, _alt_text(match, review, what)),
        lines(*(_seat(match, review, index, has_room) for index in range(len(review.seats)))),
        f"-# {terms} {accuracy} {basis(review.estimated_for, review.in_points)}",
    )


def _lessons(match: Match, review: Review, reader: int | None, faces: Faces) -> str:
    """Return the costliest mistakes of the reader and their guests. Onlookers get those of all the people."""
    people = [seat for seat, player in enumerate(match.players) if not player.level]
    judged = people if reader is None else match.phone(reader)
    is_own = reader is not None
    found = [each for each in review.mistakes if each.game.current in judged]
    if not any(review.seats[seat].decisions for seat in judged):
        return say("**Nothing to review.** No choice came up that made a difference.")
    if not found:
        if is_own:
            return say("**No mistakes.** Every move that you made was a best one.")
        return say("**No mistakes.** Every move that a person made was a best one.")
    told = (
        lines(_mistake(match, review, each, faces), why(each) if reader is not None else "")
        for each in found[:_MISTAKES_SHOWN]
    )
    title = say("Your costliest decisions") if is_own else say("Costliest decisions")
    return lines(f"### {title}", "\n\n".join(told))


def _seat(match: Match, review: Review, index: int, has_room: bool) -> str:
    seat, player = review.seats[index], match.players[index]
    label = SEAT_COLOURS[index].square_emoji + ("" if review.in_points else f" {index + 1}")
    accuracy = say("no decision that mattered")
    if seat.accuracy is not None:
        share = percent(100 * seat.best_decisions // seat.decisions / 100)
        accuracy = say("accuracy **{share}** ({best}/{all})", share=share, best=seat.best_decisions, all=seat.decisions)
    causes = {say("Luck"): seat.luck, say("play"): -seat.lost}
    apart = say("joining, leaving and timeouts") if match.seating.late else say("leaving and timeouts")
    for cause, amount in ((say("others' mistakes"), seat.rivals_play), (apart, seat.apart)):
        if abs(amount) >= (0.5 if review.in_points else 0.0005):
            causes[cause] = amount
    helped = say("with hints") if player.hinted else ""
    if index in match.seating.stood_in:
        helped = say("partly a computer")
    return lines(
        dotted(f"{label} **{escape(told_apart(match.players)[index])}**", accuracy, helped),
        dotted(*(f"{cause} **{_shift(review, amount)}**" for cause, amount in causes.items())),
        f"-# {_journey(match, review, seat)}" if has_room else "",
    )


def _journey(match: Match, review: Review, seat: SeatReview) -> str:
    if review.in_points and match.rules.rounds:
        return say("Scored {points}; the best play averages {usual}", points=round(seat.end), usual=round(seat.start))
    if review.in_points:
        return say("In points")
    if match.is_uncontested:
        story = Phrase("Began on {chance}, and it counted for nobody")
    elif seat.end == 1:
        story = Phrase("Began on {chance}, and won")
    else:
        story = Phrase("Began on {chance}, and drew") if seat.end else Phrase("Began on {chance}, and lost")
    return say(story, chance=chance(seat.start))


def _shift(review: Review, amount: float) -> str:
    shown = round(amount, 0 if review.in_points else 3)
    size = number(abs(shown)) if review.in_points else percent(abs(shown), 1)
    sign = "−" if shown < 0 else "+"
    return sign + size if shown else size


def _mistake(match: Match, review: Review, mistake: Mistake, faces: Faces) -> str:
    game = mistake.game
    facts = {"name": escape(told_apart(match.players)[game.current]), "turn": game.seat.turns + 1}
    if review.in_points:
        words = Phrase("**{name}**, turn {turn}, cost **{n} point**", "**{name}**, turn {turn}, cost **{n} points**")
        head = say(words, n=round(mistake.cost), **facts)
    else:
        head = say("**{name}**, turn {turn}, cost **{chance}**", chance=chance_lost(mistake), **facts)
    return lines(head, situation(game, faces), played_and_best(mistake, faces))


def _alt_text(match: Match, review: Review, what: str) -> str:
    sentences = [say("Line chart over {n} turn.", "Line chart over {n} turns.", n=review.curve[-1][0]), f"{what}."]
    for index, seat in enumerate(review.seats):
        figures = [standing[index] for _, standing in review.curve[:-1] or review.curve]
        marks = {"start": seat.start, "low": min(figures), "high": max(figures), "end": seat.end}
        shown = {key: _shift(review, at - seat.start) if review.in_points else percent(at) for key, at in marks.items()}
        name = plain(told_apart(match.players)[index])
        sentences.append(say("{name}: from {start} to {end}, low {low}, high {high}.", name=name, **shown))
    return " ".join(sentences)[:_ALT_TEXT_LENGTH]
