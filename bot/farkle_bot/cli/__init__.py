"""The `farkle-bot` command. Each module here that defines `command` is the subcommand of its name."""

import importlib
import io
import pkgutil
import sys
from typing import Any

import click

from farkle_bot.engine.errors import Refusal
from farkle_bot.settings import SetupError


class _Subcommands(click.Group):
    """Imports a subcommand only when it is called, so that `run` carries none of the others' weight."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(found.name for found in pkgutil.iter_modules(__path__) if not found.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        command.name = cmd_name
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refusal, SetupError) as error:
            click.echo(f"farkle-bot: {error}", err=True)
            sys.exit(error.exit_code if isinstance(error, SetupError) else click.UsageError.exit_code)


@click.group(cls=_Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="farkle-bot")
def main() -> None:
    """Farkle for Discord."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Redirected output on Windows cannot take every character.
        sys.stdout.reconfigure(errors="backslashreplace")
