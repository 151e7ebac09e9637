"""Runs an open table as its people would. A bank of 1,000 wins one of its games."""

from tests.harness.knockout import Knockout

CONTEST_WORDS = ("tournament", "bracket", "champion", "organis")


class Evening(Knockout):
    @classmethod
    async def open(cls, server, players, channel=None, **options):
        """Ann opens it and is in, with others who make up `players`."""
        evening = cls(server, channel or server.channel)
        options = {"format": "table", "rules": "tavern", "target": "1000"} | options
        await server.slash(server.ann, "tournament", evening.channel, **options)
        evening.people[server.ann.id] = server.ann
        for number in range(1, players):
            await evening.press(evening.person(f"Player{number}"), "I'm in")
        return evening

    @classmethod
    async def begin(cls, server, players, channel=None):
        evening = await cls.open(server, players, channel)
        await evening.press(server.ann, "Start")
        return evening

    def person(self, name):
        person = self.server.member(name)
        self.people[person.id] = person
        return person

    def sizes(self):
        return [len(match.players) for match in self.open_games()]

    def assert_plain_words(self):
        said = "\n".join(self.said(each) for each in (self.channel, *self.channel.threads)).lower()
        assert not [word for word in CONTEST_WORDS if word in said]
