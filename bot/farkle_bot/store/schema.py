"""Recognises the database file and brings it up to date."""

import errno
import logging
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path, PurePath
from urllib.parse import quote

from filelock import FileLock

from farkle_bot.model.erasure import COPIES_KEPT_DAYS
from farkle_bot.settings import SetupError, Unavailable

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"FRKL")
_OLDEST_SQLITE = (3, 37)  # Older ones lack STRICT tables.
OWNER_ONLY = 0o600  # Whoever reads a running game's seed knows its dice.
PARTIAL_COPIES = ".farkle-????????.partial"
"""This matches what `copy_database` leaves if it is killed."""


class ForeignDatabase(SetupError):
    """The file is another program's database."""


def migrations() -> dict[int, str]:
    """Return each migration's SQL by its number, in order."""
    scripts = [file for file in files("farkle_migrations").iterdir() if file.name.endswith(".sql")]
    return dict(sorted((int(file.name[:4]), file.read_text(encoding="utf-8")) for file in scripts))


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Return a connection that leaves the file as it is, and nothing new beside it."""
    # One that may write would fold an existing journal into the file; one that may not cannot tidy up its own.
    journalled = any(Path(f"{path.resolve()}{suffix}").exists() for suffix in ("-wal", "-journal"))
    return connect_to_existing(path, read_only=journalled)


def connect_to_existing(path: Path, *, read_only: bool = False) -> sqlite3.Connection:
    """Return a connection, failing if there is no such file rather than creating one."""
    return sqlite3.connect(f"{uri_of(path.absolute())}?mode={'ro' if read_only else 'rw'}", uri=True)


def uri_of(path: PurePath) -> str:
    """Return an absolute path's URI. `as_uri` would make a network share's server a host, which SQLite refuses."""
    quoted = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{quoted}" if quoted.startswith("/") else f"file:///{quoted}"


def has_table(db: sqlite3.Connection, name: str) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone() is not None


def stored_version(path: Path) -> int:
    """Return the file's format version, or 0 if it is new. Raise SetupError if this release cannot use it."""
    if path.is_dir():
        raise SetupError(f"Cannot open the database {path}: it is a folder. FARKLE_DATABASE names a file.")
    if not path.exists():
        return 0
    with closing(connect_to_read(path)) as db:
        owner, version, objects = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
    # SQLite takes a file of one byte for an empty database.
    if owner != APPLICATION_ID and (owner or version or objects or path.stat().st_size == 1):
        raise ForeignDatabase(f"{path} is another program's database. Set FARKLE_DATABASE to a different file.")
    if version > max(migrations()):
        raise SetupError(f"{path} was written by a newer farkle-bot. Upgrade the bot, or restore a backup.")
    return int(version)


def is_sound(path: Path) -> bool:
    """True if SQLite finds no damage. This reads the whole file."""
    with closing(connect_to_read(path)) as db:
        return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SetupError(f"Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.37 or newer.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what SQLite and the disk can raise about this database into a SetupError."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise Unavailable(f"The database {path} is locked. Close the program that has it open.") from None
        if code == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC:
            raise Unavailable(f"The disk that holds {path} is full. Free some space.") from None
        if code == sqlite3.SQLITE_CORRUPT:
            raise SetupError(f"The database {path} is damaged. Restore a backup.") from None
        cause = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"Cannot open the database {path}: {cause}. Check FARKLE_DATABASE.") from None


def prepare(path: Path) -> None:
    """Create or migrate the database, all or nothing. Raise SetupError if it cannot be used."""
    require_recent_sqlite()
    with explained(path):
        stored_version(path)  # This refuses another program's file before anything is put beside it.
        path.parent.mkdir(parents=True, exist_ok=True)
        with locked(path):  # Several shards may start at once.
            if not path.exists():
                path.touch(OWNER_ONLY)
            _migrate(path, stored_version(path))


def locked(path: Path) -> FileLock:
    """Return the lock that lets one process at a time migrate or copy the database."""
    return FileLock(f"{path}.lock")


def copy_database(path: Path, target: Path) -> None:
    """Write a consistent copy as one file, which appears only once it is whole. Hold `locked(path)`."""
    # All copies of this database share one temporary name, so that the next clears up after a killed one.
    partial = target.with_name(f".farkle-{zlib.crc32(bytes(path.resolve())):08x}.partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(OWNER_ONLY)
        with closing(connect_to_read(path)) as source, closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        first_seen(target).unlink(missing_ok=True)  # An earlier copy of this name must not shorten this one's life.
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def first_seen(copy: Path) -> Path:
    """Return the empty file whose time says when the bot first saw a copy that it will delete."""
    return copy.with_name(f"{copy.name}.seen")


def is_backup(path: Path) -> bool:
    """True if `copy_database` wrote this file: its header says that it is ours, and not in WAL mode like a live one."""
    with path.open("rb") as file:
        header = file.read(72)
    is_ours = header[68:72] == APPLICATION_ID.to_bytes(4)
    return is_ours and header[18] == 1


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Run the migrations after `version`, all or nothing. Foreign keys must be off."""
    pending = {number: sql for number, sql in migrations().items() if number > version}
    if not pending:
        return
    db.execute("PRAGMA secure_delete = ON")  # Otherwise the names that a migration moves could never be erased.
    if version:
        db.execute("VACUUM")  # Earlier releases' migrations may have left names in the file's unused space.
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {max(pending)}"
    # Closing the connection rolls back a script that failed half way.
    db.executescript(";\n".join(["BEGIN IMMEDIATE", *pending.values(), stamp, "COMMIT"]))


def _migrate(path: Path, version: int) -> None:
    newest = max(migrations())
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA fullfsync = ON")  # On macOS an ordinary sync leaves the data in the drive's cache.
        db.execute("PRAGMA journal_mode = WAL")
        if version == newest:
            # This finds a file that cannot be written now, rather than at the first click.
            db.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK")
            return
        backup = path.with_name(f"{path.name}.format-{version}.backup")
        if version:
            copy_database(path, backup)
        upgrade(db, version)
    if version:
        kept = "Upgraded the database to format %d. The old one is kept for %d days as %s"
        log.info(kept, newest, COPIES_KEPT_DAYS, backup)
