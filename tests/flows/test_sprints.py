"""Sprints: the same short run for everyone, at once and in private."""

import pytest

from farkle_bot.engine.dice import seed_hash
from farkle_bot.model import sprint as rules
from farkle_bot.model.tournament import Entrant, Phase
from farkle_bot.store import privacy, tournaments
from tests.harness import books
from tests.harness.messages import buttons, enabled, faces, text, who_is_up
from tests.harness.sprint import Sprint


async def test_everyone_plays_at_once_and_the_table_shows_only_a_count_until_the_podium(server):
    sprint = await Sprint.begin(server, server.bob, server.cat)
    assert server.pinged_by("has begun") == [{server.ann.id, server.bob.id, server.cat.id}]
    waiting = sprint.text

    await sprint.run(server.cat, banks=2, turns=4)
    assert sprint.text == waiting
    await sprint.run(server.bob, banks=3)
    await server.wait(2)
    assert "**1 of 3** finished" in sprint.text
    assert "3,000" not in "".join(map(text, server.channel.history(viewer=server.ann)))

    await sprint.run(server.ann, banks=1)
    await sprint.run(server.cat, turns=1)
    await server.wait(2)
    assert "Bob is the champion" in sprint.text
    assert [line.split()[-1] for line in sprint.text.splitlines()[2:5]] == ["Bob", "Cat", "Ann"]
    assert server.pinged_by(f"{server.bob.mention} is the champion") == [{server.bob.id}]
    assert "**Cat** ◀" in text(await sprint.press(server.cat, "My place"))
    assert sprint.state.wound_up
    assert not server.query("SELECT * FROM entries")


async def test_the_dice_are_the_same_and_their_seed_is_secret_until_the_end(server):
    server.configure(hints=True)
    sprint = await Sprint.begin(server, server.bob)
    assert seed_hash(sprint.state.seed) in sprint.text
    boards = [(await sprint.press(user, "Play")).response for user in (server.ann, server.bob)]
    for user, board in zip((server.ann, server.bob), boards, strict=True):
        await server.roll(user, board=board)
    assert faces(boards[0]) == faces(boards[1]) != ""
    assert "Hint" not in [each["label"] for each in buttons(boards[0])]

    done = await sprint.run(server.cat)
    [(game,)] = server.query("SELECT max(id) FROM games")
    for answer in (
        await server.press(server.cat, "Verify", done),
        await server.press(server.cat, "Review", done),
        await server.slash(server.ann, "verify", game=game),
        await server.slash(server.ann, "review", game=game),
    ):
        assert "<t:" in text(answer)
        assert not answer.response.attachments
    assert sprint.state.seed.hex().encode() not in server.query(privacy.export, server.cat.id)

    await server.wait(rules.LASTS)
    assert (await server.press(server.cat, "Verify", done)).response.attachments


async def test_when_time_is_up_what_was_banked_counts_and_no_run_goes_on(server):
    sprint = await Sprint.begin(server, server.bob, server.cat)
    board = await sprint.run(server.bob, banks=2, turns=2)
    await sprint.run(server.dan, banks=1)  # A latecomer.
    await server.wait(rules.LASTS - 5)
    assert sprint.state.is_live
    await server.wait(10)

    assert ("Bob is the champion" in sprint.text, "Dan" in sprint.text, "Cat" in sprint.text) == (True, True, False)
    assert "Run over: 2,000" in text(board)
    assert not server.query("SELECT * FROM open_games")
    [call] = server.messages_saying("has begun")
    assert "is over" in text(await server.press(server.cat, "Play", call))


async def test_it_takes_two_to_start_and_two_to_make_a_champion(server):
    sprint = await Sprint.open(server)
    assert "needs 2 players" in text(await sprint.press(server.ann, "Start"))
    await sprint.press(server.bob, "Join")
    await sprint.press(server.ann, "Start")
    await sprint.run(server.ann, banks=5)
    await server.wait(rules.LASTS + 1)
    assert "no champion" in sprint.text
    assert not server.query("SELECT * FROM champions")


