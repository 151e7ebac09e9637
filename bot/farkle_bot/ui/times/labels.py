"""Names a day or a moment where Discord draws no timestamp: on a button, in a menu and in a suggestion."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton

from farkle_bot.ui.language import locale
from farkle_bot.ui.settings.zones import zone_name


def day_label(day: date) -> str:
    return format_skeleton("MMMEd", day, locale=locale())


def label(moment: float, zone: ZoneInfo) -> str:
    """Return a label such as "Thu 1 Jan, 20:00". In the hour that comes twice, the offset tells the two apart."""
    local = datetime.fromtimestamp(moment, zone)
    text = f"{day_label(local.date())}, {local:%H:%M}"
    comes_twice = local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()
    offset = f"{local:%z}"
    return f"{text} UTC{offset[:3]}:{offset[3:]}" if comes_twice else text


def full_label(moment: float, zone: ZoneInfo) -> str:
    return f"{label(moment, zone)} ({zone_name(zone.key)})"
