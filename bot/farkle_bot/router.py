"""Sends each click, choice and form to the cog method that its `custom_id` names."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from farkle_bot.delivery.replies import Reply
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.ui.parts import PREFIX
from farkle_cogs.base import Handler


class _Route(NamedTuple):
    handler: Handler
    parsers: list[Callable[[str], object]]
    """The annotation of each argument, such as `int`, which turns its text into a value."""
    required: int


class Router:
    """Unlike discord.py's views, it keeps nothing per message."""

    def __init__(self) -> None:
        self._routes: dict[str, _Route] = {}

    def add(self, action: str, handler: Handler) -> None:
        if action in self._routes:
            raise ValueError(f"two handlers for the action {action!r}")
        _, *parameters = inspect.signature(handler, eval_str=True).parameters.values()
        required = [parameter for parameter in parameters if parameter.default is parameter.empty]
        self._routes[action] = _Route(handler, [parameter.annotation for parameter in parameters], len(required))

    async def dispatch(self, reply: Reply) -> None:
        data: Any = reply.interaction.data
        handler, arguments = self._find(data["custom_id"])
        await handler(reply, *arguments)

    def _find(self, custom_id: str) -> tuple[Handler, list[object]]:
        try:
            prefix, action, *texts = custom_id.split(":")
            handler, parsers, required = self._routes[action]
            if prefix != PREFIX or len(texts) < required or len(texts) > len(parsers):
                raise ValueError
            return handler, [parse(text) for parse, text in zip(parsers, texts, strict=False)]
        except (KeyError, ValueError):
            raise Refused(Why.UNKNOWN_BUTTON) from None
