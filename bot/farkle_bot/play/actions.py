"""What people do to a running match. Each function checks who asks, and gives the next match or a move."""

from farkle_bot.engine.errors import IllegalMove
from farkle_bot.engine.game import Game
from farkle_bot.engine.log import Step
from farkle_bot.engine.moves import Abandon, Bank, Move, Resign, Roll, Skip
from farkle_bot.engine.scoring import Dice
from farkle_bot.engine.turns import apply
from farkle_bot.play import lobby
from farkle_bot.play.refusals import GameOver, NotAllowed, NotSeated, NotYourTurn, StaleClick
from farkle_bot.store.match import Kind, Match, Player, Reason, Status


def running(match: Match) -> Game:
    if not match.is_open:
        raise GameOver("This game is over. Start another with `/farkle start`.")
    if match.game is None:
        raise StaleClick("This game has not begun yet.")
    return match.game


def on_turn(match: Match, user_id: int, position: str) -> Game:
    """The game, if this user is up and pressed a button of the roll that is on the table."""
    game = running(match)
    seat = _playing_seat(match, user_id)
    if position != match.position:
        raise StaleClick("That button was for an earlier roll, so it did nothing. The board shows the latest.")
    if seat != game.current:
        raise NotYourTurn("It is not your turn yet. You will be told when it is.")
    return game


def toggle(match: Match, user_id: int, position: str, index: int) -> Match:
    game = on_turn(match, user_id, position)
    if index not in scoring_indexes(game):
        raise IllegalMove("That die cannot score.")
    return match.but(selection=tuple(sorted(set(match.selection) ^ {index})))


def select_all(match: Match, user_id: int, position: str) -> Match:
    game = on_turn(match, user_id, position)
    if not game.keeps:
        raise IllegalMove("A turn opens with Roll.")
    return match.but(selection=indexes_of(game, game.keeps[0].dice))


def note_hint(match: Match, user_id: int, position: str) -> Match:
    """Mark that the player who is up took a hint, so that they set no record in this game."""
    seat = on_turn(match, user_id, position).current
    if not match.hints:
        raise NotAllowed("Hints are off in this game.")
    player = match.players[seat]
    if player.hinted:
        return match
    hinted = Player(player.user_id, player.name, hinted=True)
    return match.but(players=(*match.players[:seat], hinted, *match.players[seat + 1 :]))


def advance(match: Match, step: Step) -> Match:
    """The match after a move. A roll with only one legal keep comes preselected."""
    before = running(match)
    game, _ = apply(before, step.move, step.dice)
    after = match.but(game=game, thrown=match.thrown or bool(step.dice))
    if game.over:
        return after.but(status=Status.FINISHED, selection=(), stop_votes=())
    if after.position != match.position:
        after = after.but(selection=indexes_of(game, game.keeps[0].dice) if len(game.keeps) == 1 else ())
    if match.stop_votes:
        # Playing on takes a vote back, so that it cannot be cashed in once the game has turned.
        played_on = before.current if isinstance(step.move, Roll | Bank) else None
        after = after.but(stop_votes=tuple(s for s in match.stop_votes if s != played_on and s in after.people))
    return after


def leave(match: Match, user_id: int) -> Match | Move:
    if match.status is Status.LOBBY:
        return lobby.leave(match, user_id)
    running(match)
    return Resign(_playing_seat(match, user_id))


def stop(match: Match, user_id: int, moderator: bool) -> Match | Move:
    """Call the game off, vote to, or resign. A moderator who has a seat counts as a player."""
    seat = match.seat_of(user_id)
    if match.status is Status.LOBBY:
        return (
            call_off(match, Reason.MODERATOR) if moderator else call_off(lobby.as_host(match, user_id), Reason.UNPLAYED)
        )
    running(match)
    if match.kind is Kind.TOURNAMENT:
        raise NotAllowed("A tournament game needs a winner. `/farkle leave` resigns it.")
    if moderator and (seat is None or not match.thrown):
        return call_off(match, Reason.MODERATOR)
    if seat is None:
        raise NotAllowed("Only its players, or a moderator with Manage Messages, can stop a game.")
    seat = _playing_seat(match, user_id)
    if not match.thrown:
        return call_off(match, Reason.UNPLAYED)
    if match.people == [seat]:
        return Resign(seat)
    votes = {*match.stop_votes, seat}
    return call_off(match, Reason.AGREED) if votes >= set(match.people) else match.but(stop_votes=tuple(sorted(votes)))


