"""How long a match waits, and for what."""

from typing import NamedTuple

from farkle_bot.model.match import Match, Status

COMPUTER_PACE = 2.0
"""A computer's whole turn takes this long, so it uses under half of the edits that Discord allows a channel."""
UNSEEN = 0.5
"""A roll cannot be played in one tap this soon after it is shown."""
NUDGE_AFTER = 20
SLOW = 15 * 60
"""With a longer timer than this nobody is watching, so the next player is told at once."""
PACES = {"fast": 45, "normal": 180, "slow": 24 * 3600}
AWAY_OFFER = 30
"""An offer of Away stands for this long, or for a sixth of the turn timer if that is longer."""
WAITS_TO_ARRIVE = (90, 30)
"""Someone who was seated unasked has at most this long for their first turn and, if they miss it, their second."""
IDLE = 15 * 60
"""A lobby closes after this long, and a lone person's board steps aside for someone else's."""
EXPIRY = 7 * 24 * 3600
"""A game without a running turn timer ends after this long."""
GRACE = 30
"""No deadline is acted on this soon after Discord or the database was out of reach."""
LAST_LOOK = 5
"""The board is drawn again this long before a turn runs out, to learn whether the player can still reach it."""
SWEEP = 15
HORIZON = 2 * SWEEP
"""A table gets an alarm when it is due this soon. Until then its deadline waits in the database for a sweep."""


class Moment(NamedTuple):
    """Now, on both clocks. Deadlines are in `steady` time, which never jumps and stands still while the bot does."""

    calendar: float
    steady: float

    def on_calendar(self, deadline: float) -> float:
        return deadline + round(self.calendar - self.steady)


class Connection(NamedTuple):
    """The bot's connection to a server."""

    since: float
    """When it came up, or infinity while it is down."""
    outage: float
    """For how many seconds it was down before that."""


def is_hurried(match: Match) -> bool:
    """True if the turn timer runs. It is there for the other people, so a lone person has none."""
    return bool(
        (match.timer.seconds or match.waits_for_arrival)
        and match.player_up
        and not match.computer_up
        and not match.timer.paused
        and len(match.people) > 1
    )


def time_left(match: Match, now: Moment) -> float:
    """Return the seconds until it is due. A shared seed closes for everyone at once, so it goes by the calendar."""
    return match.timer.due - (now.calendar if match.traits.shared_seed else now.steady)


def idle_for(match: Match, now: Moment) -> float:
    """Return how long a game with no timer running has waited for a person."""
    return EXPIRY - time_left(match, now) if match.player_up and _wait(match) is None else 0


def has_closed(match: Match, now: Moment) -> bool:
    """True if its seed is out, though its alarm may not have gone off yet. A sprint ends its own runs."""
    return match.traits.shared_seed and not match.tournament_id and time_left(match, now) <= 0


def excused_until(match: Match, connection: Connection, playable_since: float) -> float:
    """Return the earliest time at which it may run out. An outage of 40 seconds gives it 40 seconds more."""
    given_back = min(connection.outage, _wait(match) or EXPIRY)
    return max(connection.since + max(given_back, GRACE), playable_since + GRACE)


def started(match: Match, now: Moment) -> Match:
    """Return the match with its clock set afresh."""
    due = match.dice.sealed_until or now.steady + (_wait(match) or EXPIRY)
    return match.with_timer(active_at=now.calendar, due=due)


def stamp(old: Match, new: Match, now: Moment) -> Match:
    """Note the activity. It restarts the clock, except that a timed roll keeps its deadline until it is played."""
    wait = _wait(new)
    is_same_roll = old.position == new.position
    is_same_offer = old.timer.offered_away_at == new.timer.offered_away_at
    if old.game and wait and is_same_roll and is_same_offer and wait == _wait(old):
        return new.with_timer(active_at=now.calendar)
    new = started(new, now)
    if is_same_roll and is_hurried(old) and new.computer_up:  # Away and Back buy no time.
        return new.with_timer(time_kept=max(0, time_left(old, now) - COMPUTER_PACE))
    if is_same_roll and is_hurried(new) and old.timer.time_kept is not None:
        new = new.with_timer(due=now.steady + old.timer.time_kept)
    return new.with_timer(time_kept=None)


def _wait(match: Match) -> float | None:
    """Return the seconds that the match allows for its next step, or None if no timer is running."""
    if match.status is Status.LOBBY:
        return IDLE
    if match.computer_up and not match.timer.paused:
        return COMPUTER_PACE
    if not is_hurried(match):
        return None
    if match.waits_for_arrival:
        patience = WAITS_TO_ARRIVE[match.running().seat.timeouts]
        return min(patience, match.timer.seconds or patience)
    if match.timer.offered_away_at == match.position:
        return max(AWAY_OFFER, match.timer.seconds / 6)
    return match.timer.seconds
