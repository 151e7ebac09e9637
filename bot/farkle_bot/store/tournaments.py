"""Saves and loads tournaments."""

from collections.abc import Callable
from sqlite3 import Connection

import msgspec

from farkle_bot.model import knockout, open_table, schedule, sprint
from farkle_bot.model.jobs import JobKind
from farkle_bot.model.match import ANONYMOUS, Match
from farkle_bot.model.nights import EMPTY_NIGHTS
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import NOBODY, Entrant, Phase, Run, Tournament
from farkle_bot.store import champions, games, holds, jobs, nights, people
from farkle_bot.store.games import MAX_ID
from farkle_bot.store.holds import Hold
from farkle_bot.store.shards import IN_SHARDS, Shards

_CLOCK_SLACK = 3_600  # The calendar may be corrected during an evening.


def insert(db: Connection, tournament: Tournament) -> Tournament:
    """Store a new tournament and return it with its id; a second one opened by hand in a channel returns the first."""
    if not tournament.night_id and (running := opened_by_hand_in(db, tournament.channel_id)):
        return running
    db.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (tournament.guild_id,))
    organiser = tournament.organiser
    [(tournament_id,)] = db.execute(
        "INSERT INTO tournaments VALUES (NULL, ?, ?, 1, 0, ?, ?, ?) RETURNING id",
        (tournament.guild_id, tournament.channel_id, organiser.user_id, organiser.name, _state(tournament)),
    )
    tournament = tournament.but(id=tournament_id)
    _write_entrants(db, tournament)
    jobs.add(db, tournament.guild_id, JobKind.TOURNAMENT, tournament_id)
    return tournament


def change(db: Connection, tournament_id: int, decide: Callable[[Tournament], Tournament]) -> Tournament:
    """Store what `decide` makes of the tournament. Inside a transaction, nothing can come between."""
    old = load(db, tournament_id)
    if (new := decide(old)) != old:
        new = new.but(revision=old.revision + 1)
        if old.is_live and not new.is_live:
            new = _count_towards_night(db, new)
        if old.closes_at != new.closes_at:
            games.move_seal(db, [run.game_id for run in new.runs], new.closes_at or 0)
        db.execute(
            "UPDATE tournaments SET live = ?, wound_up = ?, state = ? WHERE id = ?",
            (new.is_live, new.wound_up, _state(new), new.id),
        )
    if new.entrants != old.entrants:
        for newcomer in new.entrants[len(old.entrants) :]:
            if holds.binds(db, newcomer.user_id or 0, new.guild_id, Hold.TOURNAMENT, new.id):
                raise Refused(Why.WAS_REMOVED)
        _write_entrants(db, new)
    if new.champion != old.champion:
        holders = _title_holders(db, new.guild_id)
        champions.crown(db, new.guild_id, holders[0][1] if holders else None)
    return new


def take_in_ruling(db: Connection, match: Match) -> None:
    """Work a tournament out again, in the transaction that voids or restores one of its games."""

    def rework(old: Tournament) -> Tournament:
        if not old.is_contest:  # Winding it up again redraws its tally.
            return open_table.with_games(old, open_table_games(db, old)).but(wound_up=False)
        if old.is_sprint:
            new = sprint.with_ruling(old, runs_by_game(db, old)[match.id])
        else:
            new = knockout.with_ruling(old, match)
        # Winding it up again announces who holds the title now, even if the bot is killed first.
        return new if new.champion == old.champion else new.but(wound_up=False, corrections=old.corrections + 1)

    if tournament := of_game(db, match) or find(db, match.setup.open_table_id):
        change(db, tournament.id, rework)
        jobs.add(db, tournament.guild_id, JobKind.TOURNAMENT, tournament.id)


def of_game(db: Connection, match: Match) -> Tournament | None:
    """Return the sprint or the knockout that a match is part of."""
    if match.tournament_id:
        return load(db, match.tournament_id)
    return with_game(db, match.location.guild_id, match.id) if match.traits.in_bracket else None


def with_game(db: Connection, guild_id: int, game_id: int) -> Tournament | None:
    """Return the knockout that has this game at one of its tables."""
    row = db.execute(
        """SELECT id FROM tournaments WHERE guild_id = ? AND EXISTS (
            SELECT 1 FROM json_tree(state, '$.rounds') WHERE key = 'game_id' AND atom = ?
        ) ORDER BY id DESC LIMIT 1""",
        (guild_id, game_id),
    ).fetchone()
    return load(db, row[0]) if row else None


