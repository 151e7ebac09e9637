"""Tournaments, from sign-up to champion."""

import json
from dataclasses import replace

import pytest

from farkle_bot.engine.presets import CLASSIC
from farkle_bot.league.brackets import roll_off
from farkle_bot.store import tournaments
from farkle_bot.store.match import Kind, Status
from farkle_bot.store.tournament import Outcome, Phase
from tests.harness.cups import Cup
from tests.harness.messages import buttons, text


def without_threads(world):
    return world.channel_without("create_public_threads")


@pytest.mark.parametrize(("size", "tables", "total"), [(2, 5, 12), (4, 4, 5)])
async def test_thirteen_play_to_a_champion_with_a_restart_in_the_middle(world, size, tables, total):
    cup = await Cup.begin(world, 13, size=size)
    first, second, *_ = opening = cup.open_games()
    assert len({match.channel_id for match in opening} - {world.channel.id}) == tables
    assert f"<#{first.channel_id}>" in cup.text
    assert ("Byes:" in cup.text) == (size == 2)
    assert all(player.mention in cup.said(cup.channel_of(first)) for player in cup.seated(first))
    winner = await cup.win(first)
    assert f"✅ **{winner.name}** beat" in cup.text
    await cup.turn(second, "223346")

    await world.restart(down_for=3_600)
    champion = await cup.finish()

    assert f"{champion.name} is the champion!" in cup.text
    assert cup.said().count(f"{champion.mention} is the champion") == 1
    assert world.query("SELECT kind, status, count(*) FROM games") == [("tournament", "finished", total)]
    assert len(world.channel.threads) == total
    winners = [{pairing.winner for pairing in tables} for tables in cup.state.rounds]
    seated = [{number for pairing in tables for number in pairing.players} for tables in cup.state.rounds]
    assert seated == [set(range(13)), *winners[:-1]]
    assert cup.state.wound_up


async def test_without_threads_tables_play_one_after_another_in_the_channel(world):
    cup = await Cup.begin(world, 8, without_threads(world))
    assert (cup.text.count("playing here"), cup.text.count("waiting")) == (1, 3)

    for _ in range(7):
        [match] = cup.open_games()
        champion = await cup.win(match)

    assert f"{champion.name} is the champion!" in cup.text
    assert not [request for request in world.env.http_requests if request.path.endswith("/threads")]


async def test_inside_a_thread_tables_play_in_that_thread(world):
    world.configure(threads=True)
    await world.slash(world.bob, "start")
    [thread] = world.channel.threads
    await world.slash(world.bob, "stop", thread)

    cup = await Cup.begin(world, 4, thread)

    assert [match.channel_id for match in cup.open_games()] == [thread.id]


async def test_a_table_waits_for_the_channels_game_and_outlasts_an_idle_one(world):
    channel = without_threads(world)
    await world.slash(world.bob, "start", channel, computers=1)
    cup = await Cup.begin(world, 3, channel)
    assert [match.kind for match in cup.open_games()] == [Kind.GAME]

    await world.jump(901)

    assert [match.kind for match in cup.open_games()] == [Kind.TOURNAMENT]


async def test_sign_up_says_why_it_refuses(world):
    cup = await Cup.open(world, 2)
    assert "already signed up" in text(await cup.press(world.ann, "Join"))
    assert "not signed up" in text(await cup.press(world.bob, "Leave"))
    assert "needs 3 players, and this one has 2" in text(await cup.press(world.ann, "Start"))
    await cup.press(world.bob, "Join")
    for label in ("Start", "Organise"):
        assert "Only the organiser, **Ann**" in text(await cup.press(world.bob, label))
    assert "Only the organiser" in text(await world.bob.select(cup.message, ["4"]))
    late = await world.hold_press(world.cat, "Join", cup.message)

    await cup.press(world.mod, "Start")

    assert "already begun" in text(*await world.release(late))


