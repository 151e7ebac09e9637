"""Opens a standing game night's sign-up, and cancels a night."""

from sqlite3 import Connection
from typing import NamedTuple

from farkle_bot.model import knockout, schedule
from farkle_bot.model.nights import Night
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import NOBODY, Cause, Format, Phase, Tournament
from farkle_bot.store import nights, servers, tournaments


class Opening(NamedTuple):
    tournament: Tournament | None
    again_at: float | None


def cancel_night(db: Connection, guild_id: int, night_id: int, now: float) -> tuple[Night | None, Tournament | None]:
    """Cancel a night, and its open table if nobody is in yet, since that may be two weeks off. Return both."""
    table = None
    for each in tournaments.live_in_server(db, guild_id):
        if each.night_id == night_id and each.phase is Phase.SIGN_UP and not (each.is_contest or each.entrants):
            table = tournaments.change(db, each.id, lambda current: knockout.cancel(current, Cause.MODERATOR))
            nights.change(db, guild_id, night_id, lambda night: night.but(opened_for=None))  # Undo posts a new card.
    return nights.cancel(db, guild_id, night_id, now), table


def open_if_due(db: Connection, night: Night, now: Moment, seed: bytes, threads: bool) -> Opening:
    """Open the sign-up at the time that was announced, whatever else its channel holds.

    The tournament and the night's note of it are saved together, so that none opens twice.
    """
    stored = nights.find(db, night.guild_id, night.id)
    if stored is None or stored.paused:
        return Opening(None, None)
    settings = servers.load(db, night.guild_id)
    open_until = tournaments.nights_signing_up(db, night.guild_id).get(night.id, 0)
    if now.calendar < open_until:
        # The start after this one has not been shown yet, so it can follow a change of the server's time zone.
        nights.change(db, night.guild_id, night.id, lambda night: night.but(time_zone=settings.time_zone))
        return Opening(None, open_until)
    start = stored.next_start(now.calendar)
    if now.calendar < stored.opens_at(start):
        return Opening(None, stored.opens_at(start))
    draft = Tournament(
        guild_id=night.guild_id,
        channel_id=night.channel_id,
        night_id=night.id,
        days_apart=night.days_apart,
        format=night.format,
        has_own_rules=bool(night.rules) and not settings.locked,
        rules=night.rules if night.rules and not settings.locked else settings.rules,
        language=settings.language_or(night.language),
        seed=seed if night.format is Format.SPRINT else b"",
        starts_at=start.timestamp(),
        threads=threads,
        organiser=NOBODY,
    )
    nights.change(db, night.guild_id, night.id, lambda night: night.opened(start, settings.time_zone))
    return Opening(tournaments.insert(db, schedule.opened(draft, settings, now)), start.timestamp())
