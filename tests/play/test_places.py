"""How the games of one channel share its places, and which of them a command means."""

import asyncio

import pytest

from farkle_bot.engine.parsing import parse_rules
from farkle_bot.model import actions, timing
from farkle_bot.model.game_commands import GameCommand, WhichGame, game_for_rules
from farkle_bot.model.location import ChannelPlace
from farkle_bot.model.match import Reason, Status
from farkle_bot.model.match_parts import Pause
from farkle_bot.model.places import WayIn
from farkle_bot.play.presence import Presence
from tests.harness.books import counted
from tests.play.room import ANN, BOB, CAT, CHANNEL, DAN, GUILD, MOD
from tests.play.words import refusal

FRIENDS, SOLO, PRIVATE = ChannelPlace.FRIENDS, ChannelPlace.SOLO, ChannelPlace.PRIVATE
SHORT = {"rules": "tavern", "target": "1000"}


def places(room):
    return [place for (place,) in room.query("SELECT place FROM open_games ORDER BY game_id")]


async def offered(action):
    """Await a command that must ask, and return the ids of the games that it offers."""
    with pytest.raises(WhichGame) as asked:
        await action
    return [match.id for match in asked.value.matches]


async def win_alone(room, actor):
    await room.open(actor, computers=1, **SHORT)
    await room.turn(actor, "111234", "111")


@pytest.fixture
async def busy(room):
    """Game 1 is Ann's public one, game 2 is Bob's private one, and game 3 is Cat's and Dan's."""
    await room.open(ANN, computers=1)
    await room.open(BOB, computers=1, rules="tavern")
    await room.start(CAT, DAN, rules="zilch")
    return room


async def test_a_channel_shows_one_game_of_one_person_beside_the_friends_table(busy):
    assert places(busy) == [SOLO, PRIVATE, FRIENDS]
    assert "already running" in await refusal(busy.open(MOD))


async def test_an_empty_lobby_stops_nobody_from_playing_computers(room):
    await room.open(ANN)
    await room.open(BOB, computers=1)
    await room.open(ANN, computers=1)
    assert places(room) == [FRIENDS, SOLO, PRIVATE]


async def test_a_double_click_on_play_now_opens_one_game(room):
    await room.open(ANN, computers=1)
    await asyncio.gather(room.open(BOB, computers=1), refusal(room.open(BOB, computers=1)))
    assert places(room) == [SOLO, PRIVATE]


async def test_a_game_of_ones_own_does_not_keep_one_from_opening_a_lobby(room):
    await room.open(ANN, computers=1)
    await room.open(ANN)
    assert places(room) == [SOLO, FRIENDS]


async def test_one_persons_rematch_does_not_wait_for_a_lobby_to_offer_new_rules_in(room):
    await win_alone(room, ANN)
    room.configure(rules=parse_rules("zilch"))
    await room.open(BOB)
    await room.rematch(ANN, 1)
    assert places(room) == [FRIENDS, SOLO]

    await room.turn(ANN, "111234", "111")
    await room.games.stop(BOB)
    await room.rematch(ANN, 3)
    assert room.match.setup.settings_changed


async def test_a_game_with_guests_needs_the_friends_table_only_to_await_someone(room):
    await room.open(ANN)
    await room.open(BOB, guests=["Kim"], computers=1)
    assert (places(room), [player.name for player in room.match.players][:2]) == ([FRIENDS, SOLO], ["Bob", "Kim"])
    assert "lobby is already open" in await refusal(room.open(CAT, guests=["Gran"], invited=[DAN.user_id]))


async def test_a_lobby_that_one_person_starts_with_guests_frees_the_friends_table(room):
    await room.open(ANN)
    await room.games.add_guests(ANN, room.id, ["Gran"])
    await room.games.begin(ANN, room.id)
    await room.start(BOB)
    assert places(room) == [SOLO, PRIVATE]


@pytest.mark.parametrize(("idle", "expected"), [(timing.IDLE - 5, [SOLO, PRIVATE]), (timing.IDLE, [PRIVATE, SOLO])])
async def test_only_an_idle_board_steps_aside_and_its_game_goes_on(room, idle, expected):
    table = await room.open(ANN, computers=1)
    await room.roll(ANN, "111523")
    await room.jump(idle)
    await room.open(BOB, computers=1)
    assert (places(room), table.match.place, table.match.game.turn.rolls) == (expected, expected[0], 1)


@pytest.mark.parametrize("is_erased", [False, True])
async def test_the_last_person_at_a_table_goes_private_even_if_they_have_a_private_game(room, is_erased):
    await room.open(ANN, computers=1)
    await room.open(BOB, computers=1)
    await room.start(CAT, BOB, computers=1)
    await (room.play.eraser.erase(CAT.user_id) if is_erased else room.games.leave(CAT))
    assert places(room) == [SOLO, PRIVATE, PRIVATE]
    assert [room.match.is_shown_to(each.user_id) for each in (BOB, CAT)] == [True, False]
    assert await offered(room.play.finder.table_meant(BOB, GameCommand.BOARD)) == [3, 2]


