"""Small pieces of message text."""

from collections.abc import Sequence
from datetime import date

from farkle_bot.model.match import Match
from farkle_bot.model.tournament import Tournament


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


def long_date(day: date) -> str:
    return f"{day.day} {day:%B}"


def countdown(moment: float) -> str:
    """Each viewer's Discord draws this as "in 3 minutes", and keeps it ticking."""
    return f"<t:{int(moment)}:R>"


def board_link(of: Match | Tournament, message_id: int | None = None) -> str:
    """To a board or a bracket, or to another message in its channel."""
    parts = filter(None, (of.guild_id, of.channel_id, message_id or of.messages.board_id))
    return f"https://discord.com/channels/{'/'.join(map(str, parts))}"
