"""The pieces that every message is built from.

A control's `custom_id` is `fk:<action>:<argument>:…`, and is all that a click needs: no view is kept
in memory, so buttons outlive restarts. Posted ids must keep working, so an action's form never changes.
"""

from typing import Any

from discord import ButtonStyle, PartialEmoji, ui

PREFIX = "fk"

BLUE = 0x5865F2
GOLD = 0xF1C40F
GREY = 0x80848E
ORANGE = 0xF57C00
PURPLE = 0x9B59B6
RED = 0xED4245

Item = ui.Item[Any]


def custom_id(action: str, *arguments: object) -> str:
    return ":".join([PREFIX, action, *map(str, arguments)])


def button(
    label: str,
    action: str,
    *arguments: object,
    style: ButtonStyle = ButtonStyle.secondary,
    emoji: PartialEmoji | None = None,
    enabled: bool = True,
) -> Item:
    return ui.Button(
        label=label, custom_id=custom_id(action, *arguments), style=style, emoji=emoji, disabled=not enabled
    )


def row(*controls: Item) -> Item:
    return ui.ActionRow(*controls)


def rule() -> Item:
    return ui.Separator()


def card(*items: Item | str, colour: int = BLUE) -> ui.LayoutView:
    """A whole message. Strings become text, and empty ones are left out."""
    children = [ui.TextDisplay(item) if isinstance(item, str) else item for item in items if item]
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*children, accent_colour=colour))
    view.stop()  # Keeps it out of discord.py's view store.
    return view
