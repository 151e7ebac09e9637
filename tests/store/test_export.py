"""Download has what is kept about a person outside their seats too."""

import json
import sqlite3
from contextlib import closing

from farkle_bot.engine.rules import Rules
from farkle_bot.model.location import Location
from farkle_bot.model.match import Match, Player
from farkle_bot.model.match_parts import DiceSource
from farkle_bot.store import champions, games, privacy, schema

EVE = 7


def test_it_has_open_invitations_and_given_roles(tmp_path):
    schema.prepare(path := tmp_path / "farkle.db")
    lobby = Match(
        rules=Rules(),
        players=(Player(5, "Ann"),),
        location=Location(guild_id=1, channel_id=2),
        dice=DiceSource(seed=b""),
    )
    with closing(sqlite3.connect(path)) as db:
        game_id = games.insert(db, lobby.with_seating(invited=(EVE,)).with_setup(by_invitation=True)).id
        champions.crown(db, 1, EVE)
        champions.note_given(db, champions.Holder(1, EVE, 3))
        eves, anns = (json.loads(privacy.export(db, user_id)) for user_id in (EVE, 5))
    assert eves["invitations"] == [{"game": game_id, "server": "1", "channel": "2"}]
    assert eves["roles"] == [{"server": "1", "role": "3"}]
    assert anns["invitations"] == anns["roles"] == []
