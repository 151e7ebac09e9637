"""The pieces that every message is built from.

A control's `custom_id` is `fk:<action>:<argument>:…`, and is all that a click needs: no view is kept
in memory, so buttons outlive restarts. An action that stays keeps its form, so that posted buttons go on working.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from discord import ButtonStyle, ComponentType, MediaGalleryItem, PartialEmoji, SelectOption, ui

T = TypeVar("T")

PREFIX = "fk"
MOST_OPTIONS = 25  # Discord allows this many in a menu.
_MOST_TEXT = 4_000
_ROW = ComponentType.action_row.value

BLUE = 0x5865F2
GOLD = 0xF1C40F
GREEN = 0x3BA55D
GREY = 0x80848E
ORANGE = 0xF57C00
PURPLE = 0x9B59B6
RED = 0xED4245

Item = dict[str, Any] | ui.Item[Any]
"""A board's components are plain payloads, because discord.py's classes would double the cost of drawing it."""


class _Message(ui.LayoutView):
    """Hands discord.py a finished payload."""

    def __init__(self, components: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()  # This keeps it out of discord.py's view store.

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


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
    return {
        "type": ComponentType.button.value,
        "style": style.value,
        "label": label,
        "custom_id": custom_id(action, *arguments),
        "disabled": not enabled,
        **({"emoji": emoji.to_dict()} if emoji else {}),
    }


def row(*controls: Item) -> Item:
    return {"type": _ROW, "components": [_payload(control) for control in controls]}


def menu(options: list[SelectOption], action: str, *arguments: object, placeholder: str | None = None) -> Item:
    return row(ui.Select(custom_id=custom_id(action, *arguments), placeholder=placeholder, options=options))


def beside(text: str, control: Item) -> Item:
    return {"type": ComponentType.section.value, "components": [_payload(text)], "accessory": _payload(control)}


def picture(file_name: str, alt_text: str) -> Item:
    return ui.MediaGallery(MediaGalleryItem(f"attachment://{file_name}", description=alt_text))


def divider() -> Item:
    return {"type": ComponentType.separator.value}


def divided(*texts: str) -> list[Item | str]:
    """Return the texts that are not empty, with a divider between each two."""
    return [item for text in texts if text for item in (divider(), text)][1:]


def frame(*items: Item | str, colour: int = BLUE) -> Item:
    """Return a box with a coloured edge. Strings become text, and empty ones are left out."""
    children = [_payload(item) for item in items if item]
    return {"type": ComponentType.container.value, "accent_color": colour, "components": children}


def message(*items: Item | str) -> ui.LayoutView:
    """Return a whole message. What stands outside a frame has more of a phone's width."""
    return _Message([_payload(item) for item in items if item])


def card(*items: Item | str, colour: int = BLUE) -> ui.LayoutView:
    """Return a whole message in one frame."""
    return message(frame(*items, colour=colour))


def batches(items: list[T], size: int) -> list[list[T]]:
    return [items[first : first + size] for first in range(0, len(items), size)]


def first_that_fits(cards: Iterable[ui.LayoutView]) -> ui.LayoutView:
    """Return the first of ever shorter drafts that is within Discord's limit, or else the last."""
    for draft in cards:
        if len(_text_of(draft.to_components()).encode("utf-16-le")) <= 2 * _MOST_TEXT:  # type: ignore[no-untyped-call]
            break
    return draft


def _text_of(items: Iterable[dict[str, Any]]) -> str:
    with_text = (item for item in items if item["type"] != _ROW)
    return "".join(item.get("content") or _text_of(item.get("components", ())) for item in with_text)


def _payload(item: Item | str) -> dict[str, Any]:
    if isinstance(item, str):
        return {"type": ComponentType.text_display.value, "content": item}
    return item if isinstance(item, dict) else item.to_component_dict()
