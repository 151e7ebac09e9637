import hashlib
import hmac
from collections import Counter

from farkle_bot.engine import dice
from farkle_bot.engine.game import new_game
from farkle_bot.engine.moves import Bank, Roll
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.engine.turns import apply

SEED = bytes(range(32))


def test_each_face_comes_up_a_sixth_of_the_time():
    thrown = Counter(face for turn in range(1, 10_001) for face in dice.six_faces(SEED, 1234, turn, 1))
    assert sorted(thrown) == [1, 2, 3, 4, 5, 6]
    assert all(9_500 <= times <= 10_500 for times in thrown.values())


def test_dice_follow_the_published_method():
    digest = hmac.new(SEED, b"farkle:1234:7:2:0", hashlib.sha256).digest()
    assert list(dice.six_faces(SEED, 1234, 7, 2)) == [byte % 6 + 1 for byte in digest if byte < 252][:6]


def test_bytes_that_would_bias_the_dice_are_passed_over(monkeypatch):
    blocks = iter([bytes([252, 253, 0, 254, 251, *[255] * 27]), bytes(range(1, 33))])
    monkeypatch.setattr(dice.hmac, "digest", lambda *_: next(blocks))
    assert dice.six_faces(SEED, 1, 1, 1) == (1, 6, 2, 3, 4, 5)


def test_the_seed_the_message_the_turn_and_the_roll_all_matter():
    inputs = [(SEED, 1, 1, 1), (bytes(32), 1, 1, 1), (SEED, 2, 1, 1), (SEED, 1, 2, 1), (SEED, 1, 1, 2)]
    assert len({dice.six_faces(*each) for each in inputs}) == len(inputs)


def test_a_roll_of_fewer_dice_takes_the_first_faces():
    game, _ = apply(new_game(CLASSIC, [False]), Roll(), (1, 1, 2, 3, 4, 6))
    assert dice.throw(SEED, 9, game, Roll((1, 1))) == dice.six_faces(SEED, 9, 1, 2)[:4]
    assert dice.throw(SEED, 9, game, Bank((1, 1))) == ()