async def test_a_late_seat_makes_a_solo_board_the_friends_table_only_while_there_is_none(room):
    await room.open(ANN, computers=1)
    await room.games.ask_for_seat(BOB, 1)
    await room.open(CAT)
    assert "table for friends" in await refusal(room.games.let_in(ANN, 1, BOB.user_id, card_id=0))
    assert "table for friends" in await refusal(room.games.ask_for_seat(DAN, 1))
    await room.games.stop(CAT)
    await room.games.let_in(ANN, 1, BOB.user_id, card_id=0)
    assert places(room) == [FRIENDS]


async def test_a_private_game_takes_no_late_seat_and_no_unnamed_ruling(busy):
    assert "private" in await refusal(busy.games.ask_for_seat(MOD, 2))
    assert "private" in await refusal(busy.judging.skip(MOD, 2))
    assert "private" in await refusal(busy.games.stop(MOD, 2))


async def test_a_private_game_counts_and_only_its_player_can_share_it(room):
    await room.open(ANN, computers=1)
    await win_alone(room, BOB)
    assert counted(room) == {"Bob"}
    assert "private" in await refusal(room.games.share(ANN, 2))
    await room.games.share(BOB, 2)
    assert room.match.is_shown_to(ANN.user_id)


async def test_leaving_a_private_game_paused_is_no_way_out_of_a_loss(room):
    await room.open(ANN, computers=1)
    table = await room.open(BOB, computers=1)
    await room.turn(BOB, "111234", "111")
    await table.apply(lambda match: actions.pause(match, Pause.NO_TOKEN))
    await room.jump(timing.EXPIRY)
    await room.wait(timing.HORIZON)
    assert (room.match.status, room.match.winners, counted(room)) == (Status.FINISHED, [1], {"Bob"})


async def test_deleting_the_channel_or_removing_the_bot_reaches_every_game(busy):
    play = busy.play
    presence = Presence(play.db, play.clock, play.scheduler, play.tables, play.tournaments)
    await presence.end_play_in(CHANNEL)
    assert places(busy) == []
    for actor in (ANN, BOB):
        await busy.open(actor, computers=1)
    await presence.server_left(GUILD)
    assert (places(busy), busy.match.reason) == ([], Reason.BOT_REMOVED)


@pytest.mark.parametrize(("actor", "game_id"), [(ANN, 1), (BOB, 2), (CAT, 3)])
@pytest.mark.parametrize("command", [GameCommand.LEAVE, GameCommand.STOP, GameCommand.BOARD])
async def test_someone_who_sits_in_one_game_means_that_one(busy, command, actor, game_id):
    assert (await busy.play.finder.table_meant(actor, command)).match.id == game_id


async def test_a_moderator_is_asked_unless_they_name_a_player(busy):
    for command in (busy.games.stop(MOD), busy.judging.skip(MOD), busy.judging.remove(MOD, None)):
        assert await offered(command) == [3, 1]
    assert (await busy.judging.remove(MOD, BOB.user_id)).before.id == 2


async def test_a_moderator_with_a_game_of_their_own_is_asked_which_to_stop(busy):
    await busy.open(MOD, computers=1)
    assert await offered(busy.games.stop(MOD)) == [3, 1, 4]


async def test_the_rules_are_asked_about_only_where_they_differ(busy):
    async def rules_for(actor):
        return game_for_rules(GameCommand.RULES, actor, await busy.play.finder.open_here(actor))

    assert (await rules_for(BOB)).id == 2
    assert await offered(rules_for(MOD)) == [3, 1]
    await busy.games.stop(CAT)
    await busy.open(CAT)
    assert (await rules_for(MOD)).id == 4


async def test_looking_back_means_ones_own_game_and_a_bystander_is_asked(room):
    meant = room.play.finder.ended_game_meant
    for actor in (ANN, ANN, BOB):
        await win_alone(room, actor)
    assert [(await meant(actor, GameCommand.REVIEW)).id for actor in (ANN, BOB)] == [2, 3]
    assert await offered(meant(CAT, GameCommand.REVIEW)) == await offered(room.judging.void(MOD, 0)) == [3, 2]

    await room.jump(timing.IDLE)
    await win_alone(room, BOB)
    assert (await meant(CAT, GameCommand.REVIEW)).id == 4
    assert await offered(meant(ANN, GameCommand.REVIEW)) == [2, 4]


async def test_a_private_result_is_never_voided_unasked_or_offered_to_a_bystander(room):
    await room.open(ANN, computers=1)
    await win_alone(room, BOB)
    assert "No game has finished" in await refusal(room.play.finder.ended_game_meant(CAT, GameCommand.REVIEW))
    assert await offered(room.judging.void(MOD, 0)) == [2]
    assert (await room.judging.void(MOD, 2)).status is Status.VOID


async def test_the_servers_tables_are_listed_with_what_each_offers(busy):
    for channel_id in (20, 30):
        await busy.open(ANN._replace(channel_id=channel_id))

    async def can_see(channel_id):
        return channel_id != 30

    async def listed(actor):
        return [(match.id, way_in) for match, way_in in await busy.play.finder.other_tables(actor, can_see)]

    assert await listed(MOD) == [(4, WayIn.JOIN), (3, WayIn.ASK), (1, WayIn.WATCH)]
    assert await listed(ANN) == [(3, WayIn.ASK)]
