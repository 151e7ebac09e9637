"""A person's running figures, game after game: ratings, streaks, totals and achievements."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

import msgspec

from farkle_bot.league import achievements
from farkle_bot.league.achievements import Feat, feats_where
from farkle_bot.league.ratings import Rating, rate
from farkle_bot.league.tally import Tally

RATED_MEETINGS = 3
"""At most this many games between the same two people are rated in any `MEETING_HOURS`."""
MEETING_HOURS = 20  # Short of a day, so that last night's games do not spoil tonight's.


class Form(msgspec.Struct, frozen=True, array_like=True):
    """A person's results against one kind of opponent. A streak counts wins in a row."""

    games: int = 0
    wins: int = 0
    draws: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, tally: Tally) -> "Form":
        streak = self.streak + 1 if tally.won else 0
        return Form(
            self.games + 1, self.wins + tally.won, self.draws + tally.drew, streak, max(streak, self.best_streak)
        )


class Totals(msgspec.Struct, frozen=True, array_like=True):
    """Sums of the tallies' fields of the same names."""

    turns: int = 0
    points: int = 0
    rolls: int = 0
    farkles: int = 0
    expected_farkles: float = 0.0
    hot_dice: int = 0

    def after(self, tally: Tally) -> "Totals":
        return Totals(*(getattr(self, name) + getattr(tally, name) for name in self.__struct_fields__))


class Career(msgspec.Struct, frozen=True, array_like=True):
    """A person as one game left them. Stored as a JSON array: a field may be added at the end, with a default.

    `meetings` are the opponent and the time of each recent rated meeting.
    """

    people: Form = Form()
    computers: Form = Form()
    feats: int = 0
    lifetime: Rating = Rating()
    season: int = 1
    seasonal: Rating = Rating()
    meetings: tuple[tuple[int, int], ...] = ()
    totals: Totals = Totals()

    def rating_in(self, season: int) -> Rating:
        return self.seasonal if season == self.season else Rating()


class GameContext(NamedTuple):
    """What a career needs to know about a game beside its tallies."""

    ended_at: float
    season: int
    against_people: bool
    rated: bool


def advance(
    careers: Mapping[int, Career],
    tallies: Mapping[int, Tally],
    context: GameContext,
    stood_in: Collection[int] = (),
    unrated: Collection[int] = (),
) -> dict[int, Career]:
    """Return the careers of a game's people after it.

    Those for whom a computer `stood_in` can lose rating, but gain none. The `unrated` change nobody's rating.
    """

    @cache
    def rated_among(people: tuple[int, ...]) -> tuple[dict[int, Rating], dict[int, Rating]]:
        places = [tallies[person].place for person in people]
        lifetime = [careers[person].lifetime for person in people]
        seasonal = [careers[person].rating_in(context.season) for person in people]
        after = rate(people, lifetime, places, stood_in)
        return after, after if seasonal == lifetime else rate(people, seasonal, places, stood_in)

    now = int(context.ended_at)
    advanced = {}
    for person, career in careers.items():
        lifetime, seasonal = career.lifetime, career.rating_in(context.season)
        meetings = [(opponent, met_at) for opponent, met_at in career.meetings if now - met_at < MEETING_HOURS * 3_600]
        met = [opponent for opponent, _ in meetings]
        # Each is rated as if those whom they have met too often had not been at the table.
        table = tuple(other for other in careers if met.count(other) < RATED_MEETINGS and other not in unrated)
        if context.rated and person in table and len(table) > 1:
            lifetime, seasonal = (ratings[person] for ratings in rated_among(table))
            meetings += [(other, now) for other in table if other != person]
        people, computers = career.people, career.computers
        if context.against_people:
            people = people.after(tallies[person])
        else:
            computers = computers.after(tallies[person])
        feats = career.feats | tallies[person].feats | _milestones(people, computers)
        totals = career.totals.after(tallies[person])
        advanced[person] = Career(people, computers, feats, lifetime, context.season, seasonal, tuple(meetings), totals)
    return advanced


def _milestones(people: Form, computers: Form) -> int:
    return feats_where(
        {
            Feat.FIRST_WIN: people.wins + computers.wins > 0,
            Feat.HAT_TRICK: people.streak >= achievements.HAT_TRICK_WINS,
            Feat.UNSTOPPABLE: people.streak >= achievements.UNSTOPPABLE_WINS,
            Feat.REGULAR: people.games + computers.games >= achievements.REGULAR_GAMES,
            Feat.OLD_HAND: people.games + computers.games >= achievements.OLD_HAND_GAMES,
        }
    )
