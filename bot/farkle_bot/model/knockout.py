"""What happens to a tournament. Each function takes a tournament and returns the next one, or refuses."""

from collections.abc import Mapping
from random import Random

from farkle_bot.engine.moves import Ending
from farkle_bot.league import brackets
from farkle_bot.league.brackets import AUTOMATIC, TABLE_SIZES
from farkle_bot.model.match import Match, Status
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Cause, Entrant, Outcome, Pairing, Phase, Place, Tournament

SIGN_UP_LASTS = 7 * 24 * 3600
FALLBACK_TIMER = 180
"""The turn timer in a server that has none. Without one, a no-show would hold everybody up."""


def join(tournament: Tournament, entrant: Entrant) -> Tournament:
    _require_sign_up(tournament)
    return enter(tournament, entrant)


def enter(tournament: Tournament, entrant: Entrant) -> Tournament:
    if (number := tournament.number_of(entrant.user_id or 0)) is not None:
        if tournament.entrants[number].withdrawn:
            raise Refused(Why.WAS_A_JUDGE if number in tournament.judges else Why.WAS_REMOVED)
        raise tournament.refusal(Why.ALREADY_ENTERED)
    if len(tournament.contenders) >= tournament.most:
        raise tournament.refusal(Why.TOURNAMENT_FULL, n=tournament.most)
    return tournament.but(entrants=(*tournament.entrants, entrant))


def leave(tournament: Tournament, user_id: int) -> Tournament:
    """Take back a sign-up. Unlike withdrawing, it leaves no trace and may be undone."""
    _require_sign_up(tournament)
    if tournament.number_of(user_id) not in tournament.contenders:
        raise tournament.refusal(Why.NOT_ENTERED)
    return tournament.but(entrants=tuple(each for each in tournament.entrants if each.user_id != user_id))


def withdraw(tournament: Tournament, user_id: int, *, by_another: bool = False) -> Tournament:
    """Take a player out for good. Any game that they are playing is then resigned."""
    number = contender(tournament, user_id)
    entrants = list(tournament.entrants)
    entrants[number] = entrants[number].but(withdrawn=True)
    removed = (number,) if by_another and tournament.phase is Phase.PLAYING else ()  # Numbers shift until then.
    return tournament.but(entrants=tuple(entrants), removed=tournament.removed + removed)


def contender(tournament: Tournament, user_id: int) -> int:
    require_live(tournament)
    if (number := tournament.number_of(user_id)) is None or number not in tournament.contenders:
        raise Refused(Why.NOT_A_CONTENDER)
    return number


def remove(tournament: Tournament, remover: Entrant, user_id: int) -> Tournament:
    by_another = user_id != remover.user_id
    return withdraw(with_judge(tournament, remover) if by_another else tournament, user_id, by_another=by_another)


def require_neutral(tournament: Tournament, user_id: int) -> None:
    if tournament.is_played_by(user_id):
        raise Refused(Why.OWN_TOURNAMENT)


def with_judge(tournament: Tournament, judge: Entrant) -> Tournament:
    """Let someone who is not playing rule on it. A running sprint takes latecomers, so it must keep them out."""
    require_neutral(tournament, judge.user_id or 0)
    takes_latecomers = tournament.is_sprint and tournament.phase is Phase.PLAYING
    if not takes_latecomers or tournament.number_of(judge.user_id or 0) is not None:
        return tournament
    entrants = (*tournament.entrants, judge.but(withdrawn=True))
    return tournament.but(entrants=entrants, judges=(*tournament.judges, len(tournament.entrants)))


def resize(tournament: Tournament, size: int) -> Tournament:
    _require_sign_up(tournament)
    if size not in (AUTOMATIC, *TABLE_SIZES):
        raise Refused(Why.TABLE_SIZE)
    return tournament.but(table_size=size)


def begin(tournament: Tournament, rng: Random, threads: bool) -> Tournament:
    """Draw the first round by lot."""
    require_enough(tournament)
    players = tournament.contenders
    rng.shuffle(players)
    size = brackets.size_for(len(players), tournament.table_size)
    return _with_round(tournament.but(phase=Phase.PLAYING, threads=threads, table_size=size), players)


def cancel(tournament: Tournament, cause: Cause) -> Tournament:
    """A tournament that has already ended stays as it is."""
    return tournament.but(phase=Phase.CANCELLED, cause=cause) if tournament.is_live else tournament


def cancel_by_hand(tournament: Tournament, cause: Cause, user_id: int) -> Tournament:
    """Once an open table has begun, its games are for their players to stop."""
    require_neutral(tournament, user_id)
    if not tournament.is_contest:
        _require_sign_up(tournament)
    return cancel(tournament, cause)


