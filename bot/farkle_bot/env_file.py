"""Reads and edits the text of a `.env` file, in the forms that people paste into one."""

import io
import logging
import os
import re

from dotenv import dotenv_values

QUOTES = "\"'“”‘’\x91\x92\x93\x94"
"""These count as quotation marks. The last four are Windows' curly ones, in a file that was read as Latin-1."""
PADDING = " \t\r\n\u00a0\u200b\ufeff"
"""These count as spaces. Text copied from a web page can bring invisible ones along."""

# This matches a line that is quoted as a whole, such as cmd.exe's `set "NAME=value"`.
_QUOTED_LINE = re.compile(rf"(?m)^[^\w#\n]*(?:set |export )?[{QUOTES}](\w+ *=.*?)[{QUOTES}][^\w\n#]*(?:#.*)?$")
# A statement is one line, or several if its quoted value runs on.
_STATEMENT = re.compile(r"""(?:[^=#\r\n]*=[ \t]*(?:"[^"]*"|'[^']*'))?[^\r\n]*""")

logging.getLogger("dotenv").setLevel(logging.ERROR)  # It would warn of a bad line too, and with the wrong number.


class BadLine(ValueError):
    def __init__(self, number: int) -> None:
        self.number = number


def parse_env(text: str) -> dict[str, str]:
    """Return the variables that have a value. Raise BadLine for the first line that is not NAME=value."""
    text = re.sub(r"\r\n?", "\n", text)
    text = text.replace("\\", "\0")  # Backslashes are hidden from python-dotenv, which finds a line break in "C:\new".
    text = _QUOTED_LINE.sub(r"\1", text)
    variables: dict[str, str] = {}
    # python-dotenv skips what it cannot read, so it is given one statement at a time.
    for found in _STATEMENT.finditer(text):
        statement = found[0].strip()
        if not statement or statement.startswith("#"):
            continue
        parsed = dotenv_values(stream=io.StringIO(statement), interpolate=False)
        if not parsed or None in parsed.values():
            raise BadLine(text.count("\n", 0, found.start()) + 1)
        variables |= {name: value.replace("\0", "\\") for name, value in parsed.items() if value}
    return variables


def with_variable(text: str, name: str, value: str) -> str:
    """Return the text with the variable set, and with every other line, comment and line ending as it was."""
    assignment = re.compile(rf"(?is)[^\w#]*(?:(export )|set )?[^\w#]*{name}\W*?=.*?(\s+#[^\r\n]*)?")
    is_set = False

    def rewrite(statement: re.Match[str]) -> str:
        nonlocal is_set
        if not (found := assignment.fullmatch(statement[0])):
            return statement[0]
        is_set = True
        return f"{found[1] or ''}{name}={value}{found[2] or ''}"

    text = _STATEMENT.sub(rewrite, text)
    if is_set:
        return text
    ending = found[0] if (found := re.search(r"\r\n?|\n", text)) else os.linesep
    if text and not text.endswith(("\r", "\n")):
        text += ending
    return f"{text}{name}={value}{ending}"
