"""The log: one line an event on standard error, and never a token."""

import logging
import re

import discord

from farkle_bot.delivery.failures import DISCORD_ERRORS

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.%=-]+")
_PROXY_LOGIN = re.compile(r"(?<=://)[^/\s]+@")
_HIDDEN = "<token>"


class Redacting(logging.Formatter):
    """Works on the finished text, because tokens come in tracebacks and in other libraries' messages too."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname:<7} {message}", "%Y-%m-%d %H:%M:%S", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _INTERACTION_TOKEN.sub(rf"\1{_HIDDEN}", super().format(record))
        return _PROXY_LOGIN.sub("", text).replace(self._token, _HIDDEN)


def start_logging(token: str, *, quiet: bool = False) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    handler.addFilter(_shorten_outage)
    handler.addFilter(lambda record: "interaction endpoint URL" not in str(record.msg))  # `connecting` says it better.
    logging.basicConfig(level=logging.ERROR if quiet else logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in ("farkle_bot", "farkle_cogs"):
        logging.getLogger(package).setLevel(logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _shorten_outage(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback for each try at reconnecting, though a host needs only the cause."""
    error = record.exc_info[1] if record.exc_info else None
    if record.name == "discord.shard" and isinstance(error, (*DISCORD_ERRORS, discord.ConnectionClosed)):
        record.msg, record.args = f"{record.getMessage()} ({str(error) or type(error).__name__})", None
        record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
    return True
