"""Who reads what in which language."""

import pytest

from farkle_bot.ui import language
from farkle_bot.ui.commands import texts
from tests.harness.knockout import Knockout
from tests.harness.messages import buttons, text
from tests.harness.panel import Panel, saved
from tests.slow import slow_except


def said(code, message, **facts):
    with language.speaking(code):
        words = language.say(message, **facts)
    assert (code == "en") == (words == message.format(**facts)), "the test cannot tell this from English"
    return words


def speak(server, **locales):
    server.elsewhere.locales |= {getattr(server, name).id: locale for name, locale in locales.items()}


async def press(server, user, action, message=None):
    message = message or server.board()
    [found, *_] = (each for each in buttons(message) if each["custom_id"].split(":")[1] == action)
    return await user.click(message, custom_id=found["custom_id"])


@pytest.mark.parametrize(
    ("locale", "code"),
    [("de", "de"), ("es-ES", "es"), ("es-419", "es"), ("pt-BR", "pt-BR"), ("ja", "en"), ("xx", "en")],
)
async def test_a_board_takes_its_starters_language(server, locale, code):
    speak(server, ann=locale)
    await server.slash(server.ann, "start", computers=0)
    assert said(code, "**Your roll, {name}**", name="Ann") in server.board_text()


async def test_a_board_keeps_its_language_through_others_clicks_timers_and_a_restart(server):
    speak(server, ann="de", bob="ru")
    await server.slash(server.ann, "start")
    await press(server, server.bob, "join")
    await press(server, server.ann, "start")
    assert text(await press(server, server.bob, "roll")) == said("ru", "It is not your turn yet.")
    assert said("ru", "Combinations count within one roll.") in text(await press(server, server.bob, "more"))
    server.configure(language="fr")
    await server.restart()
    await server.wait(25)
    assert said("de", "`/farkle games` sets when you are told.") in text(server.channel.history()[-1])
    await server.wait(190)
    assert said("de", "**Your roll, {name}**", name="Bob") in server.board_text()
    assert text(await server.slash(server.bob, "leave")) == said("ru", "🏳️ You have left the game.")
    assert said("de", "🏳️ {name} has resigned.", name="Bob") in server.board_text()


async def test_a_community_servers_language_comes_before_the_starters_and_the_setting_before_both(server):
    speak(server, ann="de", admin="pl", bob="ru")
    empty = "Nobody is on this board yet."
    assert said("de", empty) in text(await server.slash(server.ann, "leaderboard"))
    server.bot.get_guild(server.guild.id).features.append("COMMUNITY")
    server.env.backend.guilds[server.guild.id].preferred_locale = "pt-BR"
    assert said("pt-BR", empty) in text(await server.slash(server.ann, "leaderboard"))

    assert said("pl", "⚙️ Farkle settings") in (await Panel.open(server, language="fr")).text
    board = (await server.slash(server.ann, "leaderboard")).response
    await press(server, server.ann, "top", board)
    assert said("fr", empty) in text(board)
    assert said("ru", empty) in text(await press(server, server.bob, "top", board))
    assert said("fr", "Tips") in text(await server.slash(server.ann, "rules", public=True))
    assert said("de", "Tips") in text(await server.slash(server.ann, "rules"))
    assert text(await server.slash(server.ann, "leaderboard", season=9)) == said(
        "de", "There is no season {asked} here. This server is in season {season}.", asked="9", season="1"
    )


async def test_the_panel_sets_the_language(server):
    panel = await Panel.open(server, page="Server")
    await panel.choose("ru")
    assert "Language: auto → **Русский**" in panel.text
    await panel.press("Save")
    assert saved(server).language == "ru"


async def test_a_tournament_keeps_its_language_for_its_tables_and_a_daily_run_takes_its_readers(server):
    knockout = await Knockout.open(server, 3)
    server.query("UPDATE tournaments SET state = json_set(state, '$.language', 'pl')")
    await knockout.press(server.ann, "Start")
    table = knockout.channel_of(*knockout.open_games())
    assert said("pl", "🏆 Farkle tournament") in knockout.text
    assert said("pl", "Semi-finals") in table.name
    assert said("pl", "Game {game}", game="1") in server.board_text(table)
    assert "🏆 Farkle tournament" in text(await press(server, server.ann, "cup-bracket", table.history()[0]))

    server.configure(language="fr")
    speak(server, ann="ru")
    await press(server, server.ann, "daily-play", card := (await server.slash(server.ann, "daily")).response)
    assert said("ru", "**Your roll, {name}**", name="Ann") in text(card)
    other = server.guild.create_text_channel("other")
    assert said("fr", "🏆 Farkle tournament") in text(await server.slash(server.ann, "tournament", other))


@pytest.mark.parametrize("locale", slow_except(["de", "fr", "es-419", "pt-BR", "pl", "ru"], "es-419", "ru"))
async def test_suggestions_and_refusals_are_the_readers_and_what_is_suggested_is_taken(server, locale):
    speak(server, ann=locale)
    code, options = language.of_locale(locale), {}
    for option, typed in (("rules", "KCD"), ("target", "2,5k"), ("opening", "")):
        [first, *_] = await server.ann.autocomplete(server.channel, "farkle start", option, typed)
        options[option] = first["name"]
    assert (options["opening"], options["target"].replace("\xa0", ".").replace("\u202f", ".")) == (
        said(code, "off"),
        "2.500",
    )
    assert said(code, "Target") in text(await server.slash(server.ann, "start", target="7"))
    await server.slash(server.ann, "start", **options)
    rules = server.match().rules
    assert (rules.target, rules.opening, rules.final_round) == (2_500, 0, False)


async def test_commands_are_described_in_every_language_within_discords_limits(server):
    [[farkle]] = (each.json for each in server.env.http_requests if each.method == "PUT")
    longest = 0
    for part, key in texts(farkle):
        variants = part[f"{key}_localizations"]
        assert variants.keys() == {"de", "fr", "es-ES", "es-419", "pt-BR", "pl", "ru"}
        assert part[key] in language.LANGUAGES.values() or variants["ru"] != part[key]
        assert all(0 < len(each) <= 100 for each in variants.values()), variants
        longest += max(map(len, variants.values())) + len(str(part.get("value", part["name"])))
    assert longest < 8_000


async def test_a_language_loads_when_it_is_first_used(server, monkeypatch):
    monkeypatch.setattr(language, "loaded", {})
    await server.restart()
    speak(server, ann="pl")
    await server.slash(server.ann, "start")
    assert list(language.loaded) == ["pl"]
