"""`/farkle leaderboard`, `season` and `export`, through the real bot."""

import csv
import io
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from farkle_bot.engine.rules import Rules, Scoring
from farkle_bot.model.match import Player
from farkle_bot.store.league import recounts
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.game.screens import draw
from farkle_bot.ui.league.spreadsheet import write_csv
from tests.harness.messages import buttons, components, enabled, ratings, text
from tests.league.scripts import SPRINT, finish

HOSTILE = ["@everyone", "<@123456789012345678>", "[x](https://a.io)", "**__~~||`", "# \u202e", "𝓦" * 32, "*" * 32]


async def quick_win(server, winner, *losers, channel=None):
    await server.start(winner, *losers, channel=channel, rules="tavern", target="1000")
    await server.turn(winner, "111234", "111", server.board(channel))


def store_wins(server, tables, **options):
    """Games that ended a moment ago, each won by its first player."""

    def store(db):
        where = {"guild_id": server.guild.id, "channel_id": server.channel.id}
        return [finish(db, players, server.clock.now() - 0.001, **where, **options) for players in tables]

    return server.query(store)


def seated(user, name):
    return Player(user.id, name)


def first_place(shown):
    return re.search("🥇 `.*` (.*)", shown)[1]


async def choose(user, message, label):
    menus = [part for part in components(message) if "options" in part]
    [(menu, option)] = [(menu, each) for menu in menus for each in menu["options"] if each["label"] == label]
    answer = await user.select(message, [option["value"]], custom_id=menu["custom_id"])
    assert answer.acknowledged
    return answer


async def test_a_result_is_on_the_leaderboard_once_after_a_restart(server):
    await server.start(server.ann, server.bob, rules="tavern", target="1000")
    await server.roll(server.ann, "111234")
    await server.select(server.ann, "111")
    await server.restart()
    await server.release(await server.hold_press(server.ann, "Bank"), await server.hold_press(server.ann, "Bank"))
    assert ratings(server.board()) == ["Ann: 1,020 (+20)", "Bob: 980 (−20)"]
    assert "🏅 Ann: **Off the mark**" in server.board_text()

    await server.restart()
    shown = text(await server.slash(server.bob, "leaderboard"))

    assert "🥇 `1 of 1` Ann\n2️⃣ `0 of 1` **Bob**" in shown
    assert "**Bob** is **#2** of 2" in shown


async def test_every_page_says_who_leads_and_how_far_the_caller_is_from_the_next_place(server):
    ann = seated(server.ann, "Ann")
    store_wins(server, [[1, ann]] * 5 + [[2, ann]] * 3 + [[ann, 3]] + [[number, 3] for number in range(4, 14)] * 2)
    board = (await server.slash(server.ann, "leaderboard")).response
    assert "👉 **Ann** is **#13** of 14 · `1 of 9`\n**1 win** behind Person 13" in text(board)
    assert "👑 **Person 1** leads by **2 wins**" in text(board)

    await server.press(server.ann, "Next", board)

    assert "`#13` `1 of  9` **Ann**" in text(board)
    assert "👑 **Person 1** leads by **2 wins**" in text(board)


@pytest.mark.parametrize(
    ("tables", "by", "headline"),
    [
        ([[1, 9], [2, 9]], "wins", "**Person 1** and **Person 2** share the lead"),
        ([[1, 9], [2, 9], [3, 9]], "best turn", "**3 players** share the lead"),
        ([[1, 2]] * 7 + [[2, 1]] * 3, "win rate", "**Person 1** leads by **70.0%** to 30.0%"),
        ([[1, 2]], "rating", "**Person 1** leads by **40 points**"),
        # Person 1 has the lowest rating, but the only settled one.
        ([[2, 1], [3, 1]], "rating", "**Person 1** leads"),
    ],
)
async def test_the_headline_tells_of_ties_and_of_no_gap_that_would_mislead(server, tables, by, headline):
    store_wins(server, tables)

    assert f"👑 {headline}\n" in text(await server.slash(server.ann, "leaderboard", by=by))


async def test_an_empty_board_says_how_to_get_on_it(server):
    board = (await server.slash(server.ann, "leaderboard")).response
    assert "First place could be yours!**\n👉 Finish a game against another person." in text(board)

    await server.press(server.ann, "See games vs computers", board)

    assert "Finish a game against a computer." in text(board)


