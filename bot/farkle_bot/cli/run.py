"""`farkle-bot run` runs the bot."""

import asyncio
import logging
import re
import signal
import sys
from contextlib import suppress

import click

from farkle_bot import terminal
from farkle_bot.settings import Settings, SetupError, load_settings
from farkle_bot.store.shards import Shards

log = logging.getLogger(__name__)

_MOST_SHARDS = 65_536


@click.command()
@click.option("--shard-count", type=click.IntRange(1, _MOST_SHARDS), metavar="N", help="Shards over all processes.")
@click.option("--shards", metavar="A-B", help="The shards that this process runs, counted from 0.")
def command(shard_count: int | None, shards: str | None) -> None:
    """Run the bot until Ctrl-C or SIGTERM.

    DISCORD_TOKEN and FARKLE_DATABASE come from the environment, or from a file named .env in this folder.
    If there is no token and this is a terminal, setup runs first.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # This holds until the event loop takes over.
    with suppress(KeyboardInterrupt):
        chosen = parse_shards(shard_count, shards)
        settings = load_settings()
        if not settings.token and terminal.is_attended():
            from farkle_bot.hosting.setup.steps import set_up

            settings = set_up(settings, ask=True, then_run=True)
        _run(settings, chosen)


def parse_shards(count: int | None, text: str | None) -> Shards | None:
    """Return the shards that the options name, or None to leave their number to Discord."""
    if count is None:
        if text is not None:
            raise click.UsageError("--shards needs --shard-count, the number of shards over all processes.")
        return None
    if text is None:
        return Shards(count, 0, count - 1)
    if found := re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", text):
        first = int(found[1])
        last = int(found[2]) if found[2] else first
        if first <= last and last < count:
            return Shards(count, first, last)
    raise click.UsageError(f"--shards takes one shard or a range A-B within 0-{count - 1}, not {text!r}.")


def _run(settings: Settings, shards: Shards | None) -> None:
    token = settings.require_token()
    # Imported here so that `farkle-bot --help` does not wait for discord.py.
    from farkle_bot.hosting.claim import claim
    from farkle_bot.hosting.logs import start_logging
    from farkle_bot.hosting.serve import serve

    start_logging(token)
    try:
        with claim(settings.database, shards or Shards()):
            asyncio.run(serve(settings, shards))
    except SetupError:
        raise
    except Exception:
        log.exception("The bot stopped on an error. Every game is saved at its last move.")
        sys.exit(1)
