"""What a table knows of its people from their other games."""

from datetime import timedelta
from sqlite3 import Connection

from farkle_bot.model.match import Match
from farkle_bot.model.match_parts import Mark
from farkle_bot.store import champions, daily
from farkle_bot.store.queries import any_row

_LONG_STREAK_DAYS = 7


def of(db: Connection, match: Match) -> tuple[int, ...]:
    champion = champions.reigning(db, match.location.guild_id)

    def marks(user_id: int) -> Mark:
        earned = {
            Mark.CHAMPION: user_id == champion,
            Mark.STREAK: _has_long_streak(db, match, user_id),
            Mark.NEWCOMER: not _has_played(db, user_id, match.id),
        }
        return Mark(sum(mark for mark, is_so in earned.items() if is_so))

    own = [marks(player.user_id) if player.user_id else Mark(0) for player in match.players]
    # Nothing is known of guests, so they are guided whenever the person who brought them is.
    return tuple(
        int(own[match.owner(seat)] & Mark.NEWCOMER if match.is_guest(seat) else each) for seat, each in enumerate(own)
    )


def _has_long_streak(db: Connection, match: Match, user_id: int) -> bool:
    """True if they finished the daily run on each of seven days in a row, up to today or yesterday."""
    if not (day := daily.latest_day(db, match.location.guild_id, match.timer.active_at)):
        return False
    played = daily.days_completed(db, day, user_id, latest=_LONG_STREAK_DAYS)
    if len(played) < _LONG_STREAK_DAYS or played[-1] - played[0] >= timedelta(_LONG_STREAK_DAYS):
        return False
    lapses_at = day.closes_at + (played[-1] + timedelta(1) - day.date).total_seconds()
    return match.timer.active_at < lapses_at


def _has_played(db: Connection, user_id: int, but_for: int) -> bool:
    query = """SELECT 1 FROM seats CROSS JOIN games ON id = game_id
        WHERE user_id = ? AND id != ? AND json_extract(state, '$.thrown')
        AND seat NOT IN (SELECT value FROM json_each(state, '$.seating.yet_to_roll'))"""
    return any_row(db, query, (user_id, but_for))
