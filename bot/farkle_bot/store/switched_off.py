"""Switches off features that have lost their channel, role or permission, and keeps why until an admin is told."""

from sqlite3 import Connection

import msgspec

from farkle_bot.model.features import Feature
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store import nights, servers


def setting(db: Connection, guild_id: int, feature: Feature, lost_id: int, cause: Refused) -> None:
    """Switch a setting off, unless an admin has chosen another channel or role meanwhile."""
    settings = servers.load(db, guild_id)
    if getattr(settings, feature) == lost_id:
        servers.save(db, guild_id, settings.but(**{feature.value: 0}))
        _note(db, guild_id, feature, cause)


def channel(db: Connection, guild_id: int, channel_id: int, cause: Refused) -> None:
    """Switch off the news and the game nights that use this channel."""
    setting(db, guild_id, Feature.NEWS, channel_id, cause)
    for night in nights.in_server(db, guild_id):
        if night.channel_id == channel_id and not night.paused:
            nights.change(db, guild_id, night.id, lambda night: night.but(paused=True))
            _note(db, guild_id, Feature.NIGHT, cause)


def untold(db: Connection, guild_id: int) -> dict[Feature, Refused]:
    rows = db.execute("SELECT feature, why, facts FROM switched_off WHERE guild_id = ?", (guild_id,))
    return {Feature(feature): Refused(Why[why], **msgspec.json.decode(facts)) for feature, why, facts in rows}


def mark_told(db: Connection, guild_id: int, features: list[Feature]) -> None:
    db.executemany("DELETE FROM switched_off WHERE (guild_id, feature) = (?, ?)", [(guild_id, f) for f in features])


def _note(db: Connection, guild_id: int, feature: Feature, cause: Refused) -> None:
    row = (guild_id, feature.value, cause.why.name, msgspec.json.encode(cause.facts).decode())
    db.execute("INSERT OR REPLACE INTO switched_off VALUES (?, ?, ?, ?)", row)
