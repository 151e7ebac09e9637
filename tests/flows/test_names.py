"""Names stay text, and no name makes a message too long."""

from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from farkle_bot.engine.presets import PRESETS
from farkle_bot.model.match import Player
from farkle_bot.ui.names import bare, escape, told_apart
from tests.flows.test_leaderboards import quick_win
from tests.harness.daily import run
from tests.harness.messages import text

HOSTILE = [
    *("@everyone", "**x__", "||a||", "`a`", "~~a~~", "# big", "-# small", "> quote", "- item", "1. item", "a\\"),
    *("<@1234>", "<#1234>", "<t:1:R>", "</farkle:1>", "[a](https://a.example)", "discord.gg/abc", ":smile:"),
]


@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_shows_literally(name):
    opening, inline, _ = MarkdownIt("gfm-like").parse(escape(name))
    assert opening.type == "paragraph_open"
    assert {token.type for token in inline.children} == {"text"}
    assert "".join(token.content for token in inline.children).replace("\u200b", "") == name
    assert not [
        tag for tag in ("@everyone", "<@", "<#", "<t:", "</", "://", ".gg", ":smile:", "||") if tag in escape(name)
    ]


@pytest.mark.parametrize(
    ("name", "shown"),
    [("a\u202eb\nc\x00", "abc"), ("\u200b", "Player"), ("x" * 99, "x" * 32), ("👩‍🚀 Zoë", "👩‍🚀 Zoë")],
)
def test_control_characters_go_and_real_names_stay(name, shown):
    assert bare(name) == shown


@pytest.mark.parametrize("letter", ["*", "@", "🎲"])
async def test_eight_long_names_fit_in_every_message_through_a_whole_game(server, letter):
    server.configure(rules=replace(PRESETS["zilch"], opening=350, piggyback=True, must_roll_hot_dice=True, rounds=1))
    # Too alike to be cut short, so every line has a whole name.
    names = [f"{letter * 15}{number // 2}{letter * 15}{number % 2}" for number in range(8)]
    people = [server.member(name) for name in names]
    await server.start(*people)
    await server.roll(people[0], "112346")
    for person in people[1:]:
        await server.slash(person, "stop")

    assert (await server.play_out(*people)).game.over

    assert all(escape(name) in server.board_text() for name in names)


@pytest.mark.parametrize("nick", ["\u3164", "\u2800\u2800", "\u200d", "\uffa0 \u115f", "\ufe0f\u034f", "\u0301"])
def test_a_name_that_shows_nothing_is_blank(nick):
    assert bare(nick, "casper") == "casper"


async def test_a_blank_name_falls_back_to_the_username(server):
    ghost = server.nicknamed("casper", "\u3164")
    await quick_win(server, ghost, server.bob)
    assert "casper wins!" in server.board_text()
    assert "## 🎲 casper" in text(await server.slash(server.bob, "stats", player=ghost))


@pytest.mark.parametrize("nick", ["Sam", "S\u0430m", "S\u200dam\u3164", "Ｓａｍ"])
def test_names_that_look_alike_get_a_username(nick):
    sam, other = told_apart([Player(1, "Sam", username="sam"), Player(2, bare(nick), username="x9")])
    assert (sam, other.endswith(" (x9)")) == ("Sam", True)


async def test_alike_names_are_told_apart_everywhere(server):
    sam, other = server.nicknamed("sam", "Sam"), server.nicknamed("x9", "S\u0430m")
    for person in (sam, other):
        await run(server, person)
    await quick_win(server, sam, other)
    screens = [server.board_text(), *[text(await server.slash(sam, n)) for n in ("leaderboard", "daily", "stats")]]
    sheet = (await server.slash(sam, "tournament")).response
    await server.press(other, "Join", sheet)
    panel = (await server.slash(server.mod, "void", member="x9")).response
    for user, label, message in (
        (other, "Share", (await server.slash(other, "daily")).response),
        (server.mod, "Strike", panel),
        (server.mod, "Take off", panel),
    ):
        screens.append(text(await server.press(user, label, message)))
    assert all("(x9)" in screen and "(sam)" not in screen for screen in (*screens, text(sheet)))


def test_names_with_no_username_to_tell_them_by_are_numbered():
    people = [Player(None, name) for name in ("Al", "A1", "Al (2)", "x" * 32, "x" * 32)]
    assert told_apart(people) == ("Al", "A1 (2)", "Al (2) (2)", "x" * 32, "x" * 28 + " (2)")


async def test_a_right_to_left_name_is_isolated_wherever_it_shows(server):
    omar = server.nicknamed("omar", "عمر")
    await quick_win(server, omar, server.bob)
    for command in ("leaderboard", "stats", "tournament"):
        await server.slash(omar, command)
    await server.slash(server.mod, "void")
    shown = "".join(text(message) for message in server.channel.history())
    assert shown.count("عمر") == shown.count("\u2068عمر\u2069") > 6


async def test_a_leaderboard_shows_the_newest_name_that_the_bot_has_seen(server):
    await server.start(server.ann, server.bob, rules="tavern", target="1000")
    server.rename(server.ann, "Annie")
    await server.turn(server.ann, "111234", "111")
    server.rename(server.bob, "Robert")
    await server.slash(server.bob, "help")
    await server.restart()
    board = text(await server.slash(server.cat, "leaderboard"))
    assert ("Annie" in board, "Robert" in board, "Cat" in server.dump()) == (True, True, False)
