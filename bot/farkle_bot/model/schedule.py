"""A tournament by the clock: its opening, its notices and its start."""

import math
from collections.abc import Container
from random import Random

from farkle_bot.engine.rules import Rules
from farkle_bot.model import knockout, open_table, sprint
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Cause, Format, Notice, Phase, Place, Tournament

REMIND_BEFORE = 10 * 60
LATEST_START = 30 * 60  # If the bot is later than this, people have gone.
_TOO_CLOSE_TO_REMIND = 5 * 60


def opened(draft: Tournament, settings: ServerSettings, now: Moment) -> Tournament:
    return draft.but(
        rules=rules_for(draft.format, draft.rules),
        timer=settings.timer or knockout.FALLBACK_TIMER,
        ping_role=settings.ping_role,
        opened_at=now.calendar,
        sign_up_until=now.steady + knockout.SIGN_UP_LASTS,
    )


def rules_for(kind: Format, rules: Rules) -> Rules:
    return rules.for_a_run(sprint.TURNS) if kind is Format.SPRINT else rules


def compare_settings(server: ServerSettings, tournament: Tournament) -> Tournament:
    """Note on a sign-up whether the server's rules or timer now differ from its own. An open table takes them."""
    if tournament.phase is not Phase.SIGN_UP:
        return tournament
    if not tournament.is_contest:
        return tournament if tournament.has_own_rules else tournament.but(rules=server.rules)
    rules_differ = tournament.rules != rules_for(tournament.format, server.rules)
    timer_differs = not tournament.is_sprint and tournament.timer != (server.timer or knockout.FALLBACK_TIMER)
    return tournament.but(settings_changed=rules_differ or timer_differs)


def begin(tournament: Tournament, rng: Random, threads: bool, now: float) -> Tournament:
    """An announced time is kept, because an early start would make no-shows of those who come on time."""
    if tournament.phase is Phase.SIGN_UP and tournament.starts_at and now < tournament.starts_at:
        raise Refused(Why.STARTS_BY_ITSELF, moment=tournament.starts_at)
    match tournament.format:
        case Format.KNOCKOUT:
            return knockout.begin(tournament, rng, threads)
        case Format.SPRINT:
            return sprint.begin(tournament, now)
        case Format.TABLE:
            return open_table.begin(tournament, threads, now)


def with_thread(place: Place, thread_id: int | None, tournament: Tournament) -> Tournament:
    """With no thread to be had, a knockout's tables take turns in the channel, and an open table's become one."""
    if thread_id is None:
        return tournament.but(threads=False) if tournament.is_contest else open_table.without_threads(tournament)
    return tournament.with_pairing(place, tournament.pairing(place).but(thread_id=thread_id))


def start_if_due(tournament: Tournament, rng: Random, now: float) -> Tournament:
    if tournament.phase is not Phase.SIGN_UP or not tournament.starts_at or now < tournament.starts_at:
        return tournament
    if now > tournament.starts_at + LATEST_START:
        return knockout.cancel(tournament, Cause.MISSED)
    if len(tournament.contenders) < tournament.fewest:
        return knockout.cancel(tournament, Cause.TOO_FEW)
    return begin(tournament, rng, tournament.threads, now)


def urgency(tournament: Tournament) -> tuple[bool, float]:
    """Return a sort key: tournaments in play, then sign-ups with no announced time, then the rest by their start."""
    return tournament.phase is Phase.SIGN_UP, tournament.starts_at or 0


def notices_owed(tournament: Tournament, posted: Container[str], now: float) -> list[Notice]:
    """Return the notices whose time it is, except those whose keys are among `posted`."""
    if tournament.messages.board_id is None:
        return []
    timely = []
    if tournament.phase is Phase.SIGN_UP and now < (tournament.starts_at or math.inf):
        if tournament.ping_role:
            timely.append(Notice.SIGN_UP)
        if now >= (_reminder_at(tournament) or math.inf):
            timely.append(Notice.REMINDER)
    if tournament.phase is Phase.PLAYING and now < (tournament.closes_at or 0):
        timely.append(Notice.GO)
    if tournament.phase is Phase.PLAYING and not tournament.is_contest:
        if tournament.is_held_up:
            timely.append(Notice.WAITING)
        if not tournament.waiting and any(pairing.thread_id for _, pairing in tournament.undecided()):
            timely.append(Notice.GO)
        if tournament.evening.left_out:
            timely.append(Notice.LEFT_OUT)
    return [notice for notice in timely if tournament.notice_key(notice) not in posted]


def next_deadline(tournament: Tournament, now: float) -> float | None:
    moments = (_reminder_at(tournament), tournament.starts_at, tournament.closes_at, tournament.evening.ends_at)
    return min((each for each in moments if each and each > now), default=None)


def _reminder_at(tournament: Tournament) -> float | None:
    at = (tournament.starts_at or 0) - REMIND_BEFORE
    return at if at > tournament.opened_at + _TOO_CLOSE_TO_REMIND else None
