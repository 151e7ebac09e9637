"""What people do to a running match. Each function checks who asks, and gives the next match or a move."""

from farkle_bot.engine.game import Game
from farkle_bot.engine.log import Played, Step
from farkle_bot.engine.moves import Abandon, Bank, Ending, Move, Piggyback, Resign, Roll, Timeout, TurnEnded
from farkle_bot.engine.scoring import Dice
from farkle_bot.engine.turns import TIMEOUTS_TO_RESIGN, apply
from farkle_bot.model import lobby, story, timing, votes
from farkle_bot.model.match import Match, Reason, Status
from farkle_bot.model.messages import Messages
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.turn_view import scoring_indexes


def on_turn(match: Match, user_id: int, position: str) -> Game:
    """The game, if this user is up and pressed a button of the roll that is on the table."""
    game, seat = match.running(), match.playing_seat(user_id)
    if position != match.position:
        raise Refused(Why.OLD_ROLL)
    if seat in match.away:
        raise Refused(Why.YOU_ARE_AWAY)
    if seat != game.current and not match.is_guest(game.current):
        raise Refused(Why.NOT_YOUR_TURN)
    return game


def toggle(match: Match, user_id: int, position: str, index: int) -> Match:
    return match.but(selection=with_die_tapped(on_turn(match, user_id, position), match.selection, index))


def note_hint(match: Match, user_id: int, position: str) -> Match:
    """Mark that the player who is up took a hint, so that they set no record in this game."""
    seat = on_turn(match, user_id, position).current
    if not match.hints:
        raise Refused(Why.HINTS_OFF)
    hinted = match.players[seat].but(hinted=True)
    return match.but(players=(*match.players[:seat], hinted, *match.players[seat + 1 :]))


def advance(match: Match, step: Step) -> Match:
    """The match after a move."""
    before = match.running()
    game, events = apply(before, step.move, step.dice)
    played, by_computer = Played(before, step, game, events), match.computer_up is not None
    after = match.but(
        game=game,
        story=story.continued(match.story, played, by_computer=by_computer, removed=match.removed),
        thrown=match.thrown or bool(step.dice),
        yet_to_roll=_yet_to_roll(match, step),
        departures=(*match.departures, *(seat for seat in before.playing if seat not in game.playing)),
    )
    for ended in (event for event in events if isinstance(event, TurnEnded)):
        points, (_, to_beat) = ended.banked - ended.inherited, after.best_bank or (0, 0)
        after = after.but(best_bank=(ended.seat, points) if points > to_beat else after.best_bank)
        if ended.ending is Ending.FARKLE and not by_computer and ended.lost > (after.worst_farkle or (0, 0))[1]:
            after = after.but(worst_farkle=(ended.seat, ended.lost))
    if isinstance(step.move, Resign):
        after = after.but(away=tuple(filter(game.playing.__contains__, match.away)))
    if (after.invited or after.messages.seat_cards) and not game.has_room:
        after = after.without_requests()
    if game.over:
        return after.with_votes(()).but(status=Status.FINISHED, selection=(), away=())
    if after.position != match.position:
        after = after.but(selection=preselection(game))
    # Playing on takes a vote back, so that it cannot be cashed in once the game has turned.
    # A computer that holds a seat has no say in its vote.
    played_on = {before.current} if isinstance(step.move, Roll | Bank | Piggyback) and not by_computer else set()
    return votes.count(after, set(match.stop_votes) - played_on) if match.stop_votes else after


def leave(match: Match, user_id: int) -> Match | Move:
    if match.status is Status.LOBBY:
        return lobby.leave(match, user_id)
    seat = match.playing_seat(user_id)
    return match.called_off(Reason.AGREED) if match.traits.one_phone else Resign(seat)


def time_out(match: Match) -> Match | Move:
    """Someone who would be out for good is first offered a computer to hold their seat."""
    is_last_chance = match.running().seat.timeouts + 1 >= TIMEOUTS_TO_RESIGN
    if is_last_chance and match.allows_away and not match.has_offered_away:
        return match.but(offered_away_at=match.position)
    return Timeout()


def abandon(match: Match) -> Match | Move:
    """End a match that nobody is playing. Walking away is no way to dodge a loss."""
    if match.stranded:  # Its players are only waiting for the channel, however long another game holds it.
        return match
    if match.paused:
        return match.called_off(Reason.IDLE if match.traits.by_token else Reason.NO_ACCESS)
    return Abandon() if match.thrown else match.called_off(Reason.IDLE)


def pause(match: Match) -> Match:
    """Stop the clock and the computers while nobody can see the board."""
    return match.but(paused=True) if match.is_open and not match.paused and not match.traits.shared_seed else match


def out_of_sight(match: Match) -> Match | Move:
    """It is due, and no token is left to show what would come of that. Nobody loses a turn for it."""
    return pause(match) if match.computer_up or timing.is_hurried(match) else abandon(match)


def resume(match: Match) -> Match:
    return match.but(paused=False, stranded=False) if match.paused else match


def lose_channel(match: Match, channel_id: int) -> Match:
    """A knockout's game is kept, because ending it would reward whoever deleted its thread."""
    if not match.is_open or match.channel_id != channel_id:
        return match
    return match.but(paused=True, stranded=True) if match.traits.in_bracket else match.called_off(Reason.CHANNEL_GONE)


def move_if_stranded(match: Match, channel_id: int) -> Match:
    """Carry on in another channel, with the same scores and dice and a new board."""
    return resume(match).but(channel_id=channel_id, messages=Messages()) if match.is_open and match.stranded else match


def with_die_tapped(game: Game, selection: tuple[int, ...], index: int) -> tuple[int, ...]:
    if index not in scoring_indexes(game):
        raise Refused(Why.CANNOT_SCORE)
    return tuple(sorted(set(selection) ^ {index}))


def preselection(game: Game) -> tuple[int, ...]:
    """A roll with only one legal keep comes selected."""
    return indexes_of(game, game.keeps[0].dice) if len(game.keeps) == 1 else ()


def indexes_of(game: Game, keep: Dice) -> tuple[int, ...]:
    roll = game.turn.roll
    return tuple(roll.index(face) + n for face in sorted(set(keep)) for n in range(keep.count(face)))


def _yet_to_roll(match: Match, step: Step) -> tuple[int, ...]:
    game, move = match.running(), step.move
    took_part = game.current if step.dice else None
    if isinstance(move, Resign) and match.thrown and move.seat not in (*match.removed, *match.no_shows):
        took_part = move.seat
    return tuple(seat for seat in match.yet_to_roll if seat != took_part)
