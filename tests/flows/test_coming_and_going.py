"""Invitations, the lobby's rules, late seats, Away and `/farkle games`."""

import json

import pytest

from farkle_bot.ai import tables
from farkle_bot.engine.record import verify
from farkle_bot.model import timing
from tests.ai.games import SHORT, solved
from tests.harness import books
from tests.harness.books import counted
from tests.harness.knockout import Knockout
from tests.harness.messages import buttons, text
from tests.harness.panel import form_fields

SPRINT = {"rules": "tavern", "target": "1000"}


async def fill(server, user, label, **typed):
    shown = await server.press(user, label)
    blank = {field["custom_id"]: "" for field in form_fields(shown).values()}
    return await user.submit_modal(shown, blank | typed)


async def ask(server, user):
    return (await server.press(user, "Ask", (await server.press(user, "Roll")).response)).response


async def step_away(server, user):
    return await server.press(user, "Away", (await server.press(user, "More")).response)


async def test_invited_friends_are_pinged_once_keep_their_seats_and_begin_the_game(server):
    invited = f"{server.bob.mention} and {server.cat.mention}, {server.bob.mention}"
    await server.slash(server.ann, "start", computers=1, pace="fast", **{"with": invited})
    assert server.env.http_requests[-1].json["allowed_mentions"]["users"] == [server.bob.id, server.cat.id]
    await server.press(server.bob, "Join")
    await server.restart()
    assert server.match().game is None
    await server.press(server.cat, "Join")
    assert (len(server.match().game.seats), server.match().timer.seconds) == (4, 45)


async def test_a_bad_invitation_gets_a_private_word(server):
    for typed, word in [(server.bot.user.mention, "is a bot"), ("@everyone", "Type @")]:
        answer = await server.slash(server.ann, "start", **{"with": typed})
        assert (answer.ephemeral, word in text(answer), server.query("SELECT * FROM games")) == (True, True, [])


async def test_the_host_changes_the_rules_in_the_lobby_unless_they_are_locked(server):
    await server.slash(server.ann, "start")
    assert "Only the host" in text(await server.press(server.bob, "Change rules"))
    assert "Target must be" in text(await fill(server, server.ann, "Change rules", target="lots"))
    await fill(server, server.ann, "Change rules", target=" 5k")
    assert "The host changed the rules:** classic scoring · first to 5,000" in server.board_text()
    server.configure(locked=True)
    assert "locked" in text(await fill(server, server.ann, "Change rules", rules="zilch"))


async def test_a_late_seat_starts_from_nothing_is_not_rated_and_can_be_reviewed_and_verified(server):
    tables.save(server.database.with_name(f"{server.database.name}.solved"), solved(SHORT))
    await server.start(server.ann, server.bob, target="2000")
    request = await ask(server, server.cat)
    assert "not in this game" in text(await server.press(server.dan, "Let", request))
    await server.restart()
    await server.press(server.bob, "Let", request)
    assert ("0 · Cat" in server.board_text(), "Cat has joined the game" in server.board_text()) == (True, True)
    assert request.id not in [each.id for each in server.channel.history()]

    match = await server.play_out(server.ann, server.bob, server.cat)

    assert (counted(server), "Cat joined late" in server.board_text()) == ({"Ann", "Bob"}, True)
    record = await (await server.press(server.cat, "Verify")).response.attachments[0].read()
    assert (verify(record).game, json.loads(record)["farkle_record"]) == (match.game, 2)
    assert "**Cat**" in text(await server.press(server.cat, "Review"))


async def test_a_request_lapses_with_the_final_round_or_with_erasing(server):
    await server.start(server.ann, server.bob, target="1000")
    late, erased = await ask(server, server.cat), await ask(server, server.dan)
    await server.erase(server.dan)
    books.assert_nothing_of(server, [server.dan])
    assert "no longer asking" in text(await server.press(server.ann, "Let", erased))
    await server.turn(server.ann, "111234", "111")
    assert not {late.id, erased.id} & {each.id for each in server.channel.history()}


