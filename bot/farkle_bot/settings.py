"""The host's settings, from the environment or a `.env` file. Read once and passed down."""

import difflib
import io
import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import platformdirs
from dotenv.parser import parse_stream

from farkle_bot.database_path import OddPath, read_path

APP_NAME = "farkle-bot"
VARIABLES = ("DISCORD_TOKEN", "FARKLE_DATABASE", "FARKLE_METRICS", "FARKLE_BACKUPS")
USUAL_BACKUPS = 3

_MOST_BACKUPS = 365
_OFF = ("off", "no", "false", "0")
_PADDING = " \t\r\n\u00a0\u200b\ufeff"  # With what a copy from a web page brings along unseen.
_QUOTES = "\"'“”‘’"
_QUOTED_LINE = re.compile(rf"(?m)^[^\w#\n]*(?:set |export )?[{_QUOTES}](\w+ *=.*?)[{_QUOTES}][^\w\n#]*(?:#.*)?$")


class SetupError(Exception):
    """The bot cannot start until the host fixes something; the text is one line that says what."""

    exit_code = 78  # EX_CONFIG: tells a supervisor that restarting will not help.


class Unavailable(SetupError):
    """The bot cannot start now, but may later with nothing changed."""

    exit_code = 75  # EX_TEMPFAIL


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
    metrics: Address | None = None
    backups: int = USUAL_BACKUPS
    proxy: str | None = field(default=None, repr=False)
    no_proxy: str = ""
    token_source: str = "the environment"

    def require_token(self) -> str:
        if not self.token and Path(".env.txt").exists():
            raise SetupError("DISCORD_TOKEN is not set. This folder has a file named .env.txt: rename it to .env.")
        if not self.token:
            raise SetupError(
                "DISCORD_TOKEN is not set. Put DISCORD_TOKEN=<your bot's token> in a file named .env "
                "in this folder, or in the environment."
            )
        if not (self.token.isascii() and self.token.isprintable()) or " " in self.token:
            raise SetupError(
                f"DISCORD_TOKEN, from {self.token_source}, holds spaces or odd characters. Copy the bot's token again."
            )
        return self.token


def read_variables(env_file: Path = Path(".env")) -> dict[str, str]:
    """The variables that are set and not blank; the environment wins over the file."""
    return _tidy(dict(_bindings(env_file))) | _tidy(os.environ)


def load_settings(env_file: Path = Path(".env")) -> Settings:
    variables = read_variables(env_file)
    token = variables.get("DISCORD_TOKEN", "").removeprefix("Bot ").strip("<>")
    return Settings(
        token,
        _database(variables),
        _metrics_address(variables.get("FARKLE_METRICS", "off")),
        _backup_count(variables.get("FARKLE_BACKUPS", str(USUAL_BACKUPS))),
        variables.get("HTTPS_PROXY"),
        variables.get("NO_PROXY", ""),
        _token_source(env_file),
    )


def _database(variables: Mapping[str, str]) -> Path:
    default = platformdirs.user_data_path(APP_NAME, False).absolute() / "farkle.db"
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
    """With FARKLE_DB=games.db the bot would otherwise start an empty database in the usual place."""
    misspelt = difflib.get_close_matches("FARKLE_DATABASE", variables.keys() - set(VARIABLES), n=1, cutoff=0.75)
    if misspelt and not os.path.exists(default):  # noqa: PTH110 (never raises)
        raise SetupError(f"{misspelt[0]} is set, but the bot has no such setting. Did you mean FARKLE_DATABASE?")


def _token_source(env_file: Path) -> str:
    in_file, in_environment = (_tidy(each).get("DISCORD_TOKEN") for each in (dict(_bindings(env_file)), os.environ))
    if not in_environment:
        return str(env_file.absolute())
    if in_file and in_file != in_environment:
        return f"the environment (unset it to use the different one in {env_file.absolute()})"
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


def _bindings(env_file: Path) -> Iterator[tuple[str, str]]:
    # Backslashes are hidden from the parser, which would find a line break in "C:\new".
    text = io.StringIO(_read_text(env_file), newline=None).read().replace("\\", "\0")
    for key, value, (source, line), broken in parse_stream(io.StringIO(_QUOTED_LINE.sub(r"\1", text))):
        if broken or (key and value is None):
            line += source.removesuffix(source.lstrip()).count("\n")
            raise SetupError(f"Line {line} of {env_file.absolute()} is not of the form NAME=value. Mend or delete it.")
        if key and value:
            yield key, value.replace("\0", "\\")


def _tidy(variables: Mapping[str, str]) -> dict[str, str]:
    # cmd.exe and `docker --env-file` leave the quotes on; word processors curl them.
    stripped = {name.strip(_PADDING).upper(): value.strip(_PADDING + _QUOTES) for name, value in variables.items()}
    return {name: value for name, value in stripped.items() if value}


def _read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return ""
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    from bs4 import UnicodeDammit  # Here, so that only a host with such a file pays for it.

    # Notepad and PowerShell write a byte-order mark, UTF-16 or the Windows code page.
    encodings = [json.detect_encoding(data), "cp1252", "iso-8859-1"]
    return UnicodeDammit(data, user_encodings=encodings, smart_quotes_to="ascii").unicode_markup or ""