async def test_two_servers_never_see_each_others_data(server):
    elsewhere = server.env.create_guild()
    channel = elsewhere.create_text_channel("dice")
    ann, eve = elsewhere.add_member(server.ann.user), server.member("Eve", elsewhere)
    await server.env.settle()
    await quick_win(server, server.ann, server.bob)
    assert "not finished a game here" in text(await server.slash(ann, "stats", channel))
    await quick_win(server, eve, ann, channel=channel)

    for by in ("wins", "rating", "best turn", "fastest win"):
        here = text(await server.slash(server.ann, "leaderboard", by=by))
        there = text(await server.slash(ann, "leaderboard", channel, by=by))
        assert (first_place(here), "Eve" in here) == ("**Ann**", False)
        assert (first_place(there), "Bob" in there) == ("Eve", False)
    assert "Ann: 980 (−20)" in ratings(server.board(channel))


async def test_practice_is_not_ranked(server):
    await quick_win(server, server.ann)

    for by in ("wins", "win rate", "rating", "best turn", "fastest win"):
        assert "Nobody is on this board yet" in text(await server.slash(server.ann, "leaderboard", by=by))


async def test_a_win_over_a_computer_shows_and_is_kept_apart(server):
    await server.slash(server.ann, "start", computers=1, rules="tavern", target="1000")
    await server.turn(server.ann, "111234", "111")
    board = (await server.slash(server.ann, "leaderboard")).response
    assert "Wins against computers" in text(board)
    assert "**Ann** is **#1** of 1" in text(board)

    await server.press(server.ann, "See games vs people", board)

    assert "Nobody is on this board yet" in text(board)


async def test_200_players_with_hostile_names_fit_and_stay_text(server):
    crowd = [Player(n, (HOSTILE[n % len(HOSTILE)] * 32)[:32]) for n in range(1, 200)]
    store_wins(server, [[player, seated(server.ann, "_" * 32)] for player in crowd])
    board = (await server.slash(server.ann, "leaderboard")).response
    assert not enabled(board, "Previous")

    for number in range(1, 21):
        assert f"page {number} of 20" in text(board)
        assert "is **#200** of 200" in text(board)
        assert not any(raw in text(board) for raw in ("@everyone", "<@1", "https://", "||", "\u202e", "****"))
        if number < 20:
            await server.press(server.ann, "Next", board)

    assert not enabled(board, "Next")
    for by in ("Rating", "Best turn", "Fastest win"):
        await choose(server.ann, board, by)
        assert text(board).startswith(f"## 🏆 {by}")
        assert len(text(board).encode()) < 4_000


async def test_a_result_with_eight_long_names_and_many_awards_fits(server):
    players = [Player(number, "*" * 32) for number in range(1, 9)]
    hot = "roll > 111111" + ", roll 111111 > 111111" * 2 + ", roll 111111 > 111552, roll 11155 > "
    turns = [f"{hot}5, bank 5"] * 7 + [f"{hot}1, bank 1"]
    [match] = store_wins(server, [players], turns=turns, rules=Rules(target=20_000))

    view = draw(
        match, RenderContext(server.bot.services.clock.moment(), server.bot.services.boards.faces, lambda *_: None)
    )

    result = SimpleNamespace(content="", components=view.to_components())
    shown = text(result)
    assert (len(ratings(result)), shown.count("🏅")) == (8, 6)
    assert "`/farkle stats` has 3 more" in shown
    assert len(shown) < 3_000


async def test_someone_elses_tap_gets_them_a_private_copy(server):
    await quick_win(server, server.ann, server.bob)
    board = (await server.slash(server.ann, "leaderboard")).response
    await server.restart()

    answer = await choose(server.bob, board, "Rating")

    assert answer.followups[0].ephemeral
    assert "🥈 `  980?` **Bob**\n👉 **Bob** is **#2** of 2" in text(answer)
    assert "Wins against people" in text(answer.response) == text(board)  # Drawn again, so its menu is reset.
    assert "**Bob** is **#2**" in text(await choose(server.bob, board, "Wins"))


async def test_a_custom_scoring_has_its_own_records(server):
    store_wins(server, [[1, 2]])
    store_wins(server, [[2, 1]], rules=replace(SPRINT, scoring=Scoring(three_ones=2_000)))
    board = (await server.slash(server.ann, "leaderboard", by="best turn")).response
    assert "`1,000`" in text(board)
    assert "2,000" not in text(board)

    labels = [option["label"] for part in components(board) for option in part.get("options", ())]
    await choose(server.ann, board, next(label for label in labels if label.startswith("custom")))

    assert "🥇 `2,000` Person 2" in text(board)
    assert "rule code `FK-" in text(board)
    assert "The record was set in game 2." in text(board)


