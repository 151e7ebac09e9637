"""Shows the whole privacy policy, a page at a time."""

import re
import textwrap
from collections.abc import Iterator

from discord import ui

from farkle_bot.ui.language import say
from farkle_bot.ui.parts import Item, button, card, row

# A message holds 4,000 characters, and an emoji in a host's own text counts as two.
_PAGE_SIZE = 1_900
_BEFORE_A_HEADING = re.compile(r"\n+(?=#{1,2} )")


def policy_button() -> Item:
    return button(say("Privacy policy"), "policy", 0)


def policy_card(text: str, index: int) -> ui.LayoutView:
    """Return a page, counted from 0. The host may have shortened the text since a button was drawn."""
    pages = split_into_pages(text)
    index = max(0, min(index, len(pages) - 1))
    turning = row(
        button(say("Previous"), "policy", index - 1, enabled=index > 0),
        button(say("Next"), "policy", index + 1, enabled=index < len(pages) - 1),
    )
    return card(
        pages[index],
        "-# " + say("page {page} of {pages}", page=index + 1, pages=len(pages)),
        turning,
        row(button(say("Your data"), "privacy")),
    )


def split_into_pages(text: str) -> list[str]:
    """Break the text before a heading if that is enough, or else between lines, or else between words."""
    pages = [""]
    for piece in _pieces(text):
        if len(pages[-1]) + len(piece) > _PAGE_SIZE:
            pages.append("")
        pages[-1] += piece
    return [page.strip() for page in pages if page.strip()]


def _pieces(text: str) -> Iterator[str]:
    for section in _BEFORE_A_HEADING.split(text):
        if len(section) < _PAGE_SIZE:
            yield f"{section}\n"
            continue
        for line in section.splitlines():
            yield from (f"{part}\n" for part in textwrap.wrap(line, _PAGE_SIZE - 1) or [""])
