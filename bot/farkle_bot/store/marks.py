"""What a table knows of its people from their other games."""

from datetime import timedelta
from sqlite3 import Connection

from farkle_bot.model.match import Match
from farkle_bot.model.match_parts import Mark
from farkle_bot.store import champions, daily

LONG_STREAK_DAYS = 7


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
    guests_mark = Mark.NEWCOMER if any(Mark.NEWCOMER in each for each in own) else Mark(0)
    return tuple(int(guests_mark if match.is_guest(seat) else each) for seat, each in enumerate(own))


def _has_long_streak(db: Connection, match: Match, user_id: int) -> bool:
    """Of daily runs. It lives through the day after its last."""
    day = daily.latest_day(db, match.location.guild_id, match.timer.active_at)
    played = daily.days_completed(db, day, user_id, latest=LONG_STREAK_DAYS) if day else []
    if not day or len(played) < LONG_STREAK_DAYS or played[-1] - played[0] >= timedelta(LONG_STREAK_DAYS):
        return False
    return match.timer.active_at < day.closes_at + timedelta(1 + (played[-1] - day.date).days).total_seconds()


def _has_played(db: Connection, user_id: int, but_for: int) -> bool:
    query = """SELECT 1 FROM seats CROSS JOIN games ON id = game_id
        WHERE user_id = ? AND id != ? AND json_extract(state, '$.thrown')
        AND seat NOT IN (SELECT value FROM json_each(state, '$.seating.yet_to_roll'))"""
    return db.execute(query, (user_id, but_for)).fetchone() is not None
