"""Reads FARKLE_DATABASE. A misread path would start an empty database, so what is not understood is refused."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

# `docker --env-file`, systemd and cmd.exe leave a line's comment in its value, and expand nothing.
_COMMENT = re.compile(r"""["'“”‘’]?(?:^|\s+)#(?:\s.*)?$|(?<=\.db)["'“”‘’]?\s+#.*""")
_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)\}|\$(?:env:)?(\w+)(?=[/\\]|$)|%(\w+)%", re.IGNORECASE)
_ADDRESS = re.compile(r"[a-z][\w+]+:", re.IGNORECASE)
_ODD_NAMES = (
    (re.compile(r"\$|%\w+%|[`{}]"), "holds a variable that is not set, or that the bot cannot expand"),
    (re.compile(r"^~"), "names a home folder that does not exist"),
    (re.compile(r"\\|^[A-Za-z]:$"), "is written for Windows or for a shell, with a drive or a backslash"),
    (re.compile(r"[#;]|^\s|\s$|\.(?:db|sqlite3?)[\s,]"), "seems to hold a comment or a stray mark"),
    (re.compile(r'["<>|*?:=]'), 'holds one of " < > | * ? : ='),
)


class OddPath(ValueError):
    """The path is refused. The text is the cause, worded to follow the variable's name."""


def read_path(text: str, variables: Mapping[str, str], default: Path) -> Path:
    """Return the file that `text` means. The names in `variables` are in upper case."""
    literal = _absolute(text)
    written = _COMMENT.sub("", text)
    expanded = _VARIABLE.sub(lambda found: _expand_variable(found, variables), written)
    meant = _absolute(expanded) if expanded else default
    if literal != meant and _exists(literal):  # The bot may have been keeping its games under that name.
        if _exists(meant):
            raise OddPath(f"could mean {meant} or {literal}, and both exist. Move away the one without your games")
        return literal
    if expanded and not _exists(meant):
        _require_plain(expanded, meant)
    return meant


def _require_plain(text: str, path: Path) -> None:
    """Refuse an odd name among those that would be created. A folder that exists may be called anything."""
    if _ADDRESS.match(text):
        raise OddPath("is an address or a special name. Write just the path of an SQLite file, such as farkle.db")
    if text.endswith(("/", os.sep)):
        raise OddPath(f"names a folder. Add the file's name, as in {path / 'farkle.db'}")
    for name in (each.name for each in (path, *path.parents) if not _exists(each)):
        causes = [cause for pattern, cause in _ODD_NAMES if pattern.search(name)]
        if not name.isprintable():
            causes.append("holds an invisible character")
        if causes:
            raise OddPath(f"{causes[0]}: {name!r}. Write the plain path, or create that name first if you mean it")


def _expand_variable(found: re.Match[str], variables: Mapping[str, str]) -> str:
    name = found[found.lastindex or 0].upper()
    if name == "HOME" and found.start() == 0:
        return variables.get(name, "~")  # Windows has no HOME.
    return variables.get(name, found[0])


def _absolute(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (never raises)


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (never raises)
