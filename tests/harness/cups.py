"""Runs a tournament as its organiser and its players would. A bank of 1,000 wins one of its games."""

from farkle_bot.store import games, tournaments
from tests.harness import messages


class Cup:
    def __init__(self, world, channel):
        self.world, self.channel = world, channel
        self.people = {}

    @classmethod
    async def open(cls, world, players, channel=None, size=2):
        """Ann organises, and she and others make up `players`."""
        cup = cls(world, channel or world.channel)
        await world.slash(world.ann, "tournament", cup.channel, rules="tavern", target="1000")
        cup.people[world.ann.id] = world.ann
        for number in range(1, players):
            person = world.member(f"Player{number}")
            cup.people[person.id] = person
            await cup.press(person, "Join")
        if size != 2:
            await world.ann.select(cup.message, [str(size)])
        return cup

    @classmethod
    async def begin(cls, world, players, channel=None, size=2):
        cup = await cls.open(world, players, channel, size)
        await cup.press(world.ann, "Start")
        return cup

    @property
    def state(self):
        [(newest,)] = self.world.query("SELECT max(id) FROM tournaments")
        return self.world.query(tournaments.load, newest)

    @property
    def message(self):
        return self.world.message(self.state.message_id, self.channel)

    @property
    def text(self):
        return messages.text(self.message)

    def said(self, channel=None):
        return "\n".join(messages.text(message) for message in (channel or self.channel).history())

    async def press(self, user, label):
        return await self.world.press(user, label, self.message)

    async def remove(self, organiser, user):
        return await organiser.select((await self.press(organiser, "Organise")).response, [str(user.id)])

    async def ask_to_cancel(self, organiser):
        """The private card whose button cancels the tournament."""
        panel = (await self.press(organiser, "Organise")).response
        await self.world.press(organiser, "Cancel", panel)
        assert self.state.is_live
        return panel

    def open_games(self):
        return [self.world.query(games.load, row[0]) for row in self.world.query("SELECT game_id FROM open_games")]

    def channel_of(self, match):
        return next(each for each in (self.channel, *self.channel.threads) if each.id == match.channel_id)

    def seated(self, match):
        return [self.people[player.user_id] for player in match.players]

    async def turn(self, match, dice, keep=None):
        """The player who is up has a turn of one roll; returns them."""
        match = self.world.query(games.load, match.id)
        player = self.people[match.player_up.user_id]
        await self.world.turn(player, dice, keep, self.world.message(match.board_id, self.channel_of(match)))
        return player

    async def win(self, match):
        return await self.turn(match, "111234", "111")

    async def finish(self):
        """Win table after table; returns the last winner."""
        winner = None
        while matches := self.open_games():
            winner = await self.win(matches[0])
        return winner
