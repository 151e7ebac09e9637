"""Command options that several cogs share: suggestions while typing, and the checks before a game."""

import re
from typing import Any

import discord
from discord import app_commands

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.presets import ALSO_KNOWN_AS, PRESETS, scoring_name
from farkle_bot.engine.rules import AMOUNTS, MAX_SEATS, Rules
from farkle_bot.engine.typed import is_code, parse_amount, parse_rules, tidy
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings
from farkle_bot.ui.rulebook import summary

Typed = app_commands.Range[str, 1, 100]
"""Text as a person types it. The longest rule code has 81 characters."""
Suggestions = list[app_commands.Choice[str]]
_MENTION = re.compile(r"<@!?([0-9]{15,19})>")


async def suggest_rules(interaction: discord.Interaction, typed: str) -> Suggestions:
    """Each label begins with its value, because Discord sometimes sends the label."""
    found = []
    for name in PRESETS:
        others = ALSO_KNOWN_AS.get(name, ())
        if any(tidy(typed) in tidy(known) for known in (name, *others)):
            label = f"{name} ({' / '.join(others[:2])})" if others else name
            found.append(app_commands.Choice(name=label, value=name))
    if found:
        return found
    try:
        rules = parse_rules(typed)
    except BadInput:
        return []
    value = write_code(rules) if is_code(typed) else scoring_name(rules.scoring)
    return [app_commands.Choice(name=f"{value} ({summary(rules)})"[:100], value=value)]


async def suggest_target(interaction: discord.Interaction, typed: str) -> Suggestions:
    return _suggest_amount(typed, "target", ["5,000", "10,000"])


async def suggest_opening(interaction: discord.Interaction, typed: str) -> Suggestions:
    return _suggest_amount(typed, "opening", ["off", "500"])


async def mentioned_people(interaction: discord.Interaction, typed: str) -> list[int]:
    """Each once. Words between the mentions, such as "and", do not matter."""
    user_ids = list(dict.fromkeys(map(int, _MENTION.findall(typed))))
    if not user_ids or "@" in _MENTION.sub("", typed):
        raise Refused(Why.NOT_MENTIONS)
    data: Any = interaction.data
    known = data.get("resolved", {}).get("users", {})
    for user_id in user_ids[:MAX_SEATS]:  # More are refused in any case.
        try:
            user = known.get(str(user_id)) or await interaction.client.http.get_user(user_id)
        except discord.NotFound:
            raise Refused(Why.NOT_MENTIONS) from None
        if user.get("bot"):
            raise Refused(Why.INVITED_A_BOT, name=user["username"])
    return user_ids


def require_game_channel(interaction: discord.Interaction, settings: ServerSettings) -> None:
    """Refuse a game outside the channels that the server has chosen, and their threads."""
    here = {interaction.channel_id, getattr(interaction.channel, "parent_id", None)}
    if settings.channels and here.isdisjoint(settings.channels):
        raise Refused(Why.WRONG_CHANNEL, channels=settings.channels)


def require_rules_allowed(settings: ServerSettings, rules: Rules) -> None:
    if settings.locked and rules != settings.rules:
        raise Refused(Why.RULES_LOCKED, rules=settings.rules)


def _suggest_amount(typed: str, field: str, usual: list[str]) -> Suggestions:
    try:
        amount = parse_amount(typed, AMOUNTS[field])
        usual = [f"{amount:,}" if amount else "off", *usual]
    except BadInput:
        pass
    return [app_commands.Choice(name=text, value=text) for text in dict.fromkeys(usual)]
