"""Seating a match. Each function takes a match and gives the next one, or refuses."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from unicodedata import normalize
from zlib import crc32

from farkle_bot.ai.levels import Level
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.game import new_game
from farkle_bot.engine.rules import MAX_SEATS, Rules
from farkle_bot.model.match import Kind, Match, Player, Reason, Status
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings

Lot = Callable[[int], int]
"""Given the number of seats, it returns one of them at random."""


def join(match: Match, player: Player, lot: Lot, last_game: Match | None = None) -> Match:
    """Seat a person, with the guests whom they brought to `last_game`. The game begins if it waited only for them."""
    joined = _seated(match, player)
    if last_game:
        joined = _with_guests_back(joined, player, last_game)
    return begin(joined, lot) if begins_by_itself(match) and not joined.seating.invited else joined


def begins_by_itself(match: Match) -> bool:
    """True if the last invited person's Join begins the game.

    With guests the host begins it, so that everyone can see first that it is not ranked.
    """
    return bool(match.seating.invited) and not (match.guests or match.setup.guests_from)


def leave(match: Match, user_id: int) -> Match:
    """Give up an invitation, or a seat and one's guests'. A host passes the lobby on, or else it closes."""
    _require_lobby(match)
    if user_id in match.seating.invited:
        return match.with_seating(invited=tuple(user for user in match.seating.invited if user != user_id))
    if (seat := match.seat_of(user_id)) is None:
        raise Refused(Why.NOT_IN_LOBBY)
    left = _without(match, match.phone(seat))
    # The last one keeps their seat in the closed lobby, so that Download and Erase still find it and its guests.
    return left if left.people else match.called_off(Reason.UNPLAYED)


def add_computer(match: Match, level: Level) -> Match:
    _require_room(match, Why.NO_FREE_SEAT)
    return match.but(players=(*match.players, _computer(level, match.players)))


def invite(match: Match, user_ids: Sequence[int]) -> Match:
    if match.players[0].user_id in user_ids:
        raise Refused(Why.INVITED_YOURSELF)
    if len(match.players) + len(user_ids) > MAX_SEATS:
        raise Refused(Why.TOO_MANY_INVITED, n=MAX_SEATS - len(match.players))
    return match.with_seating(invited=tuple(user_ids)).with_setup(by_invitation=True)


def add_guests(match: Match, person: Player, names: Sequence[str]) -> Match:
    """Seat guests beside the person who brings them. Someone who has no seat yet joins with these guests."""
    match = ready_for_a_guest(match, person)
    if not names:
        raise Refused(Why.GUEST_NEEDS_A_NAME)
    if len(names) > free_seats(match):
        raise Refused(Why.TOO_MANY_GUESTS, n=free_seats(match))
    for name in names:
        if _is_taken(match, name):
            raise Refused(Why.GUESTS_NAME_TAKEN, name=name)
        match = _with_guest(match, person, name)
    return match


def ready_for_a_guest(match: Match, person: Player) -> Match:
    """Return the lobby with this person in it, or refuse if it would then have no seat for a guest."""
    _require_lobby(match)
    if match.seat_of(person.user_id or 0) is None:
        match = _seated(match, person)
    _require_room(match, Why.NO_FREE_SEAT)
    return match


def remove_guest(match: Match, user_id: int, key: int) -> Match:
    """Remove the guest who has this `guest_key`, for the person who brought them or for the host."""
    _require_lobby(match)
    guest = next((seat for seat in match.guests if guest_key(match, seat) == key), None)
    if guest is None:
        raise Refused(Why.GUEST_GONE)
    if match.seat_of(user_id) not in (match.owner(guest), match.people[0]):
        raise Refused(Why.NOT_YOUR_GUEST)
    return _without(match, [guest])


def guest_key(match: Match, seat: int) -> int:
    """Return what a menu knows a guest by. Seats shift as people go, and a server's filter may refuse a name."""
    person = match.players[match.owner(seat)]  # A rematch can bring back a guest whose name another has taken.
    return crc32(f"{person.user_id} {match.players[seat].name}".encode())


def free_seats(match: Match) -> int:
    """Return how many seats are neither taken nor kept for someone who is invited."""
    return MAX_SEATS - len(match.players) - len(match.seating.invited)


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
    """Remove the last "computer". A released button names nothing, and is for the last computer or guest."""
    added = [seat for seat, player in enumerate(match.players) if player.level or (match.is_guest(seat) and not which)]
    if not added:
        raise Refused(Why.NO_COMPUTER)
    return _without(match, added[-1:])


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


