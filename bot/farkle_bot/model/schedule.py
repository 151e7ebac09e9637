"""A tournament by the clock: its opening, its notices and its start."""

from random import Random

from farkle_bot.engine.rules import Rules
from farkle_bot.model import knockout, sprint
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Cause, Format, Notice, Phase, Tournament

REMIND_BEFORE = 10 * 60
LATEST_START = 30 * 60
"""After its time. Later than this, people have gone."""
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
    rules, timer = rules_for(tournament.format, server.rules), server.timer or knockout.FALLBACK_TIMER
    differ = tournament.rules != rules or (tournament.timer != timer and not tournament.is_sprint)
    return tournament.but(settings_changed=differ) if tournament.phase is Phase.SIGN_UP else tournament


def begin(tournament: Tournament, lot: Random, threads: bool, now: float) -> Tournament:
    """An announced time is kept, because an early start would make no-shows of those who come on time."""
    if tournament.phase is Phase.SIGN_UP and tournament.starts_at and now < tournament.starts_at:
        raise Refused(Why.STARTS_BY_ITSELF, moment=tournament.starts_at)
    return sprint.begin(tournament, now) if tournament.is_sprint else knockout.begin(tournament, lot, threads)


def start_if_due(tournament: Tournament, lot: Random, now: float) -> Tournament:
    if tournament.phase is not Phase.SIGN_UP or not tournament.starts_at or (late := now - tournament.starts_at) < 0:
        return tournament
    if late > LATEST_START:
        return knockout.cancel(tournament, Cause.MISSED)
    if len(tournament.contenders) < tournament.fewest:
        return knockout.cancel(tournament, Cause.TOO_FEW)
    return begin(tournament, lot, tournament.threads, now)


def urgency(tournament: Tournament) -> tuple[bool, float]:
    """A key that puts a tournament in play first, and then sign-ups by their start. One with no time may start now."""
    return tournament.phase is Phase.SIGN_UP, tournament.starts_at or 0


def notices_owed(tournament: Tournament, now: float) -> list[Notice]:
    signing_up, reminder = tournament.phase is Phase.SIGN_UP, _reminder_at(tournament)
    is_time = {
        Notice.SIGN_UP: signing_up and tournament.ping_role and now < (tournament.starts_at or now + 1),
        Notice.REMINDER: signing_up and reminder and reminder <= now < reminder + REMIND_BEFORE,
        Notice.GO: tournament.phase is Phase.PLAYING and now < (tournament.closes_at or 0),
    }
    has_a_sheet = tournament.messages.board_id is not None
    return [notice for notice in Notice if is_time[notice] and has_a_sheet and notice not in tournament.told]


def with_notice(notice: Notice, tournament: Tournament) -> Tournament:
    return tournament if notice in tournament.told else tournament.but(told=(*tournament.told, notice))


def next_deadline(tournament: Tournament, now: float) -> float | None:
    moments = (_reminder_at(tournament), tournament.starts_at, tournament.closes_at)
    return min((each for each in moments if each and each > now), default=None)


def _reminder_at(tournament: Tournament) -> float | None:
    at = (tournament.starts_at or 0) - REMIND_BEFORE
    return at if at > tournament.opened_at + _TOO_CLOSE_TO_REMIND else None