async def test_the_last_place_is_given_once_and_an_organiser_need_not_play(world):
    cup = await Cup.open(world, 64)
    await cup.press(world.ann, "Leave")
    held = [await world.hold_press(user, "Join", cup.message) for user in (world.bob, world.cat)]

    answers = await world.release(*held)

    assert sorted("is full" in text(answer) for answer in answers) == [False, True]
    assert "64 players" in cup.text
    await cup.press(world.ann, "Start")
    assert len(cup.open_games()) == 32


async def test_two_presses_of_start_draw_one_bracket(world):
    cup = await Cup.open(world, 4)
    await world.release(*[await world.hold_press(user, "Start", cup.message) for user in (world.ann, world.mod)])
    assert len(cup.open_games()) == len(world.channel.threads) == 2


async def test_the_command_brings_the_bracket_down_and_a_tables_thread_shows_it_privately(world):
    cup = await Cup.begin(world, 3)
    again = await world.slash(world.bob, "tournament")
    assert [message.id for message in world.channel.history() if message.components] == [again.response.id]
    assert cup.message.id == again.response.id
    assert "already has a tournament" in text(await world.slash(world.bob, "tournament", target="5k"))
    [thread] = world.channel.threads
    by_command = await world.slash(world.bob, "tournament", thread)
    by_button = await world.press(world.bob, "Bracket", thread.history()[0])
    assert by_command.ephemeral
    assert by_button.ephemeral
    assert text(by_command) == text(by_button) == cup.text


async def test_the_servers_settings_and_the_bots_permissions_are_checked_first(world):
    assert "**Send Messages**" in text(
        await world.slash(world.ann, "tournament", world.channel_without("send_messages"))
    )
    assert "Target must be" in text(await world.slash(world.ann, "tournament", target="lots"))
    world.configure(locked=True)
    assert "rules are locked" in text(await world.slash(world.ann, "tournament", target="5k"))
    world.configure(channels=(123,))
    assert "plays Farkle in <#123>" in text(await world.slash(world.ann, "tournament"))
    assert world.query("SELECT id FROM tournaments") == []


async def test_a_draw_goes_to_a_roll_off_from_the_games_own_seed(world):
    world.configure(rules=replace(CLASSIC, rounds=1))
    cup = Cup(world, world.channel)
    await world.slash(world.ann, "tournament")
    for user in (world.ann, world.bob, world.cat):
        cup.people[user.id] = user
        await cup.press(user, "Join")
    await cup.press(world.ann, "Start")
    [match] = cup.open_games()

    for _ in range(2):
        await cup.turn(match, "111234", "111")

    through = cup.seated(match)[roll_off([0, 1], match.seed, match.anchor)]
    assert "1,000–1,000 · roll-off" in cup.text
    assert f"{through.mention} won it" in cup.said(cup.channel_of(match))
    assert through in cup.seated(*cup.open_games())


async def test_a_no_show_loses_on_time_even_where_the_servers_timer_is_off(world):
    world.configure(timer=0)
    cup = await Cup.begin(world, 3)
    [match] = cup.open_games()

    await world.wait(181)
    present = await cup.turn(match, "223346")
    await world.wait(181)

    assert f"**{present.name}** beat" in cup.text
    assert present in cup.seated(*cup.open_games())


async def test_an_empty_table_sends_nobody_through(world):
    cup = await Cup.begin(world, 4)
    winner = await cup.win(cup.open_games()[0])
    await world.wait(3 * 181)
    assert "nobody came" in cup.text
    assert f"{winner.name} is the champion!" in cup.text


async def test_a_tournament_that_nobody_plays_ends_without_a_champion(world):
    cup = await Cup.begin(world, 4)
    await world.wait(3 * 181)
    assert "no champion" in cup.text
    assert cup.state.wound_up


async def test_a_sign_up_that_is_never_started_lapses(world):
    cup = await Cup.open(world, 2)
    await world.jump(7 * 86_400 + 1)
    assert "Nobody started it" in cup.text


