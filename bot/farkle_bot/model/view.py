"""All that a board or a result says, as plain values.

A view names seats by number, and holds neither the seed nor any id of Discord's. `ui.game` only words and arranges it.
"""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Ending, TurnEnded
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import Dice, keeps
from farkle_bot.model import leaving, timing
from farkle_bot.model.match import Match, Status
from farkle_bot.model.match_parts import Award, Mark
from farkle_bot.model.race import Race, race_of
from farkle_bot.model.recap import Recap
from farkle_bot.model.story import Movement, PastTurn, SeatChange
from farkle_bot.model.timing import Moment
from farkle_bot.model.tips import Tip, tip_for
from farkle_bot.model.turn_view import Scored, TurnView, last_kept, turn_view

_ROLLS_TOLD = 4
"""Only so many of a computer's last rolls are pictured, because each die takes some 40 of a message's characters."""


class Detail(Enum):
    """How fully a past turn is told."""

    HEADLINE = auto()
    """A person's turn is the headline, with its last roll. The table has watched the others."""
    ROLLS = auto()
    """The latest computer's turn is told roll by roll."""
    LINE = auto()


class ToldRoll(NamedTuple):
    roll: Dice
    scored: Scored


class ToldTurn(NamedTuple):
    ended: TurnEnded
    detail: Detail
    rolls: tuple[ToldRoll, ...] = ()
    earlier_points: int = 0
    """The turn had scored this much before the first of `rolls`."""
    overshot: bool = False
    """True for a farkle whose dice did score, but too much for an exact finish."""
    took_the_lead: bool = False
    score_to_beat: int = 0
    """If this turn began the final round, this is the score that it reached."""
    reopened_final_round: bool = False
    has_farkle_tip: bool = False


class GuestsLeft(NamedTuple):
    """These guests went with the person whose leaving has just been told."""

    seats: tuple[int, ...]


Told = ToldTurn | SeatChange | GuestsLeft


class Occasion(Enum):
    GAME = auto()
    PRACTICE = auto()
    DAILY_RUN = auto()
    SPRINT = auto()


class Deadline(NamedTuple):
    at: float
    closes_the_run: bool = False
    puts_them_out: bool = False
    """True if the player has just missed a turn, and missing this one too would end their game."""


class BoardView(NamedTuple):
    game_id: int
    position: str
    occasion: Occasion
    rules: Rules
    round: int
    is_final_round: bool
    race: Race
    events: tuple[Told, ...]
    turn: TurnView
    phones: tuple[tuple[int, ...], ...]
    """Each holds the seat of a person who is playing with guests, and then the guests' seats."""
    played_by: int | None
    """On a guest's turn at a table of several people, this is the seat of the one who presses the buttons."""
    goes_first: bool
    """True until the seat that the lot chose has rolled."""
    is_computers_turn: bool
    deadline: Deadline | None
    tip: Tip | None
    stop_votes: tuple[int, ...]
    seed_hash: str
    """It is empty once a die has been thrown."""
    dice_known: bool
    offers_hint: bool
    offers_back: bool
    offers_refresh: bool
    """Where only a click lets the bot draw, a computer's turn may need one."""


class Verdict(Enum):
    WIN = auto()
    DRAW = auto()
    NO_WINNER = auto()
    ALONE = auto()
    WALKOVER = auto()
    """A tournament's table was decided without play."""
    NO_CONTEST = auto()


class ResultView(NamedTuple):
    occasion: Occasion
    verdict: Verdict
    winners: tuple[int, ...]
    margin: int
    """A sole winner finished this far ahead. It is 0 if they won in some other way, as when the others left."""
    turns: int
    race: Race
    events: tuple[Told, ...]
    recap: Recap
    tally: tuple[tuple[int, int], ...]
    """After a rematch, this pairs each seat that has won a game of the series with its wins, the most first."""
    awards: tuple[Award, ...]


