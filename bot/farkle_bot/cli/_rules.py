"""The options that choose a rule set."""

from collections.abc import Callable
from typing import TypeVar

import click

F = TypeVar("F", bound=Callable[..., None])

_RULES_OPTION = click.option(
    "--rules", metavar="NAME", default="classic", show_default=True, help="A preset or a rule code."
)
_SET_OPTION = click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help="Change one rule or scoring entry, such as dice=5 or full_house=+250. Repeatable.",
)


def rule_options(command: F) -> F:
    return _RULES_OPTION(_SET_OPTION(command))
