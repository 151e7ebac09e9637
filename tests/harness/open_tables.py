"""The simulation's open tables: a crowd holds one after another in a channel of their own."""

from collections import Counter

from farkle_bot.store import games, tournaments
from tests.harness.evening import CONTEST_WORDS
from tests.harness.messages import text

_OPEN_TABLES = "SELECT id FROM tournaments WHERE channel_id = ? ORDER BY id"
_LONGEST_EVENING = 4 * 3_600


class OpenTables:
    def __init__(self, crowd):
        self.crowd, self.server, self.rng = crowd, crowd.server, crowd.rng
        self.channel = crowd.guild.create_text_channel("evening")

    @property
    def places(self):
        return [each for each in (self.channel, *self.channel.threads) if self.crowd.match(each)]

    def held(self):
        return [self.server.query(tournaments.load, key) for (key,) in self.server.query(_OPEN_TABLES, self.channel.id)]

    async def act(self):
        crowd, user, chance = self.crowd, self.rng.choice(self.crowd.people), self.rng.random()
        tournament = self.server.tournament_in(self.channel)
        if chance < 0.03 or not tournament:
            when = self.rng.choice([{}, {"at": "in 1 minute"}, {"at": "in 2 minutes", "repeat": "weekly"}])
            options = {"format": "table", "rules": "tavern", "target": "1000"} | when
            return await crowd.slash(crowd.mod if "repeat" in when else user, self.channel, "tournament", **options)
        if chance < 0.1 and (result := crowd.last_result(self.channel)):
            return await crowd.press(user, result, "Rematch")
        if (card := crowd.message(tournament, self.channel)) and (chance < 0.2 or not tournament.evening.began_at):
            return await crowd.press(user, card, "I'm in", "Ask", *(("I'm out", "Start") if chance > 0.8 else ()))
        return None

    def check(self):
        """Nobody is seated twice or crowned, and a card uses no contest's words."""
        for tournament in self.held():
            matches = self.server.query(tournaments.open_table_games, tournament)
            first_games = [match for match in matches if match.setup.seated_unasked]
            seated = Counter(match.players[seat].user_id for match in first_games for seat in _first_seats(match))
            assert all(times == 1 for user_id, times in seated.items() if user_id)
            assert {match.id for match in first_games} <= {each.game_id for _, each in tournament.undecided()}
            assert tournament.champion is None
            assert sum(won for _, won in tournament.evening.wins) <= tournament.evening.games
            if card := self.crowd.message(tournament, self.channel):
                assert not any(word in text(card).lower() for word in CONTEST_WORDS)
            self.crowd.seen["open table"] += any(self._was_played_out(match.id) for match in first_games)

    async def see_them_end(self):
        begun = {each.id for each in self.held() if each.evening.began_at}
        for _ in range(2):  # A lobby that closes after the first jump keeps its evening open for a while.
            await self.server.jump(_LONGEST_EVENING)
            await self.server.wait(60)
        assert not any(each.is_live for each in self.held() if each.id in begun)

    def _was_played_out(self, game_id):
        return bool(self.server.query(games.load, game_id).winners)


def _first_seats(match):
    return [seat for seat in range(len(match.players)) if seat not in match.seating.late]
