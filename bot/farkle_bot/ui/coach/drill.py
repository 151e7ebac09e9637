"""A drill: a position on a real board, and the answer to it."""

from discord import ButtonStyle, ui

from farkle_bot.ai.choice import Mistake
from farkle_bot.ai.modelled import unmodelled
from farkle_bot.model.drills import Drill, is_missed
from farkle_bot.model.match import Player
from farkle_bot.model.race import race_of
from farkle_bot.model.turn_view import combinations_shown, turn_view
from farkle_bot.ui.coach.hint import basis, describe
from farkle_bot.ui.coach.reasons import why
from farkle_bot.ui.coach.review import chance_lost, played_and_best, situation
from farkle_bot.ui.colours import SEAT_COLOURS
from farkle_bot.ui.faces import AS_TEXT, Faces
from farkle_bot.ui.fit import clipped
from farkle_bot.ui.game.board import stage
from farkle_bot.ui.game.controls import ButtonIds, move_rows
from farkle_bot.ui.game.race import RACE_NAME_WIDTH, Names, running_race
from farkle_bot.ui.game.turn import roll_headline, stakes
from farkle_bot.ui.guide import what_scores
from farkle_bot.ui.language import say
from farkle_bot.ui.names import player_number
from farkle_bot.ui.parts import GREEN, GREY, RED, button, card, divider, first_that_fits, frame, message, row
from farkle_bot.ui.rulebook import house_rule_lines, summary
from farkle_bot.ui.text import dotted, lines


def drill_board(drill: Drill, reader: Player, faces: Faces) -> ui.LayoutView:
    game = drill.game
    turn = turn_view(game, drill.selection)
    names = [say("Rival") if len(game.seats) == 2 else player_number(seat) for seat in range(len(game.seats))]
    names[game.current] = reader.name
    called = clipped(names, RACE_NAME_WIDTH)
    title = dotted(_origin(drill), stage(game.rules, game.seat.turns + 1, game.last_turns is not None))
    question = say("Which move scores most on average?") if len(game.seats) == 1 else say("Which move wins most often?")
    return message(
        lines(f"-# {title}", running_race(race_of(game), Names(called, called), faces)),
        frame(
            f"### 🎓 {question}",
            divider(),
            lines(roll_headline(turn, called[turn.seat]), stakes(turn, called), f"-# {summary(game.rules)}"),
            colour=SEAT_COLOURS[turn.seat].number,
        ),
        *move_rows(turn, faces, ButtonIds("drill-", (drill.id, drill.tries))),
        row(
            button(say("Scoring"), "drill-scoring", drill.id), button(say("Skip"), "drill-skip", drill.id, drill.tries)
        ),
    )


def scoring_card(drill: Drill, faces: Faces) -> ui.LayoutView:
    rules, lit = drill.game.rules, combinations_shown(drill.game)
    return first_that_fits(card(what_scores(rules, each, lit), house_rule_lines(rules)) for each in (faces, AS_TEXT))


def answer_card(answer: Mistake, faces: Faces) -> ui.LayoutView:
    game, missed = answer.game, is_missed(answer)
    alone = len(game.seats) == 1
    if not missed:
        title = say("✅ A best move")
    elif alone:
        title = say("That costs {n} point", "That costs {n} points", n=round(answer.cost))
    else:
        title = say("That lowers your chance of winning by {chance}", chance=chance_lost(answer))
    moves = lines(played_and_best(answer, faces), why(answer)) if missed else f"✅ {describe(answer.played, faces)}"
    again = say("You will be asked this one again.") if missed else ""
    return card(
        lines(f"### {title}", situation(game, faces), moves),
        "-# " + f"{again} {basis(unmodelled(game.rules, len(game.playing)), alone)}".strip(),
        row(button(say("Next drill"), "drill-next", style=ButtonStyle.primary), button(say("Coach"), "coach")),
        colour=RED if missed else GREEN,
    )


def none_left() -> ui.LayoutView:
    return card(say("No drills are left. Play a game without hints, and its mistakes become new ones."), colour=GREY)


def _origin(drill: Drill) -> str:
    if drill.tries:
        return say("A drill that you missed before")
    if drill.step is None:
        return say("A drill made for your habit")
    return say("A drill from your game {game}", game=str(drill.game_id))
