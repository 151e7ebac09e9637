"""Shows how a time is being read while it is typed."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.nights import FURTHEST_DAYS, is_in_reach
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.ui.language import say
from farkle_bot.ui.times.labels import full_label
from farkle_bot.ui.times.reading import days_in_reach, read_time, when_clocks_show

_MOST_SUGGESTIONS = 25
_LONGEST_VALUE = 100
_USUAL_HOURS = range(18, 23)
_WHY_NOT = {
    Why.TIME_PAST: Phrase("That time has passed"),
    Why.TIME_TOO_FAR: Phrase("That is more than {n} days away", n=FURTHEST_DAYS),
    Why.TIME_CLOCKS_CHANGE: Phrase("The clocks skip that time"),
}


def suggest_times(typed: str, now: float, time_zone: str) -> dict[str, str]:
    """Return each suggestion's label and value. `read_time` reads either. This is too slow for the event loop."""
    zone = ZoneInfo(time_zone)
    as_typed = typed[:_LONGEST_VALUE]
    try:
        reading = read_time(as_typed, now, time_zone)
    except Refused as refusal:
        return {say(_WHY_NOT[refusal.why]): as_typed}
    moments = list(reading.moments)
    if reading.day or not typed.strip():
        days = [reading.day] if reading.day else days_in_reach(now, zone)[:2]
        evenings = (datetime.combine(day, time(hour)) for day in days for hour in _USUAL_HOURS)
        moments += [moment for each in evenings for moment in when_clocks_show(each, zone) if is_in_reach(moment, now)]
    found = {full_label(moment, zone): f"<t:{moment}:F>" for moment in moments[:_MOST_SUGGESTIONS]}
    return found or {say("Not a whole time yet. Type on, or send it to choose a day and an hour"): as_typed}
