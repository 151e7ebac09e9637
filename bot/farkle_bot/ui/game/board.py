"""The board of a running game.

Every state of a turn has the same lines and the same rows of buttons, so that nothing moves under a thumb.
"""

from discord import ui

from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Ending
from farkle_bot.engine.odds import farkle_chance
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.rules import STEP
from farkle_bot.engine.scoring import Keep, score
from farkle_bot.model import timing
from farkle_bot.model.match import Lesson, Match
from farkle_bot.model.quick_keeps import quick_bank
from farkle_bot.ui import parts
from farkle_bot.ui.fit import short_names
from farkle_bot.ui.game.controls import Wiring, controls, dice_to_roll, game_wiring
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.scores import last_turn, score_pairs
from farkle_bot.ui.language import number, percent, say
from farkle_bot.ui.parts import card
from farkle_bot.ui.rulebook import goal
from farkle_bot.ui.text import countdown, dotted

_HASH_START = 8
_LESSONS = {
    Lesson.KEEP: Phrase("💡 Keep and roll on, or Bank."),
    Lesson.HOT_DICE: Phrase("💡 Keep all, and all roll again."),
    Lesson.FARKLE: Phrase("💡 Nothing scored: turn lost."),
}


def board(match: Match, game: Game, look: Look) -> ui.LayoutView:
    small_print = [
        *score_pairs(match, game, look),
        *last_turn(match, game, look),
        _votes_line(match, look),
        _lesson(match, game) or footer(match, aim(match, game), whole_hash=not (match.thrown or match.hash_shown)),
    ]
    return playing_card(match, game, look, game_wiring(match, game), small_print)


def playing_card(match: Match, game: Game, look: Look, wiring: Wiring, small_print: list[str]) -> ui.LayoutView:
    keep = game.keep_of(match.selected_dice)
    hot = keep is not None and game.is_hot(keep)
    farkled = not game.turn.roll and game.previous is not None and game.previous.ending is Ending.FARKLE
    total = game.turn.total + (keep.points if keep else 0)
    title = say("🔥 Hot dice!") if hot else say("{name}'s turn", name=short_names(match, look)[game.current])
    calm = parts.PURPLE if game.is_last_turn else parts.BLUE
    return card(
        f"**{title} · {number(total)}**\n-# {dotted(_status(match, game, keep, total), _clock(match, look))}",
        *controls(match, game, keep, look, wiring),
        "\n".join(f"-# {line}" for line in small_print if line),
        colour=parts.RED if farkled else parts.ORANGE if hot else calm,
    )


def game_number(match: Match) -> str:
    return say("Game {game}", game=str(match.id))


def footer(match: Match, *middle: str, whole_hash: bool = False) -> str:
    digest = seed_hash(match.seed)
    shown = say("Seed hash `{hash}`", hash=digest) if whole_hash else f"`{digest[:_HASH_START]}`"
    return dotted(game_number(match), *middle, shown)


def _lesson(match: Match, game: Game) -> str:
    """It takes the footer's line, unless that is saying what a last turn or an exact finish needs."""
    return say(_LESSONS[match.lesson]) if match.lesson and not (game.is_last_turn or game.room) else ""


def _status(match: Match, game: Game, keep: Keep | None, total: int) -> str:
    """Short enough to share a phone's line with the clock."""
    if match.computer_up:
        return say("🤖 The computer is playing.")
    if match.selection and not keep:
        is_too_much = score(game.rules.scoring, match.selected_dice)
        return say("⚠️ Past the target") if is_too_much else say("⚠️ Each must score")
    if offer := game.turn.offer:
        return say("👇 {points} on offer", points=offer.total)
    if not game.turn.roll:
        return say("👇 Press **Roll**")
    if game.lands(keep or game.keeps[0]):
        return say("🎯 Bank to win")
    room = game.room and game.room - (keep or game.keeps[-1]).points
    risk = farkle_chance(game.rules, dice_to_roll(match, game), room)
    light = "🟢" if risk < 0.2 else "🟡" if risk < 0.4 else "🔴"
    if total + (0 if keep else game.keeps[0].points) >= (least := game.least_to_bank):
        if not (game.can_bank(keep) if keep else quick_bank(game)):
            return f"{light} " + say("{risk}, must roll", risk=("" if keep else "≥") + percent(risk))
        return f"{light} " + say("{risk} farkle risk", risk=("" if keep else "≥") + percent(risk))
    if game.seat.opened or least > game.rules.opening:
        return f"{light} " + say("{points} to bank", points=least)
    return f"{light} " + say("{points} to open", points=least)


def aim(match: Match, game: Game) -> str:
    if game.last_turns is not None:
        return dotted(say("🏁 Final"), _chase(game))
    run = Phrase("Sprint") if match.traits.in_bracket else Phrase("Daily run")
    kind = say(run) if match.traits.shared_seed else say("Practice") if len(game.seats) == 1 else ""
    if not (rounds := game.rules.rounds):
        return dotted(kind, say("**exactly {points}** to go", points=game.room) if game.room else goal(game.rules))
    return dotted(kind, say("round {round} of {rounds}", round=game.seat.turns + 1, rounds=rounds), _chase(game))


def _chase(game: Game) -> str:
    """What a last turn must bank to get ahead."""
    needed = game.best_rival_score - game.seat.score + STEP
    if not game.is_last_turn or len(game.seats) == 1 or needed <= 0:
        return ""
    needed = max(needed, game.least_to_bank)
    return say("**{points} wins**", points=needed) if game.has_last_word else say("**{points} leads**", points=needed)


def _votes_line(match: Match, look: Look) -> str:
    if not (names := [look.name(match, seat) for seat in match.stop_votes]):
        return ""
    return say("✋ {names} asked to stop. `/farkle stop` agrees.", names=names, n=len(names))


def _clock(match: Match, look: Look) -> str:
    if not timing.is_hurried(match):
        return f"⏳ {countdown(match.sealed_until)}" if match.sealed_until else ""
    soon = countdown(look.now.on_calendar(match.due))
    return say("⚠️ out {soon}", soon=soon) if match.running().seat.timeouts else f"⏳ {soon}"
