"""Small pieces of message text."""

from datetime import date

from babel import dates, units

from farkle_bot.model.match import Match
from farkle_bot.model.tournament import Tournament
from farkle_bot.ui.language import listing, locale, number, say

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}


def duration(seconds: int) -> str:
    """Return a length of time in words, such as "1 minute and 30 seconds"."""
    parts = []
    for unit, size in _UNITS.items():
        amount, seconds = divmod(seconds, size)
        if amount:
            parts.append(units.format_unit(amount, f"duration-{unit}", locale=locale()))
    return listing(parts)


def long_date(day: date) -> str:
    return dates.format_skeleton("MMMMd", day, locale=locale())


def short_date(day: date) -> str:
    return dates.format_skeleton("MMMd", day, locale=locale())


def countdown(moment: float) -> str:
    """Return a tag that each viewer's Discord draws as "in 3 minutes", and keeps ticking."""
    return f"<t:{int(moment)}:R>"


def dated(moment: float) -> str:
    """Return a tag that each viewer's Discord draws as a date."""
    return f"<t:{int(moment)}:D>"


def capital(text: str) -> str:
    """Capitalise the first letter alone. `str.capitalize` would lower the case of German nouns."""
    return text[:1].upper() + text[1:]


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def columns(*rows: list[str]) -> str:
    """Return a table in fixed type, with each column as wide as it needs to be."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return lines("```", *(" ".join(map(str.rjust, cells, widths)) for cells in rows), "```")


def and_more(left_out: int) -> str:
    return "-# " + say("And {n} more.", n=left_out) if left_out > 0 else ""


def game_number(game_id: int) -> str:
    return say("Game {game}", game=str(game_id))


def known_dice_note() -> str:
    return "-# " + say("The bot was restored from a backup, so these dice may be known. This game is not ranked.")


def hash_note(seed_hash: str) -> str:
    return "-# " + say("🔏 This code lets you check afterwards that the dice were fair: `{hash}`", hash=seed_hash)


def board_link(of: Match | Tournament, message_id: int | None = None) -> str:
    """Return a link to a board or a bracket, or to another message in its channel."""
    server = of.location.server_id if isinstance(of, Match) else of.guild_id
    parts = filter(None, (server or "@me", of.location.channel_id, message_id or of.location.messages.board_id))
    return f"https://discord.com/channels/{'/'.join(map(str, parts))}"


def appointment(moment: float) -> str:
    """Return tags that each viewer's Discord draws as a weekday, date and time, and how far off that is."""
    return f"<t:{int(moment)}:F> ({countdown(moment)})"


def ranked(place: int, points: int, who: str) -> str:
    return " ".join(filter(None, [f"`{place:>2}. {number(points):>6}`", MEDALS.get(place), who]))
