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
from farkle_bot.league import achievements as needs
from farkle_bot.league.achievements import Feat, feats_where


class Tally(NamedTuple):
    """`place` counts the seats that did better, late ones aside. Points leave out what was piggybacked.

    `best_turn` and `winning_turns` are bids for a record, and None where the game sets none.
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
class _Watcher:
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
                room = before.room and before.room - self._in_hand
                self.expected_farkles += farkle_chance(self.rules, len(dice), room)
                self._in_hand = 0
                self._turn_rolls.append(len(dice))
                if dice.count(dice[0]) == ALL_DICE:
                    self.feats |= Feat.SIX_ALIKE
            case Kept(keep=keep, hot_dice=hot):
                self._in_hand = keep.points
                self.hot_dice += hot
                self._turn_hot_dice += hot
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
        if self._turn_hot_dice >= needs.ON_FIRE_HOT_DICE:
            self.feats |= Feat.ON_FIRE
        deficit = before.best_rival_score - before.seat.score
        self.worst_deficit = max(self.worst_deficit, deficit)
        self.overtook = before.last_turns is not None and 0 < deficit < ended.banked
        self._in_hand, self._turn_hot_dice, self._turn_rolls = 0, 0, []


def tally(
    log: Log, hinted: Sequence[bool], against_perfect: bool = False, winners: Sequence[int] | None = None
) -> list[Tally]:
    """A tally for each seat. Those that are `hinted` set no record and earn no feat.

    `winners` are those who won among the seats that count, where that may differ from what the rules say.
    """
    game, watchers = log.start, [_Watcher(log.rules) for _ in range(log.seats)]
    resigned: list[int] = []
    for played in replay(log):
        game = played.after
        for event in played.events:
            if isinstance(event, Resigned):
                resigned.append(event.seat)
            elif isinstance(event, Rolled | Kept | TurnEnded):
                watchers[event.seat].see(event, played.before)
    game = game if winners is None else replace(game, winners=tuple(winners))
    # Whoever stayed beats whoever left, and of those who left, the later the better.
    merits = [
        (0, resigned.index(n)) if seat.resigned else (1 + (n in (game.winners or ())), seat.score)
        for n, seat in enumerate(game.seats)
    ]
    tallies = []
    for number, (seat, seen) in enumerate(zip(game.seats, watchers, strict=True)):
        won = game.winners == (number,)
        sets_records = not hinted[number]
        raced = won and not log.rules.rounds and seat.score >= log.rules.target and not seen.piggybacked
        feats = _turn_feats(seen) | (_winning_feats(game, number, seen, against_perfect) if won else 0)
        tallies.append(
            Tally(
                place=sum(merit > merits[number] for merit in merits[: len(log.start.seats)]),
                won=won,
                drew=not won and number in (game.winners or ()),
                turns=seat.turns,
                points=seen.points,
                rolls=seen.rolls,
                farkles=seen.farkles,
                expected_farkles=seen.expected_farkles,
                hot_dice=seen.hot_dice,
                best_turn=seen.best_turn if sets_records and seen.best_turn else None,
                winning_turns=seat.turns if sets_records and raced else None,
                feats=feats if sets_records else 0,
            )
        )
    return tallies


def _turn_feats(seen: _Watcher) -> int:
    preset = any(seen.rules.scoring == rules.scoring for rules in PRESETS.values())
    return int(seen.feats) | feats_where(
        {
            Feat.BIG_BANK: preset and seen.best_turn >= needs.BIG_BANK_POINTS,
            Feat.HEARTBREAK: preset and seen.worst_loss >= needs.HEARTBREAK_POINTS,
        }
    )


def _winning_feats(game: Game, number: int, seen: _Watcher, against_perfect: bool) -> int:
    rules, seat = game.rules, game.seats[number]
    if not (seat.turns == rules.rounds if rules.rounds else seat.score >= rules.target):
        return 0  # The others gave up, or one roll won it.
    rivals = [game.seats[other].score for other in game.playing if other != number]
    return feats_where(
        {
            Feat.FULL_TABLE: sum(not each.computer for each in game.seats) >= needs.FULL_TABLE_PEOPLE,
            Feat.GIANT_KILLER: against_perfect,
            Feat.COMEBACK: not rules.rounds and 2 * seen.worst_deficit >= rules.target,
            Feat.LAST_WORD: seen.overtook,
            Feat.PHOTO_FINISH: bool(rivals) and 0 < seat.score - max(rivals) <= needs.PHOTO_FINISH_LEAD,
            Feat.CLEAN_SHEET: seat.turns >= needs.CLEAN_SHEET_TURNS and not seen.farkles,
        }
    )
