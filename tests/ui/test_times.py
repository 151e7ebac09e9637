"""Unless a test says otherwise, the text is typed on Thursday 1 January 2026 at 14:10 in Berlin."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from farkle_bot.model.nights import Plan
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Format
from farkle_bot.ui.language import LANGUAGES, locale, speaking
from farkle_bot.ui.times.question import question
from farkle_bot.ui.times.reading import Reading, read_time
from farkle_bot.ui.times.suggestions import suggest_times
from tests.slow import slow_except

BERLIN = "Europe/Berlin"
THURSDAY = "2026-01-01T14:10"


def stamp(local, zone=BERLIN):
    return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp()


def read(typed, now=THURSDAY, language="en", zone=BERLIN):
    """Such as "2 20:00" for 20:00 on the 2nd. A question begins with "ask", and names any day that needs an hour."""
    try:
        with speaking(language):
            reading = read_time(typed, stamp(now, zone), zone)
    except Refused as refusal:
        return refusal.why
    moments = [datetime.fromtimestamp(each, ZoneInfo(zone)) for each in reading.moments]
    found = [f"{each.day} {each:%H:%M}" for each in moments] + ([f"day {reading.day.day}"] if reading.day else [])
    return found[0] if reading.is_sure else f"ask {', '.join(found)}".strip()


def cases(*rows):
    return [(typed, expected) for expected, texts in rows for typed in texts.split("; ")]


SURE = cases(
    ("1 20:00", "20:00; 8pm;  8 PM ; 8:00pm; 8 p.m.; 20; 20h; 20.00; 2000; 20hrs; today at 8pm; today 8; 20:00:00"),
    ("1 20:00", "tonight at 8; 8 tonight; eight o'clock this evening; 8 in the evening; @8pm; 8pm sharp!; ２０：００"),
    ("1 20:00", "20 Uhr; 8 Uhr abends; heute Abend um acht; um 20.00 Uhr; Do 20:00; Donnerstagabend 8 Uhr"),
    ("1 20:00", "a las 20 horas; hoy a las 8 de la noche; esta noche a las ocho; a las 8 de la tarde; 20 hs; 8 p. m."),
    ("1 20:00", "20 heures; à 20h; ce soir à 8h; aujourd’hui 20 h 00; huit heures du soir; a 20h pile"),
    ("1 20:00", "o 20; dziś o 20:00; o godz. 20.00; o ósmej wieczorem; dzis o 8 wieczorem; o 20.; o dwudziestej"),
    ("1 20:00", "às 20 horas; hoje às 8 da noite; as 20h; hoje à noite às oito; quinta-feira 20h"),
    ("1 20:00", "в 20 часов; сегодня в 8 вечера; в восемь вечера; в 20:00; сегодня вечером в 8; в 20 ч."),
    ("1 20:00", "thurs 8pm; <t:1767294000:F>; <t:1767294000>; <t:1767294029:R>; 2026-01-01T19:00:00Z"),
    ("1 20:00", "2026-01-01T20:00; 2026-01-01T14:00-05:00; 19:00 UTC; 2pm ET; 8pm CET; 22:00 по мск; 22:00 по Москве"),
    ("1 20:00", "7pm London time; 19:00 Europe/London; 2pm New York; 21:00 UTC+2; 16h horário de Brasília"),
    ("1 20:30", "20h30min; 20h30; 20 Uhr 30; 8.30pm; 830pm; half past 8 tonight; eight thirty pm; halb 9 abends"),
    ("1 20:30", "a las 8 y media de la noche; 8 heures et demie du soir; às 8 e meia da noite; в 20 часов 30 минут"),
    ("1 19:45", "quarter to 8 pm; viertel vor 8 abends; a las 8 menos cuarto de la tarde; 20h moins le quart"),
    ("1 19:50", "10 vor 8 abends; 20h moins 10"),
    ("1 16:00", "at 16; 4 in the afternoon; в 4 дня; 4h de l'après-midi; o 4 po południu; 4 Uhr nachmittags"),
    ("1 22:30", "tonight at 10:30; 10:30pm; 22:30"),
    ("2 00:00", "tonight at midnight; midnight; 12am; 24:00; 00:00; à minuit; um Mitternacht; o północy; в полночь"),
    ("2 00:00", "a medianoche; à meia-noite; 12 midnight; tonight at 12; today 24:00; heute um Mitternacht"),
    ("2 01:00", "tonight at 1; tonight 1am; heute Nacht um 1; в час ночи; a la una de la madrugada"),
    ("2 08:00", "08:00; 8am; 8 am friday; 08h; morgen früh um 8; mañana a las 8 de la mañana; demain matin 8h"),
    ("2 08:00", "jutro o 8 rano; amanhã às 8 da manhã; завтра в 8 утра; Freitag morgen um 8; 8 am jan 2"),
    ("2 12:00", "12:00; noon tomorrow; 12pm; morgen Mittag; demain midi; amanhã ao meio-dia; jutro w południe"),
    ("2 20:00", "nächsten Freitag 20:00"),
    ("2 20:00", "friday 20; morgen um 20; Friday 8pm; fri, 8pm; this friday at 20:00; 8pm on friday; friday - 20:00"),
    ("2 20:00", "am Freitag um 20 Uhr; el viernes a las 20; vendredi à 20h; w piątek o 20; na sexta às 20h; pt 20:00"),
    ("2 20:00", "в пятницу в 20:00; Jan 2nd at 8pm; 2 January 2026 20:00; the 2nd at 8pm; 2. Januar 20 Uhr; 2.1. 20h"),
    ("2 20:00", "2 de enero a las 20:00; le 2 janvier à 20h; 2 stycznia o 20:00; dia 2 às 20h; 2-го января в 20:00"),
    ("2 20:00", "02.01.2026 20:00; 02.01.26, 20:00; 2026-01-02 20:00; vendredi 2 à 20h; January 2, 2026 at 8:00 PM"),
    ("2 22:30", "tomorrow evening 10:30"),
    ("2 23:00", "friday night at 11:00"),
    ("2 05:00", "8pm PT; 8pm pacific time"),
    ("3 01:00", "tomorrow 7pm EST; 7pm EST tomorrow"),
    ("3 20:00", "dans 2 jours à 20h; em 2 dias às 20h; in 2 days at 8pm; übermorgen 20 Uhr; pasado mañana a las 20"),
    ("3 20:00", "après-demain 20h; pojutrze o 20; depois de amanhã às 20h; через 2 дня в 20:00; sábado 20:00"),
    ("4 20:00", "nd 20:00; w niedzielę o 20; So 20 Uhr; dom 20h; вс 20:00"),
    ("8 20:00", "next thursday 8pm; in a week at 20:00; za tydzień o 20"),
    ("9 20:00", "friday next week 8pm; nächste Woche Freitag 20 Uhr; в пятницу на следующей неделе в 20:00"),
    ("1 14:40", "in half an hour; in 30 min; in einer halben Stunde; en media hora; dans une demi-heure"),
    ("1 14:40", "za pół godziny; daqui a meia hora; через полчаса; 30 minutes from now; in 0.5h"),
    ("1 15:10", "in an hour; in einer Stunde; dentro de una hora; dans une heure; za godzinę; em uma hora; через час"),
    ("1 15:40", "in 1,5 h; in 1.5 hours; in 1h30; in 1h 30m; in an hour and a half; in 1 hour and 30 minutes"),
    ("1 15:40", "in anderthalb Stunden; en hora y media; dans une heure et demie; za półtorej godziny"),
    ("1 16:10", "in 2h; in 120 min; in two hours time; en 2 horas; dans 2h; za dwie godziny; через 2 часа"),
)
UNSURE = cases(
    ("ask 1 22:30, 2 10:30", "10:30; 10.30; um 10:30 Uhr; half past ten"),
    ("ask 1 22:00, 2 10:00", "10; at ten; à 10h; в 10 часов"),
    ("ask 2 07:00, 2 19:00", "friday 7:00; morgen um 7"),
    ("ask 1 16:10, 2 02:00, 2 14:00", "2h"),
    ("ask 2 19:00", "friday 7-9pm; friday from 7 to 9pm; Freitag 19:00-21:00"),
    ("ask 1 20:00", "8-10pm; de 20h à 22h; das 20 às 22; в 20-00"),
    ("ask 1 19:50, 1 22:00, 2 07:50, 2 10:00", "10 to 8"),
    ("ask 1 23:30, 2 11:30", "halb 12"),
    ("ask", "às vinte e duas; vingt et une heures; quarter to 12 pm"),
    ("ask 2 20:00, 9 20:00", "next friday 8pm; vendredi prochain 20h"),
    ("ask 2 00:00, 3 00:00", "friday at midnight; friday 12am"),
    ("ask 2 02:00, 3 02:00", "завтра в 2 ночи; friday night at 2"),
    ("ask day 12", "12.01.; 12 January; the 12th; 2026-01-12"),
    ("ask 2 12:01, day 12", "12.01"),
    ("ask day 2", "friday; tomorrow evening; mañana; morgen; jutro"),
    ("ask 3 14:10, day 3", "in 2 days"),
    ("ask 2 20:00", "tomorrow 20 Uhr; 2/1 20:00"),
    ("ask", "soon; 25:00; 20:61; ; 🎲; 8pm or 9pm; not friday 8pm; friday 8pm maybe; 8pm christmas; every friday 8pm"),
    ("ask", "friday 3 January 20:00; 31.02. 20:00; 20:00 am; 20:00 in the morning; in 2h at 20:00; in 20; 2 hours ago"),
    ("ask", f"friday saturday 20:00; next week 8pm; 8pm XYZ; <t:1767294000:F> tomorrow; {'9' * 100}; {'1 ' * 50}"),
    (Why.TIME_PAST, "today 12:00; yesterday 20:00; 2025-01-01 20:00; 31 dec 8pm; <t:1:F>; this morning at 9"),
    (Why.TIME_TOO_FAR, "2026-05-01 20:00; 20 jan 8pm; in 3 weeks; 1 March; <t:9999999999>"),
)


@pytest.mark.parametrize(("typed", "expected"), SURE + UNSURE)
def test_a_time_is_read_or_asked_about_but_never_guessed(typed, expected):
    assert read(typed) == expected


@pytest.mark.parametrize("language", slow_except(["de", "pt-BR"], "de"))
@pytest.mark.parametrize("first", slow_except(range(4), 0))
def test_what_is_sure_is_the_same_for_other_readers(language, first):
    quarter = SURE[first::4]
    assert [(typed, read(typed, language=language)) for typed, _ in quarter] == quarter


@pytest.mark.parametrize(
    ("typed", "now", "language", "expected"),
    [
        ("20 Uhr 30", "2026-01-20T14:10", "de", "20 20:30"),
        ("01.03.2027 20:00", "2026-12-30T14:10", "en", Why.TIME_TOO_FAR),
        ("01/03/2027 20:00", "2026-12-30T14:10", "fr", Why.TIME_TOO_FAR),
        ("01/03/2027 20:00", "2026-12-30T14:10", "en", "ask 3 20:00"),
        ("02/01 às 20h", THURSDAY, "pt-BR", "2 20:00"),
        ("1/13 8pm", THURSDAY, "en", "13 20:00"),
        ("mar. 20h", "2026-03-05T14:10", "fr", "10 20:00"),
        ("mar 20", THURSDAY, "en", "ask 6 20:00"),
        ("thursday 12:00", THURSDAY, "en", "8 12:00"),
        ("12:30", "2026-01-01T23:00", "en", "ask 2 00:30, 2 12:30"),
        ("tonight at 1", "2026-01-01T00:30", "en", "ask 1 01:00, 2 01:00"),
        ("in 2h", "2026-01-01T14:10:30", "en", "1 16:11"),
        ("2 jan 8pm", "2026-12-30T14:10", "en", "2 20:00"),
        # The clocks go forward on 29 March and back on 25 October. New York's go forward on 8 March.
        ("in 24 hours", "2026-03-28T14:10", "en", "29 15:10"),
        ("in 20 hours", "2026-03-28T14:10", "en", "29 11:10"),
        ("in 2 days at 20:00", "2026-03-28T14:10", "en", "30 20:00"),
        ("sunday 02:30", "2026-03-28T14:10", "en", Why.TIME_CLOCKS_CHANGE),
        ("sunday 2:30", "2026-03-28T14:10", "en", "ask 29 14:30"),
        ("sunday 02:30", "2026-10-24T14:10", "en", "ask 25 02:30, 25 02:30"),
        ("3pm EST", "2026-03-20T14:10", "en", "20 20:00"),
    ],
)
def test_the_day_of_typing_and_the_readers_language_count(typed, now, language, expected):
    assert read(typed, now, language) == expected


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("today", slow_except(["2026-01-31", "2026-02-28", "2026-07-29", "2026-12-31"], "2026-12-31"))
@pytest.mark.parametrize("days_ahead", slow_except([(1, 7), (2, 3, 4, 5, 6)], (1, 7)))
def test_every_languages_own_dates_are_read_across_the_end_of_a_month(language, today, days_ahead):
    with speaking(language):
        names = locale()
    for days in days_ahead:
        day = datetime.fromisoformat(today).date() + timedelta(days)
        for form in ("EEEE", "EEE", "d MMMM", "d MMM", "long", "full"):
            typed = f"{format_date(day, form, names)} 20:00"
            assert read(typed, f"{today}T21:00", language) == f"{day.day} 20:00", typed


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_examples_in_every_language_are_read(language):
    with speaking(language):
        card = question(Plan(Format.SPRINT, None, None), Reading(), stamp(THURSDAY), BERLIN)
    examples = re.findall(r"\*\*(.+?)\*\*", str(card.to_components()))
    assert [read(each, language=language) for each in examples] == ["1 20:00", "1 20:00", "2 20:00", "1 16:10"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("zone", [BERLIN, "Etc/GMT+3", "America/Argentina/Buenos_Aires", "Australia/Lord_Howe"])
def test_a_suggestion_is_taken_back_by_its_label_or_its_value(language, zone):
    now = stamp("2026-10-24T14:10", zone)
    with speaking(language):
        for typed in ("", "10:30", "sunday 02:30", "monday", "in 5 min"):
            for label, value in suggest_times(typed, now, zone).items():
                assert read_time(label, now, zone) == read_time(value, now, zone)
                assert read_time(label, now, zone).is_sure


def test_the_suggestions_show_each_reading_or_why_there_is_none():
    def labels(typed):
        return list(suggest_times(typed, stamp(THURSDAY), BERLIN))

    assert labels("10:30") == ["Thu 1 Jan, 22:30 (Europe/Berlin)", "Fri 2 Jan, 10:30 (Europe/Berlin)"]
    assert labels("yesterday 20:00") == ["That time has passed"]
    assert labels("frid")[0].startswith("Not a whole time yet")


PIECES = sorted({word for typed, _ in SURE + UNSURE for word in typed.split()} | {"999999", "0000", "9999", "weeks"})


@settings(deadline=None, max_examples=100)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=5))
def test_any_text_is_answered_and_an_unknown_word_is_never_dropped(pieces):
    read(typed := " ".join(pieces))
    assert read(f"{typed} xyzzy") == "ask"


@pytest.mark.parametrize("typed", ["in 999999 weeks", "in 999999 days at 8pm", "9999-12-31 23:59", "0001-01-01 00:00"])
def test_the_ends_of_the_calendar_open_nothing(typed):
    assert read(typed) in ("ask", Why.TIME_TOO_FAR)
