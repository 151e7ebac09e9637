"""`farkle-bot restore` puts a backup in the database's place."""

import os
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

import click

from farkle_bot.engine.errors import BadInput
from farkle_bot.hosting.claim import bot_kept_stopped
from farkle_bot.model.erasure import COPIES_KEPT_DAYS
from farkle_bot.play.erasure import erase_again
from farkle_bot.settings import SetupError, load_settings
from farkle_bot.store import backups, schema
from farkle_bot.store.erasure_list import ErasureList


@click.command()
@click.argument("file")
def command(file: str) -> None:
    """Put the backup FILE in the database's place. Stop the bot first.

    People who have erased their data since stay erased. The database that it replaces is kept for 30 days in a new
    folder beside it, and FILE stays as it is.
    """
    database = load_settings().database.resolve()
    backup = Path(os.path.expanduser(file)).resolve()  # noqa: PTH111 (never raises)
    _require_backup(backup, database)
    _require_ours(database)
    with schema.explained(database), backups.owner_kept(database), bot_kept_stopped(database):
        restored = backups.restore(backup, database, time.time(), erase_again)
    click.echo(f"Restored {database} from {backup}. Start the bot to play on.")
    if restored.kept:
        click.echo(f"What it replaced is kept for {COPIES_KEPT_DAYS} days in {restored.kept}")
    if restored.skipped_ids:
        click.echo("How far the lost database had got is unknown, so new games' numbers leap past any that it used.")
    if not restored.has_erasure_list:
        click.echo(
            f"The list of erasures {ErasureList(database).path} is missing, damaged or not this database's, so anyone"
            " who erased their data after the backup is back. If you have the list, put it there before you start the"
            " bot, which then erases them again.",
            err=True,
        )
    elif restored.erased_again is None:
        click.echo("The backup is of an older format. Those erased since are erased again when this release starts.")
    elif restored.erased_again:
        click.echo(f"People who erased their data after the backup, and were erased again: {restored.erased_again}")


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
    """Refuse to replace a folder or another program's database. A damaged or newer one may be replaced."""
    try:
        with suppress(sqlite3.Error):
            schema.stored_version(database)
    except SetupError as error:
        if isinstance(error, schema.ForeignDatabase) or database.is_dir():
            raise
