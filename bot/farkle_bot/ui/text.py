"""Small pieces of message text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from farkle_bot.model.match import Match
from farkle_bot.model.tournament import Tournament

NAME_LENGTH = 32
_MARKUP = re.compile(r"[\\*_~|`\[\]#>]|^[-+]|(?<=[0-9])\.(?= )")
# A zero-width space after these stops mentions, <…> tags, :shortcodes: and links.
_JOINS = re.compile(r"[@<:]|\.(?=\S)")
_EMOJI_JOINER = "\u200d"


def bare(name: str) -> str:
    """A name for places without markdown, such as labels: one line, with no control characters."""
    visible = (c for c in name if c == _EMOJI_JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(visible).split())[:NAME_LENGTH].strip() or "Player"


@lru_cache(maxsize=4_096)
def escape(name: str) -> str:
    """A name that shows literally in a message: it cannot format, link or ping."""
    return _JOINS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", bare(name)))


def count(number: int, one: str, many: str = "") -> str:
    """`count(1, "die", "dice")` is "1 die"; `count(2, "game")` is "2 games"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listing(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def duration(seconds: int) -> str:
    """Such as "3 minutes" or "1 minute and 30 seconds"."""
    parts = []
    for unit, size in (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1)):
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(count(number, unit))
    return listing(parts)


def countdown(moment: float) -> str:
    """Each viewer's Discord draws this as "in 3 minutes", and keeps it ticking."""
    return f"<t:{int(moment)}:R>"


def board_link(of: Match | Tournament, message_id: int | None = None) -> str:
    """To a board or a bracket, or to another message in its channel."""
    parts = filter(None, (of.guild_id, of.channel_id, message_id or of.messages.board_id))
    return f"https://discord.com/channels/{'/'.join(map(str, parts))}"
