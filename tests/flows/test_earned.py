"""A title, a win or a rating is earned by play, and nobody judges an event that they play in."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from farkle_bot.model import sprint as sprint_rules
from farkle_bot.model.tournament import Phase
from farkle_bot.store import champions, daily, schema
from farkle_bot.store.league import recounts
from tests.flows.test_leaderboards import quick_win
from tests.harness import books
from tests.harness.daily import card, run, today
from tests.harness.knockout import Knockout
from tests.harness.messages import text
from tests.harness.sprint import Sprint

REFUSED = "cannot judge it"


def reigning(server):
    return server.query(champions.reigning, server.guild.id)


def wins(server):
    books.assert_leaderboards_equal_a_rebuild(server)
    return dict(server.query("SELECT name, sum(won) FROM entries JOIN named_members ON id = member GROUP BY name"))


@contextmanager
def upgraded(server, as_it_was):
    """A copy of the database, taken back to how an earlier release had it and then through this one's migration."""
    with closing(sqlite3.connect(":memory:")) as copy:
        server.query(sqlite3.Connection.backup, copy)
        copy.executescript(
            f"{as_it_was}; DROP INDEX tournaments_by_end; DROP TABLE editions; {schema.migrations()[12]}"
        )
        yield copy


async def news_of_today(server):
    server.configure(news_channel=server.channel.id)
    await server.jump_to("2026-01-02T00:00")
    return text(server.messages_saying("📰")[-1])


async def void(server, moderator, game_id):
    answer = await server.slash(moderator, "void", game=game_id)
    await server.wait(2)
    return answer


async def take_off(server, moderator, user):
    return await server.press(moderator, "Take", (await server.slash(moderator, "void", member=user.mention)).response)


async def test_an_organiser_who_plays_can_neither_remove_nor_cancel_even_from_an_old_card(server):
    knockout = await Knockout.open(server, 3)
    menus, question = (await knockout.press(server.ann, "Organise")).response, await knockout.ask_to_cancel(server.ann)
    await knockout.press(server.ann, "Start")
    *_, rival = knockout.people.values()

    assert REFUSED in text(await knockout.press(server.ann, "Organise"))
    assert REFUSED in text(await server.ann.select(menus, [str(rival.id)]))
    assert REFUSED in text(await server.press(server.ann, "Cancel it", question))
    assert len(knockout.state.contenders) == 3


@pytest.mark.parametrize("rival_rolls", [False, True])
async def test_whoever_is_left_when_the_others_are_removed_is_no_champion(server, rival_rolls):
    knockout = await Knockout.begin(server, 3, size=3)
    [match] = knockout.open_games()
    first, second, _ = knockout.seated(match)
    if rival_rolls:
        await knockout.turn(match, "223346")
    for person in (first, second):
        await knockout.remove(server.mod, person)
    await server.wait(2)
    assert (knockout.state.phase, knockout.state.champion, reigning(server)) == (Phase.FINISHED, None, None)
    assert "won no game by playing" in knockout.text


async def test_a_moderator_in_a_knockout_rules_on_no_table_of_it_even_once_they_are_out(server):
    knockout = await Knockout.open(server, 3)
    knockout.people[server.mod.id] = server.mod
    await knockout.press(server.mod, "Join")
    await knockout.press(server.ann, "Start")
    own, other = sorted(knockout.open_games(), key=lambda match: match.seat_of(server.mod.id) is None)
    assert REFUSED in text(await take_off(server, server.mod, knockout.seated(other)[0]))
    await server.slash(server.mod, "leave", knockout.channel_of(own))

    for command in ("skip", "remove"):
        assert REFUSED in text(await server.slash(server.mod, command, knockout.channel_of(other)))
    await knockout.win(other)
    assert REFUSED in text(await void(server, server.mod, other.id))


