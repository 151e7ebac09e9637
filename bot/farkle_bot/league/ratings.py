"""Ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

START = 1_000
RIVALS_TO_SETTLE = 2
_DOUBT = 100.0
_LUCK = 150.0  # Dice decide much, so one game says little: a first win between equals is worth 20.
_DRIFT = 2.0


class Rating(msgspec.Struct, frozen=True, array_like=True):
    """`mu` is the estimated skill and `sigma` the doubt about it. `rivals` are the first few different opponents."""

    mu: float = float(START)
    sigma: float = _DOUBT
    games: int = 0
    rivals: tuple[int, ...] = ()

    @property
    def points(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        """True if the rating was earned against too few people to be compared with the rest."""
        return len(self.rivals) < RIVALS_TO_SETTLE


def rate(
    people: Sequence[int], ratings: Sequence[Rating], places: Sequence[int], capped: Collection[int] = ()
) -> dict[int, Rating]:
    """Return each person's rating after a game.

    A lower place is better, and equal places draw. The ratings of the `capped` cannot rise.
    """
    model = _model()
    teams = model.rate([[model.rating(rating.mu, rating.sigma)] for rating in ratings], ranks=list(places))
    after = {}
    for person, old, [new] in zip(people, ratings, teams, strict=True):
        rivals = dict.fromkeys(other for other in (*old.rivals, *people) if other != person)
        mu = min(new.mu, old.mu) if person in capped else new.mu
        after[person] = Rating(mu, new.sigma, old.games + 1, tuple(rivals)[:RIVALS_TO_SETTLE])
    return after


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce(mu=START, sigma=_DOUBT, beta=_LUCK, tau=_DRIFT)
