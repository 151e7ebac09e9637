"""Each server's players: their newest names, and whether a moderator has taken them off the boards."""

import re
from collections.abc import Iterable
from sqlite3 import Connection

from farkle_bot.engine.parsing import tidy
from farkle_bot.model.jobs import JobKind
from farkle_bot.model.match import Player
from farkle_bot.model.person import Nudges, Person
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Entrant
from farkle_bot.store import holds, jobs
from farkle_bot.store.holds import Hold
from farkle_bot.store.queries import any_row, column, first_value

_PEOPLE = "SELECT user_id, name, username, off_boards FROM people WHERE guild_id = ?"


def add(db: Connection, guild_id: int, seated: Iterable[Player | Entrant]) -> None:
    for each in seated:
        row = (guild_id, each.user_id, each.name, each.username)
        if not each.user_id or not db.execute("INSERT OR IGNORE INTO people VALUES (?, ?, ?, ?, 0)", row).rowcount:
            continue
        if holds.lift(db, each.user_id, guild_id, Hold.OFF_BOARDS):  # Erasing does not undo a moderator's decision.
            db.execute("UPDATE people SET off_boards = 1 WHERE (guild_id, user_id) = (?, ?)", (guild_id, each.user_id))


def find(db: Connection, guild_id: int, user_id: int) -> Person | None:
    row = db.execute(f"{_PEOPLE} AND user_id = ?", (guild_id, user_id)).fetchone()
    return Person._make(row) if row else None


def is_off_boards(db: Connection, guild_id: int, user_id: int) -> bool:
    return any_row(db, f"{_PEOPLE} AND user_id = ? AND off_boards", (guild_id, user_id))


def search(db: Connection, guild_id: int, typed: str) -> list[Person]:
    """Find people by an id or a mention at the end of the text, or else by part of a name."""
    everyone = [Person._make(row) for row in db.execute(_PEOPLE, (guild_id,))]
    wanted = tidy(typed).lstrip("@")
    if number := re.search(r"([0-9]{15,20})>?$", wanted):
        return [each for each in everyone if each.user_id == int(number[1])]
    return [each for each in everyone if wanted in tidy(each.name) or wanted in tidy(each.username)]


def rename(db: Connection, guild_id: int, player: Player) -> None:
    query = "UPDATE people SET name = ?, username = ? WHERE (guild_id, user_id) = (?, ?)"
    db.execute(query, (player.name, player.username, guild_id, player.user_id))


def set_off_boards(db: Connection, guild_id: int, user_id: int, off: bool) -> Person:
    """Hide or show a person's lines. Hidden ones stay up to date under the negated server id, so no recount is due."""
    if (person := find(db, guild_id, user_id)) is None:
        raise Refused(Why.NO_SUCH_PLAYER)
    if person.off_boards == off:
        raise Refused(Why.ALREADY_OFF_BOARDS if off else Why.ALREADY_ON_BOARDS, name=person.name)
    who = "(guild_id, user_id) = (?, ?)"
    db.execute(f"UPDATE people SET off_boards = ? WHERE {who}", (off, guild_id, user_id))
    lines = f"member = (SELECT id FROM members WHERE {who})"
    db.execute(f"UPDATE standings SET guild_id = -guild_id WHERE {lines}", (guild_id, user_id))
    jobs.add(db, guild_id, JobKind.CROWN)
    return person._replace(off_boards=off)


def nudges_of(db: Connection, user_id: int) -> Nudges:
    return Nudges(first_value(db, "SELECT nudges FROM preferences WHERE user_id = ?", (user_id,)) or Nudges.IDLE)


def set_nudges(db: Connection, user_id: int, nudges: Nudges) -> None:
    _prefer(db, user_id, "nudges", nudges.value)


def is_in_news(db: Connection, user_id: int) -> bool:
    return not any_row(db, "SELECT 1 FROM preferences WHERE user_id = ? AND NOT in_news", (user_id,))


def set_in_news(db: Connection, user_id: int, in_news: bool) -> None:
    _prefer(db, user_id, "in_news", in_news)


def export_user(db: Connection, user_id: int) -> dict[str, object]:
    rows = db.execute("SELECT guild_id, name, username, off_boards FROM people WHERE user_id = ?", (user_id,))
    return {
        str(guild_id): {"name": name, "username": username, "off_the_boards": bool(off)}
        for guild_id, name, username, off in rows
    }


def erase_user(db: Connection, user_id: int) -> None:
    for guild_id in column(db, "SELECT guild_id FROM people WHERE user_id = ? AND off_boards", (user_id,)):
        holds.place(db, user_id, guild_id, Hold.OFF_BOARDS)
    db.execute("DELETE FROM preferences WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM people WHERE user_id = ?", (user_id,))


def _prefer(db: Connection, user_id: int, name: str, value: object) -> None:
    db.execute("INSERT OR IGNORE INTO preferences (user_id, nudges) VALUES (?, ?)", (user_id, Nudges.IDLE.value))
    db.execute(f"UPDATE preferences SET {name} = ? WHERE user_id = ?", (value, user_id))
