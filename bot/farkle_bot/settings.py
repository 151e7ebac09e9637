"""Reads the host's settings from the environment and from `.env` in the current folder."""

import difflib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import platformdirs

from farkle_bot import bot_token, terminal
from farkle_bot.database_path import OddPath, read_path
from farkle_bot.env_file import PADDING, QUOTES, BadLine, parse_env

APP_NAME = "farkle-bot"
VARIABLES = ("DISCORD_TOKEN", "FARKLE_DATABASE", "FARKLE_METRICS", "FARKLE_BACKUPS")
ENV_FILE = Path(".env")

_DEFAULT_BACKUPS = 3
_MOST_BACKUPS = 365
_OFF = ("off", "no", "false", "0")


class SetupError(Exception):
    """The bot cannot start until the host fixes something; the text is one line that says what."""

    exit_code = 78  # EX_CONFIG: tells a supervisor that restarting will not help.


class Unavailable(SetupError):
    """The bot cannot start now, but may later with nothing changed."""

    exit_code = 75  # EX_TEMPFAIL


class BadToken(SetupError):
    """The token is missing, or is not one that Discord accepts."""


class Address(NamedTuple):
    host: str
    port: int

    @property
    def url(self) -> str:
        return f"http://[{self.host}]:{self.port}" if ":" in self.host else f"http://{self.host}:{self.port}"


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    metrics: Address | None
    backups: int
    proxy: str | None = field(repr=False)
    no_proxy: str
    token_source: str
    token_is_from_environment: bool

    def refuse_misnamed_env_file(self) -> None:
        if not self.token and Path(".env.txt").exists():
            raise SetupError("DISCORD_TOKEN is not set. This folder has a file named .env.txt: rename it to .env.")

    def require_token(self) -> str:
        self.refuse_misnamed_env_file()
        if not self.token:
            raise BadToken(
                f"DISCORD_TOKEN is not set. Run `{terminal.command('setup')}` in a terminal, or put "
                "DISCORD_TOKEN=<your bot's token> in the environment or in a file named .env in this folder."
            )
        if other := bot_token.mistaken_for(self.token):
            raise BadToken(
                f"DISCORD_TOKEN, from {self.token_source}, is {other} and not the bot's token. "
                f"Run `{terminal.command('setup')}`, which shows where the token is."
            )
        if not (self.token.isascii() and self.token.isprintable()) or " " in self.token:
            raise BadToken(
                f"DISCORD_TOKEN, from {self.token_source}, holds spaces or odd characters. Copy the bot's token again."
            )
        return self.token


def read_variables() -> dict[str, str]:
    """Return the variables that are set and not blank. The environment wins over the file."""
    return _read_env_file() | _tidy(os.environ)


def load_settings() -> Settings:
    variables = read_variables()
    return Settings(
        token=_token(variables),
        database=_database(variables),
        metrics=_metrics_address(variables.get("FARKLE_METRICS", "off")),
        backups=_backup_count(variables.get("FARKLE_BACKUPS", str(_DEFAULT_BACKUPS))),
        proxy=variables.get("HTTPS_PROXY"),
        no_proxy=variables.get("NO_PROXY", ""),
        token_source=_token_source(),
        token_is_from_environment="DISCORD_TOKEN" in _tidy(os.environ),
    )


def saved_token() -> str:
    """Return the token in `.env`, whether or not the environment has another."""
    return _token(_read_env_file())


def _token(variables: Mapping[str, str]) -> str:
    return variables.get("DISCORD_TOKEN", "").removeprefix("Bot ").strip("<>")


def _database(variables: Mapping[str, str]) -> Path:
    default = platformdirs.user_data_path(APP_NAME, appauthor=False).absolute() / "farkle.db"
    if "FARKLE_DATABASE" not in variables:
        _refuse_misspelt_database(variables, default)
        return default
    try:
        os.fsencode(variables["FARKLE_DATABASE"])
        return read_path(variables["FARKLE_DATABASE"], variables, default)
    except UnicodeEncodeError:
        raise SetupError("FARKLE_DATABASE has letters that this system's locale lacks. Set LANG=C.UTF-8.") from None
    except OddPath as cause:
        raise SetupError(f"FARKLE_DATABASE {cause}.") from None


def _refuse_misspelt_database(variables: Mapping[str, str], default: Path) -> None:
    """Refuse a name such as FARKLE_DB, with which the bot would start an empty database in the default place."""
    misspelt = difflib.get_close_matches("FARKLE_DATABASE", variables.keys() - set(VARIABLES), n=1, cutoff=0.75)
    if misspelt and not os.path.exists(default):  # noqa: PTH110 (never raises)
        raise SetupError(f"{misspelt[0]} is set, but the bot has no such setting. Did you mean FARKLE_DATABASE?")


def _token_source() -> str:
    in_file = _read_env_file().get("DISCORD_TOKEN")
    in_environment = _tidy(os.environ).get("DISCORD_TOKEN")
    if not in_environment:
        return str(ENV_FILE.absolute())
    if in_file and in_file != in_environment:
        return f"the environment (unset it to use the different one in {ENV_FILE.absolute()})"
    return "the environment"


def _backup_count(text: str) -> int:
    if text.lower() in _OFF:
        return 0
    if not (re.fullmatch(r"[0-9]{1,9}", text) and int(text) <= _MOST_BACKUPS):
        raise SetupError(f"FARKLE_BACKUPS must be how many daily backups to keep, from 0 (off) to {_MOST_BACKUPS}.")
    return int(text)


def _metrics_address(text: str) -> Address | None:
    if text.lower() in _OFF:
        return None
    found = re.fullmatch(r"(?:(\[[\da-fA-F:]+\]|(?:[a-zA-Z\d-]{1,63}\.?)*+):)?(\d{1,5})", text)
    if not (found and 0 < int(found[2]) < 65_536):
        raise SetupError("FARKLE_METRICS must be a port such as 9108, an address such as 0.0.0.0:9108, or off.")
    return Address((found[1] or "127.0.0.1").strip("[]"), int(found[2]))


def _tidy(variables: Mapping[str, str]) -> dict[str, str]:
    # cmd.exe and `docker --env-file` leave the quotes on; word processors curl them.
    stripped = {name.strip(PADDING).upper(): value.strip(PADDING + QUOTES) for name, value in variables.items()}
    return {name: value for name, value in stripped.items() if value}


def _read_env_file() -> dict[str, str]:
    try:
        data = ENV_FILE.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise SetupError(f"Cannot read {ENV_FILE}: {error.strerror}.") from None
    from farkle_bot.decoding import decode  # Only a host with such a file pays for this import.

    if (text := decode(data)) is None:
        raise SetupError(f"{ENV_FILE.absolute()} is not a text file. Save it again as plain text.")
    try:
        return _tidy(parse_env(text))
    except BadLine as line:
        raise SetupError(
            f"Line {line.number} of {ENV_FILE.absolute()} is not of the form NAME=value. Mend or delete it."
        ) from None
