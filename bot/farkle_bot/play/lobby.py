"""Seating a match. Each function takes a match and gives the next one, or refuses."""

from itertools import count

from farkle_bot.ai.levels import Level
from farkle_bot.engine.game import new_game
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.play.refusals import GameOver, NoSeat, NotAllowed, NotSeated, StaleClick
from farkle_bot.play.world import Chance
from farkle_bot.store.match import Match, Player, Reason, Status


def join(match: Match, player: Player, chance: Chance) -> Match:
    _require_lobby(match)
    if player.user_id is not None and match.seat_of(player.user_id) is not None:
        raise NoSeat("You are already in this game.")
    _require_room(match)
    invited = tuple(user for user in match.invited if user != player.user_id)
    joined = match.but(players=(*match.players, player), invited=invited)
    return begin(joined, chance) if match.invited and not invited else joined


def leave(match: Match, user_id: int) -> Match:
    """The next person becomes host if the host leaves; the last one out closes the lobby."""
    _require_lobby(match)
    if match.seat_of(user_id) is None:
        raise NotSeated("You are not in this game. Press Join to take a seat.")
    left = match.but(players=tuple(player for player in match.players if player.user_id != user_id))
    return left if left.people else left.but(status=Status.CALLED_OFF, reason=Reason.UNPLAYED, invited=())


def add_computer(match: Match, level: Level) -> Match:
    _require_room(match)
    taken = {player.name for player in match.players}
    names = (f"{level.title()} computer" + (f" {number}" if number > 1 else "") for number in count(1))
    return match.but(players=(*match.players, Player(None, next(n for n in names if n not in taken), level)))


def remove_computer(match: Match) -> Match:
    computers = [seat for seat, player in enumerate(match.players) if player.level]
    if not computers:
        raise StaleClick("There is no computer left to remove.")
    return match.but(players=match.players[: computers[-1]] + match.players[computers[-1] + 1 :])


def as_host(match: Match, user_id: int) -> Match:
    """The same lobby, if this user is its host."""
    _require_lobby(match)
    if match.seat_of(user_id) != match.people[0]:
        raise NotAllowed("Only the host, marked 👑, can do that.")
    return match


def begin(match: Match, chance: Chance) -> Match:
    """Draw the first player by lot. Whether there are hints is fixed here."""
    first = chance.first_seat(len(match.players))
    game = new_game(match.rules, [player.level is not None for player in match.players], first)
    hints = match.hints or (len(match.people) == 1 and match.sealed_until is None)
    return match.but(status=Status.PLAYING, game=game, first=first, hints=hints, invited=())


def rematch(ended: Match, fresh: Match, chance: Chance) -> Match:
    """Seat the same computers at `fresh`, and await the other people: nobody is put in a game unasked."""
    for player in ended.players:
        if player.level:
            fresh = add_computer(fresh, player.level)
    others = (player.user_id for player in ended.players)
    invited = tuple(user for user in others if user is not None and fresh.seat_of(user) is None)
    return fresh.but(invited=invited) if invited else begin(fresh, chance)


def _require_lobby(match: Match) -> None:
    if match.status is Status.PLAYING:
        raise StaleClick("This game has already begun.")
    if not match.is_open:
        raise GameOver("This lobby has closed. Open another with `/farkle start`.")


def _require_room(match: Match) -> None:
    if len(match.players) >= MAX_SEATS:
        raise NoSeat(f"All {MAX_SEATS} seats are taken. Start another game in a different channel or thread.")
