"""Command options that several cogs share, and their suggestions while typing."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.parsing import is_code, parse_amount, parse_rules, tidy
from farkle_bot.engine.presets import ALSO_KNOWN_AS, PRESETS, scoring_name
from farkle_bot.engine.rules import AMOUNTS, MAX_SEATS
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.ui.language import number, say
from farkle_bot.ui.rulebook import preset_name, summary

Typed = app_commands.Range[str, 1, 100]
"""Text as a person types it. The longest rule code just fits."""
Suggestions = list[app_commands.Choice[str]]
_MENTION = re.compile(r"<@!?([0-9]{15,19})>")


async def suggest_rules(interaction: discord.Interaction, typed: str) -> Suggestions:
    """Each label begins with a name for its value, because Discord sometimes sends the label."""
    found = []
    for name in PRESETS:
        aliases = [alias for alias in ALSO_KNOWN_AS.get(name, ()) if tidy(typed) in tidy(alias)]
        is_named = any(tidy(typed) in tidy(known) for known in (name, preset_name(name)))
        if is_named or aliases:
            label = preset_name(name) if is_named else f"{preset_name(name)} ({aliases[0]})"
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
    return _suggest_amount(typed, "target", [5_000, 10_000])


async def suggest_opening(interaction: discord.Interaction, typed: str) -> Suggestions:
    return _suggest_amount(typed, "opening", [0, 500])


async def mentioned_people(interaction: discord.Interaction, typed: str) -> list[int]:
    """Return the id of each person who is mentioned, once. Words between them, such as "and", do not matter."""
    user_ids = list(dict.fromkeys(map(int, _MENTION.findall(typed))))
    if not user_ids or "@" in _MENTION.sub("", typed):
        raise Refused(Why.NOT_MENTIONS)
    for user_id in user_ids[:MAX_SEATS]:  # More are refused in any case.
        if (user := await mentioned_user(interaction, user_id)) is None:
            raise Refused(Why.NOT_MENTIONS)
        if user.get("bot"):
            raise Refused(Why.INVITED_A_BOT, name=user["username"])
    return user_ids


async def mentioned_user(interaction: discord.Interaction, user_id: int) -> dict[str, Any] | None:
    """Return what Discord says of someone who is mentioned in an option, with any nickname, or None if unknown."""
    data: Any = interaction.data
    resolved, key = data.get("resolved", {}), str(user_id)
    try:
        user = resolved.get("users", {}).get(key) or await interaction.client.http.get_user(user_id)
    except discord.NotFound:
        return None
    return {**user, "nick": resolved.get("members", {}).get(key, {}).get("nick")}


def choices(names: Mapping[Any, str]) -> Suggestions:
    """Turn a mapping from values to their names into an option's choices."""
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names.items()]


def _suggest_amount(typed: str, field: str, usual: list[int]) -> Suggestions:
    with suppress(BadInput):
        usual = [parse_amount(typed, AMOUNTS[field]), *usual]
    texts = (number(amount) if amount else say("off") for amount in dict.fromkeys(usual))
    return [app_commands.Choice(name=text, value=text) for text in texts]