def advance(tournament: Tournament, matches: Mapping[Place, Match | None], now: float) -> Tournament:
    """Take in how the undecided tables stand, and draw the next round or crown a champion if they are done."""
    if tournament.phase is Phase.SIGN_UP and not tournament.starts_at and now >= tournament.sign_up_until:
        return cancel(tournament, Cause.NEVER_BEGAN)
    if tournament.phase is not Phase.PLAYING:
        return tournament
    for place, pairing in tournament.undecided():
        if (match := matches.get(place)) is None:
            tournament = tournament.with_pairing(place, _without_the_withdrawn(tournament, pairing))
            continue
        if match.location.channel_id == tournament.channel_id:
            if match.status is Status.CALLED_OFF or match.is_stranded:
                return cancel(tournament, Cause.CHANNEL_LOST)
            if pairing.thread_id:
                pairing = pairing.but(thread_id=None, thread_failed=True)
        tournament = tournament.with_pairing(place, _as_played(pairing, match))
    if tournament.undecided():
        return tournament
    if len(through := tournament.contenders) > 1:
        return _with_round(tournament, through)
    return tournament.but(phase=Phase.FINISHED, champion=_champion(tournament))


def with_ruling(tournament: Tournament, match: Match) -> Tournament:
    """Take in that one of its games was voided, or restored. Later tables stand, so that an Undo brings all back."""
    is_void = match.status is Status.VOID
    rounds = tuple(
        tuple(pairing.but(void=is_void) if pairing.game_id == match.id else pairing for pairing in tables)
        for tables in tournament.rounds
    )
    tournament = tournament.but(rounds=rounds)
    return tournament.but(champion=_champion(tournament)) if tournament.phase is Phase.FINISHED else tournament


def require_live(tournament: Tournament) -> None:
    if not tournament.is_live:
        raise tournament.refusal(Why.TOURNAMENT_OVER)


def require_enough(tournament: Tournament) -> None:
    _require_sign_up(tournament)
    if (players := len(tournament.contenders)) < tournament.fewest:
        raise Refused(Why.TOO_FEW, players=players, n=tournament.fewest)


def _require_sign_up(tournament: Tournament) -> None:
    require_live(tournament)
    if tournament.phase is not Phase.SIGN_UP:
        raise tournament.refusal(Why.TOURNAMENT_BEGUN)


def _champion(tournament: Tournament) -> int | None:
    """Return the last one standing, if they won a table by play and came through none that is void."""
    if not (through := tournament.contenders):
        return None
    wins = tournament.wins_of(through[0])
    has_earned_it = any(each.was_won_by_play for each in wins) and not any(each.void for each in wins)
    return through[0] if has_earned_it else None


def _with_round(tournament: Tournament, players: list[int]) -> Tournament:
    byes = (each.players[0] for tables in tournament.rounds for each in tables if each.outcome is Outcome.BYE)
    tables = tuple(
        Pairing(players=table) if len(table) > 1 else Pairing(players=table, outcome=Outcome.BYE, winner=table[0])
        for table in brackets.draw(players, tournament.table_size, byes)
    )
    return tournament.but(rounds=(*tournament.rounds, tables))


def _without_the_withdrawn(tournament: Tournament, pairing: Pairing) -> Pairing:
    present = tournament.present(pairing.players)
    if len(present) > 1:
        return pairing.but(players=tuple(present))
    return pairing.but(outcome=Outcome.WALKOVER, winner=present[0] if present else None)


def _as_played(pairing: Pairing, match: Match) -> Pairing:
    """Return the table as its game leaves it. One whose game was called off waits for a new one, in the channel."""
    game = match.game
    if match.is_open or game is None:
        left = tuple(player for seat, player in enumerate(pairing.players) if seat not in match.people)
        return pairing.but(paused=match.timer.paused is not None, left=left)
    if match.status is Status.CALLED_OFF:
        return Pairing(players=tuple(pairing.players[seat] for seat in game.playing), thread_failed=True)
    pairing = pairing.but(paused=False, left=(), scores=tuple(seat.score for seat in game.seats))
    if match.nobody_came:
        return pairing.but(outcome=Outcome.NO_SHOW)
    top = max(pairing.scores[seat] for seat in game.playing)
    leaders = list(game.winners or (seat for seat in game.playing if pairing.scores[seat] == top))
    outcome = Outcome.ROLL_OFF if len(leaders) > 1 else Outcome.WON
    if outcome is Outcome.WON and match.is_uncontested:
        outcome = Outcome.WALKOVER
        pairing = pairing.but(scores=())
    elif game.previous and game.previous.ending is Ending.ALL_ALIKE:
        outcome = Outcome.ALL_ALIKE
    seat = brackets.roll_off(leaders, match.dice.seed, match.dice.anchor or 0)
    return pairing.but(outcome=outcome, winner=pairing.players[seat], unplayed=seat in match.seating.yet_to_roll)
