"""The body of each of the panel's pages, and the card for those who may only look."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import discord
from discord import ChannelType, SelectOption, ui

from farkle_bot.engine.fields import RULE_FIELDS, SCORING_FIELDS
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.ranges import Choice, Switch
from farkle_bot.engine.rules import Rules
from farkle_bot.model.draft import Page
from farkle_bot.model.settings import AUTO, SERVER_OPTIONS, ServerSettings, values
from farkle_bot.ui.language import LANGUAGES, listing, say
from farkle_bot.ui.parts import MOST_OPTIONS, Item, beside, button, card, custom_id, divider, menu, row
from farkle_bot.ui.rulebook import (
    code_line,
    goal,
    house_rule_lines,
    house_rules,
    is_unused,
    preset_name,
    scoring_heading,
    scoring_table,
    summary,
)
from farkle_bot.ui.settings.fields import NAMES, show
from farkle_bot.ui.settings.forms import FORMS
from farkle_bot.ui.settings.zones import clock_in
from farkle_bot.ui.text import capital, dotted, lines

_GAME_CHANNELS = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]
_SCORING_FORMS = (("singles", "sets"), ("low", "high"), ("straights", "six"))
_SET_BY_A_TAP = [name for name, field in RULE_FIELDS.items() if isinstance(field.range, Switch | Choice)]
_ON_THE_FIRST_PAGE = 3
_LONGEST_DESCRIPTION = 100
_SHORT_LABELS = {"pt-BR": "Português"}
"""A narrow phone's menu would cut off the full names of these values."""
# On a narrow screen a button can fall between two settings, so each says which it is for.
_SWITCH_LABELS = {name: field.range for name, field in RULE_FIELDS.items() if isinstance(field.range, Switch)} | {
    "locked": (Phrase("Lock rules"), Phrase("Unlock rules")),
    "hints": (Phrase("Allow hints"), Phrase("No hints")),
    "threads": (Phrase("Use threads"), Phrase("No threads")),
}
_PLAIN_TAGS = {
    "opening": Phrase("{points} to get on the board"),
    "least_bank": Phrase("at least {points} a turn"),
    "must_roll_hot_dice": Phrase("roll on when all dice score"),
}
"""The menu of presets has no room to explain these rules' names."""
_MEANINGS = {name: field.meaning for name, field in RULE_FIELDS.items()} | {
    "must_roll_hot_dice": Phrase("When all the dice have scored (“hot dice”), the player must roll them again."),
    "locked": Phrase("Every game uses this server's rules, and nobody can choose others."),
    "timer": Phrase("The time for each Roll or Bank when people play each other."),
    "hints": Phrase("Players can ask for the best move. Such games do not change ratings."),
    "threads": Phrase("Each game is played in a thread of its own."),
    "time_zone": Phrase("Game nights and new days go by this clock. It is {time} there."),
    "language": Phrase("The language of games and announcements."),
    "news_channel": Phrase("After each day with games, the bot posts a summary. It pings nobody."),
    "ping_role": Phrase("The bot mentions this role when a tournament's sign-up opens."),
    "champion_role": Phrase("The winner of the latest tournament gets this role."),
}


def scoring_page(panel: int, settings: ServerSettings) -> Iterator[Item | str]:
    rules = settings.rules
    yield lines(scoring_heading(rules.scoring), scoring_table(rules))
    yield "-# " + say("Change a score, or switch it on or off:")
    for keys in _SCORING_FORMS:
        yield row(*(button(say(FORMS[key].title), "settings-form", panel, key) for key in keys))
    yield "-# " + say("Or replace all the rules with a well-known set:")
    options = [_preset_option(name, rules) for name in PRESETS]
    yield menu(options, "settings-preset", panel, placeholder=say("Own rules"))
    yield f"-# {_explained_code(rules)}"
    yield row(
        button(say("Paste code"), "settings-form", panel, "code"),
        button(say("See the odds"), "settings-page", panel, Page.ODDS),
    )


def rules_page(panel: int, settings: ServerSettings) -> Iterator[Item | str]:
    amounts = lines("### " + say("House rules"), *(explained(settings, name) for name in FORMS["amounts"].fields))
    yield beside(amounts, button(say("Change these numbers"), "settings-form", panel, "amounts"))
    yield from _controls(panel, settings, _SET_BY_A_TAP[:_ON_THE_FIRST_PAGE])
    more = say("Five dice, an exact finish and other rare rules")
    yield beside(more, button(say("More rules"), "settings-page", panel, Page.MORE_RULES))


def more_rules_page(panel: int, settings: ServerSettings) -> Iterator[Item | str]:
    yield "### " + say("More rules")
    yield from _controls(panel, settings, _SET_BY_A_TAP[_ON_THE_FIRST_PAGE:])


def server_page(panel: int, settings: ServerSettings, guild: discord.Guild | None, now: float) -> Iterator[Item | str]:
    # With a mistake shown under it, this page has all 40 components that Discord allows.
    yield lines("### " + say("Server"), explained(settings, "timer"), explained_zone(settings, now))
    yield row(button(say("Change timer"), "settings-form", panel, "timer"), zone_button(panel))
    yield from language_menu(panel, settings)
    yield from _controls(panel, settings, ("locked", "hints", "threads"))
    yield from game_channels(panel, settings, guild)


def explained_zone(settings: ServerSettings, now: float) -> str:
    return explained(settings, "time_zone", time=clock_in(settings.time_zone, now))


