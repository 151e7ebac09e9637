"""Gives each open game its place in its channel, and finds the games that a channel or a server has."""

from sqlite3 import Connection

from farkle_bot.model import cards, places
from farkle_bot.model.location import ChannelPlace
from farkle_bot.model.match import Match, Status
from farkle_bot.store import games
from farkle_bot.store.queries import column

_IS_PUBLIC = "place IN ('friends', 'solo')"
_IS_SEATED = "EXISTS (SELECT 1 FROM seats WHERE seats.game_id = open_games.game_id AND user_id = :user)"
_ENDED_LOOKED_AT = 20


def open_new(db: Connection, match: Match) -> Match:
    """Store a game that a person starts. Raise `ChannelTaken` with the friends' table or their own, if in its way."""
    if match.place in (ChannelPlace.SOLO, ChannelPlace.PRIVATE):
        for other in open_to(db, match.location.channel_id, user_id := match.players[0].user_id or 0):
            if other.place is not ChannelPlace.FRIENDS and other.seat_of(user_id) in other.people:
                raise games.ChannelTaken(other.id)
    return games.insert(db, settle(db, match))


def settle(db: Connection, match: Match) -> Match:
    """Return a game that comes to a new place. Where two want the solo place, one of them goes private."""
    holder_id = (
        games.open_in(db, match.location.channel_id, ChannelPlace.SOLO) if match.place is ChannelPlace.SOLO else None
    )
    if (holder := games.load(db, holder_id or 0)) is None:
        return match
    if not places.steps_aside(holder, match):
        return places.crowded_out(match)
    games.update(db, holder, cards.without_lapsed(places.crowded_out(holder)))
    games.note_changed(db, holder)
    return match


def all_in(db: Connection, channel_id: int) -> list[int]:
    return column(db, "SELECT game_id FROM open_games WHERE channel_id = ? AND place NOT NULL", (channel_id,))


def open_to(db: Connection, channel_id: int, user_id: int = 0) -> list[Match]:
    """Return the channel's friends' table, its solo board and this user's private games there, in that order."""
    query = f"""SELECT game_id FROM open_games
        WHERE channel_id = :channel AND ({_IS_PUBLIC} OR place = 'private' AND {_IS_SEATED})
        ORDER BY place != 'friends', place != 'solo', game_id DESC"""
    return games.load_all(db, query, {"channel": channel_id, "user": user_id})


def ended_in(db: Connection, channel_id: int, user_id: int, with_result: bool) -> list[Match]:
    """Return the channel's latest games to end, and this user's latest, the last to end first.

    A void game counts `with_result`.
    """
    ended = f"""SELECT id, ended_at FROM games
        WHERE channel_id = :channel AND ended_at IS NOT NULL AND NOT {games.IS_RUN}
        AND iif(:with_result, status != '{Status.CALLED_OFF}', json_type(state, '$.game') = 'object')"""
    newest = f"ORDER BY id DESC LIMIT {_ENDED_LOOKED_AT}"
    query = f"""SELECT id FROM (
        SELECT * FROM ({ended} {newest})
        UNION SELECT * FROM ({ended} AND json_extract(state, '$.location.reach') IS NOT 'private' {newest})
        UNION SELECT * FROM ({ended} AND id IN (SELECT game_id FROM seats WHERE user_id = :user) {newest})
    ) ORDER BY ended_at DESC, id DESC"""
    return games.load_all(db, query, {"channel": channel_id, "user": user_id, "with_result": with_result})


def public_in_server(db: Connection, guild_id: int, user_id: int) -> list[tuple[int, int]]:
    """Return the id and channel of each public game without this user: lobbies first, then the liveliest tables."""
    query = f"""SELECT id, games.channel_id FROM open_games CROSS JOIN games ON id = game_id
        WHERE open_games.guild_id = :guild AND games.guild_id = :guild AND {_IS_PUBLIC}
        ORDER BY status != 'lobby', place != 'friends', active_at DESC"""
    own = {match.id for match in games.open_for(db, user_id)}
    return [
        (game_id, channel_id) for game_id, channel_id in db.execute(query, {"guild": guild_id}) if game_id not in own
    ]
