"""What the bot announces happens, at the time that it printed. The simulated Discord begins on Thursday 1 January."""

import pytest

from farkle_bot.model.tournament import Cause, Phase
from farkle_bot.store import nights, tournaments
from tests.flows.test_nights import nightly, stamp, starts
from tests.harness.knockout import Knockout
from tests.harness.messages import buttons, text
from tests.harness.sprint import Sprint


def state(server, number):
    return server.query(tournaments.load, number)


async def press(server, number, label, *users):
    sheet = server.message(state(server, number).messages.board_id)
    return [await server.press(user, label, sheet) for user in users]


async def night_list(server):
    return (await server.press(server.admin, "Game nights", server.messages_saying("standing game night")[0])).response


@pytest.mark.parametrize("typed_at", ["10:00", "15:00"])
async def test_a_tournament_for_sunday_and_the_nights_before_it_are_all_held(server, typed_at):
    await nightly(server)
    await server.jump_to(f"2026-01-01T{typed_at}")
    await server.slash(server.ann, "tournament", at="sunday 18:00", format="sprint")
    sunday = server.query(tournaments.opened_by_hand_in, server.channel.id).id
    await press(server, sunday, "Join", server.bob)
    await server.jump_to("2026-01-01T15:01")
    tonight = server.tournament_in(server.channel).id
    await press(server, tonight, "Join", server.bob, server.cat)
    await server.restart()
    await server.jump_to("2026-01-01T20:00")
    assert (state(server, tonight).phase, state(server, sunday).phase) == (Phase.PLAYING, Phase.SIGN_UP)
    await server.jump_to("2026-01-04T18:00")
    assert state(server, sunday).phase is Phase.PLAYING


async def test_a_sheet_with_a_time_offers_no_earlier_start(server):
    sheet = (await server.slash(server.ann, "tournament", at="sunday 18:00")).response
    assert [each["label"] for each in buttons(sheet)] == ["Join", "Leave", "Organise"]


async def test_each_sign_up_opens_when_it_was_announced(server):
    await nightly(server)
    announced = text(await nightly(server, "friday 21:00", "weekly"))
    assert f"opens <t:{stamp('2026-01-01T21:00')}:R>" in announced
    for moment, opened in (("01T14:00", 1), ("01T20:59", 1), ("01T21:00", 2), ("02T13:59", 2), ("02T14:00", 3)):
        await server.jump_to(f"2026-01-{moment}")
        assert len(starts(server)) == opened, moment
    assert starts(server) == ["01-01 20:00", "01-02 21:00", "01-02 20:00"]


async def test_two_knockouts_without_threads_share_the_channel_and_both_finish(server):
    channel = server.channel_without("create_public_threads")
    await server.jump_to("2026-01-01T19:58")
    knockout = await Knockout.open(server, 3, channel)
    await server.slash(server.admin, "tournament", channel, at="20:00", repeat="daily", rules="tavern", target="1000")
    for person in knockout.people.values():
        await knockout.press(person, "Join")
    await server.press(server.ann, "Start", server.message(state(server, 1).messages.board_id, channel))
    await server.jump_to("2026-01-01T20:00")
    assert [state(server, number).phase for number in (1, 2)] == [Phase.PLAYING] * 2
    await knockout.finish()
    assert None not in [state(server, number).champion for number in (1, 2)]


async def test_one_person_can_run_in_two_sprints_of_one_channel(server):
    await server.jump_to("2026-01-01T19:58")
    await Sprint.begin(server, server.bob)
    await nightly(server)
    await press(server, 2, "Join", server.ann, server.bob)
    await server.jump_to("2026-01-01T20:00")
    boards = [(await press(server, number, "Play", server.ann))[0].response for number in (1, 2)]
    for board in boards * 5:
        await server.turn(server.ann, "111234", "111", board)
    assert [state(server, number).run_of(server.ann.id).score for number in (1, 2)] == [5_000] * 2


async def test_the_command_posts_the_next_tournament_again_and_links_to_the_others(server):
    await server.slash(server.ann, "tournament", at="sunday 18:00")
    await nightly(server)
    await server.jump_to("2026-01-01T15:00")
    again = await server.slash(server.bob, "tournament")
    assert again.response.id == state(server, 2).messages.board_id
    assert str(state(server, 1).messages.board_id) in text(again.followups[0])
    assert "already has a tournament" in text(await server.slash(server.bob, "tournament", format="sprint"))


async def test_a_deleted_channel_cancels_all_its_tournaments(server):
    await server.jump_to("2026-01-01T15:00")
    await nightly(server)
    await server.slash(server.ann, "tournament", at="sunday 18:00")
    server.env.backend.delete_channel(server.channel.id)
    await server.env.settle()
    assert [state(server, number).cause for number in (1, 2)] == [Cause.CHANNEL_LOST] * 2


@pytest.mark.parametrize("changed_at", ["10:00", "15:00"])
async def test_a_new_time_zone_moves_only_the_nights_that_were_not_announced(server, changed_at):
    await nightly(server)
    await server.jump_to(f"2026-01-01T{changed_at}")
    server.configure(time_zone="Europe/Berlin")
    for moment in ("01T15:01", "01T20:00", "02T13:00"):
        await server.jump_to(f"2026-01-{moment}")
    assert starts(server) == ["01-01 20:00", "01-02 19:00"]


async def test_cancelling_a_night_can_be_undone_once_even_after_a_restart(server):
    await nightly(server)
    before, shown = server.query(nights.in_server, server.guild.id), await night_list(server)
    await server.press(server.admin, "Cancel", shown)
    await server.restart()
    await server.wait(30)
    await server.release(*[await server.hold_press(server.admin, "Undo", shown) for _ in range(2)])
    assert server.query(nights.in_server, server.guild.id) == before
    await server.jump_to("2026-01-01T14:00")
    assert starts(server) == ["01-01 20:00"]


async def test_undo_is_refused_once_another_night_has_taken_the_hour(server):
    await nightly(server)
    await server.press(server.admin, "Cancel", shown := await night_list(server))
    await nightly(server, "20:30")
    assert "within an hour" in text(await server.press(server.admin, "Undo", shown))
