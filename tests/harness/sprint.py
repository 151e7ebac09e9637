"""Runs a sprint as its players would."""

from tests.harness.knockout import Knockout


class Sprint(Knockout):
    @classmethod
    async def open(cls, server, *players, **options):
        """Ann organises, and is in it."""
        sprint = cls(server, server.channel)
        await server.slash(server.ann, "tournament", format="sprint", **options)
        for player in players:
            await sprint.press(player, "Join")
        return sprint

    @classmethod
    async def begin(cls, server, *players):
        sprint = await cls.open(server, *players)
        await sprint.press(server.ann, "Start")
        return sprint

    async def run(self, user, banks=0, turns=5):
        """Bank 1,000 on the first `banks` turns, and farkle on the rest. Returns the private board."""
        board = (await self.press(user, "Play")).response
        for turn in range(turns):
            await self.server.turn(user, *(("111234", "111") if turn < banks else ("223346",)), board=board)
        return board

    @classmethod
    async def won_by(cls, server, winner, loser):
        """One of the two is Ann."""
        sprint = await cls.begin(server, *{winner, loser} - {server.ann})
        await sprint.run(winner, banks=1)
        await sprint.run(loser)
        await server.wait(1)
        return sprint
