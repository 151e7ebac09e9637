"""What each seat did in one finished game, read from its log."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from farkle_bot.engine.game import Game
from farkle_bot.engine.log import Log, replay
from farkle_bot.engine.moves import Ending, Kept, Resigned, Rolled, TurnEnded
from farkle_bot.engine.odds import farkle_chance
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import ALL_DICE
from farkle_bot.league import achievements
from farkle_bot.league.achievements import Feat, feats_where


class Tally(NamedTuple):
    """What one seat did in a game.

    `place` counts the seats that did better, not counting those who joined late. Points leave out what was piggybacked.
    `best_turn` and `winning_turns` go on the record boards, and are None where the game cannot set a record.
    """

    place: int
    won: bool
    drew: bool
    turns: int
    points: int
    rolls: int
    farkles: int
    expected_farkles: float
    hot_dice: int
    best_turn: int | None
    winning_turns: int | None
    feats: int


@dataclass
class _SeatTracker:
    """Follows one seat through a replay."""

    rules: Rules
    points: int = 0
    rolls: int = 0
    farkles: int = 0
    expected_farkles: float = 0.0
    hot_dice: int = 0
    best_turn: int = 0
    worst_loss: int = 0
    worst_deficit: int = 0
    piggybacked: bool = False
    overtook: bool = False
    feats: int = 0
    _in_hand: int = 0
    _turn_hot_dice: int = 0
    _turn_rolls: list[int] = field(default_factory=list)

    def see(self, event: Rolled | Kept | TurnEnded, before: Game) -> None:
        match event:
            case Rolled(dice=dice):
                self.rolls += 1
                room = None if before.room is None else before.room - self._in_hand
                self.expected_farkles += farkle_chance(self.rules, len(dice), room)
                self._in_hand = 0
                self._turn_rolls.append(len(dice))
                if dice.count(dice[0]) == ALL_DICE:
                    self.feats |= Feat.SIX_ALIKE
            case Kept(keep=keep, hot_dice=hot):
                self._in_hand = keep.points
                if hot:
                    self.hot_dice += 1
                    self._turn_hot_dice += 1
            case TurnEnded():
                self._end_turn(event, before)

    def _end_turn(self, ended: TurnEnded, before: Game) -> None:
        if ended.banked:
            self.points += ended.banked - ended.inherited
            self.best_turn = max(self.best_turn, ended.banked - ended.inherited)
            self.piggybacked |= bool(ended.inherited)
            if 1 in self._turn_rolls:
                self.feats |= Feat.DAREDEVIL
        elif ended.ending is Ending.FARKLE:
            self.farkles += 1
            self.worst_loss = max(self.worst_loss, ended.lost - ended.inherited)
        if self._turn_hot_dice >= achievements.ON_FIRE_HOT_DICE:
            self.feats |= Feat.ON_FIRE
        deficit = before.best_rival_score - before.seat.score
        self.worst_deficit = max(self.worst_deficit, deficit)
        self.overtook = before.last_turns is not None and 0 < deficit < ended.banked
        self._in_hand = 0
        self._turn_hot_dice = 0
        self._turn_rolls = []


def tally(
    log: Log, hinted: Sequence[bool], against_perfect: bool = False, winners: Sequence[int] | None = None
) -> list[Tally]:
    """Return a tally for each seat. Those that are `hinted` set no record and earn no feat.

    `winners` are those who won among the seats that count, where that may differ from what the rules say.
    """
    game = log.start
    trackers = [_SeatTracker(log.rules) for _ in range(log.seats)]
    resigned: list[int] = []
    for played in replay(log):
        game = played.after
        for event in played.events:
            if isinstance(event, Resigned):
                resigned.append(event.seat)
            elif isinstance(event, Rolled | Kept | TurnEnded):
                trackers[event.seat].see(event, played.before)
    if winners is not None:
        game = replace(game, winners=tuple(winners))
    merits = [_merit(game, number, resigned) for number in range(len(game.seats))]
    tallies = []
    for number, (seat, tracker) in enumerate(zip(game.seats, trackers, strict=True)):
        won = game.winners == (number,)
        sets_records = not hinted[number]
        raced = won and not log.rules.rounds and seat.score >= log.rules.target and not tracker.piggybacked
        feats = _turn_feats(tracker)
        if won:
            feats |= _winning_feats(game, number, tracker, against_perfect)
        tallies.append(
            Tally(
                place=sum(merit > merits[number] for merit in merits[: len(log.start.seats)]),
                won=won,
                drew=not won and number in (game.winners or ()),
                turns=seat.turns,
                points=tracker.points,
                rolls=tracker.rolls,
                farkles=tracker.farkles,
                expected_farkles=tracker.expected_farkles,
                hot_dice=tracker.hot_dice,
                best_turn=tracker.best_turn if sets_records and tracker.best_turn else None,
                winning_turns=seat.turns if sets_records and raced else None,
                feats=feats if sets_records else 0,
            )
        )
    return tallies


def _merit(game: Game, number: int, resigned: list[int]) -> tuple[int, int]:
    """Return a key that ranks winners first, then the rest by score, then those who left, the later the better."""
    seat = game.seats[number]
    if seat.resigned:
        return 0, resigned.index(number)
    is_winner = number in (game.winners or ())
    return (2 if is_winner else 1), seat.score


def _turn_feats(tracker: _SeatTracker) -> int:
    preset = any(tracker.rules.scoring == rules.scoring for rules in PRESETS.values())
    return int(tracker.feats) | feats_where(
        {
            Feat.BIG_BANK: preset and tracker.best_turn >= achievements.BIG_BANK_POINTS,
            Feat.HEARTBREAK: preset and tracker.worst_loss >= achievements.HEARTBREAK_POINTS,
        }
    )


def _winning_feats(game: Game, number: int, tracker: _SeatTracker, against_perfect: bool) -> int:
    rules, seat = game.rules, game.seats[number]
    played_out = seat.turns == rules.rounds if rules.rounds else seat.score >= rules.target
    if not played_out:
        return 0  # The others gave up, or one roll won it.
    rivals = [game.seats[other].score for other in game.playing if other != number]
    return feats_where(
        {
            Feat.FULL_TABLE: sum(not each.computer for each in game.seats) >= achievements.FULL_TABLE_PEOPLE,
            Feat.GIANT_KILLER: against_perfect,
            Feat.COMEBACK: not rules.rounds and 2 * tracker.worst_deficit >= rules.target,
            Feat.LAST_WORD: tracker.overtook,
            Feat.PHOTO_FINISH: bool(rivals) and 0 < seat.score - max(rivals) <= achievements.PHOTO_FINISH_LEAD,
            Feat.CLEAN_SHEET: seat.turns >= achievements.CLEAN_SHEET_TURNS and not tracker.farkles,
        }
    )
