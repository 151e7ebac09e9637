"""`farkle-bot demo` runs the bot in the browser, with no Discord account."""

import asyncio
import logging
import signal
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import click

from farkle_bot.settings import SetupError

_DEMO_PACKAGES = ("simcord", "markdown_it", "linkify_it", "regex")


@click.command()
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(no_browser: bool) -> None:
    """Try the bot in your browser, in a simulated Discord server. Needs no token."""
    if not all(map(find_spec, _DEMO_PACKAGES)):
        raise SetupError("The demo is not installed. In the checkout, run `make demo`, or: pip install '.[demo]'")
    from farkle_bot.demo.storage import claim, kept_database

    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord").setLevel(logging.ERROR)  # Its warnings are about voice and intents.
    kept = kept_database()
    with suppress(KeyboardInterrupt, asyncio.CancelledError), claim(kept) as database:
        if database == kept:
            click.echo(f"Demo database: {database}")
        else:
            click.echo(f"{kept} is in use or cannot be written, so this demo's games will not be kept.")
        asyncio.run(_serve(database, open_browser=not no_browser))


async def _serve(database: Path, *, open_browser: bool) -> None:
    from farkle_bot.demo.server import running

    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with running(database) as demo:
        await demo.open_lobby()
        click.echo(f"Play at {demo.preview.url}\nCtrl-C stops the demo.")
        if open_browser:  # Opening some browsers returns only once they are closed.
            threading.Thread(target=webbrowser.open, args=[demo.preview.url], daemon=True).start()
        await demo.keep_live()
