"""The board of a running game.

Every state of a turn has the same lines and the same rows of buttons, so that nothing moves under a thumb.
"""

from discord import ButtonStyle, PartialEmoji, ui

from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Ending
from farkle_bot.engine.odds import odds
from farkle_bot.engine.rules import STEP
from farkle_bot.engine.scoring import ALL_DICE, Keep, score
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY
from farkle_bot.model import timing
from farkle_bot.model.actions import scoring_indexes
from farkle_bot.model.match import Match
from farkle_bot.ui import parts
from farkle_bot.ui.faces import Finish
from farkle_bot.ui.fit import one_line, short_names
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.scores import last_turn, score_lines
from farkle_bot.ui.parts import Item, button, card, row, rule
from farkle_bot.ui.rulebook import combination_name, goal, summary
from farkle_bot.ui.text import count, countdown, duration, listing

_GAP = PartialEmoji(name="▪️")
_UNTHROWN = PartialEmoji(name="🎲")
_HASH_START = 16


def board(match: Match, game: Game, look: Look) -> ui.LayoutView:
    keep = score(game.rules.scoring, match.selected_dice)
    hot = keep is not None and game.is_hot(keep)
    farkled = not game.turn.roll and game.previous is not None and game.previous.ending is Ending.FARKLE
    headline, detail = last_turn(match, game, look)
    title = "🔥 Hot dice!" if hot else f"{short_names(match, look)[game.current]}'s turn"
    # One large line at a time, so that the height stays: a farkle has it until the next roll.
    headline, title = (f"## {headline}", f"**{title}**") if farkled else (headline, f"## {title}")
    dice = _dice_buttons(match, game, look)
    calm = parts.PURPLE if game.is_last_turn else parts.BLUE
    first_round = game.seat.turns == 0
    return card(
        f"### {_heading(match, game)}\n{score_lines(match, game, look)}",
        rule(),
        f"{headline}\n{detail}",
        rule(),
        "\n".join(filter(None, [title, _chase(game), *_turn_lines(match, game, keep, look)])),
        row(*dice[:3]),
        row(*dice[3:]),
        row(*_roll_and_bank(match, game, keep)),
        row(*_helpers(match, game)),
        _first_steps(game) if first_round else "",
        rule(),
        f"{_votes_line(match, look)}-# {_clock_line(match, game, look)}\n{footer(match, whole_hash=first_round)}",
        colour=parts.RED if farkled else parts.ORANGE if hot else calm,
    )


def footer(match: Match, *, whole_hash: bool = True) -> str:
    digest = seed_hash(match.seed)
    shown = digest if whole_hash else f"{digest[:_HASH_START]}…"
    return f"-# Game {match.id} · {summary(match.rules)}\n-# Seed hash `{shown}`"


def _first_steps(game: Game) -> str:
    """All that a newcomer needs for a first turn."""
    opening = f"\n-# Your first bank needs {game.rules.opening:,}." if game.rules.opening else ""
    return f"-# **Bank** saves the turn's points.\n-# **Roll** wins more, or loses them all.{opening}"


def _heading(match: Match, game: Game) -> str:
    if game.last_turns is not None:
        return f"🏁 Final round · {game.best_rival_score:,} to beat"
    title = "Daily run" if match.traits.shared_seed else "Practice" if len(game.seats) == 1 else "Farkle"
    rounds = game.rules.rounds
    return f"🎲 {title} · " + (f"round {game.seat.turns + 1} of {rounds}" if rounds else goal(game.rules))


def _turn_lines(match: Match, game: Game, keep: Keep | None, look: Look) -> list[str]:
    turn = game.turn
    total = turn.total + (keep.points if keep else 0)
    if turn.set_aside:
        aside = look.faces.text(turn.set_aside, Finish.ASIDE)
    elif turn.inherited and turn.rolls == 1:
        aside = f"{turn.inherited:,} piggybacked"
    else:
        aside = "🔥 all six, rolled again" if turn.rolls > 1 else "nothing yet"
    dice = _dice_to_roll(match, game)
    risk = odds(game.rules.scoring, dice).farkle_chance
    light = "🟢" if risk < 0.2 else "🟡" if risk < 0.4 else "🔴"
    or_more = "+" if turn.roll and not match.selection else ""
    return [
        f"Set aside: {aside}",
        f"Turn total **{total:,}**{_shortfall(game, total)}",
        f"{light} {count(dice, 'die', 'dice')} left · {risk:.0%}{or_more} farkle risk",
        one_line(_selection_line(match, game, keep)),
    ]


