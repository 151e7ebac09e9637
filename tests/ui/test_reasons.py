"""The reason for a mistake, from positions whose best move the solver finds."""

from dataclasses import replace

import pytest

from farkle_bot.ai.advice import choices
from farkle_bot.ai.choice import Mistake, choice_of, is_worse
from farkle_bot.engine.game import Offer, Turn
from farkle_bot.engine.moves import read_move
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.ui.coach.reasons import why
from tests.ai.games import SHORT, position, solved

EXACT, PIGGYBACK = PRESETS["cinq mille"], replace(CLASSIC, piggyback=True)
PENALTY, OPEN = replace(SHORT, farkle_penalty=500), replace(SHORT, open_final_round=True)


def on_offer(total, dice):
    return replace(position("1", 0, (500, 1_000), PIGGYBACK), turn=Turn(offer=Offer(total, dice)))


def two_farkles(game):
    return replace(game, seats=(replace(game.seat, farkles=2), game.seats[1]))


CASES = [
    (position("1234", 800), "roll 1", "3 dice farkle 28% of the time, and you had 900 to lose."),
    (position("123", 500, (3_000, 500)), "roll 1", "you had 600 to lose. A lead of 2,500 is worth guarding."),
    (position("1112", 300), "roll 1", "You passed up a sure 1,300, and ran a farkle risk of 28%."),
    (position("123", 500, rules=PRESETS["boxed"]), "roll 1", "A bank would also have opened your score."),
    (two_farkles(position("123", 300, (400, 400), PENALTY)), "roll 1", "A third farkle would cost 400 more."),
    (position("122346"), "bank 1", "5 dice score 92% of the time, for 245 on average: worth risking 100."),
    (position("122346", 0, (500, 3_000)), "bank 1", "You were 2,500 behind, which calls for more risk."),
    (position("15", 200, (9_000, 10_000), last_turns=(0,)), "bank 15", "that bank left you 650 behind."),
    (position("12", 300, (9_600, 9_950)), "bank 1", "and rolling on wins"),
    (position("123456", 750, (9_950, 9_950)), "bank 123456", "A lead of 2,250 wins 9"),
    (position("123", 950, (9_000, 10_000), last_turns=(0,)), "roll 1", "Banking 1,050 would have won the game."),
    (position("122356"), "roll 15", "Giving up 50 cuts the farkle risk from 16% to 8%."),
    (position("122356"), "roll 5", "The better keep scores 50 more, at no more risk."),
    (position("123355"), "roll 55", "The same points can be kept at a farkle risk of 8%, not 16%."),
    (position("1155", 0, (500, 500)), "roll 1", "The better keep scores 200 more, at no more risk."),
    (
        position("234555", 0, (9_000, 9_900), last_turns=(0,)),
        "roll 55",
        "400 more was worth a farkle risk of 28%, up from 16%.",
    ),
    (position("1523", 900), "bank 1", "The same roll could have banked 50 more."),
    (position("22445", 0, (4_700, 2_150), EXACT), "bank 5", "That left 250 to hit exactly, and rolling on gave"),
    (
        position("114455", rules=replace(SHORT, confirm=True, target=4_000)),
        "bank 1155",
        "A bigger keep made 1,500, and was worth",
    ),
    (position("125", 150, (1_750, 2_000), OPEN, last_turns=(0,)), "bank 15", "A tie was safer"),
    (on_offer(1_500, 4), "roll", "The 1,500 on offer was worth a farkle risk of 16%."),
    (on_offer(300, 1), "piggyback", "The 300 on offer was not worth a farkle risk of 67%."),
]


def mistake(game, move):
    options = choices(game, solved(game.rules))
    return Mistake(game, choice_of(game, options, read_move(move)), options[0])


@pytest.mark.parametrize(("game", "move", "reason"), CASES, ids=[reason[:30] for *_, reason in CASES])
def test_a_reason_is_worked_out_from_the_numbers(game, move, reason):
    made = mistake(game, move)
    assert is_worse(game, made.played, made.best)
    assert reason in why(made)
