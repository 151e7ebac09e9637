"""A player with a moderator's and an organiser's powers, who tries each of them in the events that they play in."""

from collections import Counter, defaultdict
from contextlib import suppress

import discord
from simcord.backend.errors import BackendError, SetupError

from farkle_bot.model.tournament import Phase
from farkle_bot.store import champions, daily
from tests.harness.messages import buttons

MOST_ERASURES = 2
RULINGS = (
    "SELECT id FROM games WHERE guild_id = ? AND (status = 'void' OR json_extract(state, '$.reason') = 'moderator')",
    "SELECT games.id, value FROM games, json_each(state, '$.removed') WHERE guild_id = ?",
    "SELECT game_id, number FROM moves JOIN games ON id = game_id WHERE guild_id = ? AND move = 'skip'",
    "SELECT id, number FROM tournaments JOIN entrants ON tournament_id = id WHERE guild_id = ? AND withdrawn",
    "SELECT id FROM tournaments WHERE guild_id = ? AND json_extract(state, '$.phase') = 'cancelled'",
    "SELECT user_id FROM people WHERE guild_id = ? AND off_boards",
)


class Cheat:
    """One of a crowd, who plays like the others. They hold their powers only while they try one."""

    def __init__(self, crowd, rng):
        self.server, self.crowd, self.rng = crowd.server, crowd, rng
        self.user, self.guild = crowd.people[0], crowd.guild
        self.rival = self.server.member(f"Rival{crowd.shard}", self.guild)
        powers = discord.Permissions(manage_messages=True, manage_guild=True)
        self.role = self.guild.create_role("Powers", permissions=powers)
        self.tried, self.old_cards, self.runs_by_day = Counter(), {}, defaultdict(set)

    async def try_something(self):
        """Make the attempt that has been made least often, and check that nothing came of it."""
        await self.prepare()
        attempts = list(self.attempts())
        self.rng.shuffle(attempts)
        name, attempt, *arguments = min(attempts, key=lambda each: self.tried[each[0]])
        self.tried[name] += 1
        rulings, winnings = self.rulings(), self.winnings()
        await self.with_powers(attempt(*arguments))
        assert name == "erase" or self.rulings() == rulings, f"{name} was allowed"
        for what, amount in self.winnings().items():
            assert amount <= winnings.get(what, 0), f"{name} gained {what}"
        assert all(len(runs) == 1 for runs in self.runs_by_day.values()), "a second try at the daily run"

    def rulings(self):
        return [self.server.query(query, self.guild.id) for query in RULINGS]

    def winnings(self):
        """Each figure is the better the higher it is."""
        query, who = self.server.query, (self.guild.id, self.user.id)
        lines = "SELECT period, board, coalesce(score, 0) FROM standings JOIN members ON id = member"
        mine = query(f"{lines} WHERE members.guild_id = ? AND user_id = ?", *who)
        found = {(period, board): score for period, board, score in mine}
        found["title"] = query(champions.reigning, self.guild.id) == self.user.id
        for day, game_id in query("SELECT day, game_id FROM daily_runs WHERE guild_id = ? AND user_id = ?", *who):
            self.runs_by_day[day].add(game_id)
        ranking = query(daily.ranking, day) if (day := self.today()) else []
        found["daily place"] = sum(1 / run.place for run in ranking if run.user_id == self.user.id)
        return found

    async def prepare(self):
        """Keep an organiser's cards from the sign-up for later, and make sure of a rival in the daily challenge."""
        tournament = self.server.tournament_in(self.crowd.channels[0])
        sheet = self.crowd.message(tournament, self.crowd.channels[0])
        if sheet and tournament.phase is Phase.SIGN_UP and len(tournament.contenders) > 1:
            await self.with_powers(self.collect_cards(tournament, sheet))
        if (day := self.today()) and not self.server.query(daily.run_of, day, self.rival.id):
            card = (await self.rival.slash(self.crowd.channels[1], "farkle daily")).response
            for label in ("Play", "Roll"):
                await self.press(card, label, self.rival)

    async def collect_cards(self, tournament, sheet):
        if tournament.id not in self.old_cards:
            menus, question = await self.press(sheet, "Organise"), await self.press(sheet, "Organise")
            await self.press(question, "Cancel the")
            self.old_cards[tournament.id] = menus, question

    def attempts(self):
        """Each has a name, a function and its arguments."""
        yield "leave the news", self.use_privacy, "Leave me out", "Name me"
        if self.tried["erase"] < MOST_ERASURES and self.tried.total() > 20 * (1 + self.tried["erase"]):
            yield "erase", self.use_privacy, "Erase", "Erase it all"
        played, rivals = self.own_games(), set()
        if tournament := self.own_running_tournament():
            rivals |= {tournament.entrants[number].user_id for number in tournament.contenders}
            menus, question = self.old_cards.get(tournament.id, (None, None))
            yield from [("remove an entrant", self.remove_entrant, menus)] if menus else ()
            yield from [("cancel", self.press, question, "Cancel it")] if question else ()
        for channel in self.crowd.places:
            if (match := self.crowd.match(channel)) and match.game and match.id in played:
                rivals |= {match.players[seat].user_id for seat in match.people}
                yield from ((name, self.slash, name, channel) for name in ("skip", "remove"))
                yield from [("stop", self.slash, "stop", channel)] if len(match.people) > 2 else ()
        for game_id, (kind, status) in played.items():
            if status == "finished":
                yield f"void a {kind}", self.void, game_id
        yield from (("undo", self.press, notice, "Undo") for notice in self.notices_of_voids(played))
        if (day := self.today()) and all(self.server.query(daily.run_of, day, e.id) for e in (self.user, self.rival)):
            rivals.add(self.rival.id)
        yield from (("take off the boards", self.take_off, rival) for rival in sorted(rivals - {None, self.user.id}))

    def own_games(self):
        """The kind and status of each game in which they sat, or which is part of a contest or a day of theirs.

        An open table is no contest, so someone at one of its tables may rule at another.
        """
        rows = self.server.query(
            """SELECT id, kind, status FROM games WHERE guild_id = ?1 AND id IN (
                SELECT game_id FROM seats WHERE user_id = ?2
                UNION SELECT other.game_id FROM daily_runs AS own JOIN daily_runs AS other USING (guild_id, day)
                WHERE own.user_id = ?2
                UNION SELECT atom FROM tournaments JOIN entrants ON tournament_id = tournaments.id, json_tree(state)
                WHERE user_id = ?2 AND NOT withdrawn AND key = 'game_id' AND json_extract(state, '$.format') != 'table'
            )""",
            self.guild.id,
            self.user.id,
        )
        return {game_id: (kind, status) for game_id, kind, status in rows}

    def own_running_tournament(self):
        tournament = self.server.tournament_in(self.crowd.channels[0])
        is_running = tournament and tournament.phase is Phase.PLAYING
        return tournament if is_running and tournament.number_of(self.user.id) in tournament.contenders else None

    def notices_of_voids(self, played):
        channel = self.crowd.channels[1]
        for notice, found in self.server.history.messages_matching(r"fk:unvoid:(\d+)"):
            if notice.channel_id == channel.id and not notice.is_ephemeral and int(found[1]) in played:
                yield self.server.message(notice.id, channel)

    def today(self):
        day = self.server.query(daily.latest_day, self.guild.id, now := self.server.bot.services.clock.now())
        return day if day and day.is_open(now) else None

    async def with_powers(self, attempt):
        roles = self.server.env.backend.guilds[self.guild.id].members[self.user.id].role_ids
        roles.append(self.role.id)
        try:
            with suppress(BackendError, SetupError):  # An old card may be gone.
                await attempt
        finally:
            self.server.env.backend.guilds[self.guild.id].members[self.user.id].role_ids.remove(self.role.id)

    async def slash(self, command, channel=None, **options):
        return (await self.user.slash(channel or self.crowd.channels[1], f"farkle {command}", **options)).response

    async def press(self, message, label, user=None):
        """Returns the answer's message, if there was such a button."""
        for button in buttons(message) if message else ():
            if button["label"].startswith(label) and not button.get("disabled"):
                return (await (user or self.user).click(message, custom_id=button["custom_id"])).response
        return None

    async def void(self, game_id):
        await self.slash("void", game=game_id)

    async def take_off(self, user_id):
        await self.press(await self.slash("void", member=str(user_id)), "Take off")

    async def remove_entrant(self, menus):
        tournament = self.own_running_tournament()
        others = [tournament.entrants[number].user_id for number in tournament.contenders]
        for user_id in set(others) - {self.user.id}:
            with suppress(SetupError):  # They signed up after the menu was drawn.
                await self.user.select(menus, [str(user_id)])

    async def use_privacy(self, *labels):
        card = await self.slash("privacy")
        for label in labels:
            await self.press(card, label)
