"""A server's settings, which are compared, changed and merged by name."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.fields import FIELDS, RULE_FIELDS
from farkle_bot.engine.presets import CLASSIC, FIRST_PRESETS, PRESETS
from farkle_bot.engine.rules import COMBINATIONS, Rules
from farkle_bot.model.value import Value

ENGLISH = "en"
AUTO = "auto"
NO_ZONE = "UTC"
"""The time zone of a server that has not chosen one."""
CHOSEN_UTC = "Etc/UTC"
"""The same clock under another key, for a server that has chosen it."""
SHORTEST_TIMER = 30
LONGEST_TIMER = 7 * 24 * 3600
KEPT_AFTER_REMOVAL_DAYS = 30
KEPT_AFTER_COMMAND_DAYS = 365
"""This is for a server that has the commands without the bot, since Discord does not tell when those are removed."""


class ServerSettings(Value, frozen=True, kw_only=True):
    rules: Rules = CLASSIC
    locked: bool = False
    """True if `/farkle start` may not choose other rules."""
    timer: int = 180
    """A player has this many seconds for a move, or with 0 as long as they like."""
    hints: bool = False
    """True if hints are allowed between people."""
    channels: tuple[int, ...] = ()
    """Games start only in these channels and their threads; none means anywhere."""
    threads: bool = False
    """True if each game opens its own thread."""
    time_zone: str = NO_ZONE
    language: str = AUTO
    """What a whole channel reads is in this language."""
    news_channel: int = 0
    ping_role: int = 0
    """This role is mentioned when a tournament's sign-up opens."""
    champion_role: int = 0
    revision: int = 0

    @property
    def has_time_zone(self) -> bool:
        return self.time_zone != NO_ZONE

    def language_or(self, otherwise: str) -> str:
        """Return the language that the server has chosen, or `otherwise` if it has chosen none."""
        return otherwise if self.language == AUTO else self.language


Values = dict[str, Any]

HOUSE_RULES = tuple(RULE_FIELDS)
SERVER_OPTIONS = tuple(name for name in ServerSettings.__struct_fields__ if name not in ("rules", "revision"))
EVENT_OPTIONS = ("news_channel", "ping_role", "champion_role")


def values(settings: ServerSettings) -> Values:
    return settings.rules.values() | {name: getattr(settings, name) for name in SERVER_OPTIONS}


def with_values(settings: ServerSettings, new: Mapping[str, Any]) -> ServerSettings:
    """Return the settings with `new` values, or raise BadInput if the rules would then be out of range."""
    rules = settings.rules.with_values({name: new[name] for name in new if name in FIELDS})
    return settings.but(rules=rules, **{name: new[name] for name in new if name in SERVER_OPTIONS})


def changes(before: ServerSettings, after: ServerSettings) -> Values:
    """Return the values of `after` that `before` does not share."""
    old = values(before)
    return {name: value for name, value in values(after).items() if value != old[name]}


def merge(base: ServerSettings, mine: ServerSettings, theirs: ServerSettings) -> ServerSettings:
    """Return `theirs`, at its revision, with what `mine` changed from `base` laid over it."""
    own = changes(base, mine)
    try:
        return with_values(theirs, own)
    except BadInput:  # Each side switched off a different single, so one whole table has to stand.
        return with_values(theirs, own | {name: getattr(mine.rules.scoring, name) for name in COMBINATIONS})


def own_house_rules(rules: Rules) -> Values:
    """Return the house rules that did not come with the preset whose scoring is most like this one."""

    def distance(preset: Rules) -> int:
        return sum(getattr(preset.scoring, name) != getattr(rules.scoring, name) for name in COMBINATIONS)

    # A table that is only near one of the later presets was made before them, as far as anyone can tell.
    candidates = (preset for name, preset in PRESETS.items() if name in FIRST_PRESETS or not distance(preset))
    return _house_rules_unlike(rules, min(candidates, key=distance))


def adopt_preset(rules: Rules, preset: Rules) -> Rules:
    """Return the preset, with those of the server's own house rules on which the preset is silent."""
    extras = _house_rules_unlike(preset, CLASSIC)
    if "target" in extras:
        extras["rounds"] = 0
    if not preset.has_final_round:
        extras["open_final_round"] = False
    return replace(preset, **own_house_rules(rules) | extras)


def _house_rules_unlike(rules: Rules, other: Rules) -> Values:
    return {name: getattr(rules, name) for name in HOUSE_RULES if getattr(rules, name) != getattr(other, name)}
