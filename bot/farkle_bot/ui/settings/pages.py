"""The body of each of the panel's pages, and the card for those who may only look."""

from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from babel.dates import format_time
from discord import ChannelType, SelectOption, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import ALSO_KNOWN_AS, PRESETS
from farkle_bot.model.settings import AUTO, SERVER_OPTIONS, ServerSettings, values
from farkle_bot.ui.language import LANGUAGES, listing, locale, say
from farkle_bot.ui.parts import Item, beside, button, card, custom_id, row, rule
from farkle_bot.ui.rulebook import (
    code_line,
    goal,
    house_rule_lines,
    house_rules,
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
# On a narrow screen a button can fall between two settings, so each says which it is for.
_SWITCH_LABELS = {
    "final_round": (Phrase("Add final round"), Phrase("No final round")),
    "must_roll_hot_dice": (Phrase("Force the roll"), Phrase("Allow banking")),
    "piggyback": (Phrase("Allow piggyback"), Phrase("No piggyback")),
    "locked": (Phrase("Lock rules"), Phrase("Unlock rules")),
    "hints": (Phrase("Allow hints"), Phrase("No hints")),
    "threads": (Phrase("Use threads"), Phrase("No threads")),
}
_MEANINGS = {
    "target": Phrase("The score to reach."),
    "opening": Phrase("The smallest first bank."),
    "least_bank": Phrase("The smallest bank on any turn."),
    "farkle_penalty": Phrase("What a third farkle in a row costs."),
    "rounds": Phrase("Turns each, in place of a target."),
    "final_round": Phrase("When someone reaches the target, the others get one more turn."),
    "must_roll_hot_dice": Phrase("No banking straight after all six have scored."),
    "piggyback": Phrase("After a bank, the next player may take over its total and the dice left."),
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
    scoring = settings.rules.scoring
    yield lines(scoring_heading(scoring), scoring_table(scoring), odds_table(scoring))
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
    yield "### " + say("House rules")
    amounts = "\n".join(explained(settings, name) for name in FORMS["amounts"].fields)
    yield beside(amounts, button(say("Change these"), "settings-form", panel, "amounts"))
    for name in ("final_round", "must_roll_hot_dice", "piggyback"):
        yield _switch(panel, settings, name)


def server_page(panel: int, settings: ServerSettings, guild: discord.Guild | None, now: float) -> Iterator[Item | str]:
    """With a mistake shown under it, this page has all the 40 components that Discord allows."""
    yield beside(
        lines("### " + say("Server"), explained(settings, "timer")),
        button(say("Change timer"), "settings-form", panel, "timer"),
    )
    yield from zone_and_language(panel, settings, now)
    for name in ("locked", "hints", "threads"):
        yield _switch(panel, settings, name)
    yield from game_channels(panel, settings, guild)


def zone_and_language(panel: int, settings: ServerSettings, now: float) -> Iterator[Item]:
    local = datetime.fromtimestamp(now, ZoneInfo(settings.time_zone))
    yield beside(
        explained(settings, "time_zone", time=format_time(local, "short", locale=locale())),
        button(say("Change zone"), "settings-form", panel, "zone"),
    )
    languages = [
        SelectOption(
            label=f"{say(NAMES['language'])}: {show('language', code)}",
            value=code,
            default=code == settings.language,
            description=say(_MEANINGS["language"]) if code == AUTO else None,
        )
        for code in (AUTO, *LANGUAGES)
    ]
    yield row(ui.Select(custom_id=custom_id("settings-language", panel), options=languages))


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
        lines("### " + say("Scoring"), scoring_table(rules.scoring), odds_table(rules.scoring)),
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
            SelectOption(label=" / ".join([capital(preset_name(name)), *others]), value=name, description=about)
        )
    return options


def _line(settings: ServerSettings, name: str) -> str:
    unused = settings.rules.rounds and name in ("target", "final_round")
    line = f"{say(NAMES[name])}: **{show(name, values(settings)[name])}**"
    return f"{line} ({say('unused with fixed rounds')})" if unused else line


def explained(settings: ServerSettings, name: str, **facts: str) -> str:
    return f"{_line(settings, name)}\n-# {say(_MEANINGS[name], **facts)}"


def _switch(panel: int, settings: ServerSettings, name: str) -> Item:
    """The id holds the state to reach, so that a double tap does not undo itself."""
    is_on = values(settings)[name]
    control = button(say(_SWITCH_LABELS[name][is_on]), "settings-switch", panel, name, int(not is_on))
    return beside(explained(settings, name), control)
