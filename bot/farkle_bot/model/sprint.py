"""A sprint: everyone plays the same short run on the same dice, at once and in private."""

import math
from collections.abc import Mapping

from farkle_bot.league import brackets
from farkle_bot.model import knockout
from farkle_bot.model.location import Location, Reach
from farkle_bot.model.match import Kind, Match, Player
from farkle_bot.model.match_parts import DiceSource
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.timing import Connection, Moment
from farkle_bot.model.tournament import Entrant, Phase, Run, Tournament

TURNS = 5
LASTS = 10 * 60
LONGEST_GAP = 30 * 60
"""After a longer time without the bot its players have gone, and what they had banked stands."""
_SHORTEST_GAP = 2
"""A correction of the calendar can look like a gap this long."""


def begin(tournament: Tournament, now: float) -> Tournament:
    knockout.require_enough(tournament)
    return tournament.but(phase=Phase.PLAYING, closes_at=now + LASTS)


def admit(tournament: Tournament, entrant: Entrant) -> Tournament:
    """Someone who did not sign up may still play, while there is room and time."""
    knockout.require_live(tournament)
    if tournament.phase is not Phase.PLAYING:
        raise Refused(Why.TOURNAMENT_OVER)
    is_in = tournament.number_of(entrant.user_id or 0) in tournament.contenders
    return tournament if is_in else knockout.enter(tournament, entrant)


def run_for(tournament: Tournament, player: Player, language: str) -> Match:
    return Match(
        kind=Kind.SPRINT,
        tournament_id=tournament.id,
        rules=tournament.rules,
        players=(player,),
        location=Location(
            guild_id=tournament.guild_id, channel_id=tournament.channel_id, reach=Reach.PRIVATE, language=language
        ),
        dice=DiceSource(seed=tournament.seed, anchor=tournament.anchor, sealed_until=tournament.closes_at),
    )


def advance(tournament: Tournament, by_game: Mapping[int, Run], now: Moment, connection: Connection) -> Tournament:
    """Take in the runs that have ended. When time is up, the rest count for what they have banked."""
    is_connected = connection.since < math.inf
    if is_connected:
        tournament = _with_gap_given_back(tournament, now, connection)
    is_late = is_connected and now.calendar >= (tournament.closes_at or 0)
    runs = []
    for run in tournament.runs:
        latest = by_game[run.game_id].but(entrant=run.entrant)
        runs.append(latest if latest.ended or is_late or tournament.entrants[run.entrant].withdrawn else run)
    tournament = tournament.but(runs=tuple(runs))
    if not is_late and finished(tournament) < len(tournament.contenders):
        return tournament
    return tournament.but(phase=Phase.FINISHED, champion=_champion(tournament))


def with_ruling(tournament: Tournament, ruled: Run) -> Tournament:
    """Take in that one of its runs was voided, or restored."""
    runs = (ruled.but(entrant=run.entrant) if run.game_id == ruled.game_id else run for run in tournament.runs)
    tournament = tournament.but(runs=tuple(runs))
    return tournament.but(champion=_champion(tournament)) if tournament.phase is Phase.FINISHED else tournament


def finished(tournament: Tournament) -> int:
    return len(tournament.present(run.entrant for run in tournament.runs if run.ended))


def ranking(tournament: Tournament) -> list[Run]:
    """Return the runs that had a turn, best first. The champion leads any equals."""
    played = (run for run in tournament.runs if run.turns and not tournament.entrants[run.entrant].withdrawn)
    return sorted(played, key=lambda run: (-run.score, run.entrant != tournament.champion, run.entrant))


def _with_gap_given_back(tournament: Tournament, now: Moment, connection: Connection) -> Tournament:
    """Move the close back by the time that the bot has been down, asleep or cut off since it last looked."""
    closes_at = tournament.closes_at or 0
    last = tournament.attended_at or Moment(calendar=closes_at - LASTS, steady=0)
    attended_for = max(0, now.steady - max(last.steady, connection.since))
    gap = now.calendar - last.calendar - attended_for
    return tournament.but(
        attended_at=now, closes_at=closes_at + gap if _SHORTEST_GAP < gap <= LONGEST_GAP else closes_at
    )


def _champion(tournament: Tournament) -> int | None:
    """Return the winner, if two played. One who then withdrew counts, or a loser could deny the winner the title."""
    table = ranking(tournament)
    played = [run for run in tournament.runs if run.turns and run.entrant not in tournament.removed]
    if not table or len(played) < 2:
        return None
    leaders = sorted(run.entrant for run in table if run.score == table[0].score)
    return brackets.roll_off(leaders, tournament.seed, tournament.anchor or 0)
