"""What an admin has picked for a new game night, in the settings."""

import zlib
from datetime import datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import msgspec

from farkle_bot.model.actor import Actor
from farkle_bot.model.nights import Night, Plan, Repeat
from farkle_bot.model.settings import ServerSettings
from farkle_bot.model.tournament import Format
from farkle_bot.model.value import Value

EVERY_DAY = 7
_FRIDAY = 4


class NightForm(Value, frozen=True, kw_only=True):
    day: int = _FRIDAY
    """A weekday, with Monday as 0, or `EVERY_DAY`."""
    hour: int = 20
    minute: int = 0
    channel_id: int = 0
    format: Format = Format.TABLE
    asks_zone: bool = False
    """True if the server had no time zone when the form opened. Its pickers stay, so that a slip can be put right."""

    @classmethod
    def suggested(cls, actor: Actor, settings: ServerSettings) -> "NightForm":
        """Return the form with the actor's channel in it, or the first game channel if theirs is not one."""
        here = actor.parent_id or actor.channel_id
        channel_id = here if here in settings.channels or not settings.channels else settings.channels[0]
        return cls(channel_id=channel_id, asks_zone=not settings.has_time_zone)

    @property
    def at(self) -> time:
        return time(self.hour, self.minute)

    @property
    def plan(self) -> Plan:
        return Plan(self.format, Repeat.DAILY if self.day == EVERY_DAY else Repeat.WEEKLY, rules=None)

    def first_start(self, now: float, time_zone: str) -> int:
        """Return the next such time, passing over a day on which summer time skips it."""
        zone = ZoneInfo(time_zone)
        today = datetime.fromtimestamp(now, zone).date()
        starts = (datetime.combine(today + timedelta(days), self.at, zone) for days in count())
        ahead = (int(each.timestamp()) for each in starts if self.day in (EVERY_DAY, each.weekday()))
        return next(each for each in ahead if each > now and datetime.fromtimestamp(each, zone).time() == self.at)

    def stamp(self, start: int) -> int:
        """Return the checksum that the form's button carries, so that only the night on show can be added."""
        return zlib.crc32(msgspec.json.encode((self, start)))

    def describes(self, night: Night) -> bool:
        day = EVERY_DAY if night.repeat is Repeat.DAILY else night.first_on.weekday()
        return (day, night.at, night.channel_id, night.format) == (self.day, self.at, self.channel_id, self.format)