@pytest.mark.parametrize("game_id", [1, 2])
async def test_voiding_any_of_a_champions_wins_takes_the_title_and_undo_gives_it_back(server, game_id):
    server.configure(news_channel=server.channel.id)
    knockout = await Knockout.begin(server, 3)
    champion = await knockout.finish()
    assert knockout.state.rounds[0][0].winner == knockout.state.champion

    notice = await void(server, server.mod, game_id)
    assert (reigning(server), "is the champion" in knockout.text, "🚫" in knockout.text) == (None, False, True)
    assert len(server.messages_saying("ruling has changed the result")) == 1

    await server.restart()
    await server.press(server.mod, "Undo", notice.response)
    await server.wait(2)
    assert (reigning(server), "is the champion" in knockout.text, "🚫" in knockout.text) == (champion.id, True, False)


async def test_a_win_that_is_voided_in_mid_tournament_leads_to_no_title(server):
    knockout = await Knockout.begin(server, 3)
    winner = await knockout.win(*knockout.open_games())
    await void(server, server.mod, 1)
    assert f"voided, so {winner.name} cannot be champion" in knockout.text
    assert (await knockout.finish(), reigning(server)) == (winner, None)


async def test_a_moderator_in_a_sprint_cannot_void_a_rivals_run_during_it_or_after(server):
    sprint = await Sprint.begin(server, server.bob, server.mod)
    await sprint.run(server.bob, banks=3)
    assert REFUSED in text(await void(server, server.mod, 1))
    await sprint.run(server.mod, banks=2)
    await sprint.run(server.ann)
    assert REFUSED in text(await void(server, server.mod, 1))
    assert reigning(server) == server.bob.id


@pytest.mark.parametrize("ruling", ["void", "remove"])
async def test_a_moderator_cannot_rule_on_a_sprint_and_then_join_it(server, ruling):
    sprint = await Sprint.begin(server, server.bob, server.cat)
    await sprint.run(server.bob, banks=3)
    await (void(server, server.mod, 1) if ruling == "void" else sprint.remove(server.mod, server.bob))
    assert "cannot play in it" in text(await sprint.press(server.mod, "Play"))


async def test_voiding_a_sprints_winning_run_moves_the_podium_the_title_and_the_news(server):
    sprint = await Sprint.begin(server, server.bob, server.cat)
    for user, banks in ((server.bob, 3), (server.cat, 2), (server.ann, 1)):
        await sprint.run(user, banks)
    await server.wait(2)

    await void(server, server.mod, 1)

    assert (reigning(server), "Cat is the champion" in sprint.text, "Bob" in sprint.text) == (
        server.cat.id,
        True,
        False,
    )
    assert len(server.messages_saying(f"{server.cat.mention} is the champion")) == 1
    news = await news_of_today(server)
    assert ("Cat is the champion" in news, "Bob" in news) == (True, False)


async def test_a_voided_title_returns_to_the_last_champion_who_cannot_be_the_one_to_void_it(server):
    other = server.member("Other", manage_messages=True)
    await Sprint.won_by(server, other, server.ann)
    await Sprint.won_by(server, server.bob, server.ann)
    assert "own title" in text(await void(server, other, 3))
    await void(server, server.mod, 3)
    assert reigning(server) == other.id


async def test_a_loser_cannot_deny_a_sprints_winner_the_title_by_withdrawing(server):
    sprint = await Sprint.begin(server, server.bob)
    await sprint.run(server.ann, banks=2)
    board = await sprint.run(server.bob, turns=4)
    await server.press(server.bob, "Withdraw", (await sprint.press(server.bob, "Withdraw")).response)
    await server.wait(2)
    assert (reigning(server), "Time ran out" in text(board)) == (server.ann.id, False)


@pytest.mark.parametrize("turns", [0, 2])
async def test_a_run_whose_time_ran_out_says_so_and_shows_no_trophy(server, turns):
    sprint = await Sprint.begin(server, server.bob)
    board = await sprint.run(server.bob, banks=2, turns=turns)
    await server.wait(sprint_rules.LASTS + 2)
    assert "Time ran out for Bob" in text(board)
    assert not any(word in text(board) for word in ("resigned", "🏆", "~~") if turns)


