"""Tournaments, from sign-up to champion."""

import json
from dataclasses import replace

import pytest

from farkle_bot.engine.presets import CLASSIC
from farkle_bot.league.brackets import roll_off
from farkle_bot.model.match import Kind, Status
from farkle_bot.model.tournament import Outcome, Phase
from farkle_bot.store import tournaments
from tests.harness.knockout import Knockout
from tests.harness.messages import buttons, text


def without_threads(server):
    return server.channel_without("create_public_threads")


@pytest.mark.parametrize(("size", "tables", "total"), [(2, 5, 12), (4, 4, 5)])
async def test_thirteen_play_to_a_champion_with_a_restart_in_the_middle(server, size, tables, total):
    knockout = await Knockout.begin(server, 13, size=size)
    first, second, *_ = opening = knockout.open_games()
    assert len({match.location.channel_id for match in opening} - {server.channel.id}) == tables
    assert f"<#{first.location.channel_id}>" in knockout.text
    assert ("Byes:" in knockout.text) == (size == 2)
    assert all(player.mention in knockout.said(knockout.channel_of(first)) for player in knockout.seated(first))
    winner = await knockout.win(first)
    assert f"✅ **{winner.name}** beat" in knockout.text
    await knockout.turn(second, "223346")

    await server.restart(down_for=3_600)
    champion = await knockout.finish()
    await server.wait(1)

    assert f"{champion.name} is the champion!" in knockout.text
    assert knockout.said().count(f"{champion.mention} is the champion") == 1
    assert server.query("SELECT kind, status, count(*) FROM games") == [("tournament", "finished", total)]
    assert len(server.channel.threads) == total
    winners = [{pairing.winner for pairing in tables} for tables in knockout.state.rounds]
    seated = [{number for pairing in tables for number in pairing.players} for tables in knockout.state.rounds]
    assert seated == [set(range(13)), *winners[:-1]]
    assert knockout.state.wound_up


async def test_without_threads_tables_play_one_after_another_in_the_channel(server):
    knockout = await Knockout.begin(server, 8, without_threads(server))
    assert (knockout.text.count("playing here"), knockout.text.count("waiting")) == (1, 3)

    for _ in range(7):
        [match] = knockout.open_games()
        champion = await knockout.win(match)

    assert f"{champion.name} is the champion!" in knockout.text
    assert not [request for request in server.env.http_requests if request.path.endswith("/threads")]


async def test_inside_a_thread_tables_play_in_that_thread(server):
    server.configure(threads=True)
    await server.slash(server.bob, "start")
    [thread] = server.channel.threads
    await server.slash(server.bob, "stop", thread)

    knockout = await Knockout.begin(server, 4, thread)

    assert [match.location.channel_id for match in knockout.open_games()] == [thread.id]


async def test_a_table_waits_for_the_friends_table_but_not_for_a_game_of_one_person(server):
    channel = without_threads(server)
    await server.slash(server.bob, "start", channel)
    knockout = await Knockout.begin(server, 3, channel)
    assert [match.kind for match in knockout.open_games()] == [Kind.GAME]

    await server.press(server.bob, "Start", server.board(channel))

    assert [match.kind for match in knockout.open_games()] == [Kind.GAME, Kind.TOURNAMENT]


async def test_sign_up_says_why_it_refuses(server):
    knockout = await Knockout.open(server, 2)
    assert "already signed up" in text(await knockout.press(server.ann, "Join"))
    assert "not signed up" in text(await knockout.press(server.bob, "Leave"))
    assert "needs 3 players, and this one has 2" in text(await knockout.press(server.ann, "Start"))
    await knockout.press(server.bob, "Join")
    for label in ("Start", "Organise"):
        assert "Only the organiser, **Ann**" in text(await knockout.press(server.bob, label))
    assert "Only the organiser" in text(await server.bob.select(knockout.message, ["4"]))
    late = await server.hold_press(server.cat, "Join", knockout.message)

    await knockout.press(server.mod, "Start")

    assert "already begun" in text(*await server.release(late))


async def test_the_last_place_is_given_once_and_an_organiser_need_not_play(server):
    knockout = await Knockout.open(server, 64)
    await knockout.press(server.ann, "Leave")
    held = [await server.hold_press(user, "Join", knockout.message) for user in (server.bob, server.cat)]

    answers = await server.release(*held)

    assert sorted("is full" in text(answer) for answer in answers) == [False, True]
    assert "64 players" in knockout.text
    await knockout.press(server.ann, "Start")
    assert len(knockout.open_games()) == 32


