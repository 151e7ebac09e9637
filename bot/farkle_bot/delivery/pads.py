"""Shows a score pad. Each press is answered with the pad itself, so the bot needs no access to its channel."""

import asyncio
import io
from collections.abc import Awaitable, Callable

import discord
from discord import ui

from farkle_bot.delivery.failures import Failure, classify
from farkle_bot.delivery.replies import Reply
from farkle_bot.model.pad import Pad
from farkle_bot.model.refusals import Refused
from farkle_bot.play.heavy import HeavyWork
from farkle_bot.ui.faces import AS_TEXT, Faces
from farkle_bot.ui.game.pad import draw_pad, draw_pad_race, moved_note
from farkle_bot.ui.game.race_chart import PICTURE_NAME


async def post(reply: Reply, pad: Pad, faces: Faces) -> None:
    await _send(lambda view: reply.public(view, hidden=reply.is_on_private_message), pad, faces)


async def redraw(reply: Reply, pad: Pad, faces: Faces, picture: bytes = b"") -> None:
    """Draw the pad on the pressed message, or a pointer if the pad has moved down from there."""

    async def update(view: ui.LayoutView) -> None:
        await reply.update(view, [discord.File(io.BytesIO(picture), PICTURE_NAME)] if picture else [])

    if pad.has_moved_from(reply.message_id or 0):
        await reply.update(moved_note(pad), [])
    else:
        await _send(update, pad, faces, with_picture=bool(picture))


async def race_picture(reply: Reply, pad: Pad, heavy: HeavyWork) -> bytes:
    """Return the chart of a finished pad. If it cannot be drawn now, the result goes without."""
    try:
        return await heavy.run(reply.asker, draw_pad_race, pad.sheet)
    except (Refused, OSError):
        return b""


async def _send(
    send: Callable[[ui.LayoutView], Awaitable[object]], pad: Pad, faces: Faces, with_picture: bool = False
) -> None:
    """Send the pad, and once more without names or emojis if Discord refuses those."""

    async def draw(faces: Faces, nameless: bool) -> ui.LayoutView:
        # The odds of these rules may not have been counted yet, nor the pad's language loaded.
        return await asyncio.to_thread(draw_pad, pad, faces, nameless=nameless, with_picture=with_picture)

    try:
        await send(await draw(faces, nameless=False))
    except discord.HTTPException as error:
        match classify(error):
            case Failure.NAME_REFUSED:
                await send(await draw(faces, nameless=True))
            case Failure.BODY_REFUSED:
                await send(await draw(AS_TEXT, nameless=False))
            case _:
                raise