def all_settings_button(panel: int) -> Item:
    return button(say("All settings"), "settings-page", panel, Page.SCORING)


def zone_button(panel: int) -> Item:
    return button(say("Change zone"), "settings-form", panel, "zone")


def language_menu(panel: int, settings: ServerSettings) -> Iterator[Item | str]:
    about = {AUTO: Phrase("The language of whoever starts the game, or a Community server's own")}
    yield from _menu(custom_id("settings-language", panel), settings, "language", (AUTO, *LANGUAGES), about)


def game_channels(panel: int, settings: ServerSettings, guild: discord.Guild | None) -> Iterator[Item | str]:
    existing = [channel for channel in settings.channels if guild is None or guild.get_channel(channel)]
    if settings.channels:
        where = say("Games start only in these and their threads.")
    else:
        where = say("Games start anywhere, unless you choose channels for them.")
    if gone := len(settings.channels) - len(existing):
        where += " " + say("⚠️ {n} of them has been deleted.", "⚠️ {n} of them have been deleted.", n=gone)
    text = f"{_line(settings, 'channels')}\n-# {where}"
    yield beside(text, button(say("Any channel"), "settings-channels", panel, "any")) if settings.channels else text
    yield row(
        ui.ChannelSelect(
            custom_id=custom_id("settings-channels", panel, "chosen"),
            placeholder=say("Choose channels…"),
            channel_types=_GAME_CHANNELS,
            min_values=0,
            max_values=MOST_OPTIONS,
            default_values=[discord.Object(channel, type=discord.abc.GuildChannel) for channel in existing],
        )
    )


def overview(settings: ServerSettings) -> ui.LayoutView:
    """Return the card of every setting, for someone who may not change them."""
    rules = settings.rules
    channels = listing([f"<#{channel}>" for channel in settings.channels]) or say("any")
    options = (_line(settings, name) for name in SERVER_OPTIONS if name != "channels")
    return card(
        heading(settings),
        divider(),
        lines("### " + say("Scoring"), scoring_table(rules)),
        lines("### " + say("House rules"), *(explained(settings, name) for name in ("target", "opening", "rounds"))),
        house_rule_lines(rules),
        lines("### " + say("Server"), *options, f"{say(NAMES['channels'])}: **{channels}**"),
        divider(),
        f"-# {_explained_code(rules)}\n-# " + say("Changing these takes the **Manage Server** permission."),
        row(button(say("Game nights"), "nights")),
    )


def heading(settings: ServerSettings) -> str:
    locked = say("🔒 locked") if settings.locked else ""
    return lines("## " + say("⚙️ Farkle settings"), dotted(summary(settings.rules), locked))


def _explained_code(rules: Rules) -> str:
    return f"{code_line(rules)}. " + say("Pasting it in another server copies these rules there.")


def _preset_option(name: str, in_force: Rules) -> SelectOption:
    """Return a preset's menu option, which says what sets it apart from classic as far as there is room."""
    rules = PRESETS[name]
    notes = [capital(goal(rules)), *(each.name for each in house_rules(rules, _PLAIN_TAGS))]
    for combination, field in SCORING_FIELDS.items():
        worth = getattr(rules.scoring, combination)
        if worth != getattr(CLASSIC.scoring, combination) and field.dice <= rules.dice:
            notes.append(f"{say(field.title)}: {show(combination, worth)}")
    description = dotted(*notes)
    while len(description) > _LONGEST_DESCRIPTION:
        notes.pop()
        description = dotted(*notes, "…")
    label = capital(preset_name(name))
    return SelectOption(label=label, value=name, description=description, default=rules == in_force)


def _line(settings: ServerSettings, name: str) -> str:
    line = f"{say(NAMES[name])}: **{show(name, values(settings)[name])}**"
    if not is_unused(settings.rules, name):
        return line
    why = say("unused with fixed rounds") if settings.rules.rounds else say("unused with an exact finish")
    return f"{line} ({why})"


def explained(settings: ServerSettings, name: str, **facts: str) -> str:
    return f"{_line(settings, name)}\n-# {say(_MEANINGS[name], **facts)}"


def _controls(panel: int, settings: ServerSettings, names: Iterable[str]) -> Iterator[Item | str]:
    for name in names:
        if (field := RULE_FIELDS.get(name)) and isinstance(field.range, Choice):
            about = {each: field.wording(each).sentence for each in list(field.range.labels)[1:]}
            yield from _menu(custom_id("settings-pick", panel, name), settings, name, field.range.labels, about)
        else:
            is_on = values(settings)[name]
            turn_on, turn_off = _SWITCH_LABELS[name]
            # The id holds the state to reach, so that a double tap does not undo itself.
            switch = button(say(turn_off if is_on else turn_on), "settings-switch", panel, name, int(not is_on))
            yield beside(explained(settings, name), switch)


def _menu(
    menu_id: str, settings: ServerSettings, name: str, choices: Iterable[Any], about: Mapping[Any, str]
) -> Iterator[Item | str]:
    """Yield a setting's name and then its menu, in which a phone has room for the value alone."""
    options = [
        SelectOption(
            label=_SHORT_LABELS.get(each) or capital(show(name, each)),
            value=str(each),
            default=each == values(settings)[name],
            description=say(about[each]) if each in about else None,
        )
        for each in choices
    ]
    yield explained(settings, name)
    yield row(ui.Select(custom_id=menu_id, options=options))
