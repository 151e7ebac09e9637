"""A standing game night: a tournament that comes round at the same local hour."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from farkle_bot.engine.rules import Rules
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings
from farkle_bot.model.tournament import FORMAT_TRAITS, Cause, Format, Phase, Tournament
from farkle_bot.model.value import Value

MOST_NIGHTS = 7
EMPTY_NIGHTS = 3  # This many in a row pause a game night.
FURTHEST_DAYS = 14
_SHORTEST_SIGN_UP = 5 * 60
_LEAST_APART = timedelta(hours=1)


class Repeat(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"


_DAYS_APART = {Repeat.DAILY: 1, Repeat.WEEKLY: 7}
_OPENS_AHEAD = {Repeat.DAILY: 6 * 3600, Repeat.WEEKLY: 24 * 3600}


class Plan(NamedTuple):
    """What an organiser asks for, apart from the time."""

    format: Format
    repeat: Repeat | None
    rules: Rules | None
    """None stands for the server's rules."""


def is_in_reach(moment: float, now: float) -> bool:
    return now < moment <= now + FURTHEST_DAYS * 24 * 3600


def require_in_reach(moment: float, now: float, time_zone: str) -> None:
    if moment <= now:
        raise Refused(Why.TIME_PAST, moment=moment, zone=time_zone)
    if not is_in_reach(moment, now):
        raise Refused(Why.TIME_TOO_FAR, moment=moment)


class Night(Value, frozen=True, kw_only=True):
    """A night names no person, so it outlives whoever set it up."""

    id: int = 0
    guild_id: int
    channel_id: int
    repeat: Repeat
    format: Format
    rules: Rules | None
    """None means the server's rules, as they are on the day."""
    language: str
    first_on: date
    at: time
    time_zone: str = "UTC"
    """The zone in which its next start was announced. A server's new zone applies from the start after that."""
    opened_for: date | None = None
    empty: int = 0
    paused: bool = False

    def next_start(self, now: float) -> datetime:
        """Return the next start that has had no sign-up yet. One with no time left to join is skipped."""
        zone = ZoneInfo(self.time_zone)
        step = self.days_apart
        gone_by = max(0, (datetime.fromtimestamp(now, zone).date() - self.first_on).days // step)
        starts = (datetime.combine(self.first_on + timedelta(step * n), self.at, zone) for n in count(gone_by))
        notice = _SHORTEST_SIGN_UP if self.opened_for else 0
        return next(each for each in starts if each.timestamp() > now + notice and each.date() != self.opened_for)

    @property
    def days_apart(self) -> int:
        return _DAYS_APART[self.repeat]

    def opens_at(self, start: datetime) -> float:
        """An open table's first card is also the word that the night is set, so it is posted at once."""
        if self.opened_for is None and not FORMAT_TRAITS[self.format].is_contest:
            return 0
        return start.timestamp() - _OPENS_AHEAD[self.repeat]

    def opened(self, start: datetime, time_zone: str) -> "Night":
        return self.but(opened_for=start.date(), time_zone=time_zone)

    def clashes_with(self, other: "Night") -> bool:
        """True if the two ever start less than an hour apart in one channel, as 23:45 and 00:15 do."""
        cycle = timedelta(days=min(self.days_apart, other.days_apart))
        gap = (datetime.combine(self.first_on, self.at) - datetime.combine(other.first_on, other.at)) % cycle
        return self.channel_id == other.channel_id and min(gap, cycle - gap) < _LEAST_APART

    def after(self, ended: Tournament) -> "Night":
        """Count a tournament towards the empty nights in a row, unless it was cancelled or the bot missed it."""
        if ended.champion is not None or ended.evening.was_played:
            return self.but(empty=0)
        if ended.phase is Phase.CANCELLED and ended.cause is not Cause.TOO_FEW:
            return self
        return self.but(empty=self.empty + 1, paused=self.paused or self.empty + 1 >= EMPTY_NIGHTS)

    def resumed(self, time_zone: str) -> "Night":
        return self.but(empty=0, paused=False, time_zone=time_zone) if self.paused else self


class Timetable(NamedTuple):
    """A server's nights, and the saved settings that they go by."""

    nights: Sequence[Night] = ()
    signing_up: Mapping[int, float] = {}
    """The start of each night whose sign-up is open, by the night's id."""
    settings: ServerSettings = ServerSettings()

    def next_start(self, night: Night, now: float) -> float:
        return self.signing_up.get(night.id) or night.next_start(now).timestamp()
