"""The body of each of the panel's pages, and the card for those who may only look."""

from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from discord import ChannelType, SelectOption, ui

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import ALSO_KNOWN_AS, PRESETS, scoring_name
from farkle_bot.model.settings import SERVER_OPTIONS, ServerSettings, values
from farkle_bot.ui.parts import Item, beside, button, card, custom_id, row, rule
from farkle_bot.ui.rulebook import goal, house_rule_lines, house_rules, odds_table, scoring_table, summary
from farkle_bot.ui.settings.fields import NAMES, show
from farkle_bot.ui.settings.forms import FORMS
from farkle_bot.ui.text import count, listing

MOST_CHANNELS = 25
"""All that a select menu can hold."""

_GAME_CHANNELS = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]
_SCORING_FORMS = (("singles", "sets"), ("low", "high"), ("straights", "six"))
# On a narrow screen a button can fall between two settings, so each says which it is for.
_SWITCH_LABELS = {
    "final_round": ("Add final round", "No final round"),
    "must_roll_hot_dice": ("Force the roll", "Allow banking"),
    "piggyback": ("Allow piggyback", "No piggyback"),
    "locked": ("Lock rules", "Unlock rules"),
    "hints": ("Allow hints", "No hints"),
    "threads": ("Use threads", "No threads"),
}
_MEANINGS = {
    "target": "The score to reach.",
    "opening": "The smallest first bank.",
    "least_bank": "The smallest bank on any turn.",
    "farkle_penalty": "What a third farkle in a row costs.",
    "rounds": "Turns each, in place of a target.",
    "final_round": "When someone reaches the target, the others get one more turn.",
    "must_roll_hot_dice": "No banking straight after all six have scored.",
    "piggyback": "After a bank, the next player may take over its total and the dice left.",
    "locked": "Stops `/farkle start` from choosing other rules.",
    "timer": "The time for each Roll or Bank when people play each other.",
    "hints": "Games with hints are not rated.",
    "threads": "Makes `/farkle start` open a thread.",
    "time_zone": "Days, weeks and months begin by this clock.",
}


def scoring_page(panel: int, settings: ServerSettings) -> Iterator[Item | str]:
    scoring = settings.rules.scoring
    yield f"### Scoring: {scoring_name(scoring)}\n{scoring_table(scoring)}\n{odds_table(scoring)}"
    yield beside(_code_line(settings), button("Paste code", "settings-form", panel, "code"))
    yield row(
        ui.Select(custom_id=custom_id("settings-preset", panel), placeholder="Start from a preset…", options=_presets())
    )
    yield "-# Change a score, or switch it on or off:"
    for keys in _SCORING_FORMS:
        yield row(*(button(FORMS[key].title, "settings-form", panel, key) for key in keys))


def rules_page(panel: int, settings: ServerSettings) -> Iterator[Item | str]:
    yield "### House rules"
    amounts = "\n".join(_explained(settings, name) for name in FORMS["amounts"].fields)
    yield beside(amounts, button("Change these", "settings-form", panel, "amounts"))
    for name in ("final_round", "must_roll_hot_dice", "piggyback"):
        yield _switch(panel, settings, name)


def server_page(panel: int, settings: ServerSettings, guild: discord.Guild | None, now: float) -> Iterator[Item | str]:
    yield "### Server"
    yield beside(_explained(settings, "timer"), button("Change timer", "settings-form", panel, "timer"))
    local = datetime.fromtimestamp(now, ZoneInfo(settings.time_zone))
    yield beside(
        f"{_explained(settings, 'time_zone')} It is {local:%H:%M} there.",
        button("Change zone", "settings-form", panel, "zone"),
    )
    for name in ("locked", "hints", "threads"):
        yield _switch(panel, settings, name)
    existing = [channel for channel in settings.channels if guild is None or guild.get_channel(channel)]
    where = "Games start only in these and their threads." if settings.channels else "Games start anywhere."
    if gone := len(settings.channels) - len(existing):
        where += f" ⚠️ {count(gone, 'of them has', 'of them have')} been deleted."
    yield beside(
        f"{_line(settings, 'channels')}\n-# {where}",
        button("Any channel", "settings-channels", panel, "any", enabled=bool(settings.channels)),
    )
    yield row(
        ui.ChannelSelect(
            custom_id=custom_id("settings-channels", panel, "chosen"),
            placeholder="Limit games to channels…",
            channel_types=_GAME_CHANNELS,
            min_values=0,
            max_values=MOST_CHANNELS,
            default_values=[discord.Object(channel, type=discord.abc.GuildChannel) for channel in existing],
        )
    )


def overview(settings: ServerSettings) -> ui.LayoutView:
    """Every setting, with no controls."""
    rules = settings.rules
    channels = listing([f"<#{channel}>" for channel in settings.channels]) or "any"
    options = (_line(settings, name) for name in SERVER_OPTIONS if name != "channels")
    return card(
        heading(settings),
        rule(),
        f"### Scoring\n{scoring_table(rules.scoring)}\n{odds_table(rules.scoring)}",
        "### House rules\n" + "\n".join(_line(settings, name) for name in ("target", "opening", "rounds")),
        house_rule_lines(rules),
        "### Server\n" + "\n".join([*options, f"{NAMES['channels']}: **{channels}**"]),
        rule(),
        f"{_code_line(settings)}\n-# Changing these takes the **Manage Server** permission.",
    )


def heading(settings: ServerSettings) -> str:
    return f"## ⚙️ Farkle settings\n{summary(settings.rules)}{' · 🔒 locked' * settings.locked}"


def _presets() -> list[SelectOption]:
    options = []
    for name, rules in PRESETS.items():
        others = ALSO_KNOWN_AS.get(name, ())[:1]
        about = " · ".join([goal(rules), *(short for short, _ in house_rules(rules))])
        options.append(SelectOption(label=" / ".join([name.title(), *others]), value=name, description=about))
    return options


def _code_line(settings: ServerSettings) -> str:
    return f"Rule code: `{write_code(settings.rules)}`"


def _line(settings: ServerSettings, name: str) -> str:
    unused = settings.rules.rounds and name in ("target", "final_round")
    return f"{NAMES[name]}: **{show(name, values(settings)[name])}**" + (" (unused with fixed rounds)" * bool(unused))


def _explained(settings: ServerSettings, name: str) -> str:
    return f"{_line(settings, name)}\n-# {_MEANINGS[name]}"


def _switch(panel: int, settings: ServerSettings, name: str) -> Item:
    """The id holds the state to reach, so that a double tap does not undo itself."""
    is_on = values(settings)[name]
    control = button(_SWITCH_LABELS[name][is_on], "settings-switch", panel, name, int(not is_on))
    return beside(_explained(settings, name), control)
