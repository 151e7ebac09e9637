"""Prints what setup has to say, in lines that fit the window."""

import re
import shutil
import sys
import textwrap

import click

_WIDEST = 100
_LIST_MARK = re.compile(r"(?:-|\d\.) ")


def heading(title: str) -> None:
    click.echo()
    click.secho(title, bold=True)


def tell(*paragraphs: str) -> None:
    """Print each paragraph. Links and paths are never broken, so that they can be clicked and copied."""
    width = min(_WIDEST, shutil.get_terminal_size().columns - 1)
    for paragraph in paragraphs:
        mark = _LIST_MARK.match(paragraph)
        indent = " " * mark.end() if mark else ""
        # A server's name is a stranger's text, and must not reach the terminal as a control sequence.
        plain = "".join(each if each.isprintable() else " " for each in paragraph)
        if sys.stdout.isatty():
            plain = textwrap.fill(
                plain, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
            )
        click.echo(plain)
