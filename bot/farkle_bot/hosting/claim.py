"""Keeps two processes on one database from serving the same Discord server.

Each process holds an operating-system lock on a file named for its shards, so a killed one leaves no claim behind.
"""

import math
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from farkle_bot import terminal
from farkle_bot.settings import SetupError, Unavailable
from farkle_bot.store import backups, schema
from farkle_bot.store.shards import Shards

_CLAIM = re.compile(r"shards-(\d+)-(\d+)-of-(\d+)")


@contextmanager
def claim(database: Path, shards: Shards) -> Iterator[None]:
    """Hold these shards of the database, which is created or migrated first."""
    with ExitStack() as held:
        with schema.explained(database):
            schema.stored_version(database)  # Nothing is put beside a file that is not ours.
            _locks_folder(database).mkdir(parents=True, exist_ok=True)
            with _claims_lock(database):
                _refuse_clash(database, shards, _claims(database))
                _refuse_empty_start(database)
                schema.prepare(database)
                name = f"shards-{shards.first}-{shards.last}-of-{shards.total}"
                held.enter_context(FileLock(_locks_folder(database) / name, blocking=False))
        yield


@contextmanager
def bot_kept_stopped(database: Path) -> Iterator[None]:
    """Refuse if a bot is running on the database, and keep any from starting meanwhile."""
    _locks_folder(database).mkdir(parents=True, exist_ok=True)
    with _claims_lock(database):
        if _claims(database):
            raise Unavailable(f"A farkle-bot is running on {database}, so nothing changed. Stop it first.")
        yield


def running_copies(database: Path) -> list[Shards]:
    """Return the shards of each process that is running on this database."""
    if not _locks_folder(database).is_dir():
        return []
    with schema.explained(database), _claims_lock(database):
        return _claims(database)


def overlap(one: Shards, other: Shards) -> bool:
    """True if some server would belong to both. Their shard counts may differ."""
    common = math.gcd(one.total, other.total)
    taken = {shard % common for shard in range(one.first, one.last + 1)}
    return any(shard % common in taken for shard in range(other.first, other.last + 1))


def describe(shards: Shards) -> str:
    if shards.last - shards.first + 1 == shards.total:
        return "every server"
    which = f"shard {shards.first}" if shards.first == shards.last else f"shards {shards.first}-{shards.last}"
    return f"{which} of {shards.total}"


def _refuse_clash(database: Path, shards: Shards, running: list[Shards]) -> None:
    for other in running:
        if overlap(shards, other):
            raise Unavailable(
                f"Another farkle-bot is already running on {database} and minds {describe(other)}. Stop it first."
            )
    if running and schema.stored_version(database) < max(schema.migrations()):
        raise Unavailable(f"An older farkle-bot is still running on {database}. Stop every copy before upgrading.")


def _refuse_empty_start(database: Path) -> None:
    """Refuse to begin a new database beside an old one's backups, which it would push out within days."""
    daily_backups = backups.daily(database)
    if daily_backups and not schema.stored_version(database):
        raise SetupError(
            f"The database {database} is missing or empty, but it has backups. To bring it back, run: "
            f'{terminal.command("restore")} "{daily_backups[-1]}". '
            f"To start afresh, move the folder {backups.folder(database)} away."
        )


def _claims(database: Path) -> list[Shards]:
    held = []
    for file in sorted(_locks_folder(database).iterdir()):
        if named := _CLAIM.fullmatch(file.name):
            try:
                with FileLock(file, blocking=False):
                    pass
            except Timeout:
                first, last, total = map(int, named.groups())
                held.append(Shards(total, first, last))
    return held


def _claims_lock(database: Path) -> FileLock:
    """Return the lock to hold while looking at the claims, since looking takes each claim's lock for a moment."""
    return FileLock(_locks_folder(database) / "door")


def _locks_folder(database: Path) -> Path:
    return Path(f"{database.resolve()}.locks")  # A link to the database leads to the same locks.
