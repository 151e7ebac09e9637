"""The daily backups, and putting a backup in the database's place."""

import logging
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path

from farkle_bot.store import schema, servers

log = logging.getLogger(__name__)

_ROOM_FOR_PLAY = 100 * 10**6
_JOURNALS = ("-wal", "-shm", "-journal")


def folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def daily(database: Path) -> list[Path]:
    """Oldest first. They are numbered, so that a wrong date cannot keep one for ever or cost a good one."""
    return sorted(folder(database).glob("[0-9]" * 6 + "_????-??-??.db"))


def keep_daily(database: Path, count: int, today: date) -> None:
    """Make today's backup if it is owed, and keep the newest `count`. This takes as long as the disk does."""
    try:
        with schema.locked(database):  # Several shards may come at once.
            made = daily(database)
            is_owed = str(today) not in made[-1].name if made else _holds_anything(database)
            if is_owed:
                _make(database, f"{int(made[-1].name[:6]) + 1 if made else 1:06}_{today}.db")
            for old in daily(database)[:-count]:
                old.unlink()
    except (sqlite3.Error, OSError) as error:
        log.warning("Could not make the daily backup in %s: %s", folder(database), error)


def restore(backup: Path, database: Path, today: date) -> Path | None:
    """Returns the folder that keeps what was replaced, if there was anything. No bot may be running."""
    incoming, kept = database.with_name(f"{database.name}.incoming"), None
    with schema.locked(database):
        schema.copy_database(backup, incoming)  # First, so that a full disk changes nothing.
        if old := [file for suffix in ("", *_JOURNALS) if (file := Path(f"{database}{suffix}")).exists()]:
            kept = Path(tempfile.mkdtemp(prefix=f"{database.name}.replaced-{today}-", dir=database.parent))
            for file in old:
                file.rename(kept / file.name)
        incoming.rename(database)
    return kept


def _holds_anything(database: Path) -> bool:
    with closing(schema.connect_to_read(database)) as db:
        return not servers.is_empty(db)


def _make(database: Path, name: str) -> None:
    folder(database).mkdir(exist_ok=True)
    if shutil.disk_usage(folder(database)).free < database.stat().st_size + _ROOM_FOR_PLAY:
        raise OSError("it would leave the disk too full to play")
    if not schema.is_sound(database):  # Its copies would push the good ones out.
        raise OSError("the database is damaged. Stop the bot, and restore an earlier one")
    schema.copy_database(database, folder(database) / name)
    log.info("Backed up the database to %s", folder(database) / name)
