"""A restore brings back the games, and neither erased people, nor old buttons' power, nor the news."""

import shutil
import sqlite3
from pathlib import Path

import pytest

from farkle_bot.model.match import Status
from farkle_bot.play.erasure import erase_again
from farkle_bot.store import backups, schema
from tests.flows.test_honours import holders
from tests.harness.messages import text
from tests.harness.sprint import Sprint


def back_up(server):
    schema.copy_database(server.database, backup := server.database.with_name("backup.db"))
    return backup


def lose(database):
    for suffix in ("", "-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)


async def restore(server, backup, how="restore"):
    """With "lost", the database is gone first. With "by hand", the backup is simply copied into its place."""
    await server.bot.close_services()
    server._outside.close()
    if how != "restore":
        lose(server.database)
    if how == "by hand":
        shutil.copy(backup, server.database)
    else:
        backups.restore(backup, server.database, server.clock.now(), erase_again)
    server._outside = sqlite3.connect(server.database)
    await server.restart()
    await server.wait(1)


@pytest.mark.parametrize("how", ["restore", "lost", "by hand"])
async def test_someone_who_erased_after_the_backup_stays_erased(server, how):
    await server.start(eve := server.member("Evelyn"), server.ann, server.bob)
    backup = back_up(server)
    await server.erase(eve)

    await restore(server, backup, how)

    assert ("Evelyn" in server.dump(), str(eve.id) in server.dump()) == (False, False)
    assert server.board_text() == server.expected_board_text()
    await server.roll(server.ann, "111234")


async def test_someone_who_came_back_before_the_backup_is_kept(server):
    await server.erase(server.bob)
    await server.start(server.ann, server.bob)
    await restore(server, back_up(server))
    assert (server.match().status, server.match().players[1].name) == (Status.PLAYING, "Bob")


@pytest.mark.parametrize("how", ["restore", "lost"])
async def test_a_button_of_a_lost_game_cannot_act_on_a_new_one(server, how):
    backup = back_up(server)
    await server.start(server.ann, server.bob)
    card = (await server.press(server.ann, "More")).response
    leaving = (await server.press(server.ann, "Leave", card)).response
    await restore(server, backup, how)
    await server.start(server.ann, server.bob)

    assert "no game" in text(await server.press(server.ann, "Resign", leaving))

    assert server.match().status is Status.PLAYING
    await server.roll(server.ann, "111234")


@pytest.mark.parametrize("how", ["restore", "lost"])
async def test_the_news_does_not_come_twice(server, how):
    server.configure(news_channel=server.channel.id)
    await server.start(server.ann, server.bob, rules="tavern", target="1000")
    await server.turn(server.ann, "111234", "111")
    backup = back_up(server)
    await server.jump_to("2026-01-02T01:00")
    assert len(server.pinged_by("📰")) == 1
    await restore(server, backup, how)
    await server.wait(60)
    assert len(server.pinged_by("📰")) == 1


async def test_a_role_that_was_given_after_the_backup_is_taken_back(server):
    server.configure(champion_role=(role := server.guild.create_role("Champion")).id)
    backup = back_up(server)
    await Sprint.won_by(server, server.bob, server.ann)
    await server.wait(30)
    assert holders(server, role) == [server.bob.id]
    await restore(server, backup)
    await server.wait(30)
    assert holders(server, role) == []


async def test_the_running_bot_deletes_what_a_restore_replaced_after_30_days(server):
    await restore(server, back_up(server))
    for days, left in ((29, 1), (2, 0)):
        await server.jump(days * 86_400)
        await server.press(server.ann, "Erase", (await server.slash(server.ann, "privacy")).response)
        await server.wait(601)
        assert sum(path.is_dir() for path in server.database.parent.glob("*.replaced-*")) == left
