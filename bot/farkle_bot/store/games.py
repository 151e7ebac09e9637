"""Saves and loads games, their seats and their moves."""

from itertools import islice
from sqlite3 import Connection

import msgspec

from farkle_bot.ai.levels import Level
from farkle_bot.engine.log import Log, Step
from farkle_bot.engine.moves import read_dice, read_move, write_dice, write_move
from farkle_bot.model.location import NO_SERVER, Reach
from farkle_bot.model.match import ANONYMOUS, TRAITS, Match, Player, Status
from farkle_bot.model.standings import Sample
from farkle_bot.store import marks, people
from farkle_bot.store.shards import IN_SHARDS, Shards

MAX_ID = 2**63 - 1
_AWAITING = """SELECT game_id FROM open_games CROSS JOIN games ON games.id = game_id
    WHERE :user IN (SELECT value FROM json_each(state, '$.seating.invited'))"""
# A game that only visits a server is filed under it among the open ones, for its shard, but is not that server's.
_OPEN_IN_SERVER = """SELECT id FROM open_games CROSS JOIN games ON id = game_id
    WHERE open_games.guild_id = :guild AND games.guild_id = :guild"""
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Match).decode


def _kind_is(trait: str) -> str:
    kinds = ", ".join(f"'{kind}'" for kind, traits in TRAITS.items() if getattr(traits, trait))
    return f"kind IN ({kinds})"


RANKED, IS_RUN = _kind_is("ranked"), _kind_is("shared_seed")
"""SQL conditions on a `kind` column."""


class ChannelTaken(Exception):
    """The channel already has the open game `game_id`."""

    def __init__(self, game_id: int) -> None:
        self.game_id = game_id


class Outdated(Exception):
    """The stored game is newer than the one that was to be changed."""


def insert(db: Connection, match: Match) -> Match:
    """Store a new match, and return it with its id."""
    if (claim := match.claim) is not None and (running := open_in(db, claim)) is not None:
        raise ChannelTaken(running)
    known = "SELECT 1 FROM seats WHERE user_id = ?"  # Someone may have been erased since they were invited.
    if not match.setup.by_invitation:
        match = match.with_seating(
            invited=tuple(user for user in match.seating.invited if db.execute(known, (user,)).fetchone())
        )
    match = match.with_seating(marks=marks.of(db, match))
    db.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (match.location.guild_id,))
    [(game_id,)] = db.execute(
        "INSERT INTO games (guild_id, channel_id, kind, status, revision, state) VALUES (?, ?, ?, ?, ?, ?)"
        " RETURNING id",
        (
            match.location.guild_id,
            match.location.channel_id,
            match.kind.value,
            match.status.value,
            match.revision,
            _state(match),
        ),
    )
    match = match.but(id=game_id)
    db.execute(
        "INSERT INTO open_games VALUES (?, ?, ?, ?, ?)",
        (game_id, match.location.server_id, claim, match.timer.due, match.timer.active_at),
    )
    _write_seats(db, match)
    return match


def update(db: Connection, old: Match, new: Match) -> Match:
    """Store what changed from `old` to `new`, and return `new` with its next revision."""
    is_reseated, has_moved = new.players != old.players, new.location.channel_id != old.location.channel_id
    if has_moved and (running := open_in(db, new.location.channel_id)) is not None:
        raise ChannelTaken(running)
    new = new.but(revision=old.revision + 1).with_seating(marks=marks.of(db, new) if is_reseated else new.seating.marks)
    written = db.execute(
        "UPDATE games SET state = ?, kind = ?, status = ?, revision = ? WHERE id = ? AND revision = ?",
        (_state(new), new.kind.value, new.status.value, new.revision, old.id, old.revision),
    )
    if written.rowcount != 1:
        raise Outdated
    if is_reseated:
        _write_seats(db, new)
    if has_moved:
        db.execute("UPDATE games SET channel_id = ? WHERE id = ?", (new.location.channel_id, new.id))
    if has_moved or new.location.reach is not old.location.reach:
        db.execute("UPDATE open_games SET channel_id = ? WHERE game_id = ?", (new.claim, new.id))
    if old.is_open and not new.is_open:
        db.execute("DELETE FROM open_games WHERE game_id = ?", (new.id,))
        db.execute("UPDATE games SET ended_at = ? WHERE id = ?", (new.timer.active_at, new.id))
    elif new.timer.due != old.timer.due:
        db.execute(
            "UPDATE open_games SET due = ?, active_at = ? WHERE game_id = ?",
            (new.timer.due, new.timer.active_at, new.id),
        )
    elif new.timer.active_at != old.timer.active_at:
        db.execute("UPDATE open_games SET active_at = ? WHERE game_id = ?", (new.timer.active_at, new.id))
    return new


