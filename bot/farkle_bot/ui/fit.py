"""Cuts names short, so that the lines that hold them fit a phone."""

import os
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from farkle_bot.model.match import Match, Player
from farkle_bot.model.match_parts import Mark
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.language import cached_per_language
from farkle_bot.ui.names import bare, computer_name, escape, numbered, player_number, told_apart

NAME_WIDTH = 115
"""A card has this many pixels left beside a score, on a screen 375 wide."""
BADGE_WIDTH = 20
_ROBOT = "🤖\N{NO-BREAK SPACE}"
_BADGES = {Mark.CHAMPION: "🏆", Mark.STREAK: "🔥"}
_HEAD_SHARE = 0.5
_LETTER = 10
_WIDTHS = dict.fromkeys(" !',.:;|Ifijlrt", 6) | dict.fromkeys("%@MWmw…", 15)
_JOINERS = " \u200d"


def short_names(match: Match, context: RenderContext, width: int = NAME_WIDTH) -> tuple[str, ...]:
    """Return each seat's name, escaped and cut short. Only a computer's begins with 🤖."""
    return fitted_names(match.players, context.nameless, width)


@cached_per_language
def fitted_names(players: tuple[Player, ...], hides_names: bool, width: int) -> tuple[str, ...]:
    # A no-show who came after all has two seats, and the same name in both.
    keys = [player.user_id or -seat for seat, player in enumerate(players)]
    distinct = dict(zip(keys, players, strict=True))
    whole = map(player_number, range(len(distinct))) if hides_names else told_apart(distinct.values())
    names = dict(zip(distinct, clipped([name.replace("🤖", "") for name in whole], width), strict=True))
    return tuple(
        _ROBOT + computer_name(player.name, player.level) if player.level else names[key]
        for player, key in zip(players, keys, strict=True)
    )


def badges(match: Match, seat: int) -> str:
    return "".join(badge for mark, badge in _BADGES.items() if match.seating.has_mark(seat, mark))


def clipped(names: Sequence[str], width: int = NAME_WIDTH) -> tuple[str, ...]:
    """Return the names, escaped and cut to `width`. Those that would then read alike keep the part that differs."""
    return _clipped(tuple(names), width)


@lru_cache(maxsize=1_024)
def _clipped(names: tuple[str, ...], width: int) -> tuple[str, ...]:
    cut = {name: _cut(name, width) for name in map(bare, names)}
    shown = {
        name: _telling_part(name, [other for other in cut if cut[other] == short], width) for name, short in cut.items()
    }
    taken = list(shown.values())
    distinct = {name: short if taken.count(short) == 1 else name for name, short in shown.items()}
    return tuple(map(escape, numbered(distinct[bare(name)] for name in names)))


def _telling_part(name: str, alike: list[str], width: int) -> str:
    """Cut a name so that it differs from those `alike`, such as "Dice…first" beside "Dice…second"."""
    if len(alike) == 1 or _width(name) <= width:
        return _cut(name, width)
    shared = len(os.path.commonprefix(alike))  # noqa: RUF071 (letter by letter is what is wanted)
    head = _cut(name, int(width * _HEAD_SHARE))
    room = width - _width(head)
    word = name.rfind(" ", 0, min(shared + 1, len(name))) + 1
    # The tail begins with the word that differs, if the difference is then still in view.
    start = word if _width(f"{name[word : shared + 1]}…") <= room else min(shared, len(name) - 1)
    return head + _cut(name[start:].strip("()"), room)


def _cut(text: str, width: int) -> str:
    if _width(text) <= width:
        return text
    while _width(f"{text}…") > width:
        text = text[:-1]
    return f"{text.rstrip(_JOINERS)}…"


def _width(text: str) -> int:
    """Estimate the pixels that bold text takes. An emoji or a CJK character is two letters wide, and an accent none."""
    spacing = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(
        2 * _LETTER if unicodedata.east_asian_width(each) in "WF" else _WIDTHS.get(each, _LETTER + each.isupper())
        for each in spacing
    )
