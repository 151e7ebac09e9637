"""How long a match waits, and for what."""

from farkle_bot.store.match import Match, Status

COMPUTER_PACE = 2.0
"""Slow enough to follow, and under half of the five edits in five seconds that a channel is thought to get."""
UNSEEN = 0.5
"""A preselected roll cannot be played this soon after it is shown."""
IDLE = 15 * 60
"""A lobby closes after this long, and a lone person's game gives way to someone else's."""
EXPIRY = 7 * 24 * 3600
"""A game without a running turn timer ends after this long."""
GRACE = 30
"""No turn runs out this soon after Discord or the database was out of reach."""
LAST_LOOK = 5
"""The board is drawn again this long before a turn runs out, to learn whether the player can still reach it."""
SWEEP = 15
HORIZON = 2 * SWEEP
"""A table sets its own alarm when it is due this soon. Until then its deadline waits in the database for a sweep."""


def is_hurried(match: Match) -> bool:
    """Whether the turn timer runs. It is there for the other people, so a lone person has none."""
    player = match.player_up
    return bool(match.timer and player and not player.level and not match.paused and len(match.people) > 1)


def gives_way(match: Match, now: float) -> bool:
    """Whether someone else may take the channel from this match."""
    return match.status is Status.PLAYING and len(match.people) == 1 and now - match.active_at >= IDLE


def next_due(match: Match, now: float) -> float:
    if match.sealed_until is not None:
        return match.sealed_until
    if match.status is Status.LOBBY:
        return now + IDLE
    if match.player_up and match.player_up.level and not match.paused:
        return now + COMPUTER_PACE
    return now + (match.timer if is_hurried(match) else EXPIRY)


def stamp(old: Match, new: Match, now: float) -> Match:
    """Note the activity. A roll, a new turn or a change in the lobby restarts the clock; a toggle does not."""
    same_wait = old.status is new.status is Status.PLAYING and (
        old.position,
        old.paused,
        is_hurried(old),
    ) == (new.position, new.paused, is_hurried(new))
    return new.but(active_at=now, due=old.due if same_wait else next_due(new, now))
