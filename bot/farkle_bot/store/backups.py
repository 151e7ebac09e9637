"""Makes, expires and restores the copies of the database."""

import glob
import logging
import os
import re
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

from farkle_bot.model.erasure import COPIES_KEPT_DAYS
from farkle_bot.store import carry_over, remnants, schema, servers
from farkle_bot.store.erasure_list import ErasureList

log = logging.getLogger(__name__)

_BYTES_LEFT_FOR_PLAY = 100 * 10**6
_DAY = 86_400
_JOURNALS = ("-wal", "-shm", "-journal")
_EXPIRING_SUFFIX = re.compile(r"\.format-\d+\.backup|\.incoming|\.replaced-\d{4}-\d\d-\d\d-[a-z0-9_]{8}")
"""This matches what follows the database's name in a copy that expires. A killed restore leaves `.incoming`."""

EraseAgain = Callable[[sqlite3.Connection, ErasureList, float], int]


class Restored(NamedTuple):
    kept: Path | None
    """This folder keeps what was replaced, if there was anything."""
    has_erasure_list: bool
    erased_again: int | None
    """This counts the people erased again. It is None without a list, or if the backup must be upgraded first."""
    skipped_ids: bool


def folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def daily(database: Path) -> list[Path]:
    """Return the daily backups, oldest first. They are numbered, so that a wrong date cannot upset their order."""
    return sorted(folder(database).glob("[0-9]" * 6 + "_????-??-??.db"))


def keep_daily(database: Path, count: int, today: date) -> None:
    """Make today's backup if it is owed, and keep the newest `count`. This takes as long as the disk does."""
    try:
        with schema.locked(database):  # Several shards may come at once.
            made = daily(database)
            if made:
                is_owed = str(today) not in made[-1].name
                number = int(made[-1].name[:6]) + 1
            else:
                is_owed = _holds_anything(database)
                number = 1
            if is_owed:
                _make_daily(database, f"{number:06}_{today}.db")
            for old in daily(database)[:-count]:
                old.unlink()
    except (sqlite3.Error, OSError) as error:
        log.warning("Could not make the daily backup in %s: %s", folder(database), error)


def erase_from_daily(database: Path, now: float, erase_again: EraseAgain) -> None:
    """Carry out the erasures in the daily backups too, which stay for ever if no newer ones are made."""
    for file in (*folder(database).glob(schema.PARTIAL_COPIES), *daily(database)):
        try:
            with schema.locked(database):
                if file.match(schema.PARTIAL_COPIES):
                    file.unlink(missing_ok=True)
                elif file.exists():  # Another shard's process may have just replaced it with a newer one.
                    _erase_from(file, ErasureList(database), now, erase_again)
        except (sqlite3.Error, OSError) as error:
            log.warning("Could not erase from %s, which may hold erased people's data: %s", file, error)


def expire_copies(database: Path, now: float) -> None:
    """Delete the copies that upgrades and restores made, once they are old enough. They hold erased people's data.

    Age counts from when a copy was first seen here, since its own date is by the host's clock, which may be wrong.
    """
    beside = {database.parent.resolve() / database.name, database.resolve()}  # It may be a link.
    for copy in {found for path in beside for found in _expiring_copies(path)}:
        try:
            with schema.locked(database):
                _expire(copy, now)
        except OSError as error:
            log.warning("Could not delete %s, which may hold erased people's data: %s", copy, error)


def restore(backup: Path, database: Path, now: float, erase_again: EraseAgain) -> Restored:
    """Put a copy of the backup in the database's place, without those who were erased since. No bot may be running."""
    incoming = database.with_name(f"{database.name}.incoming")
    erasures = ErasureList(database)
    with schema.locked(database):
        try:
            schema.copy_database(backup, incoming)  # The copy is made ready first, so that a failure changes nothing.
            is_current = schema.stored_version(incoming) == max(schema.migrations())
            replaced = carry_over.progress_of(database, now)
            with closing(sqlite3.connect(incoming)) as db, db:
                db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA journal_mode = MEMORY")
                has_list = erasures.belongs_to(db)
                knows_ids = carry_over.apply(db, replaced, now)
                # With no list, none is begun here: the host may yet find the real one.
                erased = erase_again(db, erasures, now) if has_list and is_current else None
            kept = _set_aside(database, datetime.fromtimestamp(now, UTC).date())
            incoming.rename(database)
        finally:
            incoming.unlink(missing_ok=True)
    return Restored(kept, has_list, erased, skipped_ids=not knows_ids)


