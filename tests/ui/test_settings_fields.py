"""Settings as people type them."""

from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.ranges import Times
from farkle_bot.model.settings import EVENT_OPTIONS, LONGEST_TIMER, SHORTEST_TIMER, ServerSettings, values
from farkle_bot.ui import language
from farkle_bot.ui.parts import card
from farkle_bot.ui.settings.fields import CODE, NAMES, read, show
from farkle_bot.ui.settings.forms import FORM_OF
from farkle_bot.ui.settings.pages import more_rules_page, rules_page, server_page
from farkle_bot.ui.settings.timers import parse_timer
from farkle_bot.ui.settings.zones import UnknownZone, parse_zone, zone_name
from tests.harness.payloads import walk

TIMERS = {
    0: ["off", "OFF ", "none", "0", "0s"],
    30: ["30", "30s", "0:30", "half a minute"],
    90: ["90 seconds", "1:30", "1m30s", "1m30", "1.5 min", "1,5 min.", "1 minute and 30 seconds", "９０"],
    180: ["3m", "3 M", "3 mins", "03:00"],
    3_600: ["an hour", "1h", "1:00:00", "3,600 seconds", "3 600 секунд", "3.600 s"],
    5_400: ["1h30", "1 hr, 30 min", "1.5h"],
    172_800: ["2 days", "48h"],
    604_800: ["7d", "1 week", "a week"],
}
ZONES = {
    "America/Chicago": ["america/chicago", "Chicago", " CST ", "Central Time", "america chicago"],
    "America/New_York": ["new york", "America/New York", "EST", "eastern standard time"],
    "America/Sao_Paulo": ["São Paulo"],
    "America/Port-au-Prince": ["port au prince"],
    "UTC": ["utc", "GMT", "UTC+0", "-00:00"],
}


@pytest.mark.parametrize(("seconds", "texts"), TIMERS.items())
def test_timers_are_read_as_typed(seconds, texts):
    assert {text: parse_timer(text) for text in texts} == dict.fromkeys(texts, seconds)


@pytest.mark.parametrize("text", ["", "3", "29s", "0.01s", "8 days", "-3m", "1:75", "soon", "3 months", "9" * 100])
def test_a_wrong_timer_names_the_range(text):
    with pytest.raises(BadInput, match="Turn timer must be from 30 seconds to 7 days, or off"):
        parse_timer(text)


@given(st.integers(SHORTEST_TIMER, LONGEST_TIMER))
def test_a_timer_reads_back_as_it_is_shown(seconds):
    assert parse_timer(show("timer", seconds)) == seconds


@pytest.mark.parametrize(("key", "texts"), ZONES.items())
def test_zones_are_read_as_typed(key, texts):
    assert {text: parse_zone(text) for text in texts} == dict.fromkeys(texts, key)


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        *[("UTC+2", 2), ("gmt -5", -5), ("UTC−12", -12), ("+14", 14), ("+02:00", 2), ("-0800", -8)],
        *[("UTC+3:30", 3.5), ("+4:30", 4.5), ("+0530", 5.5), ("+5:45", 5.75), ("+6:30", 6.5)],
        *[("+8:45", 8.75), ("+9:30", 9.5), ("-9:30", -9.5)],
    ],
)
def test_an_offset_holds_all_year_with_its_everyday_sign(text, hours):
    zone = ZoneInfo(parse_zone(text))
    assert {datetime(2026, month, 15, tzinfo=zone).utcoffset() for month in (1, 7)} == {timedelta(hours=hours)}


def test_every_place_reads_back_as_it_is_shown():
    places = [key for key in available_timezones() if "/" in key and not key.endswith(("GMT+0", "GMT-0"))]
    assert len(places) > 400
    assert [parse_zone(zone_name(key)) for key in places] == places


@pytest.mark.parametrize(("text", "guess"), [("chicgo", "Chicago"), ("Europe/Berlinn", "Berlin"), ("ams", "Amsterdam")])
def test_a_near_miss_is_suggested(text, guess):
    with pytest.raises(UnknownZone, match=f"Did you mean {guess}"):
        parse_zone(text)


@pytest.mark.parametrize("text", ["", "UTC+15", "UTC-13", "+2:17", "localtime", "../UTC/x", "🎲"])
def test_what_is_no_zone_is_refused(text):
    with pytest.raises(UnknownZone):
        parse_zone(text)


@pytest.mark.parametrize("text", ["x2", "X 2", "×2", "2x", "*2", "2 times", "double"])
def test_a_set_can_be_a_multiple_of_its_triple(text):
    assert read("five_of_a_kind", text) == {"five_of_a_kind": Times(2)}