def title_depends_on(db: Connection, tournament: Tournament, user_id: int) -> bool:
    """True if this user would keep the server's title, or get it back, if this tournament had no champion."""
    holders = _title_holders(db, tournament.guild_id)
    if tournament.is_live:
        return bool(holders) and holders[0][1] == user_id
    return len(holders) > 1 and holders[0][0] == tournament.id and holders[1][1] == user_id


def load(db: Connection, tournament_id: int) -> Tournament:
    if (tournament := find(db, tournament_id)) is None:
        raise Refused(Why.NO_SUCH_TOURNAMENT)
    return tournament


def find(db: Connection, tournament_id: int) -> Tournament | None:
    query = "SELECT state, organiser_id, organiser_name FROM tournaments WHERE id = ?"
    if not 0 < tournament_id <= MAX_ID or (row := db.execute(query, (tournament_id,)).fetchone()) is None:
        return None
    state, organiser_id, organiser_name = row
    stored = msgspec.json.decode(state, type=Tournament)
    entered = db.execute(
        "SELECT entrants.user_id, entrants.name, withdrawn, coalesce(username, '') FROM entrants"
        " LEFT JOIN people ON (guild_id, people.user_id) = (?, entrants.user_id)"
        " WHERE tournament_id = ? ORDER BY number",
        (stored.guild_id, tournament_id),
    )
    return stored.but(
        id=tournament_id,
        organiser=Entrant(organiser_id, organiser_name),
        entrants=tuple(Entrant(user_id, name, bool(out), username) for user_id, name, out, username in entered),
    )


def all_live_in(db: Connection, channel_id: int) -> list[Tournament]:
    """Return the channel's tournaments, with the one that is in play or starts soonest first."""
    rows = db.execute("SELECT id FROM tournaments WHERE channel_id = ? AND live ORDER BY id", (channel_id,)).fetchall()
    return sorted((load(db, tournament_id) for (tournament_id,) in rows), key=schedule.urgency)


def opened_by_hand_in(db: Connection, channel_id: int) -> Tournament | None:
    """A channel holds one such at a time, beside its game nights' and any open table that has begun."""
    by_hand = (each for each in all_live_in(db, channel_id) if not each.night_id)
    return next((each for each in by_hand if each.is_contest or each.phase is Phase.SIGN_UP), None)


def live_in_server(db: Connection, guild_id: int) -> list[Tournament]:
    found = (load(db, tournament_id) for tournament_id in unfinished_in(db, guild_id))
    return [each for each in found if each.is_live]


def nights_signing_up(db: Connection, guild_id: int) -> dict[int, float]:
    """Return the start of each open sign-up, by its night's id."""
    found = live_in_server(db, guild_id)
    return {each.night_id: each.starts_at for each in found if each.starts_at and each.phase is Phase.SIGN_UP}


def unfinished(db: Connection, shards: Shards) -> list[tuple[int, int]]:
    """Return the server and the id of each tournament that is live, or has an end still to announce."""
    query = f"SELECT guild_id, id FROM tournaments WHERE NOT wound_up AND {IN_SHARDS}"
    return db.execute(query, shards._asdict()).fetchall()


def unfinished_in(db: Connection, guild_id: int) -> list[int]:
    rows = db.execute("SELECT id FROM tournaments WHERE guild_id = ? AND NOT wound_up", (guild_id,))
    return [tournament_id for (tournament_id,) in rows]


def runs_by_game(db: Connection, tournament: Tournament) -> dict[int, Run]:
    """Return how a sprint's runs stand in their games."""
    rows = db.execute(
        """SELECT id, status != 'playing', json_extract(state, '$.game.seats[0].score'),
        json_extract(state, '$.game.seats[0].turns') * (status != 'void')
        FROM games WHERE id IN (SELECT value FROM json_each(?))""",
        (str([run.game_id for run in tournament.runs]),),
    )
    return {game_id: Run(game_id, 0, bool(ended), score, turns) for game_id, ended, score, turns in rows}


