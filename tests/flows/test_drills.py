"""`/farkle coach` and its drills, and the part of a review that is the reader's own."""

import io
import json
import re

import pytest
from PIL import Image

from farkle_bot.ai import tables
from farkle_bot.model.drills import BACK_AFTER
from farkle_bot.store import drills
from farkle_cogs import drills as drills_cog
from tests.ai.games import SHORT, hold_solver, solved
from tests.flows.test_coach import QUICK, attachment
from tests.harness import books, faults
from tests.harness.messages import buttons, enabled, faces, selected, text, who_is_up

TIMID = ("122346", "1")
"""A bank of 100 with five dice left."""


@pytest.fixture(autouse=True)
def short_is_solved(server):
    tables.save(server.database.with_name(f"{server.database.name}.solved"), solved(SHORT))


async def timid_game(server, turns=2, bank=TIMID, **options):
    """Ann banks too early, and Bob farkles until he resigns."""
    await server.start(server.ann, server.bob, **{"target": "2000"} | options)
    for _ in range(turns):
        await server.turn(server.ann, *bank)
        await server.turn(server.bob, "223346")
    await server.slash(server.bob, "leave")


async def first_drill(server, user):
    return (await server.press(user, "Practise", (await server.slash(user, "coach")).response)).response


def queue(server, user):
    return [drill.id for drill in server.query(drills.waiting, user.id)]


async def test_a_review_opens_on_the_readers_own_three_with_reasons(server):
    await server.start(server.ann, server.bob, target="2000")
    for _ in range(4):
        await server.turn(server.ann, *TIMID)
        await server.turn(server.bob, "111234", "1")
    await server.slash(server.bob, "leave")

    anns, bobs, cats = [text(await server.slash(user, "review")) for user in (server.ann, server.bob, server.cat)]

    assert anns.splitlines()[1] == "### Your costliest decisions"
    assert re.findall(r"\*\*(.*)\*\*, turn", anns) == ["Ann"] * 3
    assert anns.count("5 dice score 92% of the time, for 245 on average: worth risking 100.") == 3
    assert re.findall(r"\*\*(.*)\*\*, turn", bobs) == re.findall(r"\*\*(.*)\*\*, turn", cats) == ["Bob"] * 3
    assert "Your costliest" not in cats


async def test_bank_on_a_second_board_of_a_drill_is_refused_and_redrawn_once_the_selection_has_changed(server):
    await timid_game(server, bank=("152236", "15"))
    first, second = [await first_drill(server, server.ann) for _ in range(2)]
    await server.select(server.ann, "5", first)
    assert "selected dice had changed" in text(await server.press(server.ann, "Bank 150", second))
    assert (selected(second), enabled(second, "Bank 50")) == ("5", True)


async def test_a_habit_is_named_only_once_there_is_evidence(server):
    nothing = await server.slash(server.ann, "coach")
    assert (nothing.ephemeral, "Finish a game" in text(nothing), buttons(nothing.response)) == (True, True, [])
    for _ in range(2):
        await timid_game(server, turns=3)
    assert "No habit stands out" in text(await server.slash(server.ann, "coach"))
    await timid_game(server)

    report = await server.slash(server.ann, "coach")

    assert report.ephemeral
    assert "Accuracy **0%** in 3 recent games" in text(report)
    assert "Costliest habit: Banking too early with 5 dice\nIt showed in 8 of 8 chances" in text(report)
    assert Image.open(io.BytesIO(await attachment(report))).size == (800, 400)
    assert "Finish a game" in text(await server.slash(server.bob, "coach"))


async def test_a_drill_is_a_real_board_that_is_answered_at_once_and_outlives_a_restart(server, monkeypatch):
    await server.start(server.ann, server.bob, target="2000")
    await server.turn(server.ann, "122356", "15")
    await server.slash(server.bob, "leave")
    board = await first_drill(server, server.ann)
    assert (board.ephemeral, faces(board), enabled(board, "Roll")) == (True, "122356", False)
    assert "from your game 1" in text(board)
    faults.slow_once(monkeypatch, drills_cog, "drill_board")
    await server.release(*[await server.hold_press(server.ann, face, board) for face in "15"])
    await server.restart()
    assert (selected(board), who_is_up(board), "At stake: **150**" in text(board)) == ("15", "Ann", True)

    await server.press(server.ann, "Roll", board)

    assert re.search(r"That lowers your chance of winning by [\d.]+%", text(board))
    assert "✅ keep `1`, roll 5 dice\nGiving up 50 cuts the farkle risk from 16% to 8%." in text(board)
    await server.press(server.ann, "Next", board)
    assert "missed before" in text(board)
    await server.press(server.ann, "Keep a 1", board)
    assert "A best move" in text(board)
    await server.press(server.ann, "Next", board)
    assert ("No drills are left" in text(board), buttons(board)) == (True, [])


async def test_a_missed_drill_comes_back_after_three_others_and_a_double_tap_counts_once(server):
    for _ in range(3):
        await timid_game(server)
    board = await first_drill(server, server.ann)
    missed, *others = queue(server, server.ann)
    taps = await server.release(*[await server.hold_press(server.ann, "Bank", board) for _ in range(2)])
    assert sum("already answered" in text(tap) for tap in taps) == 1
    assert queue(server, server.ann) == [*others[:BACK_AFTER], missed, *others[BACK_AFTER:]]
    assert server.query("SELECT sum(tries) FROM drills") == [(1,)]

    await server.press(server.ann, "Next", board)
    origins = []
    for _ in range(BACK_AFTER + 1):
        origins.append(text(board).splitlines()[0])
        await server.press(server.ann, "Skip", board)
    assert ["made for your habit" in each for each in origins] == [True, False, True, False]
    assert "missed before" in origins[-1]


async def test_the_coach_works_outside_a_server_and_waits_for_new_rules(server, worker, monkeypatch):
    release = hold_solver(monkeypatch)
    await server.start(server.ann, server.bob, rules="basic", target="1000")
    await server.turn(server.ann, *TIMID)
    await server.slash(server.bob, "leave")
    answer = await server.slash(server.ann, "coach", server.channel_elsewhere())
    assert "still solving" in text(answer)
    release()
    await worker.until_solved(server, QUICK)
    await server.wait(3)
    assert "Accuracy **0%** in 1 recent game" in text(answer)


async def test_a_piggyback_can_be_drilled(server):
    server.configure(rules=SHORT.with_values({"piggyback": True}))
    await server.start(server.ann, server.bob)
    await server.turn(server.ann, "111234", "111")
    await server.turn(server.bob, "111234", "111")
    await server.turn(server.ann, "223346")
    await server.slash(server.bob, "leave")
    board = await first_drill(server, server.ann)
    assert "piggyback on the **1,000**" in text(board)
    await server.press(server.ann, "Piggyback", board)
    assert "A best move" in text(board)


async def test_drills_are_downloaded_and_erased_with_their_person(server):
    await timid_game(server, turns=1)
    board = await first_drill(server, server.ann)
    panel = (await server.slash(server.ann, "privacy")).response
    assert "your last 200 drills" in text(panel)
    kept = json.loads(await attachment(await server.press(server.ann, "Download", panel)))
    assert kept["drills"] == [
        {"game": 1, "own_mistake": True, "dice": "122346", "in_hand": 0, "scores": [0, 0], "tries": 0, "waiting": True}
    ]
    [drill] = server.query(drills.waiting, server.ann.id)

    await server.erase(server.ann)
    server.query(drills.add, server.ann.id, [drill])

    books.assert_nothing_of(server, [server.ann])
    assert "no longer kept" in text(await server.press(server.ann, "Bank", board))
