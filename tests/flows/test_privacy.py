"""`/farkle privacy`."""

import json
import sqlite3
import subprocess
from contextlib import closing

import pytest

from farkle_bot import policy
from farkle_bot.engine.log import replay
from farkle_bot.model import timing
from farkle_bot.store import backups, games, privacy
from tests.harness.messages import enabled, text
from tests.harness.server import Server


@pytest.fixture
async def played(server):
    """Ann has beaten Bob."""
    await server.start(server.ann, server.bob, rules="tavern", target="1000")
    await server.turn(server.ann, "111234", "111")
    return server


async def test_the_download_holds_a_persons_own_data_and_nobody_elses(played):
    panel = (await played.slash(played.ann, "privacy")).response
    answer = await played.press(played.ann, "Download", panel)

    data = await answer.response.attachments[0].read()

    assert panel.ephemeral
    assert answer.ephemeral
    [game] = json.loads(data)["games"]
    assert (game["name"], game["score"], game["channel"]) == ("Ann", 1_000, str(played.channel.id))
    assert game["moves"] == [{"turn": 1, "move": "roll", "dice": "111234"}, {"turn": 1, "move": "bank 111", "dice": ""}]
    assert b"Bob" not in data
    assert str(played.bob.id).encode() not in data


async def test_erasing_asks_first(played):
    before = played.dump()
    panel = (await played.slash(played.ann, "privacy")).response
    await played.press(played.ann, "Erase", panel)
    await played.press(played.ann, "Keep", panel)
    assert played.dump() == before


async def test_erasing_leaves_no_trace_and_the_others_records_hold(played):
    await played.press(played.bob, "Play", (await played.slash(played.bob, "daily")).response)
    await played.jump(86_400)
    await played.wait(20)
    assert str(played.bob.id) in played.dump()

    assert "2 seats" in text(await played.erase(played.bob))

    assert str(played.bob.id) not in played.dump()
    assert "Bob" not in played.dump()
    match = played.query(games.load, 1)
    assert [player.name for player in match.players] == ["Ann", "Anonymous"]
    assert list(replay(played.query(games.load_log, match)))[-1].after == match.game
    leaderboard = text(await played.slash(played.ann, "leaderboard"))
    assert "Ann" in leaderboard
    assert "Bob" not in leaderboard


async def test_a_rematch_does_not_wait_for_someone_who_was_erased(played):
    await played.erase(played.bob)
    await played.wait(20)
    await played.press(played.ann, "Rematch")
    assert played.match().seating.invited == ()


@pytest.mark.parametrize("by", ["this process", "another"])
async def test_erasing_withdraws_an_invitation_to_a_rematch(played, by):
    await played.press(played.ann, "Rematch")
    assert played.match().seating.invited == (played.bob.id,)

    if by == "another":
        played.query(privacy.erase, played.bob.id, played.clock.now())
    else:
        await played.erase(played.bob)
        assert "Rematch!" not in played.board_text()
        assert "Bob" not in repr([table.match for table in played.bot.services.tables.loaded.values()])
    await played.press(played.cat, "Join")

    assert (played.match().seating.invited, len(played.match().players)) == ((), 2)
    assert str(played.bob.id) not in played.dump()


@pytest.mark.parametrize("reader", [False, True])
async def test_erasing_takes_the_name_out_of_every_file(server, reader):
    def files():
        # By another process: closing one of SQLite's files here would drop this one's locks on it.
        return subprocess.check_output(["cat", server.database, f"{server.database}-wal"])

    await server.start(server.ann, gone := server.member("Quetzalcoatl"), rules="tavern", target="1000")
    await server.turn(server.ann, "111234", "111")
    assert b"Quetzalcoatl" in files()
    with closing(sqlite3.connect(server.database)) as backup:
        if reader:
            backup.executescript("BEGIN; SELECT count(*) FROM games")
        await server.erase(gone)
    await server.wait(timing.SWEEP * reader)
    assert b"Quetzalcoatl" not in files()


async def test_a_name_that_another_process_erased_is_not_posted_from_memory(played):
    played.query(privacy.erase, played.bob.id, played.clock.now())
    await played.slash(played.mod, "void")
    assert "voided" in played.board_text()
    assert "Bob" not in played.board_text()


async def test_an_erased_person_is_gone_from_the_daily_backups_when_the_bot_says(tmp_path):
    async with Server(tmp_path / "farkle.db", backups=2).running() as server:
        await server.start(server.ann, server.bob)
        await server.slash(server.bob, "leave")
        await server.wait(601)
        panel = (await server.slash(server.bob, "privacy")).response
        assert "backups within minutes" in text(await server.press(server.bob, "Erase", panel))
        await server.press(server.bob, "Erase it all", panel)
        [backup] = backups.daily(server.database)
        assert b"Bob" in backup.read_bytes()
        server.backups = 0
        await server.restart()
        await server.wait(601)
        assert (b"Bob" in backup.read_bytes(), b"Ann" in backup.read_bytes()) == (False, True)


@pytest.mark.parametrize("command", ["help", "privacy"])
async def test_the_applications_own_policy_and_contact_are_given(server, command):
    assert "-# Contact: " in text(await server.slash(server.ann, command))
    server.bot.application.privacy_policy_url = "https://example.com/a policy>?x=1"
    said = text(await server.slash(server.ann, command))
    assert "-# [Privacy policy](<https://example.com/a%20policy%3E?x=1>) · Contact: " in said


async def read_policy(server, command="privacy"):
    """Return the text of each page, by pressing Next until it is greyed out."""
    card = (await server.slash(server.ann, command)).response
    pages = [text(await server.press(server.ann, "Privacy policy", card))]
    while enabled(card := server.message(card.id), "Next"):
        pages.append(text(await server.press(server.ann, "Next", card)))
    return pages


@pytest.mark.parametrize("command", ["help", "privacy"])
async def test_the_whole_policy_can_be_read_though_setup_never_ran(server, command):
    owner = server.bot.application.owner
    pages = await read_policy(server, command)
    whole = policy.fill_in(policy.Host(owner.display_name, f"@{owner.name} on Discord"), backups=0)
    assert not [line for line in whole.splitlines() if line not in "".join(pages)]
    assert f"page {len(pages)} of {len(pages)}" in pages[-1]


async def test_the_hosts_edit_is_shown_without_a_restart(server, tmp_path):
    file = tmp_path / "privacy-policy.md"
    server.bot.services.policy = policy.Policy(file, backups=3)
    host = policy.Host("The chess club", "club@example.com")
    file.write_bytes(policy.file_contents(policy.fill_in(host, 3), host))
    assert "write to club@example.com" in (await read_policy(server))[0]
    file.write_text(file.read_text().replace("sends data only", "sends 🎲 only"), "utf-16")
    said = "".join(await read_policy(server))
    assert ("sends 🎲 only" in said, "<!--" in said) == (True, False)
