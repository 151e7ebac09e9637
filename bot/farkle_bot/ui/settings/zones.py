"""Reads a time zone as people type it, and names one as they know it."""

import re
import unicodedata
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.dates import format_time, get_timezone_location, get_timezone_name

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.parsing import tidy
from farkle_bot.model.settings import CHOSEN_UTC
from farkle_bot.ui.language import cached_per_language, listing, locale, say

MOST_GUESSES = 3

_AREAS = ("Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_NOT_ZONES = {"Factory", "localtime"}
# Someone who types EST means New York's clock, summer time included; the database's EST never changes.
_EVERYDAY_NAMES = {
    "UTC": "utc gmt z zulu",
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "uk bst",
    "Europe/Berlin": "cet cest mez mesz",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk мск",
    "America/Sao_Paulo": "brt brasilia",
    "Asia/Kolkata": "india delhi newdelhi mumbai",
    "Asia/Shanghai": "china beijing",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}
# The database has fixed zones for whole hours only. These places keep their offset all year.
_ODD_OFFSETS = {
    "-9:30": "Pacific/Marquesas",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
}
_COMMON = """
    Pacific/Honolulu America/Anchorage America/Los_Angeles America/Phoenix America/Denver America/Chicago
    America/Mexico_City America/New_York America/Bogota America/Halifax America/Sao_Paulo Europe/London Europe/Paris
    Europe/Berlin Africa/Lagos Europe/Athens Africa/Johannesburg Europe/Moscow Asia/Dubai Asia/Kolkata Asia/Bangkok
    Asia/Singapore Asia/Tokyo Australia/Sydney Pacific/Auckland
"""
_SUFFIX = re.compile(r"( standard| daylight)? time$")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?:[:.]?([0-9]{2}))?")


class UnknownZone(BadInput):
    def __init__(self, guesses: tuple[str, ...]) -> None:
        what = say(
            "Time zone must be a big city that has the same time as you, such as Chicago, or from UTC−12 to UTC+14."
        )
        if guesses:
            what += " " + say("Did you mean {zones}?", zones=listing([*map(city_of, guesses)], either=True))
        super().__init__(what)
        self.guesses = guesses


def parse_zone(text: str) -> str:
    """Return a key that `ZoneInfo` accepts. The first call reads the disk, so keep it off the event loop."""
    text = re.sub("[−–]", "-", tidy(text))
    if offset := _OFFSET.fullmatch(text.replace(" ", "")):
        return _zone_at(offset[1], int(offset[2]), int(offset[3] or 0))
    if zone := zone_called(text):
        return zone
    known = _cities(locale()) | _zones_by_name()
    key = _key(_SUFFIX.sub("", text))
    partly = [name for name in known if len(key) >= 3 and name.startswith(key)]
    close = get_close_matches(key, known, n=MOST_GUESSES, cutoff=0.75)
    guesses = dict.fromkeys(known[name] for name in (*close, *partly))
    raise UnknownZone(tuple(guesses)[:MOST_GUESSES])


def zone_called(name: str) -> str | None:
    """Return the key of the zone or city with exactly this name. It is far quicker than a failed `parse_zone`."""
    key = _key(_SUFFIX.sub("", name))
    return _zones_by_name().get(key) or _cities(locale()).get(key)


def zone_name(key: str) -> str:
    """Return a zone's name for people. The database's Etc/GMT-2 is what everyone else calls UTC+2."""
    if fixed := re.fullmatch(r"Etc/GMT([+-])([0-9]+)", key):
        return f"UTC{'+' if fixed[1] == '-' else '−'}{fixed[2]}"
    return key.replace("_", " ")


def city_of(key: str) -> str:
    """Return the city that a zone is named after, in the reader's language, or else the zone's name."""
    if key.partition("/")[0] not in _AREAS:
        return "UTC" if key == CHOSEN_UTC else zone_name(key)
    return get_timezone_location(ZoneInfo(key), locale(), return_city=True)


def clock_in(key: str, now: float) -> str:
    return format_time(datetime.fromtimestamp(now, ZoneInfo(key)), "short", locale=locale())


@cached_per_language
def common_zones() -> dict[str, tuple[str, str]]:
    """Return a menu's worth of zones, each with its city and its everyday name. The first call reads the disk."""
    return {key: (city_of(key), get_timezone_name(ZoneInfo(key), locale=locale())) for key in _COMMON.split()}


def _zone_at(sign: str, hours: int, minutes: int) -> str:
    if not hours and not minutes:
        return "UTC"
    key = _ODD_OFFSETS.get(f"{sign}{hours}:{minutes}") if minutes else f"Etc/GMT{'-' if sign == '+' else '+'}{hours}"
    if key is None or _key(key) not in _zones_by_name():
        raise UnknownZone(())
    return key


@cache
def _zones_by_name() -> dict[str, str]:
    keys = sorted(available_timezones() - _NOT_ZONES)
    return (
        {_key(key): key for key in keys}
        | {_key(key.rpartition("/")[2]): key for key in keys if key.partition("/")[0] in _AREAS}
        | {name: key for key, names in _EVERYDAY_NAMES.items() for name in names.split()}
    )


@cache
def _cities(language: Locale) -> dict[str, str]:
    """Return the zones by their cities as a language spells them, such as Warschau."""
    known = _zones_by_name()
    named = ((key, zone.get("city")) for key, zone in language.time_zones.items())
    return {_key(city): known[_key(key)] for key, city in named if city and _key(key) in known}


def _key(name: str) -> str:
    """Return a name without case, accents or punctuation, but for the sign of an offset."""
    return re.sub(r"[^\w+-]|_|-(?![0-9])", "", unicodedata.normalize("NFKD", name.casefold()))
