"""Seating a match. Each function takes a match and gives the next one, or refuses."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

from farkle_bot.ai.levels import Level
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.game import new_game
from farkle_bot.engine.rules import MAX_SEATS, Rules
from farkle_bot.model.match import Kind, Match, Player, Reason, Status
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings

MOST_GUESTS = 3
Lot = Callable[[int], int]
"""Given the number of seats, it returns one of them at random."""


def join(match: Match, player: Player, lot: Lot) -> Match:
    _require_lobby(match)
    if player.user_id is not None and match.seat_of(player.user_id) is not None:
        raise Refused(Why.ALREADY_SEATED)
    if match.traits.one_phone:
        raise Refused(Why.ONE_PHONE)
    _require_room(match, kept=len(set(match.seating.invited) - {player.user_id}))
    invited = tuple(user for user in match.seating.invited if user != player.user_id)
    joined = match.but(players=(*match.players, player)).with_seating(invited=invited)
    was_last_awaited = match.seating.invited and not invited
    return begin(joined, lot) if was_last_awaited else joined


def leave(match: Match, user_id: int) -> Match:
    """Give up a seat or an invitation. If the host leaves, the next person is host, or else the lobby closes."""
    _require_lobby(match)
    if user_id in match.seating.invited:
        return match.with_seating(invited=tuple(user for user in match.seating.invited if user != user_id))
    if match.seat_of(user_id) is None:
        raise Refused(Why.NOT_IN_LOBBY)
    left = match.but(players=tuple(player for player in match.players if player.user_id != user_id))
    # The last one keeps their seat in the closed lobby, so that Download and Erase still find it and its guests.
    return left if left.people else match.called_off(Reason.UNPLAYED)


def add_computer(match: Match, level: Level) -> Match:
    _require_room(match, kept=len(match.seating.invited))
    return match.but(players=(*match.players, _computer(level, match.players)))


def invite(match: Match, user_ids: Sequence[int]) -> Match:
    if match.players[0].user_id in user_ids:
        raise Refused(Why.INVITED_YOURSELF)
    if len(match.players) + len(user_ids) > MAX_SEATS:
        raise Refused(Why.TOO_MANY_INVITED, n=MAX_SEATS - len(match.players))
    return match.with_seating(invited=tuple(user_ids)).with_setup(by_invitation=True)


def add_guest(match: Match, name: str) -> Match:
    """Seat a guest, which makes this a game played on the host's phone."""
    if not name:
        raise Refused(Why.GUEST_NEEDS_A_NAME)
    require_room_for_guest(match)
    return match.but(kind=Kind.GUESTS, players=(*match.players, Player(None, name)))


def require_room_for_guest(match: Match) -> None:
    if len(match.people) > 1 or match.seating.invited:
        raise Refused(Why.GUESTS_OR_FRIENDS)
    if len(_guests(match)) >= MOST_GUESTS:
        raise Refused(Why.TOO_MANY_GUESTS, n=MOST_GUESTS)
    _require_room(match)


def require_rules_allowed(server: ServerSettings, rules: Rules) -> None:
    if server.locked and rules != server.rules:
        raise Refused(Why.RULES_LOCKED, rules=server.rules)


def set_rules(match: Match, rules: Rules) -> Match:
    if rules == match.rules:
        return match
    return match.but(rules=rules).with_setup(rules_changed=True, settings_changed=False)


def set_pace(match: Match, seconds: int, server: ServerSettings) -> Match:
    if server.locked and seconds != server.timer:
        raise Refused(Why.PACE_LOCKED)
    return match.with_timer(seconds=seconds, own_pace=True)


def set_level(match: Match, level: Level) -> Match:
    """Set the level of every computer, seated or still to be added."""
    players: list[Player] = []
    for player in match.players:
        players.append(_computer(level, players) if player.level else player)
    return match.but(players=tuple(players)).with_setup(level=level)


