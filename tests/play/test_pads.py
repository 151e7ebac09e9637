import asyncio
import json
from functools import partial

import pytest

from farkle_bot.engine.presets import PRESETS
from farkle_bot.model import pad as sheets
from farkle_bot.model.match import ANONYMOUS, Player
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings
from farkle_bot.play.games import TypedRules
from farkle_bot.play.pads import PadButton
from farkle_bot.store import pads, privacy, servers
from farkle_bot.store.shards import Shards
from tests.play.room import ANN, BOB, CAT, CHANNEL, GUILD


def open_pad(room, rules=None):
    return room.play.pads.open(ANN, [Player(None, "Gran"), BOB.player], TypedRules(rules), "en")


def press(room, actor, pad, change):
    return room.play.pads.press(actor, PadButton(pad.id, pad.sheet.position, 1), change)


async def why(action):
    with pytest.raises(Refused) as refusal:
        await action
    return refusal.value.why


async def test_it_has_the_servers_rules_and_keeps_to_its_channels_but_no_lock_binds_it(room):
    saved = room.query(servers.save, GUILD, ServerSettings(rules=PRESETS["zilch"], locked=True, language="de"))
    usual, other = await open_pad(room), await open_pad(room, "tavern")
    assert (usual.sheet.game.rules, other.sheet.game.rules, usual.language) == (saved.rules, PRESETS["tavern"], "de")
    room.query(servers.save, GUILD, saved.but(channels=(CHANNEL + 1,)))
    assert await why(open_pad(room)) is Why.WRONG_CHANNEL


async def test_taps_at_one_moment_all_count_and_a_doubled_move_counts_once(room):
    pad = await open_pad(room)
    await asyncio.gather(*(press(room, actor, pad, partial(sheets.tap, face=4)) for actor in (ANN, BOB, ANN)))
    banked, second = await asyncio.gather(press(room, ANN, pad, sheets.bank), why(press(room, BOB, pad, sheets.bank)))
    assert (banked.sheet.moves, second) == (("bank 444",), Why.PAD_CHANGED)
    assert await why(press(room, CAT, banked, sheets.undo)) is Why.NOT_YOUR_PAD


async def test_it_is_exported_and_erased_for_its_owner_and_for_someone_mentioned(room):
    pad = await press(room, BOB, await open_pad(room), partial(sheets.enter_total, typed="350"))
    [anns], [bobs], cats = (json.loads(room.query(privacy.export, a.user_id))["score_pads"] for a in (ANN, BOB, CAT))
    assert [(each["name"], each["score"]) for each in anns["players"]] == [("Gran", 350), ("Bob", 0)]
    assert (anns["moves"], bobs["players"], cats) == (["total 350"], anns["players"][1:], [])
    assert room.query(lambda db: set(privacy.known_users(db))) == {ANN.user_id, BOB.user_id}

    await room.play.eraser.erase(BOB.user_id)
    assert room.query(pads.load, pad.id).players[1] == Player(None, ANONYMOUS)
    assert await why(press(room, BOB, pad, sheets.farkle)) is Why.NOT_YOUR_PAD
    await room.play.eraser.erase(ANN.user_id)
    assert await why(press(room, ANN, pad, sheets.farkle)) is Why.PAD_GONE
    assert not room.query("SELECT * FROM pad_players")


async def test_only_a_scorekeepers_newest_pad_is_brought_back_and_only_while_it_is_unfinished(room):
    await open_pad(room)
    pad = await open_pad(room, "tavern")
    assert [await room.play.pads.to_bring_back(actor) for actor in (ANN, BOB, CAT)] == [pad, pad, None]
    assert room.query(pads.newest_in, CHANNEL + 1, ANN.user_id) is None
    await press(room, ANN, pad, partial(sheets.enter_total, typed="20000"))
    assert await room.play.pads.to_bring_back(ANN) is None


async def test_it_goes_with_a_purged_server(room):
    pad = await open_pad(room)
    room.query(servers.mark_removed, GUILD, 0)
    await room.play.db.write(servers.purge_some, Shards(), room.clock.now())
    assert await why(press(room, ANN, pad, sheets.farkle)) is Why.PAD_GONE
