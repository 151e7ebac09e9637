"""`farkle-bot setup` takes a person from nothing to a bot in their server."""

import click

from farkle_bot import terminal
from farkle_bot.settings import SetupError, load_settings


@click.command()
@click.option("--yes", "-y", is_flag=True, help="Ask nothing, and end once the invite link is printed.")
def command(yes: bool) -> None:
    """Get the bot's token, set the bot up on Discord, and invite it.

    It writes .env and privacy-policy.md in this folder. It is safe to run again, and then does only what is left.

    With --yes, the token comes from DISCORD_TOKEN, from .env, or else from standard input.
    """
    if not (yes or terminal.is_attended()):
        raise SetupError("Setup asks questions, but this is not a terminal. Run it in one, or add --yes.")
    from farkle_bot.hosting.setup.steps import set_up  # Here, so that `farkle-bot --help` does not wait for discord.py.

    set_up(load_settings(), ask=not yes)
