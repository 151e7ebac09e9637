"""Names stay text, and no name makes a message too long."""

from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from farkle_bot.engine.presets import PRESETS
from farkle_bot.ui.text import bare, escape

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
