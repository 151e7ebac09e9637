"""The calendar is Discord's, whatever the host's date does."""

import pytest

from farkle_bot.play.clock import Clock, Timekeeper

NOON, DAY = 1_767_268_800, 86_400


class Host(Clock):
    def __init__(self, date):
        self.date, self.uptime = date, 5.0

    def now(self):
        return self.date

    def monotonic(self):
        return self.uptime

    def run_for(self, seconds):
        self.date += seconds
        self.uptime += seconds


def started(wrong_by=0):
    clock = Timekeeper(host := Host(NOON + wrong_by))
    clock.start_at(NOON)
    return host, clock


@pytest.mark.parametrize("wrong_by", [30, -30, DAY, 10 * DAY, -60 * DAY, -NOON])
def test_both_clocks_start_from_discords_time(wrong_by):
    host, clock = started(wrong_by)
    host.run_for(10)
    assert (clock.moment(), clock.host_error()) == ((NOON + 10, NOON + 10), wrong_by)


def test_a_host_that_agrees_with_discord_gives_the_fraction_of_a_second():
    assert started(0.75)[1].now() == NOON + 0.75


@pytest.mark.parametrize("jump", [DAY, -DAY])
def test_a_jump_of_the_hosts_date_is_noticed_once_and_not_followed(jump):
    host, clock = started()
    host.date += jump
    clock.compare(NOON)
    assert (clock.now(), clock.host_has_jumped(), clock.host_has_jumped()) == (NOON, True, False)


@pytest.mark.parametrize("wrong_by", [0, 9 * DAY, -9 * DAY])
def test_after_a_sleep_the_calendar_goes_as_far_as_discord_says_and_deadlines_stay(wrong_by):
    host, clock = started()
    host.date += 3 * DAY + wrong_by
    assert clock.now() == NOON
    clock.compare(NOON + 3 * DAY, greatest_age=1)
    assert clock.moment() == (NOON + 3 * DAY, NOON)


def test_neither_a_late_click_nor_a_slow_answer_takes_the_calendar_back():
    host, clock = started()
    host.date -= 300
    clock.compare(NOON - 300)
    clock.compare(NOON - 300, greatest_age=301)
    assert clock.now() == NOON


def test_a_clock_that_has_gained_waits_for_discords_and_never_goes_back():
    host, clock = started()
    clock.compare(NOON - 10, greatest_age=1)
    host.run_for(6)
    assert clock.now() == NOON
    host.run_for(6)
    assert clock.now() == NOON + 2


def test_a_clock_that_is_far_ahead_does_not_stand_still_for_as_long():
    host, clock = started()
    host.run_for(DAY)
    clock.compare(NOON + 5, greatest_age=1)
    assert clock.now() == NOON + 5
