"""Saves and loads games, their seats and their moves."""

from itertools import islice
from sqlite3 import Connection

import msgspec

from farkle_bot.ai.levels import Level
from farkle_bot.engine.log import Log, Step
from farkle_bot.engine.moves import read_dice, read_move, write_dice, write_move
from farkle_bot.model.location import NO_SERVER, ChannelPlace
from farkle_bot.model.match import ANONYMOUS, TRAITS, Match, Player
from farkle_bot.model.standings import Sample
from farkle_bot.store import marks, people, servers
from farkle_bot.store.queries import Parameters, any_row, column, first_value
from farkle_bot.store.shards import IN_SHARDS, Shards

MAX_ID = 2**63 - 1
_INVITED_TO = """SELECT game_id FROM open_games CROSS JOIN games ON games.id = game_id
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
"""These are SQL conditions on a `kind` column."""


class ChannelTaken(Exception):
    """The open game `game_id` has the place that another needs."""

    def __init__(self, game_id: int) -> None:
        self.game_id = game_id


class Outdated(Exception):
    """The stored game is newer than the one that was to be changed."""


def insert(db: Connection, match: Match) -> Match:
    """Store a new match, and return it with its id."""
    location, timer = match.location, match.timer
    _require_place(db, match)
    if not match.setup.by_invitation:  # A rematch's players may have been erased since the last game.
        known = "SELECT 1 FROM seats WHERE user_id = ?"
        match = match.with_seating(invited=tuple(user for user in match.seating.invited if any_row(db, known, (user,))))
    match = match.with_seating(marks=marks.of(db, match))
    servers.add(db, location.guild_id)
    [(game_id,)] = db.execute(
        "INSERT INTO games (guild_id, channel_id, kind, status, revision, state) VALUES (?, ?, ?, ?, ?, ?)"
        " RETURNING id",
        (location.guild_id, location.channel_id, match.kind.value, match.status.value, match.revision, _state(match)),
    )
    match = match.but(id=game_id)
    row = (game_id, location.server_id, location.channel_id, match.place, timer.due, timer.active_at)
    db.execute("INSERT INTO open_games VALUES (?, ?, ?, ?, ?, ?)", row)
    _write_seats(db, match)
    return match


def update(db: Connection, old: Match, new: Match) -> Match:
    """Store what changed from `old` to `new`, and return `new` with its next revision."""
    is_reseated = new.players != old.players
    has_moved = new.location.channel_id != old.location.channel_id
    if new.is_open and (has_moved or new.place is not old.place):
        _require_place(db, new)
        query = "UPDATE open_games SET channel_id = ?, place = ? WHERE game_id = ?"
        db.execute(query, (new.location.channel_id, new.place, new.id))
    new = new.but(revision=old.revision + 1)
    if is_reseated:
        new = new.with_seating(marks=marks.of(db, new))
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
    if old.is_open and not new.is_open:
        db.execute("DELETE FROM open_games WHERE game_id = ?", (new.id,))
        db.execute("UPDATE games SET ended_at = ? WHERE id = ?", (new.timer.active_at, new.id))
    elif new.timer.due != old.timer.due:
        query = "UPDATE open_games SET due = ?, active_at = ? WHERE game_id = ?"
        db.execute(query, (new.timer.due, new.timer.active_at, new.id))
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
    query = "SELECT state, coalesce(due, 0), revision FROM games LEFT JOIN open_games ON game_id = id WHERE id = ?"
    row = db.execute(query, (game_id,)).fetchone()
    if row is None:
        return None
    state, due, revision = row
    stored = _decode(state)
    seats = db.execute(
        "SELECT seats.user_id, seats.name, level, hinted, coalesce(username, ''), brought_by FROM seats"
        " LEFT JOIN people ON (guild_id, people.user_id) = (?, seats.user_id) WHERE game_id = ? ORDER BY seat",
        (stored.location.guild_id, game_id),
    )
    players = tuple(
        Player(user_id, name, Level(level) if level else None, bool(hinted), username, brought_by)
        for user_id, name, level, hinted, username, brought_by in seats
    )
    return stored.but(id=game_id, players=players, revision=revision).with_timer(due=due)


def load_all(db: Connection, query: str, parameters: Parameters) -> list[Match]:
    """Return the matches whose ids the query selects."""
    return [match for game_id in column(db, query, parameters) if (match := load(db, game_id))]


def load_log(db: Connection, match: Match) -> Log:
    """Return a game's log, for replay. It holds the seed, which is secret while the match is open or sealed."""
    rows = db.execute("SELECT move, dice FROM moves WHERE game_id = ? ORDER BY number", (match.id,))
    steps = tuple(Step(read_move(move), read_dice(dice)) for move, dice in rows)
    starters = [player for seat, player in enumerate(match.players) if seat not in match.seating.late]
    computers = tuple(player.level is not None for player in starters)
    return Log(match.rules, computers, match.seating.first, match.dice.seed, match.dice.anchor or 0, steps)


