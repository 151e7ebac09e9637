"""`farkle-bot doctor` finds what would keep the bot from running."""

import sys

import click

from farkle_bot.settings import SetupError, load_settings


@click.command()
def command() -> None:
    """Check the settings, database and token, and say what to fix.

    It changes nothing, and is safe while the bot runs.
    """
    from farkle_bot.hosting import checks  # Here, so that `farkle-bot --help` does not wait for discord.py.

    try:
        settings = load_settings()
    except SetupError as error:
        click.echo(f"{click.style('FIX', fg='red')}  Settings: {error}")
        sys.exit(error.exit_code)
    exit_code = 0
    for name, check in (("Settings", checks.variables), ("Database", checks.database), ("Token", checks.token)):
        try:
            finding, *advice = check(settings)
            click.echo(f"{click.style('ok ', fg='green')}  {name}: {finding}")
            for tip in advice:
                click.echo(f"{click.style('tip', fg='yellow')}  {tip}")
        except SetupError as error:
            click.echo(f"{click.style('FIX', fg='red')}  {name}: {error}")
            exit_code = max(exit_code, error.exit_code)
    sys.exit(exit_code)
