"""Asks when a tournament is to start, with a button for each reading of what was typed and a day-and-hour picker."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from discord import ButtonStyle, SelectOption, ui

from farkle_bot.engine.codes import PREFIX, read_code, write_code
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.nights import Plan, Repeat, is_in_reach
from farkle_bot.model.tournament import Format
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import GREY, PURPLE, Item, button, card, custom_id, row
from farkle_bot.ui.settings.zones import zone_name
from farkle_bot.ui.text import appointment, capital, dotted, lines
from farkle_bot.ui.times.labels import day_label, label
from farkle_bot.ui.times.reading import Reading, days_in_reach, when_clocks_show
from farkle_bot.ui.tournament.common import FORMATS
from farkle_bot.ui.tournament.nights import REPEATS

_MOST_BUTTONS = 8
_BUTTONS_IN_A_ROW = 2
_RULE_CODE = re.compile(rf"`({PREFIX}-\w+)`")
_NOT_UNDERSTOOD = Phrase(
    "`at` needs a time of day, like **20:00**, **8pm** or **friday 20:00**, or a wait like **in 2h**."
)


def read_plan(kind: str, repeat: str, card_text: str) -> Plan:
    """Return the plan that a card carries, in its ids and its text, so that its controls work after a restart."""
    code = _RULE_CODE.search(card_text)
    return Plan(Format(kind), Repeat(repeat) if repeat else None, read_code(code[1]) if code else None)


def _arguments(plan: Plan) -> tuple[str, str]:
    """Return what a control's id carries. A rule code can be too long for one, so it stands in the card's text."""
    return plan.format.value, plan.repeat or ""


def question(plan: Plan, reading: Reading, now: float, time_zone: str) -> ui.LayoutView:
    if reading.moments:
        words = say("Press the time that you mean, or choose a day and an hour.")
    elif reading.day:
        words = say("Choose the hour.")
    else:
        words = lines(say(_NOT_UNDERSTOOD), say("Choose a day and an hour."))
    zone = ZoneInfo(time_zone)
    return _card(plan, zone, words, *_buttons(plan, reading.moments, zone), *_menus(plan, reading.day, None, now, zone))


def picker(plan: Plan, day: date | None, hour: int | None, now: float, time_zone: str) -> ui.LayoutView:
    """Return the card once a menu has been used. With a day and an hour, it has a button for each quarter hour."""
    zone = ZoneInfo(time_zone)
    menus = _menus(plan, day, hour, now, zone)
    if day is None or hour is None:
        return _card(plan, zone, say("Choose a day and an hour."), *menus)
    quarters = (datetime.combine(day, time(hour, minute)) for minute in range(0, 60, 15))
    moments = sorted(each for shown in quarters for each in when_clocks_show(shown, zone) if is_in_reach(each, now))
    words = say("Press the time at which it starts.") if moments else say("It cannot start then. Choose another time.")
    return _card(plan, zone, "", *menus, words, *_buttons(plan, moments, zone))


def answered(moment: float) -> ui.LayoutView:
    return card(say("🗓️ You chose {when}.", when=appointment(moment)), colour=GREY)


def _card(plan: Plan, zone: ZoneInfo, words: str, *items: Item | str) -> ui.LayoutView:
    repeat = capital(say(REPEATS[plan.repeat])) if plan.repeat else ""
    code = f"`{write_code(plan.rules)}`" if plan.rules else ""
    return card(
        lines("### " + say("When does it start?"), words),
        *items,
        "-# " + dotted(capital(say(FORMATS[plan.format])), repeat, code, zone_name(zone.key)),
        colour=PURPLE,
    )


def _buttons(plan: Plan, moments: Sequence[int], zone: ZoneInfo) -> Iterator[Item]:
    buttons = [
        button(label(moment, zone), "start-at", *_arguments(plan), moment, style=ButtonStyle.primary)
        for moment in moments[:_MOST_BUTTONS]
    ]
    for first in range(0, len(buttons), _BUTTONS_IN_A_ROW):
        yield row(*buttons[first : first + _BUTTONS_IN_A_ROW])


def _menus(plan: Plan, day: date | None, hour: int | None, now: float, zone: ZoneInfo) -> list[Item]:
    """Return the day menu and the hour menu. Each one's id carries what is chosen in the other."""
    days = [
        SelectOption(label=day_label(each), value=str(each), default=each == day) for each in days_in_reach(now, zone)
    ]
    hours = [SelectOption(label=f"{each:02}:00", value=str(each), default=each == hour) for each in range(24)]
    day_id = custom_id("start-day", *_arguments(plan), "" if hour is None else hour)
    hour_id = custom_id("start-hour", *_arguments(plan), day or "")
    return [
        row(ui.Select(custom_id=day_id, placeholder=say("Choose a day"), options=days)),
        row(ui.Select(custom_id=hour_id, placeholder=say("Choose an hour"), options=hours)),
    ]
