"""`/farkle void`: a game, a daily run and a person."""

from tests.flows.test_leaderboards import quick_win
from tests.harness import books
from tests.harness.daily import card, run
from tests.harness.messages import buttons, ratings, text


def standings(server):
    books.assert_leaderboards_equal_a_rebuild(server)
    return server.query(books.STANDINGS)


async def test_void_sent_twice_voids_one_game_and_undo_brings_all_of_it_back(server):
    await quick_win(server, server.bob, server.ann)
    await quick_win(server, server.ann, server.bob)
    result, awards = server.board(), server.match().highlights.awards
    await server.start(server.ann, server.bob)
    await server.slash(server.ann, "stop")
    await server.wait(60)
    await quick_win(server, server.ann, server.cat, channel=server.guild.create_text_channel("other"))
    before = standings(server)

    answer = await server.slash(server.mod, "void")
    assert "voided **game 2**. It does not count.\n-# Ann 1,000 and Bob 0" in text(answer)
    assert "Game 2 is already void" in text(await server.slash(server.mod, "void"))
    assert server.query("SELECT id FROM games WHERE status = 'void'") == [(2,)]
    assert standings(server) != before

    await server.restart()
    assert "Manage Messages" in text(await server.press(server.bob, "Undo", answer.response))
    presses = [await server.hold_press(server.mod, "Undo", answer.response) for _ in range(2)]
    assert ["restored" in text(each) for each in await server.release(*presses)] == [True, False]
    assert standings(server) == before
    assert f"Ann: {awards[0].rating:,} ({awards[0].change:+})" in ratings(result)
    assert "voided" not in text(result)


async def test_a_void_is_undone_after_a_player_was_erased(server):
    await quick_win(server, server.ann, server.bob)
    answer = await server.slash(server.mod, "void")
    await server.erase(server.bob)
    await server.press(server.mod, "Undo", answer.response)
    assert {row[1] for row in standings(server)} == {server.ann.id}
    books.assert_nothing_of(server, [server.bob])


async def test_a_moderator_who_has_still_to_play_strikes_a_run_without_seeing_its_score(server):
    await run(server, server.ann, banks=7)
    assert "`/farkle void` can strike a run" in text(await card(server, server.mod))
    assert "/farkle void" not in text(await card(server, server.bob))

    assert "not both" in text(await server.slash(server.mod, "void", member="ann", game=1))
    panel = (await server.slash(server.mod, "void", member=" aNN ")).response
    answer = await server.press(server.mod, "Strike", panel)

    assert "A daily run by **Ann**" in text(answer)
    assert "7,000" not in text(panel) + text(answer)
    assert "struck your run" in text(await card(server, server.ann))
    await server.press(server.mod, "Undo", answer.response)
    assert "7,000" in text(await card(server, server.ann))


async def test_someone_who_has_left_is_taken_off_every_board_and_put_back(server):
    await run(server, server.ann, banks=1)
    await run(server, server.bob)
    await quick_win(server, server.ann, server.bob)
    before = standings(server)
    server.guild.remove_member(server.ann)
    assert not await server.bob.autocomplete(server.channel, "farkle void", "member", "an")
    [choice] = await server.mod.autocomplete(server.channel, "farkle void", "member", "an")

    panel = (await server.slash(server.mod, "void", member=choice["name"])).response
    answer = await server.press(server.mod, "Take off", panel)

    assert "already off" in text(await server.press(server.mod, "Take off", panel))
    assert standings(server) != before
    sheet, _ = (await server.slash(server.admin, "export")).response.attachments
    boards = [text(await server.slash(server.bob, "leaderboard", by=by)) for by in ("wins", "rating", "best turn")]
    others = [text(await server.slash(server.bob, command)) for command in ("daily", "stats")]
    assert "Ann" not in "".join(boards + others) + (await sheet.read()).decode()
    assert "`980?` **Bob**\n👉 **Bob** is **#1** of 1" in boards[1]
    await server.press(server.mod, "Undo", answer.response)
    assert standings(server) == before
    assert not buttons(answer.response)


async def test_someone_off_the_boards_is_told_so_and_stays_off_as_they_play(server):
    await quick_win(server, server.ann, server.bob)
    await server.press(server.mod, "Take", (await server.slash(server.mod, "void", member=server.ann.mention)).response)
    await quick_win(server, server.ann, server.bob)
    assert standings(server)
    for command in ("leaderboard", "stats"):
        said = text(await server.slash(server.ann, command))
        assert ("off this server's boards" in said, "2 wins" in said) == (True, False)


async def test_a_moderator_cannot_put_themselves_back_on_the_boards(server):
    other = server.member("Other", manage_messages=True)
    await quick_win(server, server.mod, server.bob)
    for by, word in ((server.mod, "back on the boards"), (other, "own favour")):
        notice = await server.press(by, "Take off", (await server.slash(by, "void", member="mod")).response)
        assert word in text(await server.press(server.mod, "Undo", notice.response))


async def test_voiding_a_void_game_offers_its_undo_which_is_announced(server):
    await quick_win(server, server.ann, server.bob)
    await server.slash(server.mod, "void")
    again = await server.slash(server.mod, "void")
    undone = await server.press(server.mod, "Undo", again.response)
    assert (again.ephemeral, undone.ephemeral, server.match().status) == (True, False, "finished")
