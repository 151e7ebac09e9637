"""What people do to a running match. Each function checks who asks, and gives the next match or a move."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from farkle_bot.engine.game import Game
from farkle_bot.engine.log import Played, Step
from farkle_bot.engine.moves import Bank, Ending, Move, Piggyback, Resign, Roll, TurnEnded
from farkle_bot.engine.scoring import Dice
from farkle_bot.engine.turns import apply
from farkle_bot.model import leaving, lobby, story, timing, votes
from farkle_bot.model.match import Decided, Match, Reason, Status
from farkle_bot.model.match_parts import Highlights, Pause, Seating
from farkle_bot.model.offers import quick_bank, require_as_shown
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.turn_view import scoring_indexes


class MoveButton(NamedTuple):
    """A button that plays a move on the roll at `position`."""

    position: str
    move: type[Roll | Bank | Piggyback]
    keep: Dice = ()
    """The dice that the button keeps, if it names its own."""
    shown: Dice = ()
    """The selected dice that the button's label counted on."""


def on_turn(match: Match, user_id: int, position: str) -> Game:
    """Return the game, or refuse unless this user or their guest is up, and `position` is the roll on the table."""
    game, seat = match.running(), match.playing_seat(user_id)
    if position != match.position:
        raise Refused(Why.OLD_ROLL)
    if seat in match.seating.away:
        raise Refused(Why.YOU_ARE_AWAY)
    if seat != match.owner(game.current):
        raise Refused(Why.NOT_YOUR_TURN)
    return game


def toggle(match: Match, user_id: int, position: str, index: int) -> Match:
    return match.but(selection=with_die_tapped(on_turn(match, user_id, position), match.selection, index))


def press(match: Match, user_id: int, button: MoveButton, now: timing.Moment, shown_at: float) -> Decided:
    """Return the button's move. It keeps its own dice, or else those selected, or else the best to bank."""
    game = on_turn(match, user_id, button.position)
    if timing.has_closed(match, now):
        return abandon(match)
    require_as_shown(game, match.selected_dice, button.shown)
    keep = button.keep
    if button.move is Bank and not match.selection and (best := quick_bank(game)):
        keep = best.dice
    is_one_tap = bool(keep) or len(game.keeps) == 1
    if is_one_tap and now.steady - shown_at < timing.UNSEEN:
        raise Refused(Why.TOO_FAST)
    if button.move is Piggyback:
        return Piggyback()
    keep = keep or match.selected_dice
    return Bank(keep) if button.move is Bank else Roll(keep)


def note_hint(match: Match, user_id: int, position: str) -> Match:
    """Mark that the player who is up took a hint, so that they set no record in this game."""
    seat = on_turn(match, user_id, position).current
    if not match.setup.hints:
        raise Refused(Why.HINTS_OFF)
    hinted = match.players[seat].but(hinted=True)
    return match.but(players=(*match.players[:seat], hinted, *match.players[seat + 1 :]))


def carry_out(
    match: Match, decided: Decided, throw: Callable[[Match, Move], Step] = lambda _, move: Step(move)
) -> tuple[Match, list[Step]]:
    """Return the match after what was decided, and the steps that led to it. `throw` gives a move its dice."""
    if isinstance(decided, Match):
        return decided, []
    match, *moves = decided if isinstance(decided, tuple) else (match, decided)
    steps = []
    for move in moves:
        steps.append(throw(match, move))
        match = advance(match, steps[-1])
        if not match.is_open:  # Once one person has gone, the others' votes to stop may be everyone's.
            break
    return match, steps


def advance(match: Match, step: Step) -> Match:
    """Play a move with its dice, and bring the seating, the highlights and any vote to stop up to date."""
    before = match.running()
    game, events = apply(before, step.move, step.dice)
    played = Played(before, game, events, step)
    by_computer = match.computer_up is not None
    told = story.continued(match.highlights.story, played, by_computer=by_computer, removed=match.seating.removed)
    highlights = match.highlights.but(story=told)
    for event in events:
        if isinstance(event, TurnEnded):
            highlights = _with_records(highlights, event, by_computer)
    after = match.but(
        game=game,
        thrown=match.thrown or bool(step.dice),
        seating=_seating_after(match, step, game),
        highlights=highlights,
    )
    if game.over:
        return after.but(status=Status.FINISHED, selection=()).with_seating(stop_votes=(), away=())
    if after.position != match.position:
        after = after.but(selection=preselection(game))
    if not match.seating.stop_votes:
        return after
    # Playing on takes a vote back, so that it cannot be cashed in once the game has turned.
    # A computer that holds a seat has no say in its vote.
    standing = set(match.seating.stop_votes)
    if isinstance(step.move, Roll | Bank | Piggyback) and not by_computer:
        standing.discard(match.owner(before.current))
    return votes.count(after, standing)