def append_step(db: Connection, game_id: int, step: Step) -> None:
    db.execute(
        "INSERT INTO moves SELECT :game, coalesce(max(number), 0) + 1, :move, :dice FROM moves WHERE game_id = :game",
        {"game": game_id, "move": write_move(step.move), "dice": write_dice(step.dice)},
    )


def load(db: Connection, game_id: int) -> Match | None:
    if not 0 < game_id <= MAX_ID:
        return None
    row = db.execute(
        "SELECT state, coalesce(due, 0), revision FROM games LEFT JOIN open_games ON game_id = id WHERE id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    stored = _decode(row[0])
    seats = db.execute(
        "SELECT seats.user_id, seats.name, level, hinted, coalesce(username, '') FROM seats"
        " LEFT JOIN people ON (guild_id, people.user_id) = (?, seats.user_id) WHERE game_id = ? ORDER BY seat",
        (stored.location.guild_id, game_id),
    )
    players = tuple(
        Player(user_id, name, level and Level(level), bool(hinted), username)
        for user_id, name, level, hinted, username in seats
    )
    return stored.but(id=game_id, players=players, revision=row[2]).with_timer(due=row[1])


def load_log(db: Connection, match: Match) -> Log:
    """The game's log, for replay. It holds the seed, which is secret while the match is open or sealed."""
    rows = db.execute("SELECT move, dice FROM moves WHERE game_id = ? ORDER BY number", (match.id,))
    steps = tuple(Step(read_move(move), read_dice(dice)) for move, dice in rows)
    computers = tuple(
        player.level is not None for seat, player in enumerate(match.players) if seat not in match.seating.late
    )
    return Log(match.rules, computers, match.seating.first, match.dice.seed, match.dice.anchor or 0, steps)


def recent_samples(db: Connection, user_id: int, now: float, most: int) -> list[Sample]:
    """The games that a person last played unaided, anywhere, newest first. None is running or sealed."""
    rows = db.execute(
        "SELECT game_id, seat FROM seats JOIN games ON id = game_id"
        " WHERE user_id = ? AND status = 'finished' AND NOT hinted ORDER BY game_id DESC LIMIT ?",
        (user_id, 3 * most),
    )
    matches = ((load(db, game_id), seat) for game_id, seat in rows.fetchall())
    samples = (
        Sample(match.id, seat, load_log(db, match))
        for match, seat in matches
        if match
        and match.thrown
        and not match.is_sealed(now)
        and seat not in (*match.seating.stood_in, *match.seating.yet_to_roll)
    )
    return list(islice(samples, most))


def open_in(db: Connection, channel_id: int) -> int | None:
    """The id of the channel's lobby or running game."""
    row = db.execute("SELECT game_id FROM open_games WHERE channel_id = ?", (channel_id,)).fetchone()
    return row[0] if row else None


def open_in_server(db: Connection, guild_id: int) -> list[int]:
    return [game_id for (game_id,) in db.execute(_OPEN_IN_SERVER, {"guild": guild_id})]


def open_for(db: Connection, user_id: int) -> list[Match]:
    """The lobbies and games that a person is still in or is invited to, in every server."""
    rows = db.execute(
        f"SELECT game_id FROM seats JOIN open_games USING (game_id) WHERE user_id = :user UNION {_AWAITING}"
        " AND status = 'lobby'",
        {"user": user_id},
    )
    matches = filter(None, (load(db, game_id) for (game_id,) in rows.fetchall()))
    return [match for match in matches if match.game is None or match.seat_of(user_id) in match.people]


def lobbies_in_server(db: Connection, guild_id: int) -> list[int]:
    return [game_id for (game_id,) in db.execute(f"{_OPEN_IN_SERVER} AND status = 'lobby'", {"guild": guild_id})]


def last_ended_in(db: Connection, channel_id: int, user_id: int, with_result: bool) -> int | None:
    """The id of the channel's newest game that began and ended in this user's sight, runs aside.

    A void one has a result.
    """
    row = db.execute(
        f"""SELECT id FROM games WHERE channel_id = ? AND ended_at IS NOT NULL AND NOT {IS_RUN}
        AND (json_extract(state, '$.location.reach') IS NOT ? OR id IN (SELECT game_id FROM seats WHERE user_id = ?))
        AND iif(?, status != ?, json_type(state, '$.game') = 'object') ORDER BY id DESC LIMIT 1""",
        (channel_id, Reach.PRIVATE.value, user_id, with_result, Status.CALLED_OFF.value),
    ).fetchone()
    return row[0] if row else None


def export_invitations(db: Connection, user_id: int) -> list[dict[str, object]]:
    """The open games that await this user, or at which they have asked for a seat."""
    query = f"SELECT id, guild_id, channel_id FROM games WHERE id IN ({_AWAITING}) ORDER BY id"
    return [
        {"game": game_id, "server": str(guild_id), "channel": str(channel_id)}
        for game_id, guild_id, channel_id in db.execute(query, {"user": user_id})
    ]


def erase_user(db: Connection, user_id: int) -> int:
    """Withdraw the person's invitations and turn their seats anonymous; returns how many seats."""
    awaiting = db.execute(_AWAITING, {"user": user_id}).fetchall()
    for match in filter(None, (load(db, game_id) for (game_id,) in awaiting)):
        update(db, match, match.with_seating(invited=tuple(user for user in match.seating.invited if user != user_id)))
        note_changed(db, match)
    db.execute(
        "INSERT OR IGNORE INTO changed_games SELECT game_id, guild_id FROM seats JOIN open_games USING (game_id)"
        " WHERE user_id = ?",
        (user_id,),
    )
    # Another process may hold one of these games in memory. Its next change will now load it afresh.
    db.execute(
        "UPDATE games SET revision = revision + 1 WHERE id IN (SELECT game_id FROM seats WHERE user_id = ?)", (user_id,)
    )
    db.execute(  # Their guests go with them.
        "UPDATE seats SET name = ? WHERE user_id IS NULL AND level IS NULL"
        " AND game_id IN (SELECT game_id FROM seats WHERE user_id = ?)",
        (ANONYMOUS, user_id),
    )
    return db.execute("UPDATE seats SET user_id = NULL, name = ? WHERE user_id = ?", (ANONYMOUS, user_id)).rowcount


def outside_servers_of(db: Connection, user_id: int) -> list[int]:
    """The ids of this user's games in DMs and in servers without the bot."""
    query = "SELECT id FROM seats CROSS JOIN games ON id = game_id WHERE user_id = ? AND guild_id = ?"
    return [game_id for (game_id,) in db.execute(query, (user_id, NO_SERVER))]


def has_a_user(db: Connection, game_id: int) -> bool:
    return db.execute("SELECT 1 FROM seats WHERE game_id = ? AND user_id NOT NULL", (game_id,)).fetchone() is not None


def delete(db: Connection, game_id: int) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def note_changed(db: Connection, match: Match) -> None:
    """Tell the process that minds this game that it was changed other than through its table."""
    db.execute("INSERT OR IGNORE INTO changed_games VALUES (?, ?)", (match.id, match.location.server_id))


def has_changed_any(db: Connection, shards: Shards) -> bool:
    return db.execute(f"SELECT 1 FROM changed_games WHERE {IN_SHARDS}", shards._asdict()).fetchone() is not None


def take_changed(db: Connection, shards: Shards) -> list[int]:
    """The ids of these shards' games that `note_changed` has named since the last call."""
    rows = db.execute(f"DELETE FROM changed_games WHERE {IN_SHARDS} RETURNING game_id", shards._asdict())
    return [game_id for (game_id,) in rows]


def move_seal(db: Connection, game_ids: list[int], until: float) -> None:
    """Of runs on a shared seed, whose deadline it is too."""
    rows = [(until, game_id) for game_id in game_ids]
    query = "UPDATE games SET state = json_set(state, '$.dice.sealed_until', ?), revision = revision + 1 WHERE id = ?"
    db.executemany(query, rows)
    db.executemany("UPDATE open_games SET due = ? WHERE game_id = ?", rows)


def _state(match: Match) -> str:
    # Names and user ids stay in their own columns, where they can be erased; `due` is moved by restarts.
    return _encode(match.but(players=()).with_timer(due=0.0)).decode()


def _write_seats(db: Connection, match: Match) -> None:
    people.add(db, match.location.guild_id, match.players)
    db.execute("DELETE FROM seats WHERE game_id = ? AND seat >= ?", (match.id, len(match.players)))
    db.executemany(
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET user_id = excluded.user_id, name = excluded.name, level = excluded.level, hinted = excluded.hinted",
        [
            (match.id, seat, player.user_id, player.name, player.level and player.level.value, player.hinted)
            for seat, player in enumerate(match.players)
        ],
    )