async def test_a_tie_for_first_goes_to_a_roll_off(server):
    sprint = await Sprint.begin(server, server.bob)
    for user in (server.ann, server.bob):
        await sprint.run(user, banks=1)
    await server.wait(2)
    assert ("roll-off" in sprint.text, sprint.text.count("🥇"), sprint.text.count("🥈")) == (True, 1, 1)


async def test_two_hundred_fit_and_one_more_does_not(server):
    sprint = await Sprint.open(server)
    crowd = tuple(Entrant(1_000 + number, f"{'W' * 29}{number:03}") for number in range(198))
    server.query(tournaments.change, sprint.state.id, lambda now: now.but(entrants=(*now.entrants, *crowd)))
    await sprint.press(server.bob, "Join")
    assert ("200 players" in sprint.text, enabled(sprint.message, "Join")) == (True, False)
    await sprint.press(server.ann, "Start")
    assert list(map(len, server.pinged_by("has begun"))) == [100, 100]
    assert "it takes 200" in text(await sprint.press(server.cat, "Play"))
    assert buttons((await sprint.press(server.mod, "Organise")).response)


async def test_two_presses_of_play_make_one_run(server):
    sprint = await Sprint.begin(server, server.bob)
    await server.release(*[await server.hold_press(server.ann, "Play", sprint.message) for _ in range(2)])
    await sprint.run(server.ann, banks=1)
    assert "Run over: 1,000" in text(await sprint.press(server.ann, "Play"))
    assert server.query("SELECT count(*) FROM games") == [(1,)]


@pytest.mark.parametrize(("down_for", "goes_on"), [(900, True), (7_200, False)])
async def test_downtime_is_given_back_unless_everyone_will_have_gone(server, down_for, goes_on):
    sprint = await Sprint.begin(server, server.bob)
    await sprint.run(server.ann, banks=1)
    await sprint.run(server.bob, banks=2, turns=2)
    await server.restart(down_for)
    await server.wait(60)
    assert sprint.state.is_live == goes_on
    if goes_on:
        await sprint.run(server.bob, turns=3)
        await server.wait(2)
    assert len(server.messages_saying(f"{server.bob.mention} is the champion")) == 1
    assert len(server.messages_saying("has begun")) == 1


async def test_someone_who_withdraws_or_is_removed_holds_nobody_up(server):
    sprint = await Sprint.begin(server, server.bob, server.cat, server.dan)
    await sprint.run(server.cat, banks=3, turns=3)
    await sprint.run(server.dan, banks=5)
    await server.press(server.cat, "Withdraw", (await sprint.press(server.cat, "Withdraw")).response)
    await sprint.remove(server.mod, server.dan)
    await sprint.run(server.bob, banks=1)
    await sprint.run(server.ann)
    await server.wait(2)
    assert ("Bob is the champion" in sprint.text, "Cat" in sprint.text, "Dan" in sprint.text) == (True, False, False)
    assert not server.query("SELECT * FROM open_games")


async def test_cancelling_ends_every_run(server):
    sprint = await Sprint.begin(server, server.bob)
    await sprint.run(server.bob, turns=1)
    await server.press(server.mod, "Cancel", await sprint.ask_to_cancel(server.mod))
    assert (sprint.state.phase, server.query("SELECT * FROM open_games")) == (Phase.CANCELLED, [])


async def test_a_sprint_shares_its_channel_with_a_game(server):
    sprint = await Sprint.begin(server, server.bob)
    await sprint.run(server.bob, turns=1)
    await server.start(server.cat, server.bob)
    assert "A sprint in" in text(await server.slash(server.bob, "games"))
    assert who_is_up(server.board()) == "Cat"


async def test_erasing_after_its_end_leaves_nothing(server):
    eve = server.member("Evelyn")
    sprint = await Sprint.begin(server, eve)
    await sprint.run(eve, banks=1)
    await sprint.run(server.ann)
    await server.wait(2)
    assert "Done" in text(await server.erase(eve))
    books.assert_nothing_of(server, [eve])
    assert "Evelyn" not in text(await sprint.press(server.ann, "My place"))


async def test_a_target_is_refused(server):
    assert "no target" in text(await server.slash(server.ann, "tournament", format="sprint", target="5k"))