def board_view(match: Match, now: Moment) -> BoardView:
    game = match.running()
    is_computers_turn = match.computer_up is not None
    turn = turn_view(game, match.selection, match.highlights.story.rolls)
    turn = turn.with_nothing_to_press() if is_computers_turn else turn
    turns_played = game.seat.turns - match.highlights.story.turns_missed.get(game.current, 0)
    is_guided = match.seating.has_mark(game.current, Mark.NEWCOMER) and not is_computers_turn
    return BoardView(
        game_id=match.id,
        position=match.position,
        occasion=_occasion(match),
        rules=game.rules,
        round=game.seat.turns + 1,
        is_final_round=game.last_turns is not None,
        race=race_of(game, match.seating.away),
        events=told_events(match),
        turn=turn,
        phones=tuple(tuple(match.phone(seat)) for seat in match.people if match.guests_of(seat)),
        played_by=match.players[game.current].brought_by if len(match.people) > 1 and not is_computers_turn else None,
        goes_first=game.turn_number == 1 and not game.turn.roll and len(game.seats) > 1,
        is_computers_turn=is_computers_turn,
        deadline=_deadline(match, now),
        tip=tip_for(turn, turns_played) if is_guided else None,
        stop_votes=match.seating.stop_votes,
        seed_hash="" if match.thrown else seed_hash(match.dice.seed),
        dice_known=match.dice_known,
        offers_hint=match.setup.hints and not is_computers_turn and bool(turn.dice or turn.offers.piggyback),
        offers_back=bool(match.seating.away),
        offers_refresh=is_computers_turn and match.location.by_token,
    )


def result_view(match: Match) -> ResultView:
    assert match.game
    game = match.game
    is_alone = len(match.players) == 1
    winners = () if is_alone or match.status is Status.VOID else tuple(match.winners)
    race = race_of(replace(game, winners=winners or game.winners))
    if match.traits.shared_seed:  # A run that was cut short counts for what it had banked, so it is not struck out.
        race = race._replace(lanes=tuple(lane._replace(is_out=False) for lane in race.lanes))
    recap = match.highlights.recap if match.highlights.recap and not match.is_uncontested else Recap()
    if not is_alone and winners != game.winners:  # The recap tells how the rules' winner won.
        recap = recap.but(turning_point=None, led_throughout=False)
    places = [lane.seat for lane in race.lanes]
    has_a_tally = recap.series_games > 1 and not is_alone and match.status is not Status.VOID
    series_wins = enumerate(recap.series_wins if has_a_tally else ())
    return ResultView(
        occasion=_occasion(match),
        verdict=_verdict(match),
        winners=winners,
        margin=_margin(match, winners),
        turns=max(seat.turns for seat in match.game.seats),
        race=race,
        events=told_events(match),
        recap=recap,
        tally=tuple(sorted(((seat, wins) for seat, wins in series_wins if wins), key=lambda each: -each[1])),
        awards=tuple(sorted(match.highlights.awards, key=lambda award: places.index(award.seat))),
    )


def has_a_race_to_picture(match: Match) -> bool:
    return bool(match.highlights.recap and match.game and match.thrown and has_a_second_turn(match.game))


def has_a_second_turn(game: Game) -> bool:
    """True once a seat has had two turns. With fewer, a chart would say no more than the score."""
    return any(seat.turns > 1 for seat in game.seats)


def _occasion(match: Match) -> Occasion:
    if match.traits.shared_seed:
        return Occasion.SPRINT if match.traits.in_bracket else Occasion.DAILY_RUN
    return Occasion.GAME if len(match.players) > 1 else Occasion.PRACTICE


