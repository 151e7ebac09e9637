import asyncio
import sys
import threading
from dataclasses import replace
from random import Random

import pytest

from farkle_bot.ai import tables
from farkle_bot.ai.hard import hard_move
from farkle_bot.ai.levels import Level
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.play import solving
from farkle_bot.play.computers import Computers
from tests.ai.games import SHORT, hold_solver, position, solved

QUICK = replace(PRESETS["basic"], target=1_000)
GAME = position("152236", rules=QUICK)


@pytest.fixture
async def computers(tmp_path):
    made = Computers(tmp_path / "solved")
    yield made
    await made.close()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110 (the queue's thread sets no event)
            await asyncio.sleep(0.02)


async def test_perfect_plays_as_hard_until_solved_and_the_table_outlives_the_bot(computers, tmp_path, monkeypatch):
    release = hold_solver(monkeypatch)
    assert await computers.choose(Level.PERFECT, GAME, 1, Random(1)) == hard_move(GAME)
    assert computers.caveat(Level.PERFECT, GAME) == "still solving"
    assert computers.caveat(Level.HARD, GAME) is None
    release()
    await until(lambda: computers.caveat(Level.PERFECT, GAME) is None)

    restarted = Computers(tmp_path / "solved")
    assert restarted.caveat(Level.PERFECT, GAME) is None
    assert restarted.caveat(Level.PERFECT, position("1", scores=(0, 0, 0), rules=QUICK)) == "estimate"
    assert restarted.caveat(Level.PERFECT, position("1", rules=replace(QUICK, piggyback=True))) == "estimate"
    assert (await restarted.solution(QUICK, 1)).first_player_wins == pytest.approx(solved(QUICK).first_player_wins)


async def test_a_damaged_table_is_made_again(computers, tmp_path, monkeypatch):
    release = hold_solver(monkeypatch)
    tables.save(tmp_path / "solved", solved(QUICK))
    [path] = (tmp_path / "solved").iterdir()
    path.write_bytes(path.read_bytes()[:100])
    assert await computers.solution(QUICK, 1) is None
    assert computers.caveat(Level.PERFECT, GAME) == "still solving"
    release()
    await until(lambda: computers.caveat(Level.PERFECT, GAME) is None)
    assert tables.load(tmp_path / "solved", QUICK)


async def test_a_folder_that_cannot_be_written_costs_only_the_cache(computers, tmp_path):
    (tmp_path / "solved").write_text("a file in the folder's place")
    computers.prepare(QUICK, 1)
    await until(lambda: computers.caveat(Level.PERFECT, GAME) is None)
    assert await computers.solution(QUICK, 1)


async def test_a_failed_solve_is_logged_once_and_perfect_says_how_it_plays(computers, monkeypatch, logged_errors):
    monkeypatch.setattr(solving, "_WORKER", (sys.executable, "-c", "raise MemoryError"))
    computers.prepare(QUICK, 1)
    await until(lambda: computers.cannot_solve(QUICK))
    assert await computers.choose(Level.PERFECT, GAME, 1, Random(1)) == hard_move(GAME)
    assert computers.caveat(Level.PERFECT, GAME) == "playing as Hard"
    assert "MemoryError" in logged_errors.pop().getMessage()


async def test_closing_ends_a_running_solve(computers):
    computers.prepare(replace(CLASSIC, target=20_000), 1)
    await until(lambda: computers._queue._process)
    await computers.close()
    assert computers._queue._process.returncode not in (None, 0)


async def test_a_server_that_keeps_changing_its_rules_waits_its_turn(monkeypatch):
    order, started, go = [], threading.Event(), threading.Event()
    queue = solving.SolveQueue(lambda rules, packed: order.append(rules.opening))
    monkeypatch.setattr(queue, "_solve", lambda rules: started.set() or go.wait())
    queue.ask(replace(SHORT, opening=50), guild_id=1)
    await until(started.is_set)
    for opening in range(50, 1_050, 50):
        queue.ask(replace(SHORT, opening=opening), guild_id=1)
    for guild_id in (2, 3):
        queue.ask(replace(SHORT, opening=5_000), guild_id)
    go.set()
    await until(lambda: 1_000 in order)
    queue.close()
    assert order == [50, 900, 5_000, 950, 1_000]


async def test_a_long_solve_gives_way_and_is_taken_up_again(monkeypatch):
    slow = replace(SHORT, opening=50)
    pause = f"import sys, time; time.sleep(1.5 * (sys.argv[1] == {write_code(slow)!r})); print(1)"
    monkeypatch.setattr(solving, "_WORKER", (sys.executable, "-S", "-c", pause))
    monkeypatch.setattr(solving, "FAIR_SHARE", 0)
    order = []
    queue = solving.SolveQueue(lambda rules, packed: order.append(rules))
    queue.ask(slow, guild_id=1)
    queue.ask(SHORT, guild_id=2)
    await until(lambda: len(order) == 2)
    queue.close()
    assert order == [SHORT, slow]
