"""Turns finished games into leaderboard entries."""

from sqlite3 import Connection

from farkle_bot.store.match import Award, Match


def record(db: Connection, match: Match) -> tuple[Award, ...]:
    """Enter a game that has just finished, in the transaction of its last move."""
    return ()


def strike(db: Connection, match: Match) -> None:
    """Take a voided game out again, in the transaction that voids it."""
