"""Runs a tournament as its organiser and its players would. A bank of 1,000 wins one of its games."""

from farkle_bot.league.brackets import AUTOMATIC
from farkle_bot.store import games, tournaments
from tests.harness import messages


class Knockout:
    def __init__(self, server, channel):
        self.server, self.channel = server, channel
        self.people = {}

    @classmethod
    async def open(cls, server, players, channel=None, size=2):
        """Ann organises, and she and others make up `players`."""
        knockout = cls(server, channel or server.channel)
        await server.slash(server.ann, "tournament", knockout.channel, rules="tavern", target="1000")
        knockout.people[server.ann.id] = server.ann
        for number in range(1, players):
            person = server.member(f"Player{number}")
            knockout.people[person.id] = person
            await knockout.press(person, "Join")
        if size != AUTOMATIC:
            await server.ann.select(knockout.message, [str(size)])
        return knockout

    @classmethod
    async def begin(cls, server, players, channel=None, size=2):
        knockout = await cls.open(server, players, channel, size)
        await knockout.press(server.ann, "Start")
        return knockout

    @property
    def state(self):
        [(newest,)] = self.server.query("SELECT max(id) FROM tournaments")
        return self.server.query(tournaments.load, newest)

    @property
    def message(self):
        return self.server.message(self.state.messages.board_id, self.channel)

    @property
    def text(self):
        return messages.text(self.message)

    def said(self, channel=None):
        return "\n".join(messages.text(message) for message in (channel or self.channel).history())

    async def press(self, user, label):
        return await self.server.press(user, label, self.message)

    async def remove(self, organiser, user):
        return await organiser.select((await self.press(organiser, "Organise")).response, [str(user.id)])

    async def ask_to_cancel(self, organiser):
        """The private card whose button cancels the tournament."""
        panel = (await self.press(organiser, "Organise")).response
        await self.server.press(organiser, "Cancel", panel)
        assert self.state.is_live
        return panel

    def open_games(self):
        return self.server.query(games.load_all, "SELECT game_id FROM open_games ORDER BY game_id", ())

    def channel_of(self, match):
        return next(each for each in (self.channel, *self.channel.threads) if each.id == match.location.channel_id)

    def seated(self, match):
        return [self.people[player.user_id] for player in match.players]

    async def turn(self, match, dice, keep=None):
        """The player who is up has a turn of one roll; returns them."""
        match = self.server.query(games.load, match.id)
        player = self.people[match.player_up.user_id]
        await self.server.turn(
            player, dice, keep, self.server.message(match.location.messages.board_id, self.channel_of(match))
        )
        return player

    async def win(self, match):
        return await self.turn(match, "111234", "111")

    async def finish(self):
        """Win table after table; returns the last winner."""
        winner = None
        while matches := self.open_games():
            winner = await self.win(matches[0])
        return winner
