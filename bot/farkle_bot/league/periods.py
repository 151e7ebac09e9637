"""The stretches of time that leaderboards cover, each named by a short key."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

ALL_TIME = "all"
LONGER_THAN_A_MONTH = 35 * 86_400


def week_and_month(moment: float, time_zone: str) -> tuple[str, str]:
    """Return the keys of the week and of the month that hold `moment`. A week begins on Monday."""
    day = datetime.fromtimestamp(moment, ZoneInfo(time_zone)).date()
    return f"week {day - timedelta(days=day.weekday())}", f"month {day:%Y-%m}"


def season_key(number: int) -> str:
    return f"season {number}"
