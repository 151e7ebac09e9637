"""The board of a running game.

Every state has the same lines and the same rows of buttons, so that nothing moves under a thumb.
"""

from discord import ButtonStyle, PartialEmoji, ui

from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Ending
from farkle_bot.engine.odds import odds
from farkle_bot.engine.rules import STEP
from farkle_bot.engine.scoring import ALL_DICE, Keep, score
from farkle_bot.play import timing
from farkle_bot.play.actions import scoring_indexes
from farkle_bot.store.match import Kind, Match
from farkle_bot.ui import parts
from farkle_bot.ui.faces import Finish
from farkle_bot.ui.look import Look
from farkle_bot.ui.parts import Item, button, card, row, rule
from farkle_bot.ui.rulebook import combination_name, goal, summary
from farkle_bot.ui.scores import last_turn, score_lines
from farkle_bot.ui.text import count, countdown, listing

_GAP = PartialEmoji(name="▪️")


def board(match: Match, game: Game, look: Look) -> ui.LayoutView:
    keep = score(game.rules.scoring, match.selected_dice)
    hot = keep is not None and game.is_hot(keep)
    farkled = not game.turn.roll and game.previous is not None and game.previous.ending is Ending.FARKLE
    headline, detail = last_turn(match, game, look)
    name = look.name(match, game.current)
    title = f"🔥 Hot dice, {name}!" if hot else f"{name}'s turn"
    headline, title = (f"### {headline}", f"**{title}**") if farkled else (f"**{headline}**", f"### {title}")
    dice = _dice_buttons(match, game, look)
    calm = parts.PURPLE if game.is_last_turn else parts.BLUE
    return card(
        f"### {_heading(match, game)}\n{score_lines(match, game, look)}",
        rule(),
        f"{headline}\n{detail}\n{title}\n{_turn_lines(match, game, keep, look)}",
        row(*dice[:3]),
        row(*dice[3:]),
        row(*_roll_and_bank(match, game, keep)),
        row(*_helpers(match, game)),
        f"-# {_clock_line(match, game, look)}\n{footer(match)}",
        colour=parts.RED if farkled else parts.ORANGE if hot else calm,
    )


def footer(match: Match) -> str:
    return f"-# Game {match.id} · {summary(match.rules)}\n-# Seed hash `{seed_hash(match.seed)}`"


def _heading(match: Match, game: Game) -> str:
    if game.last_turns is not None:
        return f"🏁 Final round · {game.best_rival_score:,} to beat"
    title = "Daily run" if match.kind is Kind.DAILY else "Practice" if len(game.seats) == 1 else "Farkle"
    rounds = game.rules.rounds
    return f"🎲 {title} · " + (f"round {game.seat.turns + 1} of {rounds}" if rounds else goal(game.rules))


def _turn_lines(match: Match, game: Game, keep: Keep | None, look: Look) -> str:
    turn = game.turn
    total = turn.total + (keep.points if keep else 0)
    if turn.set_aside:
        aside = look.faces.text(turn.set_aside, Finish.ASIDE)
    else:
        aside = "🔥 all six, rolled again" if turn.rolls > 1 else "nothing yet"
    if turn.inherited:
        aside += f" · {turn.inherited:,} piggybacked"
    dice = _dice_to_roll(match, game)
    risk = odds(game.rules.scoring, dice).farkle_chance
    at_best = " at best" if turn.roll and not match.selection else ""
    return (
        f"Set aside: {aside}\n{_selection_line(match, game, keep)}\n"
        f"Turn total **{total:,}**{_need(game, total)}\n"
        f"{count(dice, 'die', 'dice')} left · {risk:.0%} farkle risk{at_best}"
    )


def _dice_to_roll(match: Match, game: Game) -> int:
    """With nothing selected yet, the most dice that a keep would leave."""
    if not game.turn.roll:
        return ALL_DICE
    kept = len(match.selection) or min(len(keep.dice) for keep in game.keeps)
    return len(game.turn.roll) - kept or ALL_DICE


