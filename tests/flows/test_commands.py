"""The `/farkle` command as a whole."""

import re

from tests.harness.messages import text


async def test_help_lists_every_command_and_no_other(server):
    card = (await server.slash(server.ann, "help")).response
    await server.press(server.ann, "All commands", card)
    listed = {f"farkle {name}" for name in (*re.findall(r"^`(\w+)` ", text(card), re.MULTILINE), "help")}
    assert card.ephemeral
    assert listed == set(server.ann.available_commands(server.channel))


async def test_it_is_inside_discords_limits(server):
    [farkle] = [command.to_dict(server.bot.tree) for command in server.bot.tree.get_commands()]
    assert len(farkle["options"]) <= 25
    for each in [*farkle["options"], *(option for command in farkle["options"] for option in command["options"])]:
        assert 1 < len(each["description"]) <= 100
        assert not each["description"].endswith("…"), each["name"]


async def test_no_privileged_intent_is_asked_for(server):
    assert [name for name, wanted in server.bot.intents if wanted] == ["guilds", "guild_messages"]