async def test_a_moderator_with_a_daily_run_strikes_nobody_and_takes_no_rival_off_the_boards(server):
    await run(server, server.ann, banks=2)
    await run(server, server.mod, banks=1)
    assert REFUSED in text(await void(server, server.mod, 1))
    assert REFUSED in text(await take_off(server, server.mod, server.ann))
    await server.jump_to("2026-01-02T00:01")
    assert REFUSED in text(await void(server, server.mod, 1))


@pytest.mark.parametrize("ruling", ["strike", "take off"])
async def test_a_moderator_who_rules_on_the_day_first_plays_for_their_streak_alone(server, ruling):
    await run(server, server.ann, banks=2)
    await (void(server, server.mod, 1) if ruling == "strike" else take_off(server, server.mod, server.ann))
    board = await card(server, server.mod)
    for _ in range(10):
        await server.turn(server.mod, "111234", "111", board=board)
    assert "is not ranked" in text(board)
    assert "streak: **1 day**" in text(await card(server, server.mod))
    assert server.query(daily.ranking, today(server)) == []


async def test_a_moderator_rules_on_no_game_in_which_they_sat(server):
    await quick_win(server, server.mod, server.bob)
    assert "of your own" in text(await void(server, server.mod, 1))
    await server.start(server.ann, server.bob, server.mod)
    await server.turn(server.ann, "223346")
    assert "of your own" in text(await take_off(server, server.mod, server.ann))
    await server.slash(server.mod, "leave")
    for command in ("skip", "remove"):
        assert "of your own" in text(await server.slash(server.mod, command))


async def test_a_voided_result_shows_no_winner(server):
    await quick_win(server, server.ann, server.bob)
    await void(server, server.mod, 1)
    assert ("🏆" in server.board_text(), "voided this result" in server.board_text()) == (False, True)


async def late_seat_finishes_first(server, how):
    await server.start(server.ann, server.bob, rules="tavern", target="1000")
    await server.turn(server.ann, "223346")
    await server.turn(server.bob, "555234", "555")
    asking = await server.press(server.cat, "Ask", (await server.slash(server.cat, "start")).response)
    await server.press(server.ann, "Let", asking.response)
    await server.slash(server.ann, "leave")
    if how == "stop":
        await server.slash(server.bob, "stop")
    else:
        await server.turn(server.bob, "223346")
        await server.turn(server.cat, "111234", "111")


@pytest.mark.parametrize("how", ["stop", "outscored"])
async def test_a_late_seat_takes_nobodys_win(server, how):
    await late_seat_finishes_first(server, how)
    assert "Bob wins!" in server.board_text()
    assert wins(server) == {"Ann": 0, "Bob": 1}


@pytest.mark.parametrize("how", ["stop", "outscored"])
async def test_an_upgrade_gives_back_a_win_that_a_late_seat_took(server, how):
    await late_seat_finishes_first(server, how)
    as_it_was = """UPDATE games SET state = json_set(state, '$.late', json_extract(state, '$.seating.late'));
        UPDATE entries SET won = 0"""
    with upgraded(server, as_it_was) as old:
        lifted = "json(coalesce(json_extract(state, '$.departures'), '[]'))"  # As a later migration does.
        old.execute(f"UPDATE games SET state = json_set(state, '$.seating.departures', {lifted})")
        recounts.catch_up(old, server.guild.id)
        assert old.execute(books.STANDINGS).fetchall() == server.query(books.STANDINGS)
        assert old.execute("SELECT seat FROM entries WHERE won").fetchall() == [(1,)]


async def test_the_news_names_each_champion_and_counts_a_sprint_as_one(server):
    await Sprint.won_by(server, server.bob, server.ann)
    champion = await (await Knockout.begin(server, 3, size=3)).finish()
    news = await news_of_today(server)
    assert f"Bob is the champion! · sprint\n🏆 {champion.name} is the champion! · knockout" in news
    assert "1 sprint · 1 game" in news


