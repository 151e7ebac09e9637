"""Writes the host's own files, whole or not at all."""

import os
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from farkle_bot.settings import SetupError

_OWNER_ONLY = 0o600


def write(path: Path, data: bytes, *, secret: bool) -> None:
    """Replace the file in one step. A secret one is readable by its owner alone from its first byte."""
    target = path.resolve()  # A link goes on pointing at the file.
    try:
        # Windows ignores a file's mode, but Python closes a temporary folder to other users there too. A file that
        # is made in it keeps those rights when it is moved out.
        with tempfile.TemporaryDirectory(".partial", ".farkle-", target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                if secret:
                    draft.chmod(_OWNER_ONLY)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _keep_owner(target, draft)
            draft.replace(target)
    except OSError as error:
        raise SetupError(f"Cannot write {target}: {error.strerror}. Use a folder that you may write to.") from None


def close_to_others(path: Path) -> bool:
    """Make the file readable by its owner alone. Return True if it was not so before."""
    if sys.platform == "win32" or not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        return False
    try:
        path.chmod(_OWNER_ONLY)
    except OSError as error:
        raise SetupError(
            f"Other users can read {path.absolute()}, and that cannot be changed: {error.strerror}."
        ) from None
    return True


def _keep_owner(old: Path, new: Path) -> None:
    """Under sudo, the new file would belong to root, and the bot's own user could no longer read it."""
    if sys.platform != "win32":
        with suppress(FileNotFoundError, PermissionError):
            before = old.stat()
            os.chown(new, before.st_uid, before.st_gid)
