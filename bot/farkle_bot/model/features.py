"""The features that the bot switches off when it loses their channel, role or permission."""

from enum import StrEnum


class Feature(StrEnum):
    """Each value except NIGHT's is the name of a field of ServerSettings."""

    NEWS = "news_channel"
    PING_ROLE = "ping_role"
    CHAMPION_ROLE = "champion_role"
    NIGHT = "night"
