import socket
import sqlite3
from contextlib import closing

from benchmarks.audit import board_is_current
from benchmarks.wire.process import FARKLE_BOT, BotProcess
from farkle_bot.store import games
from farkle_bot.store.schema import connect_to_read


async def farkle_bot(discord, folder, *arguments, **variables):
    """Run a command to its end on the database in `folder`: its exit code and all that it printed."""
    async with BotProcess(discord, folder, (*FARKLE_BOT, *arguments), "command") as process:
        process.variables |= variables
        return await process.run(), process.log()


def sql(database, statement, *parameters):
    with closing(sqlite3.connect(database)) as db, db:
        return db.execute(statement, parameters).fetchall()


def stored(bot, game_id):
    """The match and its log's steps, read without tidying up after a killed bot."""
    with closing(connect_to_read(bot.database)) as db:
        match = games.load(db, game_id)
        return match, games.load_log(db, match).steps


def is_current(bot, party):
    with closing(connect_to_read(bot.database)) as db:
        return board_is_current(db, party.channel, party.look())


async def roll_until_there_is_a_choice(party):
    """Play on until two or more dice can be tapped."""
    for _ in range(5_000):
        if len((board := party.look()).enabled("die")) >= 2:
            return board
        await party.step()
    raise AssertionError("no roll offered a choice")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
