"""Fills in the privacy policy for a host, and reads the host's own copy.

The copy that setup writes ends in a comment with the host's answers and a checksum. While the checksum fits, the host
has not edited the copy, so it can be filled in again for a new release or new settings.
"""

import hashlib
import json
import logging
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from farkle_bot.model.drills import DRILLS_KEPT
from farkle_bot.model.erasure import COPIES_KEPT_DAYS, UNRATED_DAYS
from farkle_bot.model.settings import KEPT_AFTER_COMMAND_DAYS, KEPT_AFTER_REMOVAL_DAYS

log = logging.getLogger(__name__)

POLICY_FILE = Path("privacy-policy.md")

_STAMP_OPENING = "<!-- Once you edit the text above, farkle-bot leaves it as you wrote it."
_STAMP = re.compile(rf"{re.escape(_STAMP_OPENING)}(.*?)-->")
_MARKUP = re.compile(r"https?://\S+|([\\*_~|`<\[])")


class Host(NamedTuple):
    name: str
    contact: str


class SavedPolicy(NamedTuple):
    text: str
    host: Host | None
    """These are the answers that setup filled in. It is None once the host has edited the text."""


class Policy(NamedTuple):
    """This is where a running bot gets its policy. The file is read each time, so an edit needs no restart."""

    file: Path | None
    backups: int

    def text(self, default_host: Host) -> str:
        """Return the host's own text if they have edited it, and otherwise the template with today's facts."""
        try:
            saved = read(self.file) if self.file else None
        except OSError as error:
            log.warning("Cannot read %s, so players see the standard policy: %s.", self.file, error.strerror)
            saved = None
        if saved is None:
            return fill_in(default_host, self.backups)
        return fill_in(saved.host, self.backups) if saved.host else saved.text


def fill_in(host: Host, backups: int) -> str:
    template = (files("farkle_bot") / "policy_template.md").read_text("utf-8")
    return template.strip().format(
        name=_literal(host.name),
        contact=_literal(host.contact),
        backups=_describe_backups(backups),
        drills=DRILLS_KEPT,
        days_after_removal=KEPT_AFTER_REMOVAL_DAYS,
        days_after_command=KEPT_AFTER_COMMAND_DAYS,
        days_of_copies=COPIES_KEPT_DAYS,
        days_unrated=UNRATED_DAYS,
    )


def file_contents(text: str, host: Host) -> bytes:
    stamp = json.dumps([*host, _checksum(text)]).replace(">", "\\u003e")  # An answer must not end the comment.
    return f"{text}\n\n{_STAMP_OPENING} {stamp} -->\n".encode()


def read(path: Path) -> SavedPolicy | None:
    """Return the host's copy, or None if it is missing or blank. Raise OSError if it cannot be read as text."""
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return None
    from farkle_bot.decoding import decode  # Only a host with such a file pays for this import.

    if (whole := decode(data) if data else "") is None:
        raise OSError(0, "It is not a plain text file")
    text = "\n".join(_STAMP.sub("", whole).splitlines()).strip()
    if stamp := _STAMP.search(whole):
        with suppress(ValueError, TypeError):
            name, contact, checksum = json.loads(stamp[1])
            if checksum == _checksum(text):
                return SavedPolicy(text, Host(str(name), str(contact)))
    return SavedPolicy(text, None) if text else None


def _describe_backups(count: int) -> str:
    if count == 0:
        return "This bot makes no daily backups."
    kept = "its latest daily backup" if count == 1 else f"its last {count} daily backups"
    return f"This bot keeps {kept}."


def _literal(answer: str) -> str:
    """Escape what Markdown would take for markup, except in a web address."""
    return _MARKUP.sub(lambda found: f"\\{found[1]}" if found[1] else found[0], answer)


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