def _dice_to_roll(match: Match, game: Game) -> int:
    """With nothing selected yet, the most dice that a keep would leave."""
    if not game.turn.roll:
        return ALL_DICE
    kept = len(match.selection) or min(len(keep.dice) for keep in game.keeps)
    return len(game.turn.roll) - kept or ALL_DICE


def _selection_line(match: Match, game: Game, keep: Keep | None) -> str:
    if keep:
        return f"✅ {combination_name(keep)} = **{keep.points:,}**"
    if game.seat.computer:
        return "🤖 About to roll…"
    if match.selection:
        return "⚠️ Every green die must score"
    if offer := game.turn.offer:
        return f"👇 **Roll**, or **Piggyback** on {offer.total:,}"
    return "👇 **Tap** the dice to keep" if game.turn.roll else "👇 Press **Roll** to begin"


def _chase(game: Game) -> str:
    """What a last turn must bank to get ahead."""
    needed, rules = game.best_rival_score - game.seat.score + STEP, game.rules
    if not game.is_last_turn or len(game.seats) == 1 or needed <= 0:
        return ""
    others = (game.seats[number] for number in game.playing if number != game.current)
    last = all(s.turns >= rules.rounds for s in others) if rules.rounds else game.last_turns == (game.current,)
    return f"🎯 **{max(needed, game.least_to_bank):,} {'wins' if last else 'takes the lead'}**"


def _shortfall(game: Game, total: int) -> str:
    if total >= (least := game.least_to_bank):
        return ""
    return f" · {least:,} to {'bank' if game.seat.opened or least > game.rules.opening else 'open'}"


def _votes_line(match: Match, look: Look) -> str:
    asking = listing([look.name(match, seat) for seat in match.stop_votes])
    return asking and f"-# ✋ {asking} asked to stop. `/farkle stop` agrees.\n"


def _clock_line(match: Match, game: Game, look: Look) -> str:
    if timing.is_hurried(match):
        last_chance = " Running out again resigns." if game.seat.timeouts else ""
        return f"⏳ Time runs out {countdown(look.now.on_calendar(match.due))}.{last_chance}"
    if match.sealed_until is not None:
        return f"No hurry: the day closes {countdown(match.sealed_until)}."
    return (
        "🤖 The computer is playing."
        if game.seat.computer
        else f"No hurry: you have {duration(timing.EXPIRY)} to move."
    )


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
    gap = _GAP if roll else _UNTHROWN
    # A dash is as wide as a digit.
    return buttons + [button("–", "die", *at, n, emoji=gap, enabled=False) for n in range(len(roll), ALL_DICE)]


def _roll_and_bank(match: Match, game: Game, keep: Keep | None) -> list[Item]:
    at, person = (match.id, match.position), not game.seat.computer
    can_roll = person and (keep is not None or not game.turn.roll)
    can_bank = person and keep is not None and game.can_bank(keep)
    roll = f"Roll {count(_dice_to_roll(match, game), 'die', 'dice')}"
    total = game.turn.total + (keep.points if keep else 0)
    loses = can_bank and _must_lose(game, total)
    bank = f"Bank {total:,} (loses)" if loses else f"Bank {total:,}"
    colour = ButtonStyle.danger if loses else ButtonStyle.success
    return [
        button(roll, "roll", *at, style=ButtonStyle.primary, enabled=can_roll),
        button(bank, "bank", *at, style=colour, enabled=can_bank),
    ]


def _must_lose(game: Game, total: int) -> bool:
    """Whether banking this ends the seat's game behind someone whom not even a farkle penalty could bring down."""

    def least(number: int) -> int:
        rival, rules = game.seats[number], game.rules
        has_a_turn = rival.turns < rules.rounds or number in (game.last_turns or ())
        return rival.score - rules.farkle_penalty * (has_a_turn and rival.farkles + 1 == FARKLES_FOR_PENALTY)

    rivals = (number for number in game.playing if number != game.current)
    return game.is_last_turn and any(least(number) > game.seat.score + total for number in rivals)


def _helpers(match: Match, game: Game) -> list[Item]:
    at, person = (match.id, match.position), not game.seat.computer
    if offer := game.turn.offer:
        label = f"Piggyback {count(offer.dice, 'die', 'dice')}"
        first = button(label, "piggyback", *at, enabled=person)
    else:
        more = bool(game.keeps) and match.selected_dice != game.keeps[0].dice
        first = button("Select all", "all", *at, enabled=person and more)
    hint = [button("Hint", "hint", *at, enabled=person and bool(game.turn.roll or offer))] if match.hints else []
    if offer and hint:  # A third button beside these would wrap on a phone.
        return [first, *hint]
    return [first, *hint, button("Scoring", "scoring", match.id)]
