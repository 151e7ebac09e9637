"""Rules and tournaments at their wordiest."""

from dataclasses import replace
from random import Random

from farkle_bot.engine.presets import PRESETS
from farkle_bot.model import knockout
from farkle_bot.model.tournament import Cause, Entrant, Outcome, Phase, Tournament

WORDY = replace(PRESETS["zilch"], opening=1_000, piggyback=True, must_roll_hot_dice=True, final_round=False)
BIG_ID = 2**63 - 1


def signed_up(names, size):
    entrants = tuple(Entrant(BIG_ID - number, name) for number, name in enumerate(names))
    return Tournament(
        id=BIG_ID,
        guild_id=1,
        channel_id=1,
        rules=WORDY,
        timer=7 * 86_400 - 1,
        table_size=size,
        organiser=entrants[0],
        entrants=entrants,
    )


def stages(tournament):
    """Sign-up, and then each round at its wordiest: being played, and decided."""
    yield tournament
    tournament = knockout.begin(tournament, Random(1), threads=True)
    while tournament.phase is Phase.PLAYING:
        undecided = list(tournament.undecided())
        for place, pairing in undecided:
            tournament = tournament.with_pairing(place, pairing.but(game_id=1, thread_id=BIG_ID, paused=True))
        yield tournament
        yield tournament.but(entrants=tuple(Entrant(each.user_id, each.name, True) for each in tournament.entrants))
        for place, pairing in undecided:
            scores = (20_000,) * len(pairing.players)
            decided = pairing.but(outcome=Outcome.INTERRUPTED, winner=pairing.players[0], scores=scores)
            tournament = tournament.with_pairing(place, decided)
        yield tournament
        yield knockout.cancel(tournament, Cause.MODERATOR)
        tournament = knockout.advance(tournament, {}, 0)
    yield tournament
