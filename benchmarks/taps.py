"""How many taps a turn takes, counted on the buttons that the board really draws."""

from collections import Counter
from random import Random

from benchmarks.wire.party import Board
from farkle_bot.ai.levels import Level
from farkle_bot.ai.players import choose
from farkle_bot.ai.solver import solve
from farkle_bot.engine.log import Step
from farkle_bot.engine.moves import Bank, Move, Roll, write_dice
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.engine.turns import dice_needed
from farkle_bot.model import actions, lobby
from farkle_bot.model.location import Location
from farkle_bot.model.match import Match, Player
from farkle_bot.model.match_parts import DiceSource
from farkle_bot.model.offers import quick_bank
from farkle_bot.model.timing import Moment
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.game.screens import draw

_CONTEXT = RenderContext(Moment(0, 0), Faces(), lambda *_: None)


def count_taps(level: Level, games: int) -> Counter[str]:
    """Two people play classic games as this level would: their turns, taps, keeps, and keeps of one tap."""
    rng, counted = Random(1), Counter[str]()
    solution = solve(CLASSIC) if level is Level.PERFECT else None
    for _ in range(games):
        seated = Match(
            rules=CLASSIC,
            players=(Player(1, "A"), Player(2, "B")),
            location=Location(guild_id=1, channel_id=1),
            dice=DiceSource(seed=b""),
        )
        match = lobby.begin(seated, rng.randrange)
        while match.is_open:
            move = choose(level, game := match.running(), rng, solution)
            taps = _taps_for(match, move)
            is_keep = bool(game.turn.roll) and isinstance(move, Roll)
            counted.update(taps=taps, turns=not game.turn.roll, keeps=is_keep, quick=is_keep and taps == 1)
            match = actions.advance(match, Step(move, tuple(rng.randint(1, 6) for _ in range(dice_needed(game, move)))))
    return counted


def _taps_for(match: Match, move: Move) -> int:
    if not isinstance(move, Roll | Bank) or move.keep == match.selected_dice:
        return 1
    board = Board({"components": draw(match, _CONTEXT).to_components()})  # type: ignore[no-untyped-call]
    if isinstance(move, Bank):
        best = quick_bank(match.running())
        is_quick = bool(board.enabled("bank") and best and best.dice == move.keep)
    else:
        is_quick = any(button["custom_id"].endswith(f":{write_dice(move.keep)}") for button in board.enabled("keep"))
    return 1 if is_quick else len(move.keep) + 1
