"""What must be true of the database and the channels at every moment, for every kind of game."""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing

from farkle_bot.store import games
from farkle_bot.store.league import recounts

STANDINGS = """SELECT standings.guild_id, user_id, period, board, score, games, wins, game_id
    FROM standings JOIN members ON id = member ORDER BY 1, 2, 3, 4"""


def assert_one_live_board(server):
    """Beside it may stand a first board whose id a crash took, or one whose take-down is owed or was refused.

    Outside a server an old one stands until it is pressed, and one stays in a thread that refused the game's edits.
    """
    boards = defaultdict(set)
    for message, found in server.history.messages_matching(r'"fk:(?:roll|join):(\d+)'):
        if not message.is_ephemeral:
            boards[int(found[1]), message.channel_id].add(message.id)
    for (game_id, channel_id), ids in boards.items():
        if (match := server.query(games.load, game_id)) is None:  # It was erased with its last player.
            continue
        if channel_id != match.location.channel_id:
            continue
        live = {
            each
            for each in ids - set(match.location.messages.old_boards)
            if match.location.guild_id and match.dice.anchor and each >= match.dice.anchor
        }
        for other in live - {match.location.messages.board_id}:
            last = server.history.last_request_about(other)
            assert re.search("⬇️|goes on in private", str(last.json)), f"game {game_id} has a second board"


def assert_no_rated_game_without_dice(server):
    assert not server.query("SELECT game_id FROM entries EXCEPT SELECT game_id FROM moves WHERE dice != ''")


def assert_nothing_of(server, erased):
    stored = server.query(sqlite3.Connection.serialize)
    in_memory = repr([table.match for table in server.bot.services.tables.loaded.values()])
    for person in erased:
        for trace in (person.name, str(person.id)):
            assert trace.encode() not in stored
            assert trace not in in_memory
        assert person.id.to_bytes(8) not in stored


def assert_leaderboards_equal_a_rebuild(server):
    def settled():
        for (guild_id,) in copy.execute("SELECT guild_id FROM servers").fetchall():
            while recounts.is_behind(copy, guild_id):
                recounts.catch_up(copy, guild_id)
        return copy.execute(STANDINGS).fetchall()

    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        server.query(sqlite3.Connection.backup, copy)
        running = settled()
        copy.executescript("PRAGMA foreign_keys = ON; DELETE FROM leagues")
        assert not copy.execute(STANDINGS).fetchall()
        assert settled() == running


def counted(server):
    """Return the names of those for whom a game has counted, after checking the leaderboards."""
    assert_leaderboards_equal_a_rebuild(server)
    return {row[0] for row in server.query("SELECT name FROM entries JOIN named_members ON id = member")}


def assert_no_news_twice(server):
    """A nonce names a server's day."""
    assert len(server.history.messages_matching("📰")) <= len(server.history.news_nonces())


def assert_one_champion(server, roles):
    members = [member for guild in server.env.backend.guilds.values() for member in guild.members.values()]
    assert all(sum(role.id in member.role_ids for member in members) <= 1 for role in roles)


def assert_drills_come_from_own_finished_games(server):
    assert not server.query(
        "SELECT 1 FROM drills LEFT JOIN seats USING (game_id, user_id)"
        " WHERE seat IS NULL OR game_id IN (SELECT game_id FROM open_games)"
    )
