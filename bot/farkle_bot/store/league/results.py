"""Turns finished games into leaderboard entries, and takes games and people out again."""

from sqlite3 import Connection
from typing import Any

from farkle_bot.league.achievements import earned
from farkle_bot.league.career import Career
from farkle_bot.model.location import NO_SERVER
from farkle_bot.model.match import Match
from farkle_bot.model.match_parts import Award
from farkle_bot.store.league import entries, members, recounts, rivalries, standings
from farkle_bot.store.league.entries import Entry


def record(db: Connection, match: Match) -> tuple[Award, ...]:
    """Enter a game that has just finished or is no longer void, in the transaction that makes it so."""
    if not match.is_ranked:
        return ()
    position = db.execute("SELECT ended_at, id FROM games WHERE id = ?", (match.id,)).fetchone()
    members.note_unrated(db, match, position[0])
    time_zone = recounts.open_league(db, match.location.guild_id)
    recounts.mark(db, match.location.guild_id, position)
    if recounts.catch_up(db, match.location.guild_id):
        recounts.count(db, position, time_zone)  # A long recount is under way, and this game need not wait for it.
    game = entries.of_game(db, match.id)
    return tuple(_award(entries.career_before(db, entry.member, position), entry) for entry in game)


def strike(db: Connection, match: Match) -> None:
    """Take a voided game out again, in the transaction that voids it.

    Wins and records are right at once. Careers are too if few games followed, and else after a recount.
    """
    game = entries.of_game(db, match.id)
    rivalries.change(db, game, -1)
    for entry in game:
        entries.delete(db, entry)
        standings.remove(db, entry)
        recounts.mark(db, match.location.guild_id, entry.position)
    recounts.catch_up(db, match.location.guild_id)


def forget(db: Connection, game_id: int) -> None:
    """Take out a game outside servers that is about to be deleted. Its people are erased, so it is on no board."""
    game = entries.of_game(db, game_id)
    rivalries.change(db, game, -1)
    for entry in game:
        entries.delete(db, entry)
        if entry.rated:
            recounts.mark(db, NO_SERVER, entry.position)


def export_user(db: Connection, user_id: int) -> dict[str, Any]:
    """Return all that the leaderboards hold on a person, by server, ready for JSON."""
    servers = {}
    memberships = db.execute("SELECT id, guild_id, name FROM named_members WHERE user_id = ?", (user_id,))
    for member, guild_id, name in memberships:
        career = entries.career_before(db, member)
        servers[str(guild_id)] = {
            "name": name,
            "rating": career.lifetime.points if career.lifetime.games else None,
            "achievements": [achievement.name for achievement in earned(career.feats)],
            "games": [_exported(entry) for entry in entries.select(db, "member = ? ORDER BY ended_at", (member,))],
        }
    return servers


def _award(before: Career, entry: Entry) -> Award:
    old, new = before.rating_in(entry.season), entry.career.seasonal
    change = new.points - old.points if new.games > old.games else None
    return Award(entry.seat, new.points if entry.rated else None, change, entry.career.feats & ~before.feats)


def _exported(entry: Entry) -> dict[str, Any]:
    tally = entry.tally
    return tally._asdict() | {
        "game": entry.game_id,
        "ended_at": entry.ended_at,
        "season": entry.season,
        "against": entry.against,
        "place": tally.place + 1,
        "won": bool(tally.won),
        "drew": bool(tally.drew),
        "feats": [achievement.name for achievement in earned(tally.feats)],
        "rating_after": entry.career.seasonal.points if entry.rated else None,
    }
