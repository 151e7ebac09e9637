"""Spares discord.py from reading people's talk, and from reading back a board that the bot has only just drawn.

This takes its private names, which is why its minor version is pinned.
"""

from collections.abc import Callable
from typing import Any

import discord
from discord import ui
from discord.http import Route
from discord.webhook.async_ import async_context

_UPDATE = discord.InteractionResponseType.message_update
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value


def skip_clicked_components(client: discord.Client) -> None:
    """Leave `interaction.message.components` empty for a button, whose `custom_id` says all that is needed."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(data: dict[str, Any]) -> None:
        is_button = data.get("data", {}).get("component_type") == discord.ComponentType.button.value
        parse(data | {"message": data["message"] | {"components": ()}} if is_button else data)

    parsers["INTERACTION_CREATE"] = parse_less


def count_messages(client: discord.Client, record: Callable[[int, int], None]) -> None:
    """Tell `record` the channel and id of each message that takes room in a chat, and drop the rest of it unread."""

    def created(data: dict[str, Any]) -> None:
        is_nudge = data["mentions"] and client.user and int(data["author"]["id"]) == client.user.id
        if not (is_nudge or data.get("flags", 0) & _EPHEMERAL):
            record(int(data["channel_id"]), int(data["id"]))

    ignored = dict.fromkeys(("MESSAGE_UPDATE", "MESSAGE_DELETE", "MESSAGE_DELETE_BULK"), lambda _: None)
    client._connection.parsers.update(ignored, MESSAGE_CREATE=created)


async def update_without_echo(interaction: discord.Interaction, view: ui.LayoutView) -> None:
    """Do what `interaction.response.edit_message` does, without asking Discord to send the message back."""
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    components = view.to_components()  # type: ignore[no-untyped-call]
    message = {"components": components, "flags": _COMPONENTS_V2, "allowed_mentions": {"parse": []}}
    body = {"type": _UPDATE.value, "data": message}
    http = interaction.client.http
    await async_context.get().request(
        route, interaction._session, payload=body, proxy=http.proxy, proxy_auth=http.proxy_auth
    )
    interaction.response._response_type = _UPDATE
