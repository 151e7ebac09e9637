"""The body of each of the panel's pages, and the card for those who may only look."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from textwrap import shorten
from typing import Any
from zoneinfo import ZoneInfo

import discord
from babel.dates import format_time
from discord import ChannelType, SelectOption, ui

from farkle_bot.engine.fields import RULE_FIELDS
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import ALSO_KNOWN_AS, PRESETS
from farkle_bot.engine.ranges import Choice, Switch
from farkle_bot.model.draft import Page
from farkle_bot.model.settings import AUTO, SERVER_OPTIONS, ServerSettings, values
from farkle_bot.ui.language import LANGUAGES, listing, locale, say
from farkle_bot.ui.parts import Item, beside, button, card, custom_id, row, rule
from farkle_bot.ui.rulebook import (
    code_line,
    goal,
    house_rule_lines,
    house_rules,
    is_unused,
    odds_table,
    preset_name,
    scoring_heading,
    scoring_table,
    summary,
)
from farkle_bot.ui.settings.fields import NAMES, show
from farkle_bot.ui.settings.forms import FORMS
from farkle_bot.ui.text import capital, dotted, lines

MOST_CHANNELS = 25
"""All that a select menu can hold."""

_GAME_CHANNELS = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]
_SCORING_FORMS = (("singles", "sets"), ("low", "high"), ("straights", "six"))
_TAPPED = [name for name, field in RULE_FIELDS.items() if isinstance(field.range, Switch | Choice)]
_ON_THE_FIRST_PAGE = 3
# On a narrow screen a button can fall between two settings, so each says which it is for.
_SWITCH_LABELS = {name: field.range for name, field in RULE_FIELDS.items() if isinstance(field.range, Switch)} | {
    "locked": (Phrase("Lock rules"), Phrase("Unlock rules")),
    "hints": (Phrase("Allow hints"), Phrase("No hints")),
    "threads": (Phrase("Use threads"), Phrase("No threads")),
}
_MEANINGS = {name: field.meaning for name, field in RULE_FIELDS.items()} | {
    "locked": Phrase("Stops `/farkle start` from choosing other rules."),
    "timer": Phrase("The time for each Roll or Bank when people play each other."),
    "hints": Phrase("Games with hints are not rated."),
    "threads": Phrase("Makes `/farkle start` open a thread."),
    "time_zone": Phrase("Days, weeks and months begin by this clock. It is {time} there."),
    "language": Phrase("Of boards. Auto takes a Community server's own, or else that of whoever starts the game."),
    "news_channel": Phrase("One message after each day with play, and no pings."),
    "ping_role": Phrase("Is told when a tournament's sign-up opens."),
    "champion_role": Phrase("Is held by whoever won the last tournament."),
}


def scoring_page(panel: int, settings: ServerSettings) -> Iterator[Item | str]:
    rules = settings.rules
    yield lines(scoring_heading(rules.scoring), scoring_table(rules), odds_table(rules))
    yield beside(code_line(settings.rules), button(say("Paste code"), "settings-form", panel, "code"))
    yield row(
        ui.Select(
            custom_id=custom_id("settings-preset", panel), placeholder=say("Start from a preset…"), options=_presets()
        )
    )
    yield "-# " + say("Change a score, or switch it on or off:")
    for keys in _SCORING_FORMS:
        yield row(*(button(say(FORMS[key].title), "settings-form", panel, key) for key in keys))


def rules_page(panel: int, settings: ServerSettings) -> Iterator[Item | str]:
    amounts = lines("### " + say("House rules"), *(explained(settings, name) for name in FORMS["amounts"].fields))
    yield beside(amounts, button(say("Change these"), "settings-form", panel, "amounts"))
    yield from (_control(panel, settings, name) for name in _TAPPED[:_ON_THE_FIRST_PAGE])
    more = dotted(*(_line(settings, name) for name in _TAPPED[_ON_THE_FIRST_PAGE:]))
    yield beside(more, button(say("More rules"), "settings-page", panel, Page.MORE_RULES))


def more_rules_page(panel: int, settings: ServerSettings) -> Iterator[Item | str]:
    yield "### " + say("More rules")
    yield from (_control(panel, settings, name) for name in _TAPPED[_ON_THE_FIRST_PAGE:])


def server_page(panel: int, settings: ServerSettings, guild: discord.Guild | None, now: float) -> Iterator[Item | str]:
    """With a mistake shown under it, this page has all the 40 components that Discord allows."""
    yield beside(
        lines("### " + say("Server"), explained(settings, "timer")),
        button(say("Change timer"), "settings-form", panel, "timer"),
    )
    yield from zone_and_language(panel, settings, now)
    for name in ("locked", "hints", "threads"):
        yield _control(panel, settings, name)
    yield from game_channels(panel, settings, guild)


def zone_and_language(panel: int, settings: ServerSettings, now: float) -> Iterator[Item]:
    local = datetime.fromtimestamp(now, ZoneInfo(settings.time_zone))
    yield beside(
        explained(settings, "time_zone", time=format_time(local, "short", locale=locale())),
        button(say("Change zone"), "settings-form", panel, "zone"),
    )
    about = {AUTO: _MEANINGS["language"]}
    yield _menu(custom_id("settings-language", panel), "language", (AUTO, *LANGUAGES), settings.language, about)


def game_channels(panel: int, settings: ServerSettings, guild: discord.Guild | None) -> Iterator[Item]:
    existing = [channel for channel in settings.channels if guild is None or guild.get_channel(channel)]
    where = say("Games start only in these and their threads.") if settings.channels else say("Games start anywhere.")
    if gone := len(settings.channels) - len(existing):
        where += " " + say("⚠️ {n} of them has been deleted.", "⚠️ {n} of them have been deleted.", n=gone)
    yield beside(
        f"{_line(settings, 'channels')}\n-# {where}",
        button(say("Any channel"), "settings-channels", panel, "any", enabled=bool(settings.channels)),
    )
    yield row(
        ui.ChannelSelect(
            custom_id=custom_id("settings-channels", panel, "chosen"),
            placeholder=say("Limit games to channels…"),
            channel_types=_GAME_CHANNELS,
            min_values=0,
            max_values=MOST_CHANNELS,
            default_values=[discord.Object(channel, type=discord.abc.GuildChannel) for channel in existing],
        )
    )


def overview(settings: ServerSettings) -> ui.LayoutView:
    """Every setting, with no controls."""
    rules = settings.rules
    channels = listing([f"<#{channel}>" for channel in settings.channels]) or say("any")
    options = (_line(settings, name) for name in SERVER_OPTIONS if name != "channels")
    return card(
        heading(settings),
        rule(),
        lines("### " + say("Scoring"), scoring_table(rules), odds_table(rules)),
        lines("### " + say("House rules"), *(_line(settings, name) for name in ("target", "opening", "rounds"))),
        house_rule_lines(rules),
        lines("### " + say("Server"), *options, f"{say(NAMES['channels'])}: **{channels}**"),
        row(button(say("Game nights"), "nights")),
        rule(),
        f"{code_line(rules)}\n-# " + say("Changing these takes the **Manage Server** permission."),
    )


def heading(settings: ServerSettings) -> str:
    return lines("## " + say("⚙️ Farkle settings"), dotted(summary(settings.rules), say("🔒 locked") * settings.locked))


def _presets() -> list[SelectOption]:
    options = []
    for name, rules in PRESETS.items():
        others = ALSO_KNOWN_AS.get(name, ())[:1]
        about = " · ".join([goal(rules), *(short for short, _ in house_rules(rules))])
        options.append(
            SelectOption(
                label=" / ".join([capital(preset_name(name)), *others]),
                value=name,
                description=shorten(about, 100, placeholder="…"),
            )
        )
    return options


def _line(settings: ServerSettings, name: str) -> str:
    line = f"{say(NAMES[name])}: **{show(name, values(settings)[name])}**"
    if not is_unused(settings.rules, name):
        return line
    return (
        f"{line} ({say('unused with fixed rounds') if settings.rules.rounds else say('unused with an exact finish')})"
    )


def explained(settings: ServerSettings, name: str, **facts: str) -> str:
    return f"{_line(settings, name)}\n-# {say(_MEANINGS[name], **facts)}"


def _control(panel: int, settings: ServerSettings, name: str) -> Item:
    """A switch's id holds the state to reach, so that a double tap does not undo itself."""
    value = values(settings)[name]
    if (field := RULE_FIELDS.get(name)) and isinstance(field.range, Choice):
        about = {each: field.wording(each).sentence for each in list(field.range.labels)[1:]}
        return _menu(custom_id("settings-pick", panel, name), name, field.range.labels, value, about)
    control = button(say(_SWITCH_LABELS[name][value]), "settings-switch", panel, name, int(not value))
    return beside(explained(settings, name), control)


def _menu(at: str, name: str, choices: Iterable[Any], chosen: object, about: Mapping[Any, str]) -> Item:
    options = [
        SelectOption(
            label=f"{say(NAMES[name])}: {show(name, each)}",
            value=str(each),
            default=each == chosen,
            description=say(about[each]) if each in about else None,
        )
        for each in choices
    ]
    return row(ui.Select(custom_id=at, options=options))
