"""People's names, and what they have chosen for themselves."""

from enum import StrEnum
from typing import NamedTuple, Protocol


class Named(Protocol):
    """Both names are raw text: `ui.names` makes them fit to show. The username may be unknown, and blank."""

    @property
    def name(self) -> str: ...
    @property
    def username(self) -> str: ...


class Person(NamedTuple):
    """Someone who has played in a server."""

    user_id: int
    name: str
    username: str
    off_boards: bool


class Nudges(StrEnum):
    """When a person wants to be told that they are up."""

    ALWAYS = "always"
    IDLE = "idle"
    NEVER = "never"