def agree_to_stop(match: Match, user_id: int) -> Match | Move:
    running(match)
    if _playing_seat(match, user_id) in match.stop_votes and set(match.stop_votes) < set(match.people):
        raise StaleClick("You have already asked to stop. The others must agree; `/farkle leave` resigns.")
    if not match.stop_votes:
        raise StaleClick("That request has lapsed, because play went on. `/farkle stop` asks again.")
    return stop(match, user_id, moderator=False)


def skip(match: Match, moderator_id: int) -> Move:
    _require_neutral(match, moderator_id, "skip a turn in")
    if running(match).seat.computer:
        raise NotAllowed("A computer is up, and it will be done in a moment.")
    return Skip()


def remove(match: Match, moderator_id: int, user_id: int) -> Match | Move:
    if match.status is not Status.LOBBY:
        _require_neutral(match, moderator_id, "remove a player from")
    person_named(match, user_id)
    return leave(match, user_id)


def person_named(match: Match, user_id: int | None) -> Player:
    """This user's seat in the game; with no user, the person who is up, or the lobby's host."""
    up = match.game.current if match.game else match.people[0]
    seat = up if user_id is None else match.seat_of(user_id)
    if seat is None or seat not in match.people:
        raise NotSeated("That is nobody who is playing in this channel's game. Name one of its players.")
    return match.players[seat]


def void(match: Match, moderator_id: int) -> Match:
    if match.status is not Status.FINISHED:
        raise NotAllowed(f"Game {match.id} has no result to void.")
    if match.game and match.seat_of(moderator_id) not in (None, *(match.game.winners or ())):
        raise NotAllowed("You cannot void a game that you lost. Ask another moderator.")
    return match.but(status=Status.VOID, awards=())


def abandon(match: Match) -> Match | Move:
    """End a match that nobody is playing. Walking away is no way to dodge a loss."""
    if match.paused:
        return call_off(match, Reason.NO_ACCESS)
    return Abandon() if match.thrown else call_off(match, Reason.IDLE)


def pause(match: Match) -> Match:
    """Stop the clock and the computers while nobody can see the board."""
    return match.but(paused=True) if match.is_open and not match.paused and match.kind is not Kind.DAILY else match


def resume(match: Match) -> Match:
    return match.but(paused=False) if match.paused else match


def call_off(match: Match, reason: Reason) -> Match:
    """End with no result; a match that has already ended stays as it is."""
    if not match.is_open:
        return match
    return match.but(status=Status.CALLED_OFF, reason=reason, invited=(), stop_votes=(), selection=())


def scoring_indexes(game: Game) -> list[int]:
    """The dice of the roll that are part of some legal keep."""
    faces = {face for keep in game.keeps for face in keep.dice}
    return [index for index, face in enumerate(game.turn.roll) if face in faces]


def indexes_of(game: Game, keep: Dice) -> tuple[int, ...]:
    roll = game.turn.roll
    return tuple(roll.index(face) + n for face in sorted(set(keep)) for n in range(keep.count(face)))


def _playing_seat(match: Match, user_id: int) -> int:
    if (seat := match.seat_of(user_id)) is None:
        raise NotSeated("You are not in this game. Start your own with `/farkle start` in another channel.")
    if seat not in match.people:
        raise NotSeated("You have left this game.")
    return seat


def _require_neutral(match: Match, moderator_id: int, verb: str) -> None:
    if match.seat_of(moderator_id) in match.people:
        raise NotAllowed(f"You cannot {verb} a game that you are playing. Ask another moderator.")
