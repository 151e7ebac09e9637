"""A drill: a position on a real board, and the answer to it."""

from discord import ButtonStyle, ui

from farkle_bot.ai.choice import Mistake
from farkle_bot.ai.modelled import unmodelled
from farkle_bot.model.drills import Drill, is_missed
from farkle_bot.model.match import Match, Player, Status
from farkle_bot.model.timing import Moment
from farkle_bot.ui.coach.hint import basis, describe
from farkle_bot.ui.coach.reasons import why
from farkle_bot.ui.coach.review import chance_lost, played_and_best, situation
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.game.board import aim, playing_card
from farkle_bot.ui.game.controls import Wiring
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.scores import score_pairs
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import GREEN, GREY, RED, button, card, row
from farkle_bot.ui.rulebook import goal, summary
from farkle_bot.ui.text import lines


def drill_board(drill: Drill, reader: Player, faces: Faces) -> ui.LayoutView:
    game, look = drill.game, Look(Moment(0, 0), faces, lambda level, game: None)
    players = tuple(reader if seat == game.current else Player(None, say("Rival")) for seat in range(len(game.seats)))
    match = Match(guild_id=0, channel_id=0, rules=game.rules, seed=b"", players=players, status=Status.PLAYING)
    match = match.but(game=game, selection=drill.selection)
    helpers = [
        button(say("Scoring"), "drill-scoring", drill.id),
        button(say("Skip"), "drill-skip", drill.id, drill.tries),
        button(say("Coach"), "coach"),
    ]
    wiring = Wiring("drill-", (drill.id, drill.tries), helpers)
    progress = aim(match, game)
    small_print = [
        *score_pairs(match, game, look),
        progress * (progress != goal(game.rules)),
        summary(game.rules),
        _origin(drill),
    ]
    return playing_card(match, game, look, wiring, small_print)


def answer_card(answer: Mistake, faces: Faces) -> ui.LayoutView:
    game, missed = answer.game, is_missed(answer)
    alone = len(game.seats) == 1
    if not missed:
        title, moves = say("✅ A best move"), f"✅ {describe(answer.played, faces)}"
    else:
        moves = lines(played_and_best(answer, faces), why(answer))
        title = (
            say("That costs {n} point", "That costs {n} points", n=round(answer.cost))
            if alone
            else say("That costs {chance} of a win", chance=chance_lost(answer))
        )
    again = say("This one will come back.") if missed else ""
    return card(
        lines(f"### {title}", situation(game, faces), moves),
        row(button(say("Next drill"), "drill-next", style=ButtonStyle.primary), button(say("Coach"), "coach")),
        "-# " + f"{again} {basis(unmodelled(game.rules, len(game.playing)), alone)}".strip(),
        colour=RED if missed else GREEN,
    )


def none_left() -> ui.LayoutView:
    return card(say("No drills are left. Play a game without hints, and its mistakes become new ones."), colour=GREY)


def _origin(drill: Drill) -> str:
    if drill.tries:
        return say("🎓 A drill that you missed before")
    if drill.step is None:
        return say("🎓 A drill made for your habit")
    return say("🎓 A drill from your game {game}", game=str(drill.game_id))