def told_events(match: Match) -> tuple[Told, ...]:
    """Return the recent events, oldest first, each with as much detail as it gets."""
    assert match.game
    events = match.highlights.story.events
    computers_turns = [event for event in events if isinstance(event, PastTurn) and event.by_computer]

    def detail(turn: PastTurn) -> Detail:
        if turn.was_rolled_by_a_person:
            return Detail.HEADLINE
        return Detail.ROLLS if computers_turns and turn is computers_turns[-1] else Detail.LINE

    told: list[Told] = []
    for event in events:
        if isinstance(event, SeatChange):
            told += _told_change(match, event)
        else:
            is_newcomers = match.seating.has_mark(event.seat, Mark.NEWCOMER)
            told.append(told_turn(match.game, event, detail(event), is_open=match.is_open, is_newcomers=is_newcomers))
    return tuple(told)


def _told_change(match: Match, change: SeatChange) -> list[Told]:
    """Return how a seat came or went. Guests who left with their person are told of together, after that person."""
    if change.movement is Movement.ABANDONED:
        return [change]
    if match.is_guest(change.seat):
        return []
    if change.seat in match.seating.timed_out and change.movement is Movement.RESIGNED:
        change = change.but(movement=Movement.TIMED_OUT)
    guests = tuple(match.guests_of(change.seat))
    return [change, GuestsLeft(guests)] if guests else [change]


def told_turn(game: Game, turn: PastTurn, detail: Detail, *, is_open: bool, is_newcomers: bool = False) -> ToldTurn:
    ended, rules = turn.ended, game.rules
    rolls = _pictured_rolls(rules, turn, detail)
    is_farkle = ended.ending is Ending.FARKLE
    own_points = ended.banked + ended.lost - ended.inherited
    # A final round is off again if the seat that began it has left.
    is_in_final_round = is_open and game.last_turns is not None
    return ToldTurn(
        ended,
        detail,
        rolls=rolls,
        earlier_points=own_points - sum(each.scored.keep.points for each in rolls) if rolls else 0,
        overshot=is_farkle and bool(keeps(rules.scoring, ended.roll)),
        took_the_lead=turn.took_the_lead and is_open,
        score_to_beat=game.seats[turn.seat].score if turn.began_final_round and is_in_final_round else 0,
        reopened_final_round=turn.reopened_final_round and is_in_final_round,
        has_farkle_tip=is_farkle
        and is_newcomers
        and detail is Detail.HEADLINE
        and is_open
        and not rules.farkle_penalty,
    )


def _pictured_rolls(rules: Rules, turn: PastTurn, detail: Detail) -> tuple[ToldRoll, ...]:
    if detail is Detail.LINE or (detail is Detail.HEADLINE and not turn.ended.banked):
        return ()
    told = []
    for count, each in enumerate(turn.rolls, 1):
        if scored := last_kept(rules.scoring, turn.rolls[:count]):
            told.append(ToldRoll(each.roll, scored))
    return tuple(told[-_ROLLS_TOLD:] if detail is Detail.ROLLS else told[-1:])


def _margin(match: Match, winners: tuple[int, ...]) -> int:
    """Return a sole winner's lead over the rivals who stayed and for whom the game counts."""
    if match.game is None or len(winners) != 1:
        return 0
    seats = match.game.seats
    left_out = (*winners, *match.seating.late) if match.is_ranked else winners
    rivals = [seats[seat].score for seat in match.game.playing if seat not in left_out]
    return max(0, seats[winners[0]].score - max(rivals)) if rivals else 0


def _verdict(match: Match) -> Verdict:
    if len(match.players) == 1:
        return Verdict.ALONE
    if match.status is Status.VOID:
        return Verdict.NO_WINNER
    if match.is_uncontested:
        return Verdict.WALKOVER if match.traits.in_bracket and not match.nobody_came else Verdict.NO_CONTEST
    if not match.winners:
        return Verdict.NO_WINNER
    return Verdict.WIN if len(match.winners) == 1 else Verdict.DRAW


def _deadline(match: Match, now: Moment) -> Deadline | None:
    if timing.is_hurried(match):
        return Deadline(now.on_calendar(match.timer.due), puts_them_out=leaving.is_last_chance(match))
    return Deadline(match.dice.sealed_until, closes_the_run=True) if match.dice.sealed_until else None
