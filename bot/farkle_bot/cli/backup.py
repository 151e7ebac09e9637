"""`farkle-bot backup` copies the database."""

import sqlite3
from contextlib import suppress
from pathlib import Path

import click

from farkle_bot.engine.errors import BadInput
from farkle_bot.settings import SetupError, Unavailable, load_settings
from farkle_bot.store import backups, schema


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
def command(file: Path) -> None:
    """Copy the database to FILE, even while the bot runs.

    An earlier backup at FILE is replaced once the new one is whole. No other file is ever overwritten.
    """
    database = load_settings().database
    with suppress(RuntimeError):  # `~` is left alone by Windows' shells; `~nobody` stays as it is.
        file = file.expanduser()
    with schema.explained(database):
        if not schema.stored_version(database):
            raise SetupError(f"There is no database at {database} to back up. Check FARKLE_DATABASE.")
    try:
        _require_replaceable(file, database)
        with backups.owner_kept(database.resolve()), schema.locked(database):
            schema.copy_database(database, file.resolve())
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Unavailable(f"Cannot write the backup {file}: {cause}.") from None
    click.echo(f"Backed up {database} to {file.absolute()} ({file.stat().st_size / 10**6:,.1f} MB)")


def _require_replaceable(file: Path, database: Path) -> None:
    if not file.absolute().parent.is_dir():
        raise BadInput(f"There is no folder {file.absolute().parent}. Create it first.")
    own_files = {Path(f"{database.resolve()}{suffix}") for suffix in ("", "-wal", "-shm", "-journal", ".lock")}
    if file.resolve() in own_files:
        raise BadInput(f"{file} is part of the database itself. Name another file.")
    if not file.exists():
        return
    is_empty_or_a_backup = file.is_file() and (file.stat().st_size == 0 or schema.is_backup(file))
    if not is_empty_or_a_backup:
        raise BadInput(f"{file} exists and is not a farkle-bot backup. Name another file.")
