import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from farkle_bot.ai.levels import Level
from farkle_bot.cli import main
from farkle_bot.engine.log import replay
from farkle_bot.engine.moves import Resign, Timeout
from farkle_bot.engine.record import write_record
from tests.ai.games import SHORT, play

LOG = play(
    replace(SHORT, piggyback=True),
    [Level.HARD] * 3,
    seed=3,
    interrupt=lambda game: {3: Timeout(), 5: Resign(game.current)}.get(game.turn_number),
)


def verify(content):
    return CliRunner().invoke(main, ["verify", "-"], input=content)


def altered(change):
    record = json.loads(write_record(LOG))
    change(record)
    return json.dumps(record)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_true_record_passes(encoding):
    result = verify(write_record(LOG).encode(encoding))
    assert result.exit_code == 0
    assert f"every die ({sum(len(step.dice) for step in LOG.steps)})" in result.stdout


def test_a_record_whose_whole_numbers_were_written_with_a_point_passes():
    rewritten = json.dumps(json.loads(write_record(LOG), parse_int=float))
    assert ('"first": 0.0' in rewritten, verify(rewritten).exit_code) == (True, 0)


def test_a_game_that_was_called_off_passes():
    assert "(called off)" in verify(write_record(replace(LOG, steps=LOG.steps[:3]))).stdout


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda record: record.update(seed="00" * 32), "The seed does not match the hash"),
        (lambda record: record.update(hash="00" * 32), "The seed does not match the hash"),
        (lambda record: record.update(seed="xyz"), "The seed is not 64 hex digits"),
        (lambda record: record.update(anchor="1235"), "Move 1 (turn 1, roll) has the dice"),
        (lambda record: record.update(anchor=None), '"anchor" is missing'),
        (lambda record: record.update(rules="FK-000"), "rules are not a valid"),
        (lambda record: record.update(first=1), "Move 1 (turn 1, roll) has the seat 0"),
        (lambda record: record.update(first=0.5), 'The field "first"'),
        (lambda record: record.update(first=9), "The seats are wrong"),
        (lambda record: record["moves"][1].update(move="bank 234"), "Move 2 (turn 1, bank 234) breaks the rules"),
        (lambda record: record["moves"][1].update(move="cheat"), "Move 2 cannot be read"),
        (lambda record: record["moves"].insert(1, 7), "Move 2 cannot be read"),
        (lambda record: record["moves"].pop(), "are given as"),
        (lambda record: record["moves"].append({"move": "roll"}), "This game is over"),
        (lambda record: record["scores"].reverse(), "The scores are given as"),
        (lambda record: record.update(winners=[0, 1]), "The winners are given as [0, 1]"),
    ],
)
def test_the_first_thing_tampered_with_is_named(change, named):
    result = verify(altered(change))
    assert result.exit_code == 1
    assert named in result.stdout


def test_any_one_altered_die_is_found():
    for number, step in enumerate(LOG.steps):
        if step.dice:
            record = json.loads(write_record(LOG))
            record["moves"][number]["dice"] = record["moves"][number]["dice"][:-1] + str(step.dice[-1] % 6 + 1)
            assert re.search(rf"Move {number + 1} .* has the dice", verify(json.dumps(record)).stdout)


@pytest.mark.parametrize("content", [b"", b"\x89PNG\xff", b"[]", b"[" * 100_000, b'{"farkle_record": 3}'], ids=range(5))
def test_what_is_no_record_is_refused_in_a_line(content):
    result = verify(content)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)


def test_the_checker_in_the_docs_works():
    docs = (Path(__file__).parents[2] / "docs/reference/fair-dice.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", docs, re.DOTALL)[1], names)
    names["check"](json.loads(write_record(LOG)))
    with pytest.raises(AssertionError):
        names["check"](json.loads(altered(lambda record: record["moves"][0].update(dice="666666"))))
    assert names["faces"](bytes(32), "1234", 1, 1) == "611124"


def test_it_shows_what_it_vouches_for():
    game = list(replay(LOG))[-1].after
    printed = verify(write_record(replace(LOG, computers=(False, False, True)))).stdout
    [left] = [number for number, seat in enumerate(game.seats) if seat.resigned]
    assert f"Winner: seat {game.winners[0]}." in printed
    assert re.findall(r"seat \d +(person|computer)", printed) == ["person", "person", "computer"]
    assert re.findall(r"seat (\d).* resigned", printed) == [str(left)]


@pytest.mark.parametrize("junk", [None, True, -1, 10**30, 1.5, "", "\ud800", "FK-\ud800", "resign 9", [[]], {}])
def test_junk_in_any_field_gets_one_line(junk):
    record = json.loads(write_record(replace(LOG, steps=LOG.steps[:4])))
    places = [(record, key) for key in record] + [(record["moves"], 0), (record["computers"], 0)]
    places += [(move, key) for move in record["moves"] for key in ("turn", "seat", "move", "roll", "dice")]
    for holder, key in places:
        was = holder.copy()
        holder[key] = junk
        result = verify(json.dumps(record))
        assert result.exception is None or isinstance(result.exception, SystemExit), key
        assert result.exit_code == 0 or result.output.count("\n") == 1
        holder.clear()
        (holder.update if isinstance(holder, dict) else holder.extend)(was)


def test_null_dice_are_not_passed():
    result = verify(altered(lambda record: next(m for m in record["moves"] if "dice" not in m).update(dice=None)))
    assert (result.exit_code, "throws no dice" in result.stdout) == (1, True)
