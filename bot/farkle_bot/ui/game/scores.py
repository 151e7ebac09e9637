"""The parts that the board and the result share: the scores, and how the last turn went."""

from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Ending
from farkle_bot.engine.scoring import Dice, score
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY, TIMEOUTS_TO_RESIGN
from farkle_bot.model.match import Caveat, Match
from farkle_bot.ui.faces import Faces, Finish
from farkle_bot.ui.fit import short_names
from farkle_bot.ui.game.look import Look

_BAR = 5
_CAVEATS = {Caveat.SOLVING: "still solving", Caveat.UNSOLVABLE: "playing as Hard", Caveat.ESTIMATE: "estimate"}


def score_lines(match: Match, game: Game, look: Look) -> str:
    """Seats in turn order while the game runs, and best first once it is over."""
    order = [(match.first + offset) % len(game.seats) for offset in range(len(game.seats))]
    if game.over:
        order.sort(key=lambda number: (game.seats[number].resigned, -game.seats[number].score))
    names, gauges = short_names(match, look), _gauges(match, game)
    return "\n".join(f"`{gauges[number]}` {_label(match, game, look, number, names[number])}" for number in order)


def last_turn(match: Match, game: Game, look: Look) -> tuple[str, str]:
    """A headline and a line of detail about the turn that ended last."""
    seat_number = game.previous.seat if game.previous else match.first
    name = look.name(match, seat_number) if match.players[seat_number].level else short_names(match, look)[seat_number]
    if not (ended := game.previous):
        return f"🎲 {name} goes first", "Drawn by lot" if len(game.seats) > 1 else "Good luck!"
    seat, faces = game.seats[ended.seat], look.faces
    if ended.ending is Ending.FARKLE:
        penalty = f"\nThird in a row: **−{ended.penalty:,}**" if ended.penalty else ""
        loss = f"lost {ended.lost:,}" if ended.lost else "scored nothing"
        return "💥 Farkle!", f"{faces.text(ended.roll)} {name} {loss}{penalty}"
    rolled = f"Rolled {faces.text(ended.roll)}" if ended.roll else "Did not roll"
    if ended.ending is Ending.RESIGN:
        return f"🛡️ {name} was removed" if ended.seat in match.removed else f"🏳️ {name} resigned", rolled
    if keep := score(game.rules.scoring, ended.keep):
        rolled = f"{_kept_from(ended.roll, keep.dice, faces)} +{keep.points:,}"
    outcome = f"banked +{ended.banked:,}, now {seat.score:,}" if ended.banked else "passed for 0"
    if ended.ending is Ending.TIMEOUT:
        return f"⏰ {name} ran out of time{' again, and is out' if seat.resigned else ' and ' + outcome}", rolled
    if ended.ending is Ending.SKIP:
        return f"⏭️ {name} was skipped and {outcome}", rolled
    return f"💰 {name} {outcome}", rolled


def _kept_from(roll: Dice, kept: Dice, faces: Faces) -> str:
    """Pictures can show a roll and its keep as one row of dice; digits need both."""
    if not faces.complete:
        return f"{faces.text(roll)} kept {faces.text(kept)}"
    rest = list(roll)
    for face in kept:
        rest.remove(face)
    return f"{faces.text(tuple(rest))} {faces.text(kept, Finish.ASIDE)}".strip()


def _gauges(match: Match, game: Game) -> list[str]:
    """Each seat's progress and score, all of one width. Past the target, the leader's score is the full bar."""
    rules, best = game.rules, max(seat.score for seat in game.seats)
    full = max(best, 1 if rules.rounds else rules.target)
    digits = max(5, len(f"{best:,}"))
    gauges = []
    for seat in game.seats:
        filled = seat.score * _BAR // full or int(seat.score > 0)
        waiting = match.is_open and rules.opening and not (seat.opened or seat.resigned)
        gauge = "not opened" if waiting else f"{'■' * filled}{'·' * (_BAR - filled)} {seat.score:>{digits},}"
        gauges.append(gauge.rjust(_BAR + 1 + digits))
    return gauges


def _label(match: Match, game: Game, look: Look, number: int, name: str) -> str:
    seat = game.seats[number]
    if seat.resigned:
        timed_out = seat.timeouts >= TIMEOUTS_TO_RESIGN
        return f"~~{name}~~ · {'removed' if number in match.removed else 'timed out' if timed_out else 'resigned'}"
    if not match.is_open:
        return f"**{name}** 🏆" if number in match.winners else name
    notes = [f"**{name}** 👈" if number == game.current else name]
    if game.rules.farkle_penalty and seat.farkles:
        notes.append(f"💥 {seat.farkles}/{FARKLES_FOR_PENALTY}")
    if (level := match.players[number].level) and (caveat := look.caveat(level, game)):
        notes.append(_CAVEATS[caveat])
    return " · ".join(notes)
