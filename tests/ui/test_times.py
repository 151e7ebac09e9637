import re
from datetime import datetime, timedelta

import pytest

from farkle_bot.model.refusals import Refused, Why
from farkle_bot.ui.language import LANGUAGES, speaking
from farkle_bot.ui.refusals import explain
from farkle_bot.ui.tournament.times import read_time

BERLIN = "Europe/Berlin"
FRIDAY = datetime.fromisoformat("2026-03-20T14:10:30+01:00").timestamp()
"""The clocks go forward on Sunday the 29th."""


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((each, "03-20 20:00") for each in ("20:00", "8pm", " 8 PM ", "8:00pm", "20", "20h", "20 Uhr", "20.00")),
        *((each, "03-20 20:00") for each in ("friday 20:00", "Friday 8pm", "today at 8pm", "Freitag 20 Uhr")),
        *((each, "03-20 16:11") for each in ("in 2h", "in 2 hours", "in 120 min", "en 2 horas", "через 2 часа")),
        *((each, "03-21 20:30") for each in ("tomorrow 20:30", "sat 8:30pm", "demain 20h30", "jutro 20:30")),
        ("in 1h30", "03-20 15:41"),
        ("12:00", "03-21 12:00"),
        ("08:00", "03-21 08:00"),
        ("noon tomorrow", "03-21 12:00"),
        ("friday 12:00", "03-27 12:00"),
        ("sábado 20:00", "03-21 20:00"),
        ("2026-03-30 20:00", "03-30 20:00"),
        ("2/4 20:00", "04-02 20:00"),
        ("4/2 20:00", "04-02 20:00"),
        ("in 240 hours", "03-30 15:11"),
    ],
)
def test_what_people_type_is_read_in_the_servers_zone(typed, expected):
    assert read_time(typed, FRIDAY, BERLIN).strftime("%m-%d %H:%M") == expected


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((each, Why.TIME_AMBIGUOUS) for each in ("8", "8:30", "friday 7:00")),
        *((each, Why.TIME_PAST) for each in ("today 12:00", "yesterday 20:00", "2025-01-01 20:00", "2 hours ago")),
        *((each, Why.TIME_UNREADABLE) for each in ("friday", "soon", "25:00", "", "🎲", "9" * 100)),
        ("2026-03-29 02:30", Why.TIME_CLOCKS_CHANGE),
        ("8pm EST", Why.TIME_HAS_A_ZONE),
        ("2026-05-01 20:00", Why.TIME_TOO_FAR),
    ],
)
def test_the_rest_is_refused_with_its_cause(typed, why):
    with pytest.raises(Refused) as refusal:
        read_time(typed, FRIDAY, BERLIN)
    assert refusal.value.why is why


@pytest.mark.parametrize("typed", ["in 9999 years", "in 99999999999 days", "9999-12-31 23:59", "0001-01-01 00:00"])
def test_the_ends_of_the_calendar_are_refused_too(typed):
    with pytest.raises(Refused):
        read_time(typed, FRIDAY, BERLIN)


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_examples_in_every_language_are_read(code):
    with speaking(code):
        examples = re.findall(r"\*\*(.+?)\*\*", explain(Refused(Why.TIME_UNREADABLE)))
    assert [read_time(each, FRIDAY, BERLIN).strftime("%d %H:%M") for each in examples] == [
        *["20 20:00"] * 3,
        "20 16:11",
    ]


@pytest.mark.parametrize("today", ["2026-01-31", "2026-02-28", "2026-04-29", "2026-12-31"])
def test_a_bare_time_or_weekday_runs_on_into_the_next_month(today):
    now = datetime.fromisoformat(f"{today}T21:00Z")
    for days in range(1, 8):
        wanted = now + timedelta(days, hours=-1)
        for typed in [f"{wanted:%A} 20:00", f"{wanted:%d %B} 8pm", *["20:00", "8pm", "tomorrow 20:00"] * (days == 1)]:
            assert read_time(typed, now.timestamp(), "UTC") == wanted, typed
