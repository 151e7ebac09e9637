"""Sends each click, choice and form to the cog method that its `custom_id` names."""

import inspect
from collections.abc import Callable
from typing import Any

from farkle_bot.delivery.replies import Reply
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.ui.parts import PREFIX
from farkle_cogs.base import Handler


class Router:
    """Unlike discord.py's views, it keeps nothing per message."""

    def __init__(self) -> None:
        self._routes: dict[str, tuple[Handler, list[Callable[[str], object]], int]] = {}

    def add(self, action: str, handler: Handler) -> None:
        if action in self._routes:
            raise ValueError(f"two handlers for the action {action!r}")
        _, *parameters = inspect.signature(handler, eval_str=True).parameters.values()
        least = sum(parameter.default is parameter.empty for parameter in parameters)  # Older ids may lack the rest.
        self._routes[action] = (handler, [parameter.annotation for parameter in parameters], least)

    async def dispatch(self, reply: Reply) -> None:
        data: Any = reply.interaction.data
        handler, arguments = self._find(data["custom_id"])
        await handler(reply, *arguments)

    def _find(self, custom_id: str) -> tuple[Handler, list[object]]:
        try:
            prefix, action, *texts = custom_id.split(":")
            handler, readers, least = self._routes[action if prefix == PREFIX else ""]
            if not least <= len(texts) <= len(readers):
                raise ValueError
            return handler, [read(text) for read, text in zip(readers, texts, strict=False)]
        except (KeyError, ValueError):
            raise Refused(Why.UNKNOWN_BUTTON) from None
