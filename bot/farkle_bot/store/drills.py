"""Each person's queue of drills."""

from collections.abc import Callable, Sequence
from sqlite3 import Connection

import msgspec

from farkle_bot.ai.choice import Mistake
from farkle_bot.engine.moves import write_dice
from farkle_bot.model.drills import BACK_AFTER, DRILLS_KEPT, Drill, is_missed
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store.games import MAX_ID

_WAITING = "FROM drills WHERE user_id = ? AND place NOT NULL ORDER BY place, id"
_decode = msgspec.json.Decoder(Drill).decode


def waiting(db: Connection, user_id: int) -> list[Drill]:
    return [_drill(*row) for row in db.execute(f"SELECT id, tries, state {_WAITING}", (user_id,))]


def load(db: Connection, user_id: int, drill_id: int) -> Drill:
    query = "SELECT id, tries, state FROM drills WHERE id = ? AND user_id = ?"
    row = db.execute(query, (drill_id, user_id)).fetchone() if 0 < drill_id <= MAX_ID else None
    if row is None:
        raise Refused(Why.DRILL_GONE)
    return _drill(*row)


def steps_drilled(db: Connection, user_id: int) -> set[tuple[int, int]]:
    """Return the game and step of each of the person's own mistakes that has been made a drill."""
    return set(db.execute("SELECT game_id, step FROM drills WHERE user_id = ? AND step NOT NULL", (user_id,)))


def add(db: Connection, user_id: int, new: Sequence[Drill]) -> None:
    """Put drills at the back of the queue. One whose game or seat has been erased meanwhile is left out."""
    db.executemany(
        """INSERT OR IGNORE INTO drills (user_id, game_id, step, state, place)
        SELECT user_id, game_id, ?, ?, (SELECT coalesce(max(place), 0) + 1 FROM drills WHERE user_id = seats.user_id)
        FROM seats WHERE game_id = ? AND user_id = ?""",
        [(drill.step, _state(drill), drill.game_id, user_id) for drill in new],
    )
    db.execute(
        """DELETE FROM drills WHERE id IN
        (SELECT id FROM drills WHERE user_id = ? ORDER BY place IS NULL, step IS NULL, id DESC LIMIT -1 OFFSET ?)""",
        (user_id, DRILLS_KEPT),
    )


def toggle(db: Connection, user_id: int, drill_id: int, tries: int, index: int) -> Drill:
    drill = _unanswered(db, user_id, drill_id, tries).toggled(index)
    db.execute("UPDATE drills SET state = ? WHERE id = ?", (_state(drill), drill_id))
    return drill


def answer(db: Connection, user_id: int, drill_id: int, tries: int, mark: Callable[[Drill], Mistake]) -> Mistake:
    drill = _unanswered(db, user_id, drill_id, tries)
    answered = mark(drill)
    place = _place_to_come_back(db, user_id, drill_id) if is_missed(answered) else None
    query = "UPDATE drills SET tries = tries + 1, place = ?, state = ? WHERE id = ?"
    db.execute(query, (place, _state(drill.untouched()), drill_id))
    return answered


def skip(db: Connection, user_id: int, drill_id: int, tries: int) -> None:
    db.execute("UPDATE drills SET place = NULL WHERE (id, user_id, tries) = (?, ?, ?)", (drill_id, user_id, tries))


def export_user(db: Connection, user_id: int) -> list[dict[str, object]]:
    rows = db.execute("SELECT id, tries, state, place NOT NULL FROM drills WHERE user_id = ? ORDER BY id", (user_id,))
    drills = ((_drill(*stored), is_waiting) for *stored, is_waiting in rows)
    return [
        {
            "game": drill.game_id,
            "own_mistake": drill.step is not None,
            "dice": write_dice(drill.game.turn.roll),
            "in_hand": drill.game.turn.total,
            "scores": [seat.score for seat in drill.game.seats],
            "tries": drill.tries,
            "waiting": bool(is_waiting),
        }
        for drill, is_waiting in drills
    ]


def erase_user(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM drills WHERE user_id = ?", (user_id,))


def _unanswered(db: Connection, user_id: int, drill_id: int, tries: int) -> Drill:
    """Load a drill, unless it has been tried since its board was drawn with `tries`. So a double tap counts once."""
    if (drill := load(db, user_id, drill_id)).tries != tries:
        raise Refused(Why.DRILL_ANSWERED)
    return drill


def _place_to_come_back(db: Connection, user_id: int, drill_id: int) -> float:
    others = [place for other, place in db.execute(f"SELECT id, place {_WAITING}", (user_id,)) if other != drill_id]
    if len(others) <= BACK_AFTER:
        return float(max(others, default=0) + 1)
    return float(others[BACK_AFTER - 1] + others[BACK_AFTER]) / 2


def _state(drill: Drill) -> str:
    return msgspec.json.encode(drill).decode()


def _drill(drill_id: int, tries: int, state: str) -> Drill:
    return _decode(state).but(id=drill_id, tries=tries)