async def test_last_weeks_games_leave_this_weeks_board(server):
    await quick_win(server, server.ann, server.bob)
    board = (await server.slash(server.ann, "leaderboard", period="this week")).response
    assert "1 win" in text(board)

    await server.jump(7 * 86_400)

    assert "Nobody" in text(await server.slash(server.ann, "leaderboard", period="this week"))
    await choose(server.ann, board, "This month")
    assert "1 win" in text(board)


async def test_an_old_void_is_recounted_in_the_background_across_a_restart(server):
    first, *_ = store_wins(server, [[1, 2], *[[3, 4]] * (4 * recounts.BATCH), [1, 5]])

    await server.slash(server.mod, "void", game=first.id)

    assert "being counted again" in text(await server.slash(server.ann, "leaderboard", by="rating"))
    await server.restart()
    await server.wait(1)
    assert not server.query(recounts.is_behind, server.guild.id)
    shown = text(await server.slash(server.ann, "leaderboard", by="rating"))
    assert "`1,020?` Person 1" in shown
    assert "Person 2" not in shown


async def test_an_admin_starts_a_season_and_the_old_one_stays_viewable(server):
    await quick_win(server, server.ann, server.bob)
    assert not buttons((await server.slash(server.ann, "season")).response)
    offer = (await server.slash(server.admin, "season")).response

    clicks = [await server.hold_press(server.admin, "Start season 2", offer) for _ in range(2)]
    answers = "\n".join(map(text, await server.release(*clicks)))

    assert "The best of season 1**\n🥇 `1,020?` Ann" in answers
    assert "Season 2 has already begun" in answers
    board = (await server.slash(server.ann, "leaderboard")).response
    assert "Nobody is on this board yet" in text(board)
    await choose(server.ann, board, "Season 1")
    assert "1 win" in text(board)
    assert "1 win" in text(await server.slash(server.ann, "leaderboard", season=1))
    assert "no season 3" in text(await server.slash(server.ann, "leaderboard", season=3))
    assert "not both" in text(await server.slash(server.ann, "leaderboard", season=1, period="all time"))


async def test_starting_a_season_checks_the_permission_at_the_click(server):
    offer = (await server.slash(server.admin, "season")).response
    await server.bot.get_guild(server.guild.id).get_role(max(r.id for r in server.bot.guilds[0].roles)).delete()

    assert "Manage Server" in text(await server.press(server.admin, "Start season 2", offer))
    assert "Season 1" in text(await server.slash(server.ann, "season"))


@pytest.mark.parametrize(
    ("name", "cell"),
    [("a=1", "a=1"), ("=1+1", "'=1+1"), (" @SUM(A1)", "'@SUM(A1)"), ("-2", "'-2"), ("a;+1", "a;'+1")],
)
def test_a_name_is_never_a_formula(name, cell):
    [row] = csv.DictReader(io.StringIO(write_csv([{"name": name}]).decode("utf-8-sig")))

    assert row["name"] == cell


async def test_the_standings_export_as_csv(server):
    name = 'Zoë, "Z"'
    store_wins(server, [[seated(server.ann, name), 2]] * 2)
    server.configure(rules=SPRINT)

    answer = await server.slash(server.admin, "export")

    file, workbook = answer.response.attachments
    assert workbook.filename == "farkle-all-time.xlsx"
    winner, loser = csv.DictReader(io.StringIO((await file.read()).decode("utf-8-sig")))
    assert (answer.ephemeral, file.filename) == (True, "farkle-all-time.csv")
    assert (winner.pop("user_id"), winner.pop("name")) == (str(server.ann.id), name)
    assert ",".join(winner.values()) == "1,2,2,1.0,1,1038,yes,2,,,1000,1"
    assert (loser["wins_rank"], loser["wins"], loser["best_turn"]) == ("2", "0", "")


async def test_export_says_why_it_has_no_file(server):
    assert "Manage Server" in text(await server.slash(server.ann, "export"))
    assert "nothing to export" in text(await server.slash(server.admin, "export", period="this week"))


async def test_a_closed_seasons_export_keeps_its_records_when_the_rules_change(server):
    await quick_win(server, server.ann, server.bob)
    await server.press(server.admin, "Start", (await server.slash(server.admin, "season")).response)
    server.configure(rules=Rules(Scoring(straight=3_000)))
    answer = await server.slash(server.admin, "export", season=1)
    ann, _ = csv.DictReader(io.StringIO((await answer.response.attachments[0].read()).decode("utf-8-sig")))
    assert (ann["best_turn"], ann["fastest_win_turns"]) == ("1000", "1")
    assert "tavern scoring, to 1,000" in text(answer)
