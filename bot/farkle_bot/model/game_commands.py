"""Which of a channel's games a command means."""

from collections.abc import Sequence
from enum import StrEnum

from farkle_bot.engine.errors import Refusal
from farkle_bot.model import timing
from farkle_bot.model.actor import Actor
from farkle_bot.model.match import Match


class GameCommand(StrEnum):
    """A command that needs a game. Each value is the action of the button that does it for a chosen one."""

    LEAVE = "resign"
    STOP = "stop-game"
    BOARD = "board"
    SKIP = "skip"
    REMOVE = "remove"
    RULES = "rules-of"
    ODDS = "odds-of"
    SCORE = "score-of"
    REVIEW = "review"
    VERIFY = "verify"
    VOID = "void"


class WhichGame(Refusal):
    """The command could mean any of `matches`. Its other options are `arguments`."""

    def __init__(self, command: GameCommand, matches: Sequence[Match], *arguments: object) -> None:
        super().__init__(command)
        self.command = command
        self.matches = matches
        self.arguments = arguments


def open_game(command: GameCommand, actor: Actor, here: Sequence[Match], named_id: int = 0) -> Match | None:
    """Return the open game that the actor means, or raise `WhichGame`. `named_id` is a player whom they named.

    Where no game suits the command, this gives the first public one, whose own refusal says what is wrong.
    """
    public = [match for match in here if not match.location.is_private]
    own = games_of(actor.user_id, here)
    if command is GameCommand.REMOVE:
        meant = games_of(named_id, here) if named_id else public
    elif command is GameCommand.SKIP:
        meant = [match for match in public if match.game]
    elif command is GameCommand.STOP and actor.is_moderator:
        meant = [match for match in here if match in public or match in own]
    elif command in (GameCommand.LEAVE, GameCommand.STOP):
        meant = own
    else:
        meant = own or public
    if len(meant) > 1:
        raise WhichGame(command, meant, *([named_id] if named_id else []))
    return next(iter(meant or public), None)


def game_for_rules(command: GameCommand, actor: Actor, here: Sequence[Match], *arguments: object) -> Match | None:
    """Return an open game whose rules the actor means. Games with the same rules need no question."""
    try:
        return open_game(command, actor, here)
    except WhichGame as question:
        if len({match.rules for match in question.matches}) > 1:
            raise WhichGame(command, question.matches, *arguments) from None
        return question.matches[0]


def ended_game(command: GameCommand, actor: Actor, ended: Sequence[Match]) -> Match | None:
    """Return the ended game that the actor means, or raise `WhichGame`. The last to end comes first in `ended`.

    Someone who played lately means their own game. A moderator is asked before voiding a game that they cannot see.
    """
    seen = [match for match in ended if match.is_shown_to(actor.user_id) or match.seat_of(actor.user_id) is not None]
    meant = _latest(seen)
    if command is GameCommand.VOID:
        if unseen := [match for match in _latest(ended) if match not in seen]:
            raise WhichGame(command, meant + unseen)
    elif own := next((match for match in seen if match.seat_of(actor.user_id) is not None), None):
        meant = [own] if own in meant else [own, *meant]
    if len(meant) > 1:
        raise WhichGame(command, meant)
    return next(iter(meant), None)


def games_of(user_id: int, matches: Sequence[Match]) -> list[Match]:
    """Return the games in which this user still has a seat, and the lobbies that wait for them."""
    return [
        match
        for match in matches
        if match.seat_of(user_id) in match.people or (match.game is None and user_id in match.seating.invited)
    ]


def _latest(ended: Sequence[Match]) -> list[Match]:
    """Return the games that ended within 15 minutes of the last, unless one of their players has ended a later one."""
    latest: list[Match] = []
    later_players: set[int] = set()
    for match in ended:
        players = {player.user_id for player in match.players if player.user_id}
        if players.isdisjoint(later_players) and ended[0].timer.active_at - match.timer.active_at < timing.IDLE:
            latest.append(match)
        later_players |= players
    return latest