async def test_the_news_keeps_both_of_a_tie_for_third(server):
    for user, banks in ((server.ann, 3), (server.bob, 2), (server.cat, 1), (server.dan, 1), (server.mod, 0)):
        await run(server, user, banks)
    news = await news_of_today(server)
    assert (news.count("🥉"), "Mod" in news) == (2, False)


async def test_news_that_is_already_posted_is_corrected_by_a_void_and_by_its_undo(server):
    await run(server, server.ann, banks=2)
    await run(server, server.bob, banks=1)
    posted = await news_of_today(server)

    notice = await void(server, server.mod, 1)
    await server.restart()
    await server.wait(31)
    [corrected] = map(text, server.messages_saying("📰"))
    assert ("Ann" in posted, "Ann" in corrected, "🥇" in corrected) == (True, False, True)

    await server.press(server.mod, "Undo", notice.response)
    await server.wait(31)
    assert list(map(text, server.messages_saying("📰"))) == [posted]


async def test_an_upgrade_dates_the_tournaments_that_have_finished(server):
    await Sprint.won_by(server, server.bob, server.ann)
    await (await Knockout.begin(server, 3)).finish()
    dates = "SELECT round(json_extract(state, '$.ended_at')) FROM tournaments"
    with upgraded(server, "UPDATE tournaments SET state = json_remove(state, '$.ended_at')") as db:
        assert db.execute(dates).fetchall() == server.query(dates)


async def test_voiding_a_lesser_run_redraws_the_podium_and_announces_no_champion_again(server):
    sprint = await Sprint.begin(server, server.bob, server.cat)
    for user, banks in ((server.bob, 3), (server.cat, 2), (server.ann, 1)):
        await sprint.run(user, banks)
    await server.wait(60)
    await void(server, server.mod, 2)
    assert ("Cat" in sprint.text, len(server.messages_saying(f"{server.bob.mention} is the champion"))) == (False, 1)


async def test_the_news_counts_a_daily_run_that_midnight_cut_short(server):
    await run(server, server.ann, banks=1)
    await card(server, server.ann)  # The best strategy is worked out now, so nothing else delays the news.
    await run(server, server.bob, banks=2, turns=2)
    server.configure(news_channel=server.channel.id)
    await server.wait(40)
    await server.jump_to("2026-01-02T00:00")
    await server.wait(20)
    [first_place] = [line for line in text(server.messages_saying("📰")[-1]).splitlines() if "🥇" in line]
    assert "Bob" in first_place


async def test_the_champion_cannot_keep_the_title_by_ending_the_next_tournament(server):
    await Sprint.won_by(server, server.mod, server.ann)
    knockout = await Knockout.begin(server, 3)
    assert "Your own title" in text(await knockout.press(server.mod, "Organise"))
    table = knockout.channel_of(*knockout.open_games())
    assert "Your own title" in text(await server.slash(server.mod, "remove", table))


async def test_erasing_does_not_let_a_moderator_void_their_loss_for_thirty_days(server):
    await quick_win(server, server.bob, server.mod)
    await quick_win(server, server.cat, server.dan)
    await server.erase(server.mod)
    assert REFUSED in text(await void(server, server.mod, 1))
    await void(server, server.mod, 2)
    assert wins(server)["Bob"] == 1
    assert "Cat" not in wins(server)
    await server.jump_to("2026-02-01T12:00")
    await void(server, server.mod, 1)
    assert "Bob" not in wins(server)


async def test_erasing_does_not_let_a_moderator_judge_the_sprint_or_the_day_that_they_are_in(server):
    sprint = await Sprint.begin(server, server.mod, server.bob)
    await sprint.run(server.ann, banks=2)
    await run(server, server.mod)
    await run(server, server.bob, banks=1)
    await server.erase(server.mod)
    assert REFUSED in text(await void(server, server.mod, sprint.state.run_of(server.ann.id).game_id))
    assert REFUSED in text(await void(server, server.mod, server.query(daily.run_of, today(server), server.bob.id)))
