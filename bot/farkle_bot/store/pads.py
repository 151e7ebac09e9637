"""Score pads. A press writes only the sheet, which names nobody, so it cannot bring back someone just erased."""

from sqlite3 import Connection

import msgspec

from farkle_bot.engine.codes import write_code
from farkle_bot.model.match import ANONYMOUS, Player
from farkle_bot.model.pad import Pad, Sheet
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store import servers
from farkle_bot.store.queries import column

_OF_USER = "SELECT id FROM pads WHERE owner_id = :user UNION SELECT pad_id FROM pad_players WHERE user_id = :user"


def create(db: Connection, pad: Pad) -> Pad:
    """Store a new pad, and return it with its id."""
    servers.add(db, pad.guild_id)
    [(pad_id,)] = db.execute(
        "INSERT INTO pads (guild_id, channel_id, language, owner_id, owner_name, sheet)"
        " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        (pad.guild_id, pad.channel_id, pad.language, pad.owner.user_id, pad.owner.name, _encode(pad.sheet)),
    )
    seats = [(pad_id, seat, each.user_id, each.name, each.username) for seat, each in enumerate(pad.players)]
    db.executemany("INSERT INTO pad_players VALUES (?, ?, ?, ?, ?)", seats)
    return pad._replace(id=pad_id)


def load(db: Connection, pad_id: int) -> Pad:
    query = "SELECT guild_id, channel_id, language, owner_id, owner_name, sheet FROM pads WHERE id = ?"
    if (row := db.execute(query, (pad_id,)).fetchone()) is None:
        raise Refused(Why.PAD_GONE)
    guild_id, channel_id, language, owner_id, owner_name, sheet = row
    seats = db.execute("SELECT user_id, name, username FROM pad_players WHERE pad_id = ? ORDER BY seat", (pad_id,))
    players = tuple(Player(user_id, name, username=username) for user_id, name, username in seats)
    owner = Player(owner_id, owner_name)
    return Pad(pad_id, guild_id, channel_id, language, owner, players, msgspec.json.decode(sheet, type=Sheet))


def newest_in(db: Connection, channel_id: int, user_id: int) -> Pad | None:
    """Return the last pad in a channel that a person opened or is mentioned on."""
    query = f"SELECT max(id) FROM pads WHERE channel_id = :channel AND id IN ({_OF_USER})"
    [pad_id] = column(db, query, {"channel": channel_id, "user": user_id})
    return load(db, pad_id) if pad_id else None


def save(db: Connection, pad_id: int, sheet: Sheet) -> Pad:
    db.execute("UPDATE pads SET sheet = ? WHERE id = ?", (_encode(sheet), pad_id))
    return load(db, pad_id)


def export_user(db: Connection, user_id: int) -> list[dict[str, object]]:
    """Return the pads that a person opened or is mentioned on. Only the owner gets the others' names."""
    return [_exported(load(db, pad_id), user_id) for pad_id in column(db, _OF_USER, {"user": user_id})]


def erase_user(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM pads WHERE owner_id = ?", (user_id,))
    db.execute("UPDATE pad_players SET user_id = NULL, name = ?, username = '' WHERE user_id = ?", (ANONYMOUS, user_id))


def _exported(pad: Pad, user_id: int) -> dict[str, object]:
    is_owner = pad.owner.user_id == user_id
    return {
        "pad": pad.id,
        "server": str(pad.guild_id),
        "channel": str(pad.channel_id),
        "opened_as": pad.owner.name if is_owner else None,
        "language": pad.language,
        "rules": write_code(pad.sheet.game.rules),
        "players": [
            {"seat": seat, "name": player.name, "username": player.username, "score": pad.sheet.game.seats[seat].score}
            for seat, player in enumerate(pad.players)
            if is_owner or player.user_id == user_id
        ],
        "moves": pad.sheet.moves,
    }


def _encode(sheet: Sheet) -> str:
    return msgspec.json.encode(sheet).decode()
