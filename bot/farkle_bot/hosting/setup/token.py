"""Gets a token that Discord accepts, and saves it in `.env`."""

import sys
from dataclasses import replace

import click

from farkle_bot import bot_token, terminal
from farkle_bot.decoding import detect_encoding
from farkle_bot.env_file import with_variable
from farkle_bot.hosting import connecting
from farkle_bot.hosting.setup import files
from farkle_bot.hosting.setup.talk import heading, tell
from farkle_bot.settings import ENV_FILE, BadToken, Settings, SetupError, saved_token

_NEW_BOT = (
    f"1. Open {connecting.PORTAL} and log in to Discord.",
    "2. Press New Application, give it a name such as Farkle, and press Create.",
    "3. Choose Bot in the menu on the left, press Reset Token, and copy the token.",
)
_NEW_TOKEN = (
    f"1. Open {connecting.PORTAL} and choose your application.",
    "2. Choose Bot in the menu on the left, press Reset Token, and copy the token.",
)
_REFUSED = "Discord does not accept that token. Only the newest one works, so press Reset Token and copy it again."


def obtain(settings: Settings, *, ask: bool) -> Settings:
    """Return the settings with a token that works. It is saved at once, because the portal shows it only once."""
    heading("The bot's token")
    token = bot_token.tidy(settings.token)
    problem = _problem(settings, token)
    if problem and token:
        tell(f"The token from {settings.token_source} does not work. {problem}")
    if problem:
        settings.refuse_misnamed_env_file()
        token = _find_another(settings, ask=ask)
    _save(settings, token)
    if settings.token_is_from_environment and token != settings.token:
        tell("DISCORD_TOKEN is also set in the environment, and that one wins. Remove it before the next start.")
    return replace(settings, token=token, token_source=str(ENV_FILE.absolute()) if problem else settings.token_source)


def _find_another(settings: Settings, *, ask: bool) -> str:
    hidden = bot_token.tidy(saved_token()) if settings.token_is_from_environment else ""
    if not _problem(settings, hidden):
        return hidden
    return _ask(settings, is_first=not settings.token) if ask else _read_piped(settings)


def _problem(settings: Settings, token: str) -> str | None:
    """Say what is wrong with the token. What cannot be a token is not sent to Discord."""
    if fault := bot_token.fault(token):
        return fault
    try:
        connecting.identity(replace(settings, token=token))
    except BadToken:
        return _REFUSED
    return None


def _ask(settings: Settings, *, is_first: bool) -> str:
    tell("The token is the bot's password, so show it to nobody. To get it:", *(_NEW_BOT if is_first else _NEW_TOKEN))
    while True:
        tell("Paste the token here and press Enter. Nothing will show as you paste.")
        token = bot_token.tidy(click.prompt("Token", default="", show_default=False, hide_input=True))
        if not (problem := _problem(settings, token)):
            return token
        tell(problem)


def _read_piped(settings: Settings) -> str:
    is_piped = sys.stdin is not None and not terminal.is_keyboard()
    token = bot_token.tidy(sys.stdin.buffer.readline().decode(errors="replace")) if is_piped else ""
    if not token:
        raise BadToken(
            f"There is no working token. Get one with Reset Token on your application's Bot page at "
            f"{connecting.PORTAL}, and give it as DISCORD_TOKEN, in .env or on standard input. Or leave out --yes."
        )
    if problem := _problem(settings, token):
        raise BadToken(f"The token on standard input does not work. {problem}")
    return token


def _save(settings: Settings, token: str) -> None:
    path, saved = ENV_FILE.absolute(), saved_token()
    if saved == token:
        tell(f"The token in {path} works.")
    elif bot_token.tidy(saved) != token and not _problem(settings, bot_token.tidy(saved)):
        tell(f"The token works. It was not saved, because {path} holds the working token of another bot.")
    else:
        files.write(ENV_FILE, _env_file_with(token), secret=True)
        tell(f"The token works. It is saved in {path}, which only you can read.")
    if files.close_to_others(ENV_FILE):
        tell("Other users of this computer could read that file. Now only you can.")


def _env_file_with(token: str) -> bytes:
    """Return the file's new bytes, in the encoding that it has."""
    data = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
    encoding = (data and detect_encoding(data)) or "utf-8"
    try:
        text = with_variable(data.decode(encoding, "surrogateescape"), "DISCORD_TOKEN", token)
        return text.encode(encoding, "surrogateescape")
    except UnicodeError:
        raise SetupError(f"{ENV_FILE.absolute()} is damaged. Save it again as plain text.") from None
