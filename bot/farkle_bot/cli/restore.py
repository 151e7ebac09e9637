"""`farkle-bot restore`: a backup in the database's place."""

import os
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import click

from farkle_bot.engine.errors import BadInput
from farkle_bot.hosting.claim import undisturbed
from farkle_bot.settings import SetupError, load_settings
from farkle_bot.store import backups, schema


@click.command()
@click.argument("file")
def command(file: str) -> None:
    """Put the backup FILE in the database's place. Stop the bot first.

    The database that it replaces is kept in a new folder beside it, and FILE stays as it is.
    """
    database = load_settings().database.resolve()
    backup = Path(os.path.expanduser(file)).resolve()  # noqa: PTH111 (never raises)
    _require_backup(backup, database)
    _require_ours(database)
    with schema.explained(database), undisturbed(database):
        kept = backups.restore(backup, database, datetime.now(UTC).date())
    click.echo(f"Restored {database} from {backup}. Start the bot to play on.")
    if kept:
        click.echo(f"What it replaced is kept in {kept}")


def _require_backup(backup: Path, database: Path) -> None:
    if backup == database:
        raise BadInput(f"{backup} is the database itself. The daily backups are in {backups.folder(database)}.")
    if not backup.is_file():
        raise BadInput(f"There is no file {backup}. The daily backups are in {backups.folder(database)}.")
    try:
        usable = schema.stored_version(backup) and schema.is_sound(backup)
    except (schema.ForeignDatabase, sqlite3.Error):
        usable = False
    if not usable:
        raise BadInput(f"{backup} is damaged, unreadable or no farkle-bot backup, so nothing changed. Try another.")


def _require_ours(database: Path) -> None:
    """One that is damaged or too new is just what a restore is for."""
    try:
        with suppress(sqlite3.Error):
            schema.stored_version(database)
    except SetupError as error:
        if isinstance(error, schema.ForeignDatabase) or database.is_dir():
            raise
