"""What a review, a report and the drills are made from, and when a game's dice may be seen."""

import asyncio
import re

import pytest

from farkle_bot.ai import tables
from farkle_bot.ai.levels import Level
from farkle_bot.ai.review import review as review_log
from farkle_bot.engine.moves import Bank, Roll
from farkle_bot.engine.record import Verified
from farkle_bot.model.match import Player
from farkle_bot.play.coach import checked_record
from farkle_bot.play.heavy import Asker
from farkle_bot.store import drills, games
from farkle_bot.ui.coach.chart import draw_chart
from farkle_bot.ui.coach.drill import answer_card
from farkle_bot.ui.coach.hint import hint_card
from farkle_bot.ui.coach.report import report_card
from farkle_bot.ui.coach.review import review_card
from farkle_bot.ui.faces import AS_TEXT
from tests.ai.games import SHORT, solved
from tests.harness.messages import text
from tests.play import test_daily as daily
from tests.play.room import ANN, BOB, MOD
from tests.play.words import refusal, shown

TIMID = ("122346", "1")
"""This banks 100 with five dice left."""


@pytest.fixture(autouse=True)
def short_is_solved(room):
    tables.save(room.database.with_name(f"{room.database.name}.solved"), solved(SHORT))


async def never_waits():
    raise AssertionError("the coach had to wait for a solve")


async def hint(room, actor):
    match, choices = await room.play.coach.hint(actor, room.id, room.match.position, never_waits)
    return text(shown(hint_card(match.running(), choices, match.selected_dice, AS_TEXT)))


async def review(room, actor):
    match, reviewed = await room.play.coach.review(actor, room.id, never_waits)
    assert draw_chart(reviewed)
    return text(shown(review_card(match, reviewed, AS_TEXT, match.seat_of(actor.user_id))))


async def report(room, actor):
    return text(shown(report_card(await room.play.coach.report(Asker.of(actor), never_waits))))


async def timid_game(room, turns=2, bank=TIMID, target="2000", rules=None):
    """Ann banks too early, and Bob farkles until he resigns."""
    await room.start(ANN, BOB, target=target, rules=rules)
    for _ in range(turns):
        await room.turn(ANN, *bank)
        await room.turn(BOB, "223346")
    if room.match.is_open:
        await room.games.leave(BOB)


def queue(room):
    return [drill.id for drill in room.query(drills.waiting, ANN.user_id)]


async def test_a_practice_game_is_coached_in_points(room):
    await room.open(ANN, computers=0, rules="boxed", target="1000")
    await room.roll(ANN, "152236")
    assert "Points given up" in await hint(room, ANN)
    await room.play_out(ANN)
    assert "Points ahead" in await review(room, ANN)


async def test_a_daily_run_stays_sealed_until_its_day_closes(room):
    await daily.run(room, ANN)
    for action in (room.play.coach.unsealed_log(room.match), review(room, ANN)):
        assert "Others may still play these dice" in await refusal(action)
    await room.jump(daily.DAY)
    assert (await room.play.coach.unsealed_log(room.match)).seed == room.match.dice.seed
    assert "Review of game" in await review(room, ANN)


async def test_the_game_that_was_just_called_off_has_a_record_but_no_review(room):
    for stopper in (ANN, MOD):
        await room.open(ANN, computers=0)
        await room.press(ANN, Roll)
        await room.games.stop(stopper)
    match = await room.play.coach.game_to_verify(ANN, 0)
    _, outcome = checked_record(await room.play.coach.unsealed_log(match))
    assert (match.id, type(outcome)) == (2, Verified)
    assert "Game 2 has no result" in await refusal(room.play.coach.review(ANN, 0, never_waits))


async def test_eight_long_names_fit_a_review_and_stay_text(room):
    players = [ANN._replace(player=Player(number + 1, f"{number}" + "*_" * 12 + "@here")) for number in range(8)]
    await room.start(*players, target="2000")
    for player in players:
        await room.turn(player, "152236", "5")
    for player in players[1:]:
        await room.games.leave(player)
    said = await review(room, players[0])
    assert said.count("leaving and timeouts") == 8
    assert "@here" not in said
    assert len(said) <= 4_000