@pytest.mark.parametrize(
    ("name", "text", "limits"),
    [
        ("four_of_a_kind", "x11", r"a multiple of 50 from 50 to 10,000; x2 to x10 or \+N on the triple; off"),
        ("four_of_a_kind", "x1", ".*x2 to x10"),
        ("four_of_a_kind", "2", ".*x2 to x10"),
        ("straight", "x2", "a multiple of 50 from 50 to 5,000"),
        ("target", "off", "a multiple of 50 from 1,000 to 20,000"),
        ("opening", "-500", "a multiple of 50"),
        ("rounds", "31", "from 1 to 30, or off"),
    ],
)
def test_a_wrong_value_names_its_field_and_range(name, text, limits):
    with pytest.raises(BadInput, match=f"{NAMES[name]} must be {limits}"):
        read(name, text)


FILLED_IN = FORM_OF.keys() - {"time_zone"}


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_an_untouched_form_changes_nothing(rules):
    for name, value in values(ServerSettings(rules=rules)).items():
        if name in FILLED_IN:
            assert read(name, show(name, value)) == {name: value}


def test_every_setting_has_a_name_and_a_control():
    usual = ServerSettings()
    pages = card(*rules_page(1, usual), *more_rules_page(1, usual), *server_page(1, usual, None, 0))
    ids = [part.get("custom_id", "").split(":") for part in walk({"components": pages.to_components()})]
    tapped = {each[3] for each in ids if {"settings-switch", "settings-pick"} & {*each}}
    assert {*values(usual), CODE} == set(NAMES) == {*FORM_OF, *tapped, *EVENT_OPTIONS, "channels", "language"}


@given(st.text(max_size=100) | st.text("0123456789 .,:+-xkmhs", max_size=10))
def test_any_text_is_read_or_refused(text):
    for name in FORM_OF:
        with suppress(BadInput):
            assert read(name, text).keys() <= NAMES.keys()


@pytest.mark.parametrize("code", language.TRANSLATED)
def test_a_form_reads_back_in_every_language(code):
    timers = (0, 30, 61, 122, 3_600, 5 * 3_600 + 21 * 60, 86_400, 2 * 86_400 + 1, LONGEST_TIMER)
    settings = [ServerSettings(rules=rules) for rules in PRESETS.values()] + [ServerSettings(timer=t) for t in timers]
    with language.speaking(code):
        for name, value in (each for held in settings for each in values(held).items() if each[0] in FILLED_IN):
            assert read(name, show(name, value)) == {name: value}
        assert read("opening", language.say("on")) == {"opening": 500}


@pytest.mark.parametrize(
    ("name", "value", "texts"),
    [
        (
            "target",
            5_000,
            ["5 000", "5\xa0000", "5\u202f000", "5\u2009000", "5  000", "5.000", "5к", "5 тыс.", "5 mil"],
        ),
        ("target", 2_500, ["2,5k", "2,5 tys.", "2.500 Punkte", "2 500 очков"]),
        ("opening", 0, ["Aus", "désactivé", "DESACTIVADO", "não", "wył.", "Выкл"]),
        ("opening", 500, ["on", "an", "oui", "sí", "ligado", "wł.", "вкл"]),
        ("timer", 180, ["on", "3 Min.", "3 minutos", "3 minuty", "3 мин", "3mn"]),
        ("timer", 1_800, ["eine halbe Stunde", "media hora", "une demi-heure", "meia hora", "pół godziny", "полчаса"]),
        ("timer", 5_400, ["1,5 Std", "1 h et 30 min", "1 godz. 30 min", "1 час и 30 минут", "1ч30"]),
        ("timer", 86_400, ["ein Tag", "1j", "un día", "um dia", "dzień", "сутки"]),
        ("rounds", 10, ["10 Runden", "10 manches", "10 раундов", "ja"]),
        ("four_of_a_kind", Times(2), ["doppelt", "2-fach", "2 fois", "х2", "вкл"]),
    ],
)
def test_what_people_type_in_any_language_is_read_whatever_their_own(name, value, texts):
    assert {text: read(name, text)[name] for text in texts} == dict.fromkeys(texts, value)


@pytest.mark.parametrize(
    ("code", "city"), [("de", "Warschau"), ("ru", "Варшава"), ("fr", "varsovie"), ("pl", "Warsaw")]
)
def test_a_city_is_read_in_the_readers_spelling(code, city):
    with language.speaking(code):
        assert parse_zone(city) == "Europe/Warsaw"
