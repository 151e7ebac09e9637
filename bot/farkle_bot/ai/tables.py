"""Solutions on disk. Files appear whole or not at all, so several processes may share a folder."""

from __future__ import annotations

import hashlib
import os
import struct
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING

from farkle_bot.ai.modelled import modelled
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.rules import Rules

if TYPE_CHECKING:
    from farkle_bot.ai.solution import Solution

MOST_BYTES = 64 * 2**20
_FORMAT = 3  # Raise this when the solver's results change, and old tables are passed over.
_HEADER = struct.Struct("<16sII")


def pack(solution: Solution) -> bytes:
    """Return a table as it is stored: its rules' key, its shape and its chances, under zlib's checksum."""
    header = _HEADER.pack(_key(solution.rules), *solution.starts.shape)
    return zlib.compress(header + solution.starts.astype("<f4").tobytes())


def unpack(rules: Rules, packed: bytes) -> Solution | None:
    """Undo `pack`. Return None if the bytes are damaged or are for other rules."""
    import numpy as np  # Only a bot that uses a table carries NumPy.

    from farkle_bot.ai.solution import Solution

    try:
        plain = zlib.decompress(packed)
        key, *shape = _HEADER.unpack_from(plain)
        starts = np.frombuffer(plain, "<f4", offset=_HEADER.size).reshape(shape)
    except (zlib.error, struct.error, ValueError):
        return None
    return Solution(modelled(rules), starts) if key == _key(rules) else None


def is_stored(folder: Path, rules: Rules) -> bool:
    """True if there is a file for these rules, whatever state it is in."""
    return os.access(_path(folder, rules), os.R_OK)


def load(folder: Path, rules: Rules) -> Solution | None:
    """Return the stored solution, or None if it is missing or damaged."""
    path = _path(folder, rules)
    try:
        packed = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)  # `save` drops the tables with the oldest times.
    return unpack(rules, packed)


def save(folder: Path, solution: Solution) -> None:
    """Store a solution, and drop those unused for longest to stay within `MOST_BYTES`."""
    folder.mkdir(parents=True, exist_ok=True)
    path = _path(folder, solution.rules)
    with NamedTemporaryFile(dir=folder, suffix=".table", delete=False) as draft:
        try:
            draft.write(pack(solution))
            draft.close()
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    found = []
    for table in folder.glob("*.table"):
        with suppress(OSError):  # Another process may have dropped it.
            found.append((table.stat().st_mtime_ns, table.stat().st_size, table))
    used = 0
    for _, size, table in sorted(found, reverse=True):
        used += size
        if used > MOST_BYTES and table != path:
            table.unlink(missing_ok=True)


@lru_cache(maxsize=256)
def _key(rules: Rules) -> bytes:
    return hashlib.sha256(f"{_FORMAT} {write_code(modelled(rules))}".encode()).digest()[:16]


def _path(folder: Path, rules: Rules) -> Path:
    return folder / f"{_key(rules).hex()}.table"
