"""The arithmetic of a knockout: who sits with whom, and who goes through. Players are numbers."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count, islice

from farkle_bot.engine.dice import six_faces
from farkle_bot.engine.rules import MAX_SEATS

FEWEST_PLAYERS = 3
MOST_PLAYERS = 64
TABLE_SIZES = range(2, MAX_SEATS + 1)
AUTOMATIC = 0
"""In place of a table size, this leaves the size to `size_for`."""
_ROLL_OFF_TURN = 0  # A game's turns count from 1, so these dice are never its own.


def size_for(players: int, chosen: int = AUTOMATIC) -> int:
    """Return the table size that was chosen, or else the one that suits `players`.

    Up to eight play one game. More play two rounds, at the smallest tables whose winners fit at one such table.

    >>> size_for(5), size_for(9), size_for(16), size_for(17), size_for(64), size_for(64, chosen=2)
    (5, 3, 4, 5, 8, 2)
    """
    return chosen or (players if players <= MAX_SEATS else math.ceil(math.sqrt(players)))


def tables_for(players: int, size: int) -> int:
    """Return how many go through from a round of `players`, byes included.

    Head to head, that is a power of two, so that all the byes fall in the first round.

    >>> tables_for(13, 2), tables_for(13, 3), tables_for(13, 4)
    (8, 5, 4)
    """
    if size == 2:
        rounds = math.ceil(math.log2(players))
        return 1 << (rounds - 1)
    return math.ceil(players / size)


def rounds_for(players: int, size: int) -> int:
    """Return how many rounds it takes to leave one of `players`."""
    return 0 if players < 2 else 1 + rounds_for(tables_for(players, size), size)


def games_for(players: int, size: int) -> int:
    """Return how many games it takes to leave one of `players`."""
    if players < 2:
        return 0
    through = tables_for(players, size)
    return min(through, players - through) + games_for(through, size)


def draw(players: Sequence[int], size: int, past_byes: Iterable[int] = ()) -> list[tuple[int, ...]]:
    """Return a round's tables, as even as they can be. A table of one is a bye.

    Players sit in the order given, so the winners of neighbouring tables meet. Byes go to those who have had fewest.

    >>> draw(range(5), 2), draw(range(5), 4)
    ([(3, 4), (0,), (1,), (2,)], [(0, 1, 2), (3, 4)])
    """
    through = tables_for(len(players), size)
    byes_had = Counter(past_byes)
    bye_count = max(0, 2 * through - len(players))
    byes = sorted(players, key=lambda player: byes_had[player])[:bye_count]
    games = through - len(byes)
    seats, spare = divmod(len(players) - len(byes), games)
    queue = (player for player in players if player not in byes)
    sizes = [seats + 1] * spare + [seats] * (games - spare)
    tables = [tuple(islice(queue, each)) for each in sizes]
    return tables + [(player,) for player in byes]


def roll_off(tied: Sequence[int], seed: bytes, anchor: int) -> int:
    """Return the winner of a tie. Each throws six dice from the game's seed, and the highest sum wins.

    Those who share the highest sum throw again.
    """
    throws = (sum(six_faces(seed, anchor, _ROLL_OFF_TURN, roll)) for roll in count(1))
    while len(tied) > 1:
        sums = {player: next(throws) for player in tied}
        tied = [player for player in tied if sums[player] == max(sums.values())]
    return tied[0]
