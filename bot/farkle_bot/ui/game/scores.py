"""The parts that the board and the result share: the scores, and how the last turn went."""

from collections import Counter

from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Ending, TurnEnded, write_dice
from farkle_bot.engine.scoring import Dice
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY, TIMEOUTS_TO_RESIGN
from farkle_bot.model.match import Caveat, Match
from farkle_bot.ui.fit import short_names
from farkle_bot.ui.game.look import Look

_BAR = 5
_PAIRED_NAME_WIDTH = 85
_MOST_ROLLS = 60
_CAVEATS = {Caveat.SOLVING: "still solving", Caveat.UNSOLVABLE: "playing as Hard", Caveat.ESTIMATE: "estimate"}


def score_lines(match: Match, game: Game, look: Look) -> str:
    """Of a game that has ended, best first."""
    order = sorted(range(len(game.seats)), key=lambda number: (game.seats[number].resigned, -game.seats[number].score))
    names, gauges = short_names(match, look), _gauges(match, game)
    return "\n".join(f"`{gauges[number]}` {_label(match, game, number, names[number])}" for number in order)


def score_pairs(match: Match, game: Game, look: Look) -> list[str]:
    """Two seats to a line, in turn order."""
    names, cells = short_names(match, look, _PAIRED_NAME_WIDTH), []
    for number in ((match.first + offset) % len(game.seats) for offset in range(len(game.seats))):
        seat = game.seats[number]
        cell = f"{'💤 ' * (number in match.away)}{names[number]} {seat.score:,}"
        if game.rules.farkle_penalty and seat.farkles:
            cell += f" 💥{seat.farkles}/{FARKLES_FOR_PENALTY}"
        if (level := match.players[number].level) and (caveat := look.caveat(level, game)):
            cell += f" ({_CAVEATS[caveat]})"
        cells.append(f"~~{cell}~~" if seat.resigned else f"**{cell}**" if number == game.current else cell)
    return [" · ".join(cells[first : first + 2]) for first in range(0, len(cells), 2)]


def last_turn(match: Match, game: Game, look: Look) -> list[str]:
    """A line about the turn that ended last. Where computers play, a second gives their rolls, with keeps in bold."""
    has_computers = match.away or match.stood_in or any(seat.computer for seat in game.seats)
    if not (ended := game.previous):
        first = f"🎲 {short_names(match, look)[match.first]} goes first" if len(game.seats) > 1 else "🎲 Good luck!"
        return [first, "Drawn by lot"] if has_computers else [first]
    rolls = (
        [*match.trail, (ended.roll, ())] if ended.ending is Ending.FARKLE else match.trail or [(ended.roll, ended.keep)]
    )
    told = " › ".join(_marked(roll, keep) for roll, keep in rolls[-_MOST_ROLLS:]) or "No roll"
    line = _what_came_of(match, ended, short_names(match, look, _PAIRED_NAME_WIDTH)[ended.seat])
    if has_computers:
        return [line, f"{'… ' * (len(rolls) > _MOST_ROLLS)}{told}"]
    return [f"{line} · {told}" if ended.ending is Ending.FARKLE else line]


def _what_came_of(match: Match, ended: TurnEnded, name: str) -> str:
    if ended.ending is Ending.FARKLE:
        loss = f"lost {ended.lost:,}" if ended.lost else "got 0"
        return f"💥 **Farkle!** {name} " + (f"is fined −{ended.penalty:,}" if ended.penalty else loss)
    if ended.ending is Ending.RESIGN:
        return f"🛡️ {name} was removed" if ended.seat in match.removed else f"🏳️ {name} resigned"
    outcome = f"banked +{ended.banked:,}" if ended.banked else "passed for 0"
    if ended.ending is Ending.TIMEOUT:
        is_out = match.game and match.game.seats[ended.seat].resigned
        return f"⏰ {name} ran out of time, {'and is out' if is_out else outcome}"
    return f"⏭️ {name} was skipped and {outcome}" if ended.ending is Ending.SKIP else f"💰 {name} {outcome}"


def _marked(roll: Dice, kept: Dice) -> str:
    rest = write_dice(tuple((Counter(roll) - Counter(kept)).elements()))
    return f"**{write_dice(kept)}**{rest}" if kept else rest


def _gauges(match: Match, game: Game) -> list[str]:
    """Each seat's progress and score, all of one width. Past the target, the leader's score is the full bar."""
    rules, best = game.rules, max(seat.score for seat in game.seats)
    full = max(best, 1 if rules.rounds else rules.target)
    digits = max(5, len(f"{best:,}"))
    gauges = []
    for seat in game.seats:
        filled = seat.score * _BAR // full or int(seat.score > 0)
        gauges.append(f"{'■' * filled}{'·' * (_BAR - filled)} {seat.score:>{digits},}")
    return gauges


def _label(match: Match, game: Game, number: int, name: str) -> str:
    seat = game.seats[number]
    if seat.resigned:
        timed_out = seat.timeouts >= TIMEOUTS_TO_RESIGN
        return f"~~{name}~~ · {'removed' if number in match.removed else 'timed out' if timed_out else 'resigned'}"
    return f"**{name}** 🏆" if number in match.winners else name
