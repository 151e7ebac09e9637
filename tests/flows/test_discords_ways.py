"""What the real Discord's clients and channels do, as its documentation and bug reports tell."""

from dataclasses import replace

import discord
import pytest
from simcord import ChannelHandle

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.parsing import parse_rules
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.rules import COMBINATIONS, Rules, Scoring
from farkle_bot.store import servers
from tests.harness.knockout import Knockout
from tests.harness.messages import components, text
from tests.harness.panel import Panel, saved
from tests.harness.strict import BARRED_WORD

CUSTOM = replace(PRESETS["zilch"], target=3_000, piggyback=True)
LONGEST = Rules(Scoring(**dict.fromkeys(COMBINATIONS, 450)), 3_000, 350, 350, False, 500, True, True, 7)


@pytest.mark.parametrize("typed", ["", "Kingdom-Come", write_code(CUSTOM).lower(), write_code(LONGEST)])
async def test_every_label_offered_for_rules_means_what_its_value_does(server, typed):
    choices = await server.ann.autocomplete(server.channel, "farkle start", "rules", typed)
    assert choices
    for choice in choices:
        rules = parse_rules(choice["value"])
        assert write_code(rules) in text(await server.slash(server.ann, "rules", rules=choice["name"]))


async def test_labels_start_games_and_save_settings(server):
    options = {}
    for option, typed in (("rules", "kcd"), ("target", "2.5k"), ("opening", "no")):
        options[option] = (await server.ann.autocomplete(server.channel, "farkle start", option, typed))[0]["name"]
    await server.slash(server.ann, "start", **options)
    assert server.match().rules == replace(PRESETS["tavern"], target=2_500)
    [choice] = await server.admin.autocomplete(server.channel, "farkle settings", "scoring", write_code(CUSTOM))
    await server.slash(server.admin, "settings", scoring=choice["name"])
    assert saved(server).rules == CUSTOM


async def test_no_two_openings_of_a_form_share_an_id(server):
    panel = await Panel.open(server)
    first, second = [await panel.press("Singles") for _ in range(2)]
    assert first.modal["custom_id"] != second.modal["custom_id"]


async def test_a_menu_is_drawn_again_when_a_choice_is_refused(server):
    await server.slash(server.ann, "start")
    sent = len(server.env.http_requests)
    assert "Only the host" in text(await server.bob.select(server.board(), ["hard"]))
    assert [request.method for request in server.env.http_requests[sent:]] == ["POST", "PATCH"]


async def test_a_removal_that_was_refused_can_be_chosen_again(server):
    knockout = await Knockout.open(server, 3)
    panel, [_, gone, _] = (await knockout.press(server.ann, "Organise")).response, knockout.people.values()
    await knockout.press(gone, "Leave")
    answer = await server.ann.select(panel, [str(gone.id)])
    assert any("options" in part for part in components(answer.response))
    assert "still in this tournament" in text(answer.followups[0])


async def test_an_announcement_channel_gets_its_own_kind_of_thread(server):
    server.configure(threads=True)
    news = server.guild.create_news_channel("news")
    await server.slash(server.ann, "start", news)
    await Knockout.begin(server, 4, news)
    assert len([server.board(thread) for thread in news.threads]) == 3


async def test_a_refused_thread_name_falls_back_to_a_plain_one(server):
    server.configure(threads=True)
    await server.slash(server.member(f"a {BARRED_WORD} name"), "start")
    assert [(thread.name, server.match(thread).is_open) for thread in server.channel.threads] == [("Farkle", True)]


async def test_a_private_thread_needs_the_bot_in_it_and_notices_outlive_its_removal(server):
    backend, kind = server.env.backend, discord.ChannelType.private_thread.value
    made = backend.create_thread(server.channel.id, "ours", server.ann.id, type=kind)
    backend.add_thread_member(made.id, server.bob.id)
    thread = ChannelHandle(server.env, server.guild, made)
    assert f"Mention <@{backend.bot_user.id}>" in text(await server.slash(server.ann, "start", thread))

    backend.add_thread_member(made.id, backend.bot_user.id)
    await server.start(server.ann, server.bob, channel=thread)
    backend.remove_thread_member(made.id, backend.bot_user.id)
    for player in (server.ann, server.bob, server.ann):
        await server.turn(player, "223346", board=server.board(thread))
        await server.wait(21)

    assert [server.bob.mention in text(each) for each in thread.history() if "your turn" in text(each)] == [True]


async def test_a_server_with_the_commands_alone_is_kept_until_it_has_been_silent_for_a_year(server, monkeypatch):
    server.configure(timer=60)
    server.query(servers.mark_removed, server.guild.id, server.clock.now())
    monkeypatch.setattr(server.bot, "get_guild", lambda _: None)
    assert "needs a server that has the bot" in text(await server.slash(server.ann, "daily"))
    await server.jump(300 * 86_400)
    assert saved(server).timer == 60
    await server.jump(66 * 86_400)
    assert server.query(servers.is_empty)