def unseat(match: Match, which: str = "") -> Match:
    """Remove the last "guest" or the last "computer" to be added; with neither named, whichever came last."""
    added = [seat for seat in range(len(match.players)) if seat not in match.people]
    if which:
        added = [seat for seat in added if match.is_guest(seat) == (which == "guest")]
    if not added:
        raise Refused(Why.NO_COMPUTER)
    match = match.but(players=match.players[: added[-1]] + match.players[added[-1] + 1 :])
    return match if _guests(match) else match.but(kind=Kind.GAME)


def as_host(match: Match, user_id: int) -> Match:
    """Return the lobby unchanged, or refuse if this user is not its host."""
    _require_lobby(match)
    if match.seat_of(user_id) != match.people[0]:
        raise Refused(Why.NOT_HOST)
    return match


def compare_settings(server: ServerSettings, match: Match) -> Match:
    differ = (match.rules, match.timer.seconds, match.setup.hints) != (server.rules, server.timer, server.hints)
    return match.with_setup(settings_changed=differ) if match.status is Status.LOBBY else match


def take_settings(match: Match, server: ServerSettings) -> Match:
    """Give the lobby the server's present settings. A pace that the host chose stays, unless the rules are locked."""
    if server.locked or not match.timer.own_pace:
        match = match.with_timer(seconds=server.timer, own_pace=False)
    match = match.but(rules=server.rules).with_setup(servers_rules=write_code(server.rules), hints=server.hints)
    return match.with_setup(settings_changed=False, rules_changed=False)


def begin(match: Match, lot: Lot) -> Match:
    """Draw the first player by lot. Whether there are hints is fixed here."""
    first = lot(len(match.players))
    game = new_game(match.rules, [player.level is not None for player in match.players], first)
    hints = match.setup.hints or (len(match.people) == 1 and not match.traits.shared_seed)
    everyone = tuple(range(len(match.players)))
    return (
        match.but(status=Status.PLAYING, game=game)
        .with_seating(first=first, invited=(), yet_to_roll=everyone)
        .with_setup(hints=hints)
    )


def rematch(ended: Match, fresh: Match, lot: Lot) -> Match:
    """Seat the same computers at `fresh`, and await the other people: nobody is put in a game unasked."""
    fresh = fresh.with_setup(series_id=ended.setup.series_id or ended.id)
    for player in ended.players:
        if player.level:
            fresh = add_computer(fresh.with_setup(level=player.level), player.level)
    for seat in _guests(ended):
        fresh = add_guest(fresh, ended.players[seat].name)
    others = (player.user_id for player in ended.players)
    invited = tuple(user for user in others if user is not None and fresh.seat_of(user) is None)
    rules_then, rules_now = ended.setup.servers_rules, fresh.setup.servers_rules
    server_has_changed = rules_then not in ("", rules_now)
    has_new_rules = server_has_changed and rules_now != write_code(fresh.rules)
    if invited or has_new_rules:  # The lobby offers the new rules before anyone plays on under the old.
        return fresh.with_seating(invited=invited).with_setup(settings_changed=has_new_rules)
    return begin(fresh, lot)


def _guests(match: Match) -> list[int]:
    return [seat for seat in range(len(match.players)) if match.is_guest(seat)]


def _computer(level: Level, seated: Iterable[Player]) -> Player:
    taken = {player.name for player in seated}
    names = (f"{level.title()} computer" + (f" {number}" if number > 1 else "") for number in count(1))
    return Player(None, next(name for name in names if name not in taken), level)


def _require_lobby(match: Match) -> None:
    if match.status is Status.PLAYING:
        raise Refused(Why.ALREADY_BEGUN)
    if not match.is_open:
        raise Refused(Why.LOBBY_CLOSED)


def _require_room(match: Match, kept: int = 0) -> None:
    if len(match.players) + kept >= MAX_SEATS:
        raise Refused(Why.SEATS_KEPT if len(match.players) < MAX_SEATS else Why.TABLE_FULL)
