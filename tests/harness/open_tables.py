"""The simulation's open tables: a crowd holds one after another in a channel of their own."""

from collections import Counter

from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.store import tournaments
from tests.harness.evening import CONTEST_WORDS
from tests.harness.history import changed
from tests.harness.messages import text

WANTED = {"open table", "tables in threads"}
_OPEN_TABLES = "SELECT id, state FROM tournaments WHERE channel_id = ? ORDER BY id"
_OPTIONS = {"format": "table", "rules": "tavern", "target": "1000"}
_LONGEST_EVENING = 4 * 3_600


class OpenTables:
    def __init__(self, crowd, channel_name="evening"):
        self.crowd, self.server, self.rng = crowd, crowd.server, crowd.rng
        self.channel = crowd.guild.create_text_channel(channel_name)

    @property
    def places(self):
        return [each for each in (self.channel, *self.channel.threads) if self.crowd.match(each)]

    def held(self):
        rows = self.server.query(_OPEN_TABLES, self.channel.id)
        return [self.server.query(tournaments.load, key) for key, _ in rows]

    async def acts(self):
        return [await self.act()]

    async def act(self):
        crowd, user, chance = self.crowd, self.rng.choice(self.crowd.people), self.rng.random()
        tournament = self.server.tournament_in(self.channel)
        if chance < 0.03 or not tournament:
            when = self.rng.choice([{}, {"at": "in 1 minute"}, {"at": "in 2 minutes", "repeat": "weekly"}])
            options = _OPTIONS | when
            return await crowd.slash(crowd.mod if "repeat" in when else user, self.channel, "tournament", **options)
        if chance < 0.1 and (result := crowd.last_result(self.channel)):
            return await crowd.press(user, result, "Rematch")
        if (card := crowd.message(tournament, self.channel)) and (chance < 0.2 or not tournament.evening.began_at):
            return await crowd.press(user, card, "I'm in", "Ask", *(("I'm out", "Start") if chance > 0.8 else ()))
        return None

    def check(self, checked):
        """Nobody is seated twice or crowned, each table has a place to itself, and a card uses no contest's words."""
        live = [each.id for each in self.server.query(tournaments.all_live_in, self.channel.id)]
        for key in {*live, *changed(checked, self.server.query(_OPEN_TABLES, self.channel.id))}:
            tournament = self.server.query(tournaments.load, key)
            matches = self.server.query(tournaments.open_table_games, tournament)
            first_games = [match for match in matches if match.setup.seated_unasked]
            seated = Counter(match.players[seat].user_id for match in first_games for seat in _first_seats(match))
            assert all(times == 1 for user_id, times in seated.items() if user_id)
            assert {match.id for match in first_games} <= {each.game_id for _, each in tournament.undecided()}
            assert len({match.location.channel_id for match in first_games}) == len(first_games)
            assert tournament.champion is None
            assert sum(won for _, won in tournament.evening.wins) <= tournament.evening.games
            if card := self.crowd.message(tournament, self.channel):
                assert not any(word in text(card).lower() for word in CONTEST_WORDS)
            self.crowd.seen["open table"] += any(match.winners for match in first_games)
            in_threads = [
                match for match in first_games if match.thrown and match.location.channel_id != self.channel.id
            ]
            self.crowd.seen["tables in threads"] += sum(len(_first_seats(match)) for match in in_threads) > MAX_SEATS

    async def see_them_end(self):
        begun = {each.id for each in self.held() if each.evening.began_at}
        for _ in range(2):  # A lobby that closes after the first jump keeps its evening open for a while.
            await self.server.jump(_LONGEST_EVENING)
            await self.server.wait(60)
        assert not any(each.is_live for each in self.held() if each.id in begun)


class Party(OpenTables):
    """Once in a run, more visitors come than one table seats. The crowd joins them late."""

    def __init__(self, crowd):
        super().__init__(crowd, "party")
        crowd.visitors += [self.server.member(f"Visitor{number}", crowd.guild) for number in range(MAX_SEATS + 1)]

    async def acts(self):
        crowd, host = self.crowd, self.crowd.visitors[0]
        if not (tournament := self.server.tournament_in(self.channel)):
            is_time = crowd.wants("tables in threads") and self.rng.random() < 0.2
            return [await crowd.slash(host, self.channel, "tournament", **_OPTIONS)] if is_time else []
        if not (card := crowd.message(tournament, self.channel)):
            return []
        if tournament.evening.began_at:
            is_late = self.places and self.rng.random() < 0.05
            return [await crowd.press(self.rng.choice(crowd.people), card, "I'm in", "Ask")] if is_late else []
        if awaited := [each for each in crowd.visitors if tournament.number_of(each.id) is None]:
            return [await crowd.press(each, card, "I'm in") for each in awaited]
        return [await crowd.press(host, card, "Start")]


def _first_seats(match):
    return [seat for seat in range(len(match.players)) if seat not in match.seating.late]
