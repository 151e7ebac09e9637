"""Each person's part in each ranked game. Games are ordered by `(ended_at, game_id)`."""

from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from farkle_bot.ai.levels import Level
from farkle_bot.league import periods
from farkle_bot.league.achievements import FULL_TABLE_PEOPLE, Feat
from farkle_bot.league.boards import Against, scoring_key
from farkle_bot.league.career import Career
from farkle_bot.league.tally import Tally, tally
from farkle_bot.model.match import Match
from farkle_bot.store import games
from farkle_bot.store.league import members, seasons
from farkle_bot.store.queries import Parameters

Position = tuple[float, int]
read_career = msgspec.json.Decoder(Career).decode


class Entry(NamedTuple):
    """One person's part in one game. The fields follow the table's columns, with `tally` spread over several."""

    member: int
    ended_at: float
    game_id: int
    seat: int
    week: str
    month: str
    season: int
    against: Against
    rated: bool
    scoring: str
    target: int
    tally: Tally
    career: Career
    stood_in: bool = False

    @property
    def position(self) -> Position:
        return self.ended_at, self.game_id

    @property
    def periods(self) -> tuple[str, ...]:
        return periods.ALL_TIME, periods.season_key(self.season), self.month, self.week


_TALLY_FROM = Entry._fields.index("tally")


def derive(db: Connection, match: Match, ended_at: float, time_zone: str) -> list[Entry]:
    """Return a finished game's entries, worked out from its log. Their careers are still blank."""
    players = match.players
    against_perfect = any(player.level is Level.PERFECT for player in players)
    helped = [player.hinted or seat in match.seating.stood_in for seat, player in enumerate(players)]
    tallies = tally(games.load_log(db, match), helped, against_perfect, match.winners)
    for seat in match.seating.stood_in:
        tallies[seat] = tallies[seat]._replace(won=False, drew=False)
    people = [seat for seat, player in enumerate(players) if player.level is None and seat not in match.uncounted]
    unearned = Feat.FULL_TABLE.value if len(people) < FULL_TABLE_PEOPLE else 0  # The log counts every seat.
    rated = set(people) - members.unrated_seats(db, match.id)
    week, month = periods.week_and_month(ended_at, time_zone)
    season = seasons.at(db, match.location.guild_id, ended_at)
    return [
        Entry(
            member=members.enrol(db, match, seat),
            ended_at=ended_at,
            game_id=match.id,
            seat=seat,
            week=week,
            month=month,
            season=season,
            against=Against.PEOPLE if len(people) > 1 else Against.COMPUTERS,
            rated=seat in rated and len(rated) > 1 and not match.setup.hints,
            scoring=scoring_key(match.rules.scoring),
            target=match.rules.target,
            tally=tallies[seat]._replace(feats=tallies[seat].feats & ~unearned),
            career=Career(),
            stood_in=seat in match.seating.stood_in,
        )
        for seat in people
    ]


def save(db: Connection, entry: Entry) -> None:
    row = (*entry[:_TALLY_FROM], *entry.tally, msgspec.json.encode(entry.career).decode(), entry.stood_in)
    db.execute(f"INSERT OR REPLACE INTO entries VALUES ({', '.join('?' * len(row))})", row)


def delete(db: Connection, entry: Entry) -> None:
    db.execute("DELETE FROM entries WHERE (member, ended_at, game_id) = (?, ?, ?)", (entry.member, *entry.position))


def of_game(db: Connection, game_id: int) -> list[Entry]:
    return select(db, "game_id = ? ORDER BY seat", (game_id,))


def select(db: Connection, where: str, values: Parameters) -> list[Entry]:
    rows = db.execute(f"SELECT * FROM entries WHERE {where}", values)
    return [
        Entry._make((*row[:_TALLY_FROM], Tally._make(row[_TALLY_FROM:]), read_career(career), stood_in))
        for *row, career, stood_in in rows
    ]


def career_before(db: Connection, member: int, position: Position = (float("inf"), 0)) -> Career:
    """Return a member's career up to a game, or up to now."""
    row = db.execute(
        "SELECT career FROM entries WHERE member = ? AND (ended_at, game_id) < (?, ?)"
        " ORDER BY ended_at DESC, game_id DESC LIMIT 1",
        (member, *position),
    ).fetchone()
    return read_career(row[0]) if row else Career()
