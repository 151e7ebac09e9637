"""The parts that the board and the result share: the scores, and how the last turn went."""

from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Ending
from farkle_bot.engine.scoring import score
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY
from farkle_bot.store.match import Match
from farkle_bot.ui.faces import Finish
from farkle_bot.ui.look import Look

_BAR = 8


def score_lines(match: Match, game: Game, look: Look) -> str:
    """Seats in turn order while the game runs, and best first once it is over."""
    order = [(match.first + offset) % len(game.seats) for offset in range(len(game.seats))]
    if game.over:
        order.sort(key=lambda number: (game.seats[number].resigned, -game.seats[number].score))
    return "\n".join(_score_line(match, game, look, number) for number in order)


def last_turn(match: Match, game: Game, look: Look) -> tuple[str, str]:
    """A headline and a line of detail about the turn that ended last."""
    if not (ended := game.previous):
        return f"🎲 {look.name(match, match.first)} goes first", "Drawn by lot" if len(game.seats) > 1 else "Good luck!"
    name, seat, faces = look.name(match, ended.seat), game.seats[ended.seat], look.faces
    rolled = f"Rolled {faces.text(ended.roll)}" if ended.roll else "Did not roll"
    if ended.ending is Ending.FARKLE:
        penalty = f" · third in a row: −{ended.penalty:,}" if ended.penalty else ""
        loss = f"lost {ended.lost:,}" if ended.lost else "scored nothing"
        return f"💥 Farkle! {name} {loss}", rolled + penalty
    if ended.ending is Ending.RESIGN:
        return f"🏳️ {name} resigned", rolled
    if keep := score(game.rules.scoring, ended.keep):
        rolled += f" · kept {faces.text(keep.dice, Finish.ASIDE)} +{keep.points:,}"
    outcome = f"banked +{ended.banked:,}, now {seat.score:,}" if ended.banked else "passed for 0"
    if ended.ending is Ending.TIMEOUT:
        return (
            f"⏰ {name} ran out of time{' again, and is out' if seat.resigned else ' and ' + outcome}",
            rolled,
        )
    if ended.ending is Ending.SKIP:
        return f"⏭️ {name} was skipped and {outcome}", rolled
    return f"💰 {name} {outcome}", rolled


def _score_line(match: Match, game: Game, look: Look, number: int) -> str:
    seat, rules, name = game.seats[number], game.rules, look.name(match, number)
    full = max(1, *(other.score for other in game.seats)) if rules.rounds else rules.target
    filled = min(_BAR, seat.score * _BAR // full) or int(seat.score > 0)
    gauge = f"`{'█' * filled}{'░' * (_BAR - filled)} {seat.score:>6,}`"
    if seat.resigned:
        return f"{gauge} ~~{name}~~ · resigned"
    if not match.is_open:
        return f"{gauge} **{name}** 🏆" if number in (game.winners or ()) else f"{gauge} {name}"
    notes = [f"**{name}** ◀" if number == game.current else name]
    if rules.opening and not seat.opened:
        notes.append("not opened")
    if rules.farkle_penalty and seat.farkles:
        notes.append(f"💥 {seat.farkles}/{FARKLES_FOR_PENALTY}")
    if (level := match.players[number].level) and (caveat := look.caveat(level, game)):
        notes.append(caveat)
    return f"{gauge} {' · '.join(notes)}"