def _selection_line(match: Match, game: Game, keep: Keep | None) -> str:
    if keep:
        return f"Selected: {combination_name(keep)} = **{keep.points:,}**"
    if game.seat.computer:
        return "🤖 About to roll…"
    if match.selection:
        return "⚠️ Every selected die must score"
    if offer := game.turn.offer:
        return f"👇 **Roll**, or **Piggyback** on {offer.total:,}"
    return "👇 Tap the dice that you want to keep" if game.turn.roll else "👇 Press **Roll** to begin"


def _need(game: Game, total: int) -> str:
    """What this turn is playing for, if anything in particular."""
    least, rules = game.least_to_bank, game.rules
    if game.is_last_turn and len(game.seats) > 1:
        needed = max(game.best_rival_score - game.seat.score + STEP, 0)
        others = (game.seats[number] for number in game.playing if number != game.current)
        last = all(s.turns >= rules.rounds for s in others) if rules.rounds else game.last_turns == (game.current,)
        if needed:
            return f" · {max(needed, least):,} {'wins' if last else 'takes the lead'}"
    if total < least:
        return f" · {least:,} to {'bank' if game.seat.opened or least > rules.opening else 'open'}"
    return ""


def _clock_line(match: Match, game: Game, look: Look) -> str:
    if match.stop_votes:
        asking = listing([look.name(match, seat) for seat in match.stop_votes])
        return f"✋ {asking} asked to stop. `/farkle stop` agrees."
    if timing.is_hurried(match):
        last_chance = " Running out again resigns." if game.seat.timeouts else ""
        return f"⏳ Time runs out {countdown(match.due)}.{last_chance}"
    return "🤖 The computer is playing." if game.seat.computer else "No hurry: there is no turn timer."


def _dice_buttons(match: Match, game: Game, look: Look) -> list[Item]:
    roll, scoring, at = game.turn.roll, scoring_indexes(game), (match.id, match.position)
    buttons = []
    for index, face in enumerate(roll):
        selected = index in match.selection
        finish = Finish.ASIDE if selected else Finish.SCORING if index in scoring else Finish.PLAIN
        style = ButtonStyle.success if selected else ButtonStyle.secondary
        enabled = index in scoring and not game.seat.computer
        buttons.append(
            button(
                str(face),
                "die",
                *at,
                index,
                style=style,
                emoji=look.faces.emoji(face, finish),
                enabled=enabled,
            )
        )
    return buttons + [button("·", "die", *at, n, emoji=_GAP, enabled=False) for n in range(len(roll), ALL_DICE)]


def _roll_and_bank(match: Match, game: Game, keep: Keep | None) -> list[Item]:
    at, person = (match.id, match.position), not game.seat.computer
    can_roll = person and (keep is not None or not game.turn.roll)
    can_bank = person and keep is not None and game.can_bank(keep)
    roll = f"Roll {count(_dice_to_roll(match, game), 'die', 'dice')}"
    bank = f"Bank {game.turn.total + (keep.points if keep else 0):,}"
    return [
        button(roll, "roll", *at, style=ButtonStyle.primary, enabled=can_roll),
        button(bank, "bank", *at, style=ButtonStyle.primary, enabled=can_bank),
    ]


def _helpers(match: Match, game: Game) -> list[Item]:
    at, person = (match.id, match.position), not game.seat.computer
    if offer := game.turn.offer:
        label = f"Piggyback {count(offer.dice, 'die', 'dice')}"
        first = button(label, "piggyback", *at, enabled=person)
    else:
        more = bool(game.keeps) and match.selected_dice != game.keeps[0].dice
        first = button("Select all", "all", *at, enabled=person and more)
    hint = [button("Hint", "hint", *at, enabled=person and bool(game.turn.roll or offer))] if match.hints else []
    return [first, *hint, button("Scoring", "scoring", match.id)]