async def test_a_review_holds_a_person_to_their_own_play_and_their_own_turns(room):
    await room.open(ANN, computers=1, level=Level.EASY, target="2000")
    await room.turn(ANN, "223346")
    room.chance.script("111552")
    while room.match.player_up.level:
        await room.wait(2.1)
    await room.turn(ANN, "111234", "1")
    await room.games.leave(ANN)

    said = await review(room, ANN)

    ann, _ = review_log(room.query(games.load_log, room.match), solved(SHORT)).seats
    assert f"play **−{100 * ann.lost:.1f}%**" in said
    assert re.findall(r"\*\*(.*)\*\*, turn (\d+)", said) == [("Ann", "2")]


@pytest.mark.parametrize("roll", [None, "223345", "111555"])
async def test_resigning_a_practice_game_is_no_gain(room, roll):
    await room.open(ANN, computers=0, opening="1000")
    await room.turn(ANN, "223346")
    if roll:
        await room.roll(ANN, roll)
    await room.games.leave(ANN)
    said = await review(room, ANN)
    assert ("timeouts **+" in said, "timeouts **−" in said) == (False, bool(roll))


async def test_a_review_for_someone_who_never_rolled_has_nothing_to_say(room):
    await room.start(ANN, BOB, target="2000")
    await room.turn(ANN, *TIMID)
    await room.games.leave(BOB)
    assert "Nothing to review" in await review(room, BOB)


async def test_a_review_does_not_put_a_stand_ins_moves_down_to_the_reader(room):
    await room.start(ANN, BOB, target="2000")
    await room.turn(ANN, *TIMID)
    await room.games.go_away(BOB, room.id)
    await room.play_out(ANN)
    said = await review(room, BOB)
    assert ("Costliest decisions" in said, "Your costliest" in said) == (True, False)
    assert "Finish a game" in await report(room, BOB)


async def test_the_report_shows_how_accuracy_has_moved(room):
    for keep in ("1", "1", "111", "111"):
        await room.start(ANN, BOB, target="2000")
        await room.turn(ANN, "111234", keep)
        await room.games.leave(BOB)
    assert "From 0% in the older half to 100% in the newer." in await report(room, ANN)


async def test_drills_wait_for_no_solve_and_many_taps_fill_the_queue_once(room):
    for _ in range(3):
        await timid_game(room)
    await timid_game(room, turns=1, rules="zonk", target="1000", bank=("111234", "111"))
    taps = await asyncio.wait_for(asyncio.gather(*[room.play.drills.next(Asker.of(ANN)) for _ in range(3)]), 60)
    assert ([drill.id for drill in taps], len(queue(room))) == (queue(room)[:1] * 3, 12)


async def test_no_drill_or_figure_comes_from_a_running_game_an_open_day_or_a_hinted_game(room):
    await daily.begin(room, ANN)
    for _ in range(10):
        await room.turn(ANN, *TIMID)
    await room.open(ANN, computers=0)
    await room.roll(ANN, TIMID[0])
    await hint(room, ANN)
    await room.bank(ANN)
    await room.games.leave(ANN)
    await room.start(ANN, BOB, target="2000")
    await room.turn(ANN, *TIMID)
    assert "Finish a game" in await report(room, ANN)

    await room.games.stop(MOD)
    await room.jump(daily.DAY)
    drill = await room.play.drills.next(Asker.of(ANN))
    answer = await room.play.drills.answer(ANN.user_id, drill.id, drill.tries, Bank, shown=(1,))

    assert re.search(r"That costs \d+ points", text(shown(answer_card(answer, AS_TEXT))))
    assert room.query("SELECT DISTINCT kind FROM drills JOIN games ON games.id = game_id") == [("daily",)]


async def test_only_so_many_drills_are_kept_and_they_go_with_their_server(room):
    await timid_game(room, turns=1)
    drill = await room.play.drills.next(Asker.of(ANN))
    room.query(drills.add, ANN.user_id, [drill.but(step=None)] * 300)
    assert (len(queue(room)), drill.id in queue(room)) == (200, True)
    await room.play.db.write(lambda db: db.execute("DELETE FROM servers").rowcount)
    assert not queue(room)