async def test_two_presses_of_start_draw_one_bracket(server):
    knockout = await Knockout.open(server, 4)
    await server.release(
        *[await server.hold_press(user, "Start", knockout.message) for user in (server.ann, server.mod)]
    )
    assert len(knockout.open_games()) == len(server.channel.threads) == 2


async def test_the_command_brings_the_bracket_down_and_a_tables_thread_shows_it_privately(server):
    knockout = await Knockout.begin(server, 3)
    old = knockout.message
    again = await server.slash(server.bob, "tournament")
    assert [message.id for message in server.channel.history() if buttons(message)] == [again.response.id]
    assert text(old) == "-# ⬇️ The tournament has moved down."
    assert knockout.message.id == again.response.id
    assert "already has a tournament" in text(await server.slash(server.bob, "tournament", target="5k"))
    [thread] = server.channel.threads
    by_command = await server.slash(server.bob, "tournament", thread)
    by_button = await server.press(server.bob, "Bracket", thread.history()[0])
    assert by_command.ephemeral
    assert by_button.ephemeral
    assert text(by_command) == text(by_button) == knockout.text


async def test_the_servers_settings_and_the_bots_permissions_are_checked_first(server):
    assert "**Send Messages**" in text(
        await server.slash(server.ann, "tournament", server.channel_without("send_messages"))
    )
    assert "Target must be" in text(await server.slash(server.ann, "tournament", target="lots"))
    server.configure(locked=True)
    assert "rules are locked" in text(await server.slash(server.ann, "tournament", target="5k"))
    server.configure(channels=(123,))
    assert "plays Farkle in <#123>" in text(await server.slash(server.ann, "tournament"))
    assert server.query("SELECT id FROM tournaments") == []


async def test_a_draw_goes_to_a_roll_off_from_the_games_own_seed(server):
    server.configure(rules=replace(CLASSIC, rounds=1))
    knockout = Knockout(server, server.channel)
    await server.slash(server.ann, "tournament")
    for user in (server.ann, server.bob, server.cat):
        knockout.people[user.id] = user
        await knockout.press(user, "Join")
    await server.ann.select(knockout.message, ["2"])
    await knockout.press(server.ann, "Start")
    [match] = knockout.open_games()

    for _ in range(2):
        await knockout.turn(match, "111234", "111")

    through = knockout.seated(match)[roll_off([0, 1], match.dice.seed, match.dice.anchor)]
    assert "1,000–1,000 · roll-off" in knockout.text
    assert f"{through.mention} won it" in knockout.said(knockout.channel_of(match))
    assert through in knockout.seated(*knockout.open_games())


async def test_a_no_show_loses_on_time_even_where_the_servers_timer_is_off(server):
    server.configure(timer=0)
    knockout = await Knockout.begin(server, 3)
    [match] = knockout.open_games()

    await server.wait(181)
    present = await knockout.turn(match, "223346")
    await server.wait(181)

    assert f"**{present.name}** has a walkover" in knockout.text
    assert present in knockout.seated(*knockout.open_games())


async def test_an_empty_table_sends_nobody_through(server):
    knockout = await Knockout.begin(server, 4)
    winner = await knockout.win(knockout.open_games()[0])
    await server.wait(3 * 181)
    assert "nobody came" in knockout.text
    assert f"{winner.name} is the champion!" in knockout.text


async def test_a_tournament_that_nobody_plays_ends_without_a_champion(server):
    knockout = await Knockout.begin(server, 4)
    await server.wait(3 * 181)
    assert "no champion" in knockout.text
    assert knockout.state.wound_up


async def test_a_sign_up_that_is_never_started_lapses(server):
    knockout = await Knockout.open(server, 2)
    await server.jump(7 * 86_400 + 1)
    assert "Nobody started it" in knockout.text


