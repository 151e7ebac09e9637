"""A finished game, looked back on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from discord import MediaGalleryItem, ui

from farkle_bot.model.match import Match
from farkle_bot.ui.coach.chart import SWATCHES
from farkle_bot.ui.coach.hint import basis, describe, percent
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.names import escape, plain, told_apart
from farkle_bot.ui.parts import card, rule

if TYPE_CHECKING:
    from farkle_bot.ai.review import Mistake, Review, SeatReview

CHART_NAME = "review.png"
_MISTAKES_SHOWN = 3
_ALT_TEXT_LENGTH = 1_024


def review_card(match: Match, review: Review, faces: Faces) -> ui.LayoutView:
    what = "Points ahead of average dice and best play" if review.in_points else "Chance of winning"
    what += ", turn by turn" + (" (estimate)" if review.estimated_for else "")
    lessons = [mistake for mistake in review.mistakes if not mistake.game.seat.computer][:_MISTAKES_SHOWN]
    mistakes = [_mistake(match, review, mistake, faces) for mistake in lessons]
    meaning = "the score" if review.in_points else "that player's chance"
    return card(
        f"## 📈 Review of game {match.id}\n{what}",
        ui.MediaGallery(MediaGalleryItem(f"attachment://{CHART_NAME}", description=_alt_text(match, review, what))),
        "\n".join(_seat(match, review, number) for number in range(len(review.seats))),
        rule(),
        "### Costliest decisions\n" + "\n\n".join(mistakes)
        if mistakes
        else "**No mistakes.** Every move that a person made was a best one.",
        f"-# Luck is what all the rolls did to {meaning}, and play what their own decisions cost. "
        f"Accuracy counts the decisions that mattered. {basis(review.estimated_for, review.in_points)}",
    )


def _seat(match: Match, review: Review, number: int) -> str:
    seat, player = review.seats[number], match.players[number]
    label = "" if review.in_points else f" {number + 1}"
    accuracy = "no decision that mattered"
    if seat.accuracy is not None:
        accuracy = (
            f"accuracy **{100 * seat.best_decisions // seat.decisions}%** ({seat.best_decisions}/{seat.decisions})"
        )
    shifts = [f"Luck **{_shift(review, seat.luck)}**", f"play **{_shift(review, -seat.lost)}**"]
    apart = "joining, leaving and timeouts" if match.late else "leaving and timeouts"
    for cause, amount in (("others' mistakes", seat.rivals_play), (apart, seat.apart)):
        if abs(amount) >= (0.5 if review.in_points else 0.0005):
            shifts.append(f"{cause} **{_shift(review, amount)}**")
    hinted = " · partly a computer" if number in match.stood_in else " · with hints" if player.hinted else ""
    return (
        f"{SWATCHES[number].emoji}{label} **{escape(told_apart(match.players)[number])}** · {accuracy}{hinted}\n"
        f"{' · '.join(shifts)}\n-# {_journey(match, review, seat)}"
    )


def _journey(match: Match, review: Review, seat: SeatReview) -> str:
    if not review.in_points:
        return f"Began on {percent(seat.start)}, and {_outcome(match, seat)}"
    return f"Scored {seat.end:,.0f}; the best play averages {seat.start:,.0f}" if match.rules.rounds else "In points"


def _outcome(match: Match, seat: SeatReview) -> str:
    if match.is_uncontested:
        return "it counted for nobody"
    return "won" if seat.end == 1 else "drew" if seat.end else "lost"


def _shift(review: Review, amount: float) -> str:
    shown = round(amount) if review.in_points else round(100 * amount, 1)
    return f"{'−' if shown < 0 else '+' if shown else ''}{abs(shown):,}{'' if review.in_points else '%'}"


def _mistake(match: Match, review: Review, mistake: Mistake, faces: Faces) -> str:
    game = mistake.game
    cost = f"{mistake.cost:,.0f} points" if review.in_points else percent(mistake.cost, 1 + (mistake.cost < 0.01))
    had = f" with {game.turn.total:,} in hand" if game.turn.total else ""
    rolled = f"\nRolled {faces.text(game.turn.roll)}{had}" if game.turn.roll else ""
    return (
        f"**{escape(told_apart(match.players)[game.current])}**, turn {game.seat.turns + 1}, cost **{cost}**{rolled}\n"
        f"❌ {describe(mistake.played, faces)}\n✅ {describe(mistake.best, faces)}"
    )


def _alt_text(match: Match, review: Review, what: str) -> str:
    sentences = [f"Line chart. {what}, over {review.curve[-1][0]} turns."]
    for number, seat in enumerate(review.seats):
        figures = [standing[number] for _, standing in review.curve[:-1] or review.curve]
        if review.in_points:
            low, high, end = (figure - seat.start for figure in (min(figures), max(figures), seat.end))
            story = f"from {low:+,.0f} to {high:+,.0f}, ending on {end:+,.0f}"
        else:
            story = (
                f"began on {seat.start:.0%}, low {min(figures):.0%}, high {max(figures):.0%}, {_outcome(match, seat)}"
            )
        sentences.append(f"{plain(told_apart(match.players)[number])}: {story}.")
    return " ".join(sentences)[:_ALT_TEXT_LENGTH]
