"""Plays the daily challenge as a person would."""

from farkle_bot.store import daily


async def card(server, user):
    answer = await server.slash(user, "daily")
    assert answer.ephemeral
    return answer.response


async def begin(server, user):
    board = await card(server, user)
    await server.press(user, "Play", board)
    return board


async def run(server, user, banks=0, turns=10):
    """Bank 1,000 on the first `banks` turns, and farkle on the rest."""
    board = await begin(server, user)
    for turn in range(turns):
        await server.turn(user, *(("111234", "111") if turn < banks else ("223346",)), board=board)
    return board


def today(server):
    return server.query(daily.latest_day, server.guild.id, server.clock.now())