@contextmanager
def owner_kept(database: Path) -> Iterator[None]:
    """Give what root makes beside the database to its owner, or the bot could neither open nor delete it.

    With no database yet, the owner is that of its folder.
    """
    if sys.platform == "win32" or os.geteuid() != 0:
        yield
        return
    owner = next(path for path in (database, *database.parents) if path.exists()).stat()
    before = _files_of(database)
    try:
        yield
    finally:
        for path in _files_of(database) - (before - {database}):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _files_of(database: Path) -> set[Path]:
    """Return the database, the files that are named after it, and its locks."""
    return {*database.parent.glob(f"{glob.escape(database.name)}*"), *Path(f"{database}.locks").glob("*")}


def _expiring_copies(database: Path) -> Iterator[Path]:
    yield from (
        path for path in _files_of(database) if _EXPIRING_SUFFIX.fullmatch(path.name.removeprefix(database.name))
    )
    yield from database.parent.glob(schema.PARTIAL_COPIES)


def _expire(copy: Path, now: float) -> None:
    if not copy.exists():  # Another shard's process has just deleted it, or finished writing it.
        return
    first_seen = schema.first_seen(copy)
    if not first_seen.exists():
        first_seen.touch()
        os.utime(first_seen, (now, now))
    if now - first_seen.stat().st_mtime >= COPIES_KEPT_DAYS * _DAY:
        if copy.is_dir():
            shutil.rmtree(copy)
        else:
            copy.unlink()
        first_seen.unlink()
        log.info("Deleted %s, which was %d days old", copy, COPIES_KEPT_DAYS)


def _erase_from(backup: Path, erasures: ErasureList, now: float, erase_again: EraseAgain) -> None:
    """Erase from the backup in place, since a full disk is a likely reason why no newer backup has come."""
    with closing(schema.connect_to_existing(backup)) as db, db:
        [(version,)] = db.execute("PRAGMA user_version")
        if version not in schema.migrations():
            return
        db.executescript("PRAGMA secure_delete = ON; PRAGMA fullfsync = ON")
        if erasures.is_owed_by(db):
            schema.upgrade(db, version)
            db.execute("PRAGMA foreign_keys = ON")
            is_its_list = erasures.belongs_to(db)
            erase_again(db, erasures, now)
            if not is_its_list:  # A restore must still say that the real list is missing.
                erasures.mark_as_foreign(db)
        if schema.has_table(db, "remnants") and remnants.are_noted(db):
            remnants.wipe(db)


def _set_aside(database: Path, today: date) -> Path | None:
    """Move the database and its journals into a new folder and return it, or None if there is nothing to move."""
    files = [Path(f"{database}{suffix}") for suffix in ("", *_JOURNALS)]
    old = [file for file in files if file.exists()]
    if not old:
        return None
    kept = Path(tempfile.mkdtemp(prefix=f"{database.name}.replaced-{today}-", dir=database.parent))
    for file in old:
        file.rename(kept / file.name)
    return kept


def _holds_anything(database: Path) -> bool:
    with closing(schema.connect_to_read(database)) as db:
        return not servers.is_empty(db)


def _make_daily(database: Path, name: str) -> None:
    folder(database).mkdir(exist_ok=True)
    if shutil.disk_usage(folder(database)).free < database.stat().st_size + _BYTES_LEFT_FOR_PLAY:
        raise OSError("it would leave the disk too full to play")
    if not schema.is_sound(database):  # Its copies would push the good ones out.
        raise OSError("the database is damaged. Stop the bot, and restore an earlier one")
    schema.copy_database(database, folder(database) / name)
    log.info("Backed up the database to %s", folder(database) / name)