def after_computers_turn(match: Match, steps: Sequence[Step]) -> Match:
    seat, seating = match.running().current, match.seating
    stood_in = {*seating.stood_in, seat} if seat in seating.away else seating.stood_in
    return reduce(advance, steps, match).with_seating(stood_in=tuple(sorted(stood_in)))


def leave(match: Match, user_id: int) -> Decided:
    if match.status is Status.LOBBY:
        return lobby.leave(match, user_id)
    return leaving.resign(match, match.playing_seat(user_id))


def time_out(match: Match) -> Decided:
    """End the turn, or with no turn timer the match.

    Someone who would be out for good is first offered a computer to hold their seat, unless they never came.
    """
    if not timing.is_hurried(match):
        return abandon(match)
    if leaving.is_last_chance(match) and match.allows_away and not (match.has_offered_away or match.waits_for_arrival):
        return match.with_timer(offered_away_at=match.position)
    return leaving.time_out(match)


def abandon(match: Match) -> Decided:
    """End a match that nobody is playing. Once dice are thrown, whoever is up resigns, unless it was paused."""
    if match.is_stranded:  # Its players are only waiting for the channel, however long another game holds it.
        return match
    if match.timer.paused is Pause.NO_TOKEN and len(match.people) == 1 and match.thrown:
        # Its one player can cause this pause, and end it with a press, so it must not spare them a loss.
        return leave(match, match.players[match.people[0]].user_id or 0)
    if match.timer.paused:
        return match.called_off(Reason.IDLE if match.timer.paused is Pause.NO_TOKEN else Reason.NO_ACCESS)
    return leaving.abandon(match) if match.thrown else match.called_off(Reason.IDLE)


def pause(match: Match, why: Pause) -> Match:
    """Stop the clock and the computers while nobody can see the board."""
    can_pause = match.is_open and not match.timer.paused and not match.traits.shared_seed
    return match.with_timer(paused=why) if can_pause else match


def out_of_sight(match: Match) -> Decided:
    """Handle a deadline whose outcome could not be shown. The game pauses, so that nobody loses a turn unseen."""
    return pause(match, Pause.NO_TOKEN) if match.computer_up or timing.is_hurried(match) else abandon(match)


def resume(match: Match) -> Match:
    return match.with_timer(paused=None) if match.timer.paused else match


def with_die_tapped(game: Game, selection: tuple[int, ...], index: int) -> tuple[int, ...]:
    if index not in scoring_indexes(game):
        raise Refused(Why.CANNOT_SCORE)
    return tuple(sorted(set(selection) ^ {index}))


def preselection(game: Game) -> tuple[int, ...]:
    """Return the dice that come selected: those of the roll's legal keep, if it has only one."""
    return indexes_of(game, game.keeps[0].dice) if len(game.keeps) == 1 else ()


def indexes_of(game: Game, keep: Dice) -> tuple[int, ...]:
    """Return where the kept dice are in the roll. It is sorted, so dice of one face stand together."""
    indexes: list[int] = []
    for face in sorted(set(keep)):
        first = game.turn.roll.index(face)
        indexes += range(first, first + keep.count(face))
    return tuple(indexes)


def _with_records(highlights: Highlights, ended: TurnEnded, by_computer: bool) -> Highlights:
    _, best_bank = highlights.best_bank or (0, 0)
    if (banked := ended.banked - ended.inherited) > best_bank:
        highlights = highlights.but(best_bank=(ended.seat, banked))
    _, worst_farkle = highlights.worst_farkle or (0, 0)
    if ended.ending is Ending.FARKLE and not by_computer and ended.lost > worst_farkle:
        highlights = highlights.but(worst_farkle=(ended.seat, ended.lost))
    return highlights


def _seating_after(match: Match, step: Step, game: Game) -> Seating:
    before, seating, move = match.running(), match.seating, step.move
    took_part = before.current if step.dice else None
    if isinstance(move, Resign):
        seating = seating.but(away=tuple(seat for seat in seating.away if seat in game.playing))
        if match.thrown and move.seat not in (*seating.removed, *seating.timed_out, *match.no_shows):
            took_part = move.seat
    if took_part in seating.yet_to_roll:
        seating = seating.but(yet_to_roll=tuple(seat for seat in seating.yet_to_roll if seat != took_part))
    if left := [seat for seat in before.playing if seat not in game.playing]:
        seating = seating.but(departures=(*seating.departures, *left))
    if seating.invited and not game.has_room:
        seating = seating.but(invited=())
    return seating
