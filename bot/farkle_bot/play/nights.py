"""Opens a standing game night's sign-up."""

import math
from sqlite3 import Connection
from typing import NamedTuple

from farkle_bot.model import schedule
from farkle_bot.model.nights import Night
from farkle_bot.model.settings import AUTO
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import NOBODY, Format, Phase, Tournament
from farkle_bot.store import nights, servers, tournaments

_CHANNEL_BUSY = 60
_TAKES_THE_CHANNEL = 30 * 60
"""Before its start, from a sign-up that would otherwise outlast it."""


class Opening(NamedTuple):
    tournament: Tournament | None
    again_at: float | None
    in_the_way: int | None = None


def open_if_due(db: Connection, night: Night, now: Moment, seed: bytes, threads: bool) -> Opening:
    """The tournament and the night's note of it are saved together, so that none opens twice."""
    stored, settings = nights.find(db, night.guild_id, night.id), servers.load(db, night.guild_id)
    if stored is None or stored.paused:
        return Opening(None, None)
    start = stored.next_start(now.calendar, settings.time_zone)
    if now.calendar < stored.opens_at(start):
        return Opening(None, stored.opens_at(start))
    if live := tournaments.live_in(db, night.channel_id):
        outlasts = live.phase is Phase.SIGN_UP and (live.starts_at or math.inf) > start.timestamp()
        is_urgent = outlasts and now.calendar >= start.timestamp() - _TAKES_THE_CHANNEL
        return Opening(None, now.calendar + (1 if is_urgent else _CHANNEL_BUSY), live.id if is_urgent else None)
    others = (each for each in nights.in_server(db, night.guild_id) if each.channel_id == night.channel_id)
    if any(each.next_start(now.calendar, settings.time_zone) < start for each in others if not each.paused):
        return Opening(None, now.calendar + _CHANNEL_BUSY)
    draft = Tournament(
        guild_id=night.guild_id,
        channel_id=night.channel_id,
        night_id=night.id,
        format=night.format,
        rules=night.rules if night.rules and not settings.locked else settings.rules,
        language=night.language if settings.language == AUTO else settings.language,
        seed=seed if night.format is Format.SPRINT else b"",
        starts_at=start.timestamp(),
        threads=threads,
        organiser=NOBODY,
    )
    nights.change(db, night.guild_id, night.id, lambda night: night.but(opened_for=start.date()))
    return Opening(tournaments.insert(db, schedule.opened(draft, settings, now)), start.timestamp())
