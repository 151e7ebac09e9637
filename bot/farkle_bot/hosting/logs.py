"""Sets up the log, which goes to standard error and never shows a token."""

import atexit
import logging
import re
import sys
from functools import cache
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

import discord

from farkle_bot.delivery.failures import DISCORD_ERRORS

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.%=-]+")
_PROXY_LOGIN = re.compile(r"(?<=://)[^/\s]+@")
_HIDDEN = "<token>"


class RedactingFormatter(logging.Formatter):
    """Hides tokens in the finished text, because they come in tracebacks and other libraries' messages too."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname:<7} {message}", "%Y-%m-%d %H:%M:%S", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _INTERACTION_TOKEN.sub(rf"\1{_HIDDEN}", super().format(record))
        return _PROXY_LOGIN.sub("", text).replace(self._token, _HIDDEN)


def start_logging(token: str, *, quiet: bool = False) -> None:
    handler = QueueHandler(_terminal_queue()) if sys.stderr and sys.stderr.isatty() else logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    handler.addFilter(_shorten_outage)
    handler.addFilter(lambda record: "interaction endpoint URL" not in str(record.msg))  # `connecting` says it better.
    logging.basicConfig(level=logging.ERROR if quiet else logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in ("farkle_bot", "farkle_cogs"):
        logging.getLogger(package).setLevel(logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@cache
def _terminal_queue() -> SimpleQueue[logging.LogRecord]:
    """Return a queue that a thread prints, so that games go on while the terminal is paused.

    A Windows console pauses when someone clicks in it or selects the invite link. Others pause at Ctrl-S.
    """
    records = SimpleQueue[logging.LogRecord]()
    listener = QueueListener(records, logging.StreamHandler())
    listener.start()
    atexit.register(listener.stop)
    return records


def _shorten_outage(record: logging.LogRecord) -> bool:
    """Shorten to its cause the traceback that discord.py logs for each try at reconnecting."""
    error = record.exc_info[1] if record.exc_info else None
    if record.name == "discord.shard" and isinstance(error, (*DISCORD_ERRORS, discord.ConnectionClosed)):
        cause = str(error) or type(error).__name__
        record.msg = f"{record.getMessage()} ({cause})"
        record.args = None
        record.exc_info = None
        record.levelno = logging.WARNING
        record.levelname = "WARNING"
    return True