def start(match: Match, lot: Lot, *, shown_as_ranked: bool) -> Match:
    """Begin for the host, unless a guest has sat down since their lobby was drawn."""
    if shown_as_ranked and match.guests:
        raise Refused(Why.NOW_UNRANKED)
    return begin(match, lot)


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
    fresh = fresh.with_setup(series_id=ended.setup.series_id or ended.id, guests_from=ended.id if ended.guests else 0)
    fresh = _with_guests_back(fresh, fresh.players[0], ended)
    for player in ended.players:
        if player.level:
            fresh = add_computer(fresh.with_setup(level=player.level), player.level)
    fresh = fresh.with_setup(open_table_id=ended.setup.open_table_id)
    # No-shows are awaited only if there is nobody else to play with.
    invited = _awaited(fresh, [ended.players[seat] for seat in ended.came]) or _awaited(fresh, ended.players)
    rules_then, rules_now = ended.setup.servers_rules, fresh.setup.servers_rules
    server_has_changed = rules_then not in ("", rules_now)
    has_new_rules = server_has_changed and rules_now != write_code(fresh.rules)
    if invited or has_new_rules:  # The lobby offers the new rules before anyone plays on under the old.
        return fresh.with_seating(invited=invited).with_setup(settings_changed=has_new_rules)
    return begin(fresh, lot)


def _seated(match: Match, player: Player) -> Match:
    _require_lobby(match)
    if player.user_id is not None and match.seat_of(player.user_id) is not None:
        raise Refused(Why.ALREADY_SEATED)
    match = match.with_seating(invited=tuple(user for user in match.seating.invited if user != player.user_id))
    _require_room(match, Why.TABLE_FULL)
    return match.but(players=(*match.players, player))


def _with_guests_back(match: Match, person: Player, last_game: Match) -> Match:
    """Seat the guests whom this person brought to the last game, as far as there is room."""
    seat = last_game.seat_of(person.user_id or 0)
    for guest in [] if seat is None else last_game.guests_of(seat)[: free_seats(match)]:
        match = _with_guest(match, person, last_game.players[guest].name)
    return match


def _with_guest(match: Match, person: Player, name: str) -> Match:
    """Seat a guest after the others who share that phone, so that it goes round before the dice move on."""
    match = match.but(players=(*match.players, Player(None, name, brought_by=match.seat_of(person.user_id or 0))))
    return _reseated(match, sorted(range(len(match.players)), key=match.owner))


def _without(match: Match, seats: Sequence[int]) -> Match:
    return _reseated(match, [seat for seat in range(len(match.players)) if seat not in seats])


def _reseated(match: Match, order: list[int]) -> Match:
    """Keep these seats, in this order. The game is ranked unless one of them is a guest's."""
    players = tuple(
        match.players[seat].but(brought_by=order.index(match.owner(seat)) if match.is_guest(seat) else None)
        for seat in order
    )
    return match.but(players=players, kind=Kind.GUESTS if any(map(match.is_guest, order)) else Kind.GAME)


def _is_taken(match: Match, name: str) -> bool:
    def folded(text: str) -> list[str]:
        return normalize("NFKC", text).casefold().split()

    return any(folded(player.name) == folded(name) for player in match.players)


def _awaited(match: Match, players: Iterable[Player]) -> tuple[int, ...]:
    """Return those who have no seat here yet, as far as there is room. A latecomer may have taken one."""
    user_ids = dict.fromkeys(each.user_id for each in players if each.user_id and match.seat_of(each.user_id) is None)
    return tuple(user_ids)[: free_seats(match)]


def _computer(level: Level, seated: Iterable[Player]) -> Player:
    taken = {player.name for player in seated}
    names = (f"{level.title()} computer" + (f" {number}" if number > 1 else "") for number in count(1))
    return Player(None, next(name for name in names if name not in taken), level)


def _require_lobby(match: Match) -> None:
    if match.status is Status.PLAYING:
        raise Refused(Why.ALREADY_BEGUN)
    if not match.is_open:
        raise Refused(Why.LOBBY_CLOSED)


def _require_room(match: Match, if_full: Why) -> None:
    if free_seats(match) < 1:
        raise Refused(Why.SEATS_KEPT if match.seating.invited else if_full)
