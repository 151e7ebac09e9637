"""The question of when a tournament starts, and the suggestions for a typed time."""

from datetime import date, datetime

from farkle_bot.engine.rules import Rules
from farkle_bot.model.nights import Plan, Repeat
from farkle_bot.model.tournament import Format
from farkle_bot.ui.times.question import answered, picker, question
from farkle_bot.ui.times.reading import Reading
from farkle_bot.ui.times.suggestions import suggest_times

ZONE = "Europe/Berlin"
NOW = int(datetime.fromisoformat("2026-10-20T12:00Z").timestamp())
CLOCKS_GO_BACK = date(2026, 10, 25)


def time_screens(language):
    plan = Plan(Format.KNOCKOUT, Repeat.WEEKLY, Rules())
    for reading in (Reading(), Reading(day=CLOCKS_GO_BACK), Reading(tuple(range(NOW + 60, NOW + 900, 60)))):
        yield question(plan, reading, NOW, ZONE)
    for day, hour in ((None, 20), (CLOCKS_GO_BACK, 2), (date(2026, 10, 20), 0)):
        yield picker(plan, day, hour, NOW, ZONE)
    yield answered(NOW)
    for typed in ("20:00", "?", "2020-01-01 20:00", "2040-01-01 20:00"):
        yield from suggest_times(typed, NOW, "UTC")
    yield from suggest_times("2027-03-28 02:30", NOW, ZONE)
