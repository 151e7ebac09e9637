"""The board of a running game.

Every state of a turn has the same lines and the same rows of buttons, so that nothing moves under a thumb.
"""

from discord import ui

from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Ending
from farkle_bot.engine.odds import odds
from farkle_bot.engine.rules import STEP
from farkle_bot.engine.scoring import Keep, score
from farkle_bot.model import timing
from farkle_bot.model.match import Match
from farkle_bot.ui import parts
from farkle_bot.ui.fit import short_names
from farkle_bot.ui.game.controls import controls, dice_to_roll
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.scores import last_turn, score_pairs
from farkle_bot.ui.parts import card
from farkle_bot.ui.rulebook import goal
from farkle_bot.ui.text import countdown, listing

_HASH_START = 8


def board(match: Match, game: Game, look: Look) -> ui.LayoutView:
    keep = score(game.rules.scoring, match.selected_dice)
    hot = keep is not None and game.is_hot(keep)
    farkled = not game.turn.roll and game.previous is not None and game.previous.ending is Ending.FARKLE
    total = game.turn.total + (keep.points if keep else 0)
    title = "🔥 Hot dice!" if hot else f"{short_names(match, look)[game.current]}'s turn"
    calm = parts.PURPLE if game.is_last_turn else parts.BLUE
    small_print = [
        *score_pairs(match, game, look),
        *last_turn(match, game, look),
        _votes_line(match, look),
        footer(match, _goal(match, game), whole_hash=not (match.thrown or match.hash_shown)),
    ]
    return card(
        f"**{title} · {total:,}**\n-# {_status(match, game, keep, total)}{_clock(match, look)}",
        *controls(match, game, keep, look),
        "\n".join(f"-# {line}" for line in small_print if line),
        colour=parts.RED if farkled else parts.ORANGE if hot else calm,
    )


def footer(match: Match, *middle: str, whole_hash: bool = False) -> str:
    digest = seed_hash(match.seed)
    shown = f"Seed hash `{digest}`" if whole_hash else f"`{digest[:_HASH_START]}`"
    return " · ".join([f"Game {match.id}", *middle, shown])


def _status(match: Match, game: Game, keep: Keep | None, total: int) -> str:
    """Short enough to share a phone's line with the clock."""
    if match.computer_up:
        return "🤖 The computer is playing."
    if match.selection and not keep:
        return "⚠️ Each must score"
    if not game.turn.roll:
        return f"👇 {game.turn.offer.total:,} on offer" if game.turn.offer else "👇 Press **Roll**"
    risk = odds(game.rules.scoring, dice_to_roll(match, game)).farkle_chance
    light = "🟢" if risk < 0.2 else "🟡" if risk < 0.4 else "🔴"
    if total + (0 if keep else game.keeps[0].points) < (least := game.least_to_bank):
        return f"{light} {least:,} to {'bank' if game.seat.opened or least > game.rules.opening else 'open'}"
    return f"{light} {risk:.0%}{'' if keep else '+'} farkle risk"


def _goal(match: Match, game: Game) -> str:
    if game.last_turns is not None:
        return " · ".join(filter(None, ["🏁 Final", _chase(game)]))
    kind = "Daily run · " if match.traits.shared_seed else "Practice · " if len(game.seats) == 1 else ""
    if not (rounds := game.rules.rounds):
        return kind + goal(game.rules)
    return " · ".join(filter(None, [f"{kind}round {game.seat.turns + 1} of {rounds}", _chase(game)]))


def _chase(game: Game) -> str:
    """What a last turn must bank to get ahead."""
    needed, rules = game.best_rival_score - game.seat.score + STEP, game.rules
    if not game.is_last_turn or len(game.seats) == 1 or needed <= 0:
        return ""
    others = (game.seats[number] for number in game.playing if number != game.current)
    last = all(s.turns >= rules.rounds for s in others) if rules.rounds else game.last_turns == (game.current,)
    return f"**{max(needed, game.least_to_bank):,} {'wins' if last else 'leads'}**"


def _votes_line(match: Match, look: Look) -> str:
    asking = listing([look.name(match, seat) for seat in match.stop_votes])
    return asking and f"✋ {asking} asked to stop. `/farkle stop` agrees."


def _clock(match: Match, look: Look) -> str:
    if timing.is_hurried(match):
        return f" · {'⚠️ out' if match.running().seat.timeouts else '⏳'} {countdown(look.now.on_calendar(match.due))}"
    return f" · ⏳ {countdown(match.sealed_until)}" if match.sealed_until else ""