def open_table_games(db: Connection, tournament: Tournament) -> list[Match]:
    """Return the games of an open table's evening, oldest first."""
    if not tournament.evening.began_at:
        return []
    in_it = "guild_id = :guild AND json_extract(state, '$.setup.open_table_id') = :id"
    query = f"""SELECT id FROM games WHERE ended_at IS NULL AND {in_it}
        UNION SELECT id FROM games WHERE ended_at >= :since AND {in_it} ORDER BY id"""
    since = tournament.evening.began_at - _CLOCK_SLACK
    return games.load_all(db, query, {"guild": tournament.guild_id, "id": tournament.id, "since": since})


def has_pinged_since(db: Connection, guild_id: int, moment: float) -> bool:
    query = """SELECT json_extract(state, '$.opened_at') FROM tournaments
        WHERE guild_id = ? AND json_extract(state, '$.ping_role') ORDER BY id DESC"""
    row = db.execute(query, (guild_id,)).fetchone()
    return row is not None and row[0] > moment


def live_for(db: Connection, user_id: int) -> list[Tournament]:
    """Return the live tournaments that this user organises or has entered."""
    return [each for each in _involving(db, user_id) if each.is_live]


def hand_over(db: Connection, tournament_id: int, organiser: Entrant) -> None:
    query = "UPDATE tournaments SET organiser_id = ?, organiser_name = ? WHERE id = ?"
    db.execute(query, (organiser.user_id, organiser.name, tournament_id))


def export_user(db: Connection, user_id: int) -> list[dict[str, object]]:
    return [_part_in(tournament, user_id) for tournament in _involving(db, user_id)]


def erase_user(db: Connection, user_id: int) -> None:
    db.execute("UPDATE entrants SET user_id = NULL, name = ? WHERE user_id = ?", (ANONYMOUS, user_id))
    db.execute(
        "UPDATE tournaments SET organiser_id = NULL, organiser_name = ? WHERE organiser_id = ?", (ANONYMOUS, user_id)
    )


def _count_towards_night(db: Connection, ended: Tournament) -> Tournament:
    night = nights.change(db, ended.guild_id, ended.night_id, lambda night: night.after(ended))
    return ended.but(paused_its_night=bool(night and night.empty >= EMPTY_NIGHTS))


def _title_holders(db: Connection, guild_id: int) -> list[tuple[int, int | None]]:
    """Return the last two tournaments to have a champion, newest first, each with the champion's user id."""
    return db.execute(
        """SELECT id, user_id FROM tournaments
        JOIN entrants ON (tournament_id, number) = (id, json_extract(state, '$.champion'))
        WHERE guild_id = ? ORDER BY json_extract(state, '$.ended_at') DESC, id DESC LIMIT 2""",
        (guild_id,),
    ).fetchall()


def _involving(db: Connection, user_id: int) -> list[Tournament]:
    rows = db.execute(
        "SELECT tournament_id FROM entrants WHERE user_id = :user"
        " UNION SELECT id FROM tournaments WHERE organiser_id = :user",
        {"user": user_id},
    ).fetchall()
    return [load(db, tournament_id) for (tournament_id,) in rows]


def _part_in(tournament: Tournament, user_id: int) -> dict[str, object]:
    number = tournament.number_of(user_id)
    person = tournament.organiser if number is None else tournament.entrants[number]
    pairings = (pairing for tables in tournament.rounds for pairing in tables if number in pairing.players)
    return {
        "server": str(tournament.guild_id),
        "tournament": tournament.id,
        "format": tournament.format.value,
        "phase": tournament.phase.value,
        "name": person.name,
        "organiser": tournament.organiser.user_id == user_id,
        "entered": number is not None and number not in tournament.judges,
        "withdrawn": person.withdrawn and number not in tournament.judges,
        "moderated": number in tournament.judges,
        "champion": number is not None and number == tournament.champion,
        "games": [pairing.game_id for pairing in pairings if pairing.game_id]
        + [run.game_id for run in tournament.runs if run.entrant == number],
    }


def _state(tournament: Tournament) -> str:
    # Names and user ids stay in their own columns, where they can be erased.
    return msgspec.json.encode(tournament.but(organiser=NOBODY, entrants=())).decode()


def _write_entrants(db: Connection, tournament: Tournament) -> None:
    people.add(db, tournament.guild_id, tournament.entrants)
    db.execute("DELETE FROM entrants WHERE tournament_id = ?", (tournament.id,))
    db.executemany(
        "INSERT INTO entrants VALUES (?, ?, ?, ?, ?)",
        [(tournament.id, n, each.user_id, each.name, each.withdrawn) for n, each in enumerate(tournament.entrants)],
    )
