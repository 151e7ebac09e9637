"""Solved tables, and the process that makes them."""

import asyncio
import pickle
import time
from dataclasses import replace

import pytest

from farkle_bot.ai import tables
from farkle_bot.ai.levels import Level
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.model.match import Caveat
from farkle_bot.play import solutions as solving
from farkle_bot.play.background import Background
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Clock, Timekeeper
from farkle_bot.play.computers import Computers
from farkle_bot.play.solutions import Solutions, Solved, unpacked
from farkle_bot.play.worker import Worker
from tests.ai.games import SHORT, hold_solver, position, solved
from tests.harness.faults import until

QUICK = replace(PRESETS["basic"], target=1_000)
GAME = position("152236", rules=QUICK)


@pytest.fixture
async def background():
    yield (made := Background(Timekeeper(Clock())))
    await made.close()


@pytest.fixture
def solutions(tmp_path, background):
    return Solutions(tmp_path / "solved", background)


def caveat(solutions, game=GAME, level=Level.PERFECT):
    return Computers(solutions, Chance()).caveat(level, game)


async def test_perfect_says_that_it_is_solving_and_the_table_outlives_the_bot(
    solutions, background, tmp_path, monkeypatch
):
    release = hold_solver(monkeypatch)
    assert await solutions.get(QUICK, 1, "a game") is None
    assert (caveat(solutions), caveat(solutions, level=Level.HARD)) == (Caveat.SOLVING, None)
    release()
    await until(lambda: not solutions._solving)

    restarted = Solutions(tmp_path / "solved", background)
    assert caveat(restarted) is None
    assert caveat(restarted, position("1", scores=(0, 0, 0), rules=QUICK)) is Caveat.ESTIMATE
    assert caveat(restarted, position("1", rules=replace(QUICK, piggyback=True))) is Caveat.ESTIMATE
    found = unpacked(await restarted.get(QUICK, 1, "a game"))
    assert found.first_player_wins == pytest.approx(solved(QUICK).first_player_wins)


async def test_a_damaged_table_is_made_again(solutions, tmp_path):
    tables.save(tmp_path / "solved", solved(QUICK))
    [path] = (tmp_path / "solved").iterdir()
    path.write_bytes(path.read_bytes()[:100])
    assert await solutions.get(QUICK, 1, "a game") is None
    assert caveat(solutions) is Caveat.SOLVING
    await until(lambda: not solutions._solving)
    assert tables.load(tmp_path / "solved", QUICK)


async def test_the_tables_held_in_memory_are_limited_by_size_and_come_back_from_disk(solutions, tmp_path, monkeypatch):
    made = [replace(solved(QUICK), rules=replace(solved(QUICK).rules, opening=n)) for n in (50, 100, 150)]
    monkeypatch.setattr(solving, "MOST_HELD", 2.5 * len(tables.pack(made[0])))
    for solution in made:
        tables.save(tmp_path / "solved", solution)
        await solutions.get(solution.rules, 1, "a game")
    assert [rules.opening for rules in solutions._loaded] == [100, 150]
    assert unpacked(await solutions.get(made[0].rules, 1, "a game")).rules.opening == 50


def test_a_table_goes_to_the_worker_packed_even_once_it_has_been_used():
    table = Solved(QUICK, tables.pack(solved(QUICK)))
    before = pickle.dumps(table)
    assert unpacked(table)
    assert pickle.dumps(table) == before


async def test_a_folder_that_cannot_be_written_costs_only_the_cache(solutions, tmp_path):
    (tmp_path / "solved").write_text("a file in the folder's place")
    solutions.want(QUICK, 1, "a game")
    await until(lambda: not solutions._solving)
    assert await solutions.get(QUICK, 1, "a game")


async def test_a_failed_solve_is_logged_once_and_perfect_says_how_it_plays(solutions, monkeypatch, logged_errors):
    monkeypatch.setattr(solving, "_solve_and_pack", time.sleep)
    solutions.want(QUICK, 1, "a game")
    await until(lambda: solutions.has_failed(QUICK))
    assert await solutions.get(QUICK, 1, "a game") is None
    assert (caveat(solutions), solutions._solving) == (Caveat.UNSOLVABLE, {})
    assert "TypeError" in logged_errors.pop().getMessage()


@pytest.mark.parametrize("how", ["nobody wants it", "the bot stops"])
async def test_a_running_solve_is_ended(solutions, background, how):
    for game in ("one game", "another"):
        solutions.want(replace(CLASSIC, target=20_000), 1, game)
    process = await until(lambda: solutions._worker._process)
    solutions.forget("one game")
    assert solutions._solving

    solutions.forget("another") if how == "nobody wants it" else await background.close()

    assert await until(lambda: process.returncode) < 0


@pytest.fixture
def started(monkeypatch):
    """Each solve that has begun, by its opening, with the future that ends it."""
    begun = []

    async def run(_worker, _job, rules):
        begun.append((rules.opening, end := asyncio.get_running_loop().create_future()))
        return await end

    monkeypatch.setattr(Worker, "run", run)
    return begun


async def test_a_server_that_keeps_changing_its_rules_waits_its_turn(solutions, started):
    for opening, guild_id in ((50, 1), (100, 1), (150, 1), (5_000, 2), (5_000, 3)):
        solutions.want(replace(SHORT, opening=opening), guild_id, object())
    for number in range(4):
        await until(lambda: started[number:])  # noqa: B023
        started[number][1].set_result(b"a table")
    assert [opening for opening, _ in started] == [50, 5_000, 100, 150]


async def test_a_long_solve_gives_way_and_is_taken_up_again(solutions, started, monkeypatch):
    monkeypatch.setattr(solving, "FAIR_SHARE", 0.001)
    for guild_id, opening in enumerate((50, 100)):
        solutions.want(replace(SHORT, opening=opening), guild_id, object())
    await until(lambda: started[1:])
    started[1][1].set_result(b"a table")
    await until(lambda: started[2:])
    assert [opening for opening, _ in started] == [50, 100, 50]


async def test_a_long_solve_gives_way_only_a_few_times(solutions, started, monkeypatch):
    monkeypatch.setattr(solving, "FAIR_SHARE", 0.001)
    solutions.want(replace(SHORT, opening=50), 0, "a long game")
    for number in range(1, 5):
        await until(lambda: started[2 * number - 2 :])  # noqa: B023
        solutions.want(replace(SHORT, opening=100 * number), number, number)
        if number < 4:
            await until(lambda: started[2 * number - 1 :])  # noqa: B023
            started[-1][1].set_result(b"a table")
    await asyncio.wait([started[-1][1]], timeout=0.3)  # Past the moment at which it would give way.
    started[-1][1].set_result(b"a table")
    await until(lambda: started[7:])
    assert [opening for opening, _ in started] == [50, 100, 50, 200, 50, 300, 50, 400]


async def test_a_person_has_one_solve_at_a_time(solutions, started):
    for opening in (50, 100, 150):
        solutions.want(replace(SHORT, opening=opening), 1, "a person")
    assert [rules.opening for rules in solutions._solving] == [150]