async def test_cancelling_calls_off_the_open_games_and_frees_the_channel(world):
    cup = await Cup.begin(world, 4)
    await cup.win(cup.open_games()[0])
    [match] = cup.open_games()
    panel = await cup.ask_to_cancel(world.ann)

    await world.press(world.ann, "Cancel", panel)

    assert "Its organiser cancelled it" in cup.text
    assert buttons(cup.message) == []
    assert "called off" in world.board_text(cup.channel_of(match))
    assert world.query("SELECT status FROM games") == [(Status.FINISHED,), (Status.CALLED_OFF,)]
    await world.slash(world.bob, "tournament")
    assert cup.state.phase is Phase.SIGN_UP


async def test_a_player_removed_at_sign_up_cannot_come_back(world):
    cup = await Cup.open(world, 1)
    await cup.press(world.bob, "Join")
    await cup.remove(world.ann, world.bob)
    assert "Bob" not in cup.text
    assert "**Ann** removed **Bob**" in cup.said()
    assert "not signed up" in text(await cup.press(world.bob, "Leave"))
    assert "You were removed" in text(await cup.press(world.bob, "Join"))


async def test_removal_resigns_a_game_in_play_and_gives_a_waiting_table_a_walkover(world):
    cup = await Cup.begin(world, 4, without_threads(world))
    playing, waiting = (
        [cup.people[cup.state.entrants[n].user_id] for n in each.players] for each in cup.state.rounds[0]
    )

    await cup.remove(world.mod, waiting[0])
    await cup.remove(world.mod, playing[1])

    assert [pairing.outcome for pairing in cup.state.rounds[0]] == [Outcome.WON, Outcome.WALKOVER]
    assert f"beat ~~{waiting[0].name}~~ · walkover" in cup.text
    assert cup.seated(*cup.open_games()) == [playing[0], waiting[1]]


async def test_an_organiser_can_remove_an_absent_opponent_but_not_one_who_is_playing(world):
    cup = await Cup.begin(world, 3, size=3)
    [match] = cup.open_games()
    while (rival := await cup.turn(match, "223346")) is world.ann:
        pass
    [absent] = set(cup.seated(match)) - {world.ann, rival}

    assert "your own table" in text(await cup.remove(world.ann, rival))
    await cup.remove(world.ann, absent)

    [match] = cup.open_games()
    assert {cup.seated(match)[seat] for seat in match.people} == {world.ann, rival}


async def test_a_player_withdraws_after_confirming(world):
    cup = await Cup.begin(world, 3)
    [match] = cup.open_games()
    [resting] = set(cup.people.values()) - set(cup.seated(match))
    assert "still in this tournament" in text(await cup.press(world.dan, "Withdraw"))
    question = (await cup.press(resting, "Withdraw")).response
    assert "3 of 3 still in" in cup.text

    await world.press(resting, "Withdraw for good", question)

    assert f"{(await cup.win(match)).name} is the champion!" in cup.text


async def test_voiding_a_game_leaves_the_bracket_standing(world):
    cup = await Cup.begin(world, 3)
    [match] = cup.open_games()
    winner = await cup.win(match)
    await world.slash(world.mod, "void", game=match.id)
    await world.wait(31)
    assert winner in cup.seated(*cup.open_games())


async def test_a_users_tournaments_can_be_exported_erased_and_purged(world):
    cup = await Cup.begin(world, 3, size=3)
    ann = world.ann.id
    assert all(world.query(tournaments.is_entered, user_id) for user_id in cup.people)
    assert not world.query(tournaments.is_entered, world.bob.id)
    champion = await cup.finish()

    assert not world.query(tournaments.is_entered, ann)
    [part] = json.loads(json.dumps(world.query(tournaments.export_user, ann)))
    assert (part["organiser"], part["games"], part["champion"]) == (True, [1], champion is world.ann)
    world.query(tournaments.erase_user, ann)
    rows = repr([world.query(f"SELECT * FROM {table}") for table in ("tournaments", "entrants")])
    assert str(ann) not in rows
    assert "'Ann'" not in rows
    assert '"Ann"' not in rows

    world.query(lambda db: db.executescript("PRAGMA foreign_keys = ON; DELETE FROM servers"))
    assert world.query("SELECT 1 FROM tournaments UNION SELECT 1 FROM entrants") == []
