"""Turns a file that a person saved into text."""

import chardet

# Notepad and PowerShell write UTF-8, UTF-16, UTF-32 or the Windows code page. Latin-1 can read any other bytes.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "latin-1"]


def detect_encoding(data: bytes) -> str | None:
    """Return the name of a file's encoding, or None if it is not a text file."""
    return chardet.detect(data, include_encodings=_ENCODINGS, prefer_superset=True)["encoding"]


def decode(data: bytes) -> str | None:
    """Return the text of a file without its byte-order mark, or None if it is not a text file."""
    encoding = detect_encoding(data)
    return data.decode(encoding, errors="replace") if encoding else None