async def test_someone_who_is_away_comes_back_from_their_card_or_from_the_board(server):
    await server.start(server.ann, server.bob)
    for on_card in (True, False):
        card = (await step_away(server, server.bob)).response
        assert server.match().seating.away == (1,)
        await server.press(server.bob, "Back", card if on_card else server.board())
        assert server.match().seating.away == ()


async def test_a_slow_games_offer_lasts_hours_is_for_one_person_and_is_the_turns_last_mention(server):
    await server.start(server.ann, server.bob, pace="slow")
    await server.jump(86_401)
    await server.wait(40)
    await server.turn(server.bob, "223346")
    await server.jump(86_401)
    await server.wait(40)
    await server.jump(3 * 3_600)
    assert "player who is up" in text(
        await server.press(server.bob, "Away", server.channel.history(viewer=server.dan)[-1])
    )
    await server.roll(server.ann, "115234")
    await server.wait(60)
    standing = [each.id for each in server.channel.history(viewer=server.dan) if "has moved down" not in text(each)]
    assert standing == [server.board().id]


async def test_a_request_can_be_turned_down_by_a_player_or_taken_back(server):
    await server.start(server.ann, server.bob)
    offer = (await server.slash(server.cat, "start")).response
    for user in (server.ann, server.cat):
        request = (await server.press(server.cat, "Ask", offer)).response
        assert "not in this game" in text(await server.press(server.dan, "Not now", request))
        await server.press(user, "Not now", request)
        assert (buttons(request), server.match().seating.invited, server.match().location.messages.seat_cards) == (
            [],
            (),
            (),
        )


async def test_the_invited_see_their_lobby_and_free_a_seat_by_declining(server):
    invited = [server.bob, *(server.member(f"P{number}") for number in range(6))]
    await server.slash(server.ann, "start", **{"with": " ".join(each.mention for each in invited)})
    assert "Invited" in text(await server.slash(server.bob, "games"))
    assert "kept for people" in text(await server.press(server.cat, "Join"))
    await server.press(server.bob, "Leave")
    await server.press(server.cat, "Join")
    assert (len(server.match().players), "none open" in text(await server.slash(server.bob, "games"))) == (2, True)


@pytest.mark.parametrize("accepts", [True, False])
async def test_a_second_timeout_is_offered_away_first(server, accepts):
    await server.start(server.ann, server.bob)
    await server.wait(181)
    await server.turn(server.bob, "223346")
    await server.wait(181)
    offer = server.channel.history()[-1]
    assert (server.ann.mention in text(offer), server.match().is_open) == (True, True)
    if accepts:
        await server.press(server.ann, "Away", offer)
    await server.wait(timing.AWAY_OFFER + 1)
    assert server.match().is_open == accepts
    assert offer.id not in [each.id for each in server.channel.history()]


async def test_a_tournaments_table_has_no_away_and_no_late_seat_but_can_be_left(server):
    knockout = await Knockout.begin(server, 3)
    [match] = knockout.open_games()
    board, (player, _) = server.board(knockout.channel_of(match)), knockout.seated(match)
    offer = (await server.press(server.dan, "Roll", board)).response
    assert [each["label"] for each in buttons(offer)] == ["Play now", "Play with guests"]
    more = (await server.press(player, "More", board)).response
    assert [part["label"] for part in buttons(more)] == ["Scoring", "How to play", "Verify", "Leave"]
    card = (await server.press(player, "Leave", more)).response
    assert [part["label"] for part in buttons(card)] == ["Resign"]
    await server.press(player, "Resign", card)
    assert "walkover" in knockout.text


async def test_your_games_are_listed_with_those_that_wait_for_you_first(server):
    await server.start(server.ann, server.bob)
    await server.start(server.cat, server.ann, channel=server.guild.create_text_channel("other"))
    lines = text(await server.slash(server.ann, "games")).splitlines()[1:3]
    assert [("Your turn" in line, "with Bob" in line) for line in lines] == [(True, True), (False, False)]
    assert str(server.board().id) in lines[0]
    assert "none open" in text(await server.slash(server.dan, "games"))
