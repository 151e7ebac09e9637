"""`/farkle stats`, through the real bot."""

import io

import pytest
from PIL import Image

from farkle_bot.ai import tables
from farkle_bot.model.match import Player
from farkle_bot.store.league.profiles import CHARTED_GAMES
from tests.ai.games import solved
from tests.harness.messages import components, text
from tests.league.scripts import BANK_100, BANK_1000, FARKLE, SPRINT, finish


@pytest.fixture
def solve(server, monkeypatch):
    """Solves when the test says so, in place of the worker."""
    monkeypatch.setattr("farkle_bot.play.solutions.Solutions.want", lambda *_: None)
    return lambda: tables.save(server.database.with_name(f"{server.database.name}.solved"), solved(SPRINT))


def store(server, players, turns=(BANK_1000,), **fields):
    players = [each if isinstance(each, int | Player) else Player(each.id, each.name) for each in players]
    server.query(lambda db: finish(db, players, server.clock.now(), turns, guild_id=server.guild.id, **fields))


async def test_a_profile_has_results_luck_a_chart_and_achievements(server, solve):
    store(server, [server.bob, server.ann])
    store(server, [server.ann, server.bob], [FARKLE, BANK_100, "roll > 123456, bank 123456"])
    store(server, [server.ann, server.cat])

    card = (await server.slash(server.bob, "stats", player=server.ann)).response

    for fact in (
        "🥇 Rating **1,020** · **#1** of 3",
        "**2 wins** of 3 vs people\n-# 67% won\n-# Wins in a row: 2 now, 2 at best",
        "**1–1**, level with Bob",
        "Average turn: **833**",
        "Best turn: **1,500**\n-# Classic scoring · #1 in this server",
        "Farkles: **33.3%** of rolls\n-# Nothing scored in 1 of 3 rolls. Average luck would give 2.3%.",
        "Hot dice: **1**",
        "1 of 16 achievements**\n-# **Off the mark**: win a game",
    ):
        assert fact in text(card)
    assert Image.open(io.BytesIO(await card.attachments[0].read())).format == "PNG"
    [gallery] = [part for part in components(card) if "items" in part]
    assert "from 1,000 to 1,020, with a low of 980" in gallery["items"][0]["description"]
    listed = text(await server.press(server.cat, "All achievements", card))
    assert "🏅 **Off the mark**" in listed
    assert "🔒 Giant killer\n-# Beat the Perfect computer" in listed


async def test_your_own_profile_shows_your_usual_rival(server, solve):
    for rival in (server.bob, server.cat, server.cat, server.dan):
        store(server, [server.ann, rival])

    assert "**2–0** ahead of Cat" in text(await server.slash(server.ann, "stats"))
    assert "⚔️" not in text(await server.slash(server.mod, "stats", player=server.ann))


async def test_accuracy_waits_for_the_solver_and_says_so(server, solve):
    store(server, [server.ann, server.bob], [BANK_100, FARKLE, BANK_1000])
    assert "Accuracy: the coach is still working out" in text(await server.slash(server.ann, "stats"))

    solve()

    assert "Accuracy: **50%**\n-# The best move in 1 of 2 decisions" in text(await server.slash(server.ann, "stats"))


async def test_accuracy_leaves_out_hinted_games_and_owns_up_to_estimates(server, solve):
    solve()
    store(server, [Player(server.ann.id, "Ann", hinted=True), server.bob], hints=True)
    card = (await server.slash(server.ann, "stats")).response
    assert "no decisions to judge yet" in text(card)
    assert "No rating yet" in text(card)
    assert not card.attachments

    store(server, [server.ann, server.bob, server.cat])

    assert "Accuracy: **100%** (estimate)" in text(await server.slash(server.ann, "stats"))


async def test_a_long_history_is_charted_and_reviewed_in_part(server, solve):
    solve()
    for rival in range(1, CHARTED_GAMES + 10):
        store(server, [server.ann, rival])

    card = (await server.slash(server.ann, "stats")).response

    assert "· 5 recent games" in text(card)
    assert f"over {CHARTED_GAMES} games" in str(components(card))


async def test_someone_who_only_ever_resigned_has_a_profile(server, solve):
    store(server, [server.ann, server.bob], ["resign 1"])

    shown = text(await server.slash(server.bob, "stats"))

    assert "**#2** of 2\n**40 points** behind Ann" in shown
    assert "**0 wins** of 1 vs people" in shown
    assert "**0–1** behind Ann" in shown
    assert "To earn the first, win a game." in shown


async def test_someone_with_no_games_is_told_so_privately(server):
    answer = await server.slash(server.ann, "stats", player=server.member("*Zed*"))

    assert answer.ephemeral
    assert "**\\*Zed\\*** has not finished a game" in text(answer)
