"""Tells a restored database what happened after its backup, since Discord's messages are not rolled back.

A backup keeps its format, so that an older release can open it. All of this therefore works on any format.
"""

import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from farkle_bot.model.jobs import JobKind
from farkle_bot.model.news import last_whole_week, yesterday
from farkle_bot.store import jobs, known_dice, posted, schema, servers

_NUMBERED_TABLE = re.compile(r"CREATE TABLE (?!members )(\w+) \(\s*id\s+INTEGER PRIMARY KEY AUTOINCREMENT")
_COUNTING_FROM = 1_767_225_600  # This is the start of 2026.
_LEAST_LEAP = 1_000_000


class Progress(NamedTuple):
    """Says how far a database had got: the last id of each table, and the news, roles and dice it had given out."""

    last_ids: dict[str, int]
    news: list[tuple[int, str, float]]
    roles: list[tuple[int, int, int, int | None]]
    dice: known_dice.ShownDice
    is_whole: bool = True
    """False if more may have happened than this shows."""


def progress_of(database: Path, now: float) -> Progress:
    with suppress(sqlite3.Error), closing(schema.connect_to_read(database)) as db:
        query = "SELECT guild_id, what, tried_at FROM posted WHERE what LIKE 'news %' OR what LIKE 'week %'"
        news = db.execute(query).fetchall() if schema.has_table(db, "posted") else []
        roles = db.execute("SELECT * FROM given_roles").fetchall() if schema.has_table(db, "given_roles") else []
        return Progress(_last_ids(db), news, roles, known_dice.shown_by(db, now), is_whole=not servers.is_empty(db))
    return Progress({}, [], [], known_dice.NOTHING, is_whole=False)


def apply(db: Connection, replaced: Progress, now: float) -> bool:
    """Keep ids and news from coming twice, and known dice from winning. Return False if that took a guess.

    Ids stand in posted buttons, so a game with a used id would obey the buttons of the one that was lost.
    """
    own = _last_ids(db)
    # A database that has got less far than the backup was begun anew, and says nothing of the lost one.
    is_known = replaced.is_whole and all(replaced.last_ids.get(table, 0) >= last for table, last in own.items())
    for table in {*_NUMBERED_TABLE.findall("".join(schema.migrations().values())), *replaced.last_ids}:
        last = max(own.get(table, 0), replaced.last_ids.get(table, 0))
        if not is_known:  # Going by the clock also clears the ids of an earlier such restore that was lost too.
            last = max(last + _LEAST_LEAP, int(now) - _COUNTING_FROM)
        db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))
    guild_ids = {guild_id for (guild_id,) in db.execute("SELECT guild_id FROM servers")}
    if schema.has_table(db, "posted"):
        news = replaced.news if is_known else [each for guild_id in guild_ids for each in _news_due(db, guild_id, now)]
        for guild_id, what, posted_at in news:
            if guild_id in guild_ids:
                posted.mark_done(db, guild_id, what, posted_at)
    if schema.has_table(db, "given_roles"):  # The bot takes back only the roles that it knows it gave.
        for role in (each for each in replaced.roles if each[0] in guild_ids):
            db.execute("INSERT OR REPLACE INTO given_roles VALUES (?, ?, ?, ?)", role)
            jobs.add(db, role[0], JobKind.CROWN)
    known_dice.unrank_games(db, replaced.dice if is_known else known_dice.NOTHING)
    known_dice.hold_lost_runs(db, replaced.dice, now)
    return is_known


def _last_ids(db: Connection) -> dict[str, int]:
    """Return the last id of each table whose ids stand in buttons. Those of members do not."""
    return dict(db.execute("SELECT name, seq FROM sqlite_sequence WHERE name != 'members'"))


def _news_due(db: Connection, guild_id: int, now: float) -> list[tuple[int, str, float]]:
    """Return the editions that a start would now post, and that the lost database may have posted already."""
    settings = servers.load(db, guild_id)
    on = yesterday(now, settings.time_zone)
    editions = (f"news {on}", f"week {last_whole_week(on)}") if settings.news_channel else ()
    return [(guild_id, what, now) for what in editions]
