"""A sprint: everyone plays the same short run on the same dice, at once and in private."""

from collections.abc import Mapping

from farkle_bot.league import brackets
from farkle_bot.model import knockout
from farkle_bot.model.match import Kind, Match, Player
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Entrant, Phase, Run, Tournament

TURNS = 5
LASTS = 10 * 60


def begin(tournament: Tournament, now: float) -> Tournament:
    knockout.require_enough(tournament)
    return tournament.but(phase=Phase.PLAYING, closes_at=now + LASTS)


def admit(tournament: Tournament, entrant: Entrant, now: float) -> Tournament:
    """Someone who did not sign up may still play, while there is room and time."""
    knockout.require_live(tournament)
    if now >= (tournament.closes_at or 0):
        raise Refused(Why.TOURNAMENT_OVER)
    is_in = tournament.number_of(entrant.user_id or 0) in tournament.contenders
    return tournament if is_in else knockout.enter(tournament, entrant)


def require_fair_removal(tournament: Tournament, remover_id: int, user_id: int) -> None:
    """Nobody wins by removing a rival who has come to play."""
    if (
        remover_id != user_id
        and tournament.run_of(user_id)
        and tournament.number_of(remover_id) in tournament.contenders
    ):
        raise Refused(Why.OWN_TABLE)


def run_for(tournament: Tournament, player: Player, language: str) -> Match:
    return Match(
        guild_id=tournament.guild_id,
        channel_id=tournament.channel_id,
        kind=Kind.SPRINT,
        tournament_id=tournament.id,
        language=language,
        rules=tournament.rules,
        seed=tournament.seed,
        anchor=tournament.anchor,
        sealed_until=tournament.closes_at,
        players=(player,),
    )


def advance(tournament: Tournament, by_game: Mapping[int, Run], now: float) -> Tournament:
    """Take in the runs that have ended. When time is up, the rest count for what they have banked."""
    is_late = now >= (tournament.closes_at or 0)
    latest = ((run, by_game[run.game_id].but(entrant=run.entrant)) for run in tournament.runs)
    tournament = tournament.but(runs=tuple(new if new.ended or is_late else run for run, new in latest))
    if not is_late and finished(tournament) < len(tournament.contenders):
        return tournament
    table = ranking(tournament)
    leaders = [run.entrant for run in table if run.score == table[0].score]
    champion = brackets.roll_off(leaders, tournament.seed, tournament.anchor or 0) if len(table) > 1 else None
    return tournament.but(phase=Phase.FINISHED, champion=champion)


def finished(tournament: Tournament) -> int:
    return len(tournament.present(run.entrant for run in tournament.runs if run.ended))


def ranking(tournament: Tournament) -> list[Run]:
    """Those who played a turn, best first. The champion leads any equals."""
    played = (run for run in tournament.runs if run.turns and not tournament.entrants[run.entrant].withdrawn)
    return sorted(played, key=lambda run: (-run.score, run.entrant != tournament.champion, run.entrant))