def recent_samples(db: Connection, user_id: int, now: float, most: int) -> list[Sample]:
    """Return the games that a person last played unaided, anywhere, newest first. None is running or sealed."""
    rows = db.execute(
        "SELECT game_id, seat FROM seats JOIN games ON id = game_id"
        " WHERE user_id = ? AND status = 'finished' AND NOT hinted ORDER BY game_id DESC LIMIT ?",
        (user_id, 3 * most),
    )
    matches = ((load(db, game_id), seat) for game_id, seat in rows.fetchall())
    samples = (
        Sample(match.id, seat, load_log(db, match))
        for match, seat in matches
        if match and match.thrown and not match.is_sealed(now)
        if seat not in (*match.seating.stood_in, *match.seating.yet_to_roll)
    )
    return list(islice(samples, most))


def open_in(db: Connection, channel_id: int, place: ChannelPlace = ChannelPlace.FRIENDS) -> int | None:
    """Return the id of the game that has this public place in the channel."""
    return first_value(db, "SELECT game_id FROM open_games WHERE (channel_id, place) = (?, ?)", (channel_id, place))


def open_in_server(db: Connection, guild_id: int) -> list[int]:
    return column(db, _OPEN_IN_SERVER, {"guild": guild_id})


def open_for(db: Connection, user_id: int) -> list[Match]:
    """Return the lobbies and games that a person is still in or is invited to, in every server."""
    seated = "SELECT game_id FROM seats JOIN open_games USING (game_id) WHERE user_id = :user"
    matches = load_all(db, f"{seated} UNION {_INVITED_TO} AND status = 'lobby'", {"user": user_id})
    return [match for match in matches if match.game is None or match.seat_of(user_id) in match.people]


def lobbies_in_server(db: Connection, guild_id: int) -> list[int]:
    return column(db, f"{_OPEN_IN_SERVER} AND status = 'lobby'", {"guild": guild_id})


def export_invitations(db: Connection, user_id: int) -> list[dict[str, object]]:
    """Return the open games that await this user, or at which they have asked for a seat."""
    query = f"SELECT id, guild_id, channel_id FROM games WHERE id IN ({_INVITED_TO}) ORDER BY id"
    return [
        {"game": game_id, "server": str(guild_id), "channel": str(channel_id)}
        for game_id, guild_id, channel_id in db.execute(query, {"user": user_id})
    ]


def erase_user(db: Connection, user_id: int) -> int:
    """Withdraw the person's invitations, turn their seats anonymous, and return the number of seats."""
    for match in load_all(db, _INVITED_TO, {"user": user_id}):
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
        "UPDATE seats SET name = ? WHERE (game_id, brought_by) IN (SELECT game_id, seat FROM seats WHERE user_id = ?)",
        (ANONYMOUS, user_id),
    )
    return db.execute("UPDATE seats SET user_id = NULL, name = ? WHERE user_id = ?", (ANONYMOUS, user_id)).rowcount


def outside_servers_of(db: Connection, user_id: int) -> list[int]:
    """Return the ids of this user's games in DMs and in servers without the bot."""
    query = "SELECT id FROM seats CROSS JOIN games ON id = game_id WHERE user_id = ? AND guild_id = ?"
    return column(db, query, (user_id, NO_SERVER))


def note_changed(db: Connection, match: Match) -> None:
    """Tell the process that runs this game's shard that the game was changed other than through its table."""
    db.execute("INSERT OR IGNORE INTO changed_games VALUES (?, ?)", (match.id, match.location.server_id))


def has_changed_any(db: Connection, shards: Shards) -> bool:
    return any_row(db, f"SELECT 1 FROM changed_games WHERE {IN_SHARDS}", shards._asdict())


def take_changed(db: Connection, shards: Shards) -> list[int]:
    """Return the ids of these shards' games that `note_changed` has named since the last call."""
    return column(db, f"DELETE FROM changed_games WHERE {IN_SHARDS} RETURNING game_id", shards._asdict())


def move_seal(db: Connection, game_ids: list[int], until: float) -> None:
    """Change when these runs' shared seed is revealed, which is also their deadline."""
    rows = [(until, game_id) for game_id in game_ids]
    query = "UPDATE games SET state = json_set(state, '$.dice.sealed_until', ?), revision = revision + 1 WHERE id = ?"
    db.executemany(query, rows)
    db.executemany("UPDATE open_games SET due = ? WHERE game_id = ?", rows)


def _require_place(db: Connection, match: Match) -> None:
    if match.place is ChannelPlace.FRIENDS or match.place is ChannelPlace.SOLO:
        holder_id = open_in(db, match.location.channel_id, match.place)
        if holder_id and holder_id != match.id:
            raise ChannelTaken(holder_id)


def _state(match: Match) -> str:
    # Names and user ids stay in their own columns, where they can be erased; `due` is moved by restarts.
    return _encode(match.but(players=()).with_timer(due=0.0)).decode()


def _write_seats(db: Connection, match: Match) -> None:
    people.add(db, match.location.guild_id, match.players)
    db.execute("DELETE FROM seats WHERE game_id = ? AND seat >= ?", (match.id, len(match.players)))
    db.executemany(
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET user_id = excluded.user_id,"
        " name = excluded.name, level = excluded.level, hinted = excluded.hinted, brought_by = excluded.brought_by",
        [
            (match.id, seat, each.user_id, each.name, each.level and each.level.value, each.hinted, each.brought_by)
            for seat, each in enumerate(match.players)
        ],
    )