async def test_cancelling_calls_off_the_open_games_and_frees_the_channel(server):
    knockout = await Knockout.open(server, 5)
    await knockout.press(server.ann, "Leave")
    await knockout.press(server.ann, "Start")
    await knockout.win(knockout.open_games()[0])
    [match] = knockout.open_games()
    panel = await knockout.ask_to_cancel(server.ann)

    await server.press(server.ann, "Cancel", panel)

    assert "Its organiser cancelled it" in knockout.text
    assert buttons(knockout.message) == []
    assert "called off" in server.board_text(knockout.channel_of(match))
    assert server.query("SELECT status FROM games") == [(Status.FINISHED,), (Status.CALLED_OFF,)]
    await server.slash(server.bob, "tournament")
    assert knockout.state.phase is Phase.SIGN_UP


async def test_a_player_removed_at_sign_up_cannot_come_back(server):
    knockout = await Knockout.open(server, 1)
    await knockout.press(server.bob, "Join")
    await knockout.remove(server.ann, server.bob)
    assert "Bob" not in knockout.text
    assert "**Ann** removed **Bob**" in knockout.said()
    assert "not signed up" in text(await knockout.press(server.bob, "Leave"))
    assert "You are out of" in text(await knockout.press(server.bob, "Join"))


async def test_removal_resigns_a_game_in_play_and_gives_a_waiting_table_a_walkover(server):
    knockout = await Knockout.begin(server, 4, without_threads(server))
    playing, waiting = (
        [knockout.people[knockout.state.entrants[n].user_id] for n in each.players] for each in knockout.state.rounds[0]
    )

    await knockout.remove(server.mod, waiting[0])
    await knockout.remove(server.mod, playing[1])

    assert [pairing.outcome for pairing in knockout.state.rounds[0]] == [Outcome.WALKOVER] * 2
    assert f"has a walkover against ~~{waiting[0].name}~~" in knockout.text
    assert f"~~0 · {playing[1].name}~~" in knockout.said()
    assert f"{playing[1].name} was removed from the game" in knockout.said()
    assert knockout.seated(*knockout.open_games()) == [playing[0], waiting[1]]


async def test_a_player_withdraws_after_confirming(server):
    knockout = await Knockout.begin(server, 3)
    [match] = knockout.open_games()
    [resting] = set(knockout.people.values()) - set(knockout.seated(match))
    assert "still in this tournament" in text(await knockout.press(server.dan, "Withdraw"))
    question = (await knockout.press(resting, "Withdraw")).response
    assert "3 of 3 still in" in knockout.text

    await server.press(resting, "Withdraw for good", question)

    assert f"{(await knockout.win(match)).name} is the champion!" in knockout.text


async def test_a_users_tournaments_can_be_exported_erased_and_purged(server):
    knockout = await Knockout.begin(server, 3, size=3)
    ann = server.ann.id
    assert all(server.query(tournaments.live_for, user_id) for user_id in knockout.people)
    assert not server.query(tournaments.live_for, server.bob.id)
    champion = await knockout.finish()

    assert not server.query(tournaments.live_for, ann)
    [part] = json.loads(json.dumps(server.query(tournaments.export_user, ann)))
    assert (part["organiser"], part["games"], part["champion"]) == (True, [1], champion is server.ann)
    server.query(tournaments.erase_user, ann)
    rows = repr([server.query(f"SELECT * FROM {table}") for table in ("tournaments", "entrants")])
    assert str(ann) not in rows
    assert "'Ann'" not in rows
    assert '"Ann"' not in rows

    server.query(lambda db: db.executescript("PRAGMA foreign_keys = ON; DELETE FROM servers"))
    assert server.query("SELECT 1 FROM tournaments UNION SELECT 1 FROM entrants") == []


async def test_a_tournament_says_what_it_is_waiting_for(server):
    channel = without_threads(server)
    await server.slash(server.dan, "start", channel)
    knockout = await Knockout.begin(server, 3, channel)
    assert "waits for the **lobby**" in knockout.text
    await server.press(server.cat, "Join", server.board(channel))
    await server.press(server.dan, "Start", server.board(channel))
    await server.wait(31)
    assert "waits for another **game**" in knockout.text
    await server.slash(server.dan, "stop", channel)
    assert ("waits for" in knockout.text, "playing here" in knockout.text) == (False, True)


async def test_a_lobby_and_a_sign_up_sheet_say_that_the_servers_rules_have_changed(server):
    await server.slash(server.ann, "start")
    sheet = (await server.slash(server.ann, "tournament")).response
    for target in ("5k", "10k"):
        await server.slash(server.admin, "settings", target=target)
        assert ["new settings" in server.board_text(), "settings have changed" in text(sheet)] == [target == "5k"] * 2
