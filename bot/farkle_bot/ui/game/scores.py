"""The parts that the board and the result share: the scores, and how the last turn went."""

from collections import Counter

from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Ending, TurnEnded, write_dice
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.scoring import Dice, keeps
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY, TIMEOUTS_TO_RESIGN
from farkle_bot.model.match import Caveat, Match
from farkle_bot.ui.fit import BADGE_WIDTH, badges, short_names
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.language import number, say
from farkle_bot.ui.text import dotted

_BAR = 5
_PAIRED_NAME_WIDTH = 85
_MOST_ROLLS = 60
_CAVEATS = {
    Caveat.SOLVING: Phrase("still solving"),
    Caveat.UNSOLVABLE: Phrase("playing as Hard"),
    Caveat.ESTIMATE: Phrase("estimate"),
}


def score_lines(match: Match, game: Game, look: Look) -> str:
    """Of a game that has ended, best first."""
    order = sorted(range(len(game.seats)), key=lambda index: placing(game, index))
    names, gauges = short_names(match, look), _gauges(match, game)
    return "\n".join(f"`{gauges[index]}` {_label(match, game, index, names[index])}" for index in order)


def placing(game: Game, index: int) -> tuple[bool, bool, int]:
    """Sorts the seats of a finished game. A roll that wins at once can do so from behind."""
    return index not in (game.winners or ()), game.seats[index].resigned, -game.seats[index].score


def score_pairs(match: Match, game: Game, look: Look) -> list[str]:
    """Two seats to a line, in turn order."""
    marks = [badges(match, seat) for seat in range(len(game.seats))]
    names, cells = short_names(match, look, _PAIRED_NAME_WIDTH - BADGE_WIDTH * max(map(len, marks))), []
    for index in ((match.first + offset) % len(game.seats) for offset in range(len(game.seats))):
        seat = game.seats[index]
        cell = f"{'💤 ' * (index in match.away)}{names[index]}{marks[index]} {number(seat.score)}"
        if game.rules.farkle_penalty and seat.farkles:
            cell += f" 💥{seat.farkles}/{FARKLES_FOR_PENALTY}"
        if (level := match.players[index].level) and (caveat := look.caveat(level, game)):
            cell += f" ({say(_CAVEATS[caveat])})"
        cells.append(f"~~{cell}~~" if seat.resigned else f"**{cell}**" if index == game.current else cell)
    return [" · ".join(cells[first : first + 2]) for first in range(0, len(cells), 2)]


def last_turn(match: Match, game: Game, look: Look) -> list[str]:
    """A line about the turn that ended last. Where computers play, a second gives their rolls, with keeps in bold."""
    has_computers = match.away or match.stood_in or any(seat.computer for seat in game.seats)
    if not (ended := game.previous):
        name = short_names(match, look)[match.first]
        first = say("🎲 {name} goes first", name=name) if len(game.seats) > 1 else say("🎲 Good luck!")
        return [first, say("Drawn by lot")] if has_computers else [first]
    last, by_the_dice = (ended.roll, ended.keep), ended.ending in (Ending.FARKLE, Ending.ALL_ALIKE)
    rolls = [*match.trail, last] if by_the_dice else match.trail or [last]
    told = " › ".join(_marked(roll, keep) for roll, keep in rolls[-_MOST_ROLLS:]) or say("No roll")
    name = short_names(match, look, _PAIRED_NAME_WIDTH)[ended.seat]
    line = say(_what_came_of(match, ended), name=name, points=ended.banked or ended.penalty or ended.lost)
    if has_computers:
        return [line, f"{'… ' * (len(rolls) > _MOST_ROLLS)}{told}"]
    return [f"{line} · {told}" if by_the_dice else line]


def _what_came_of(match: Match, ended: TurnEnded) -> Phrase:
    match ended.ending:
        case Ending.FARKLE if ended.penalty:
            return Phrase("💥 **Farkle!** {name} is fined −{points}")
        case Ending.FARKLE if keeps(match.rules.scoring, ended.roll):
            return Phrase("💥 **Too many!** {name} lost {points}")
        case Ending.FARKLE:
            return (
                Phrase("💥 **Farkle!** {name} lost {points}") if ended.lost else Phrase("💥 **Farkle!** {name} got 0")
            )
        case Ending.RESIGN:
            return Phrase("🛡️ {name} was removed") if ended.seat in match.removed else Phrase("🏳️ {name} resigned")
        case Ending.TIMEOUT if match.game and match.game.seats[ended.seat].resigned:
            return Phrase("⏰ {name} ran out of time, and is out")
        case Ending.TIMEOUT if ended.banked:
            return Phrase("⏰ {name} ran out of time, banked +{points}")
        case Ending.TIMEOUT:
            return Phrase("⏰ {name} ran out of time, passed for 0")
        case Ending.SKIP if ended.banked:
            return Phrase("⏭️ {name} was skipped and banked +{points}")
        case Ending.SKIP:
            return Phrase("⏭️ {name} was skipped and passed for 0")
        case Ending.ALL_ALIKE:
            return Phrase("🎰 {name} rolled all alike and won at once")
        case Ending.BANK:
            return Phrase("💰 {name} banked +{points}")


def _marked(roll: Dice, kept: Dice) -> str:
    rest = write_dice(tuple((Counter(roll) - Counter(kept)).elements()))
    return f"**{write_dice(kept)}**{rest}" if kept else rest


def _gauges(match: Match, game: Game) -> list[str]:
    """Each seat's progress and score, all of one width. Past the target, the leader's score is the full bar."""
    rules, best = game.rules, max(seat.score for seat in game.seats)
    full = max(best, 1 if rules.rounds else rules.target)
    digits = max(5, len(number(best)))
    gauges = []
    for seat in game.seats:
        filled = seat.score * _BAR // full or int(seat.score > 0)
        gauges.append(f"{'■' * filled}{'·' * (_BAR - filled)} {number(seat.score):>{digits}}")
    return gauges


def _label(match: Match, game: Game, index: int, name: str) -> str:
    seat = game.seats[index]
    if seat.resigned:
        how = say("timed out") if seat.timeouts >= TIMEOUTS_TO_RESIGN else say("resigned")
        return dotted(f"~~{name}~~", say("removed") if index in match.removed else how)
    return f"**{name}** 🏆" if index in match.winners else name
