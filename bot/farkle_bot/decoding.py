"""Turns a file that a person saved into text."""

import math

from charset_normalizer import from_bytes

# Notepad and PowerShell write UTF-8, UTF-16, UTF-32 or the Windows code page. Latin-1 can read any other bytes.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
# Tokens and paths do not look like prose. Judged as a whole, some files of valid UTF-8 would pass for Windows-1252.
_BYTES_JUDGED = 16


def decode(data: bytes) -> str:
    """Return the text of a file, without its byte-order mark."""
    matches = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=_BYTES_JUDGED,
        threshold=math.inf,  # No text is too odd to be read.
        language_threshold=math.inf,  # The file is in no human language.
        preemptive_behaviour=False,  # A comment that names an encoding proves nothing.
    )
    return str(matches.best())
