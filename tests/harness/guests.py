"""The simulation's guests: who brings them, and what must hold for them after every change."""

from farkle_bot.model.match import Kind, Status
from tests.harness.messages import walk

_WAYS_TO_BEGIN = {"Cousin": "guests by command", "Niece": "guests by form"}
"""A guest's name tells how their game began, if it had no lobby."""
WANTED = {"guests beside friends", "guests left", *_WAYS_TO_BEGIN.values()}


def names_from(user, rng, relation):
    """They hold their person's name, so the search for what is left of an erased person finds them too."""
    return ", ".join(f"{user.name}{relation}{rng.randrange(5)}" for _ in range(rng.randint(1, 2)))


def start_option(user, rng):
    return {"guests": names_from(user, rng, "Cousin")}


def fill_in(form, user, rng):
    """Return the fields of a lobby's Add guest form, or of the one that Play with guests opens."""
    return {"name": names_from(user, rng, "Niece" if "play-guests" in form["custom_id"] else "Pal")}


async def act(crowd, channel, match, board):
    """Now and then someone brings a guest, removes one or leaves with theirs. Otherwise this returns None."""
    rng, user = crowd.rng, crowd.rng.choice(crowd.people)
    is_eager = crowd.wants("guests left")
    if not board or channel.id in crowd.cards or rng.random() > (0.4 if is_eager else 0.04):
        return None
    if match.game:
        bringers = [match.players[seat] for seat in match.people if match.guests_of(seat)]
        if not (bringers and match.thrown) or (is_eager and len(match.people) == 1):
            return None
        return await crowd.slash(crowd.seated(rng.choice(bringers), user), channel, "leave")
    menus = [part for part in walk({"components": board.components}) if "drop-guest" in part.get("custom_id", "")]
    if menus and rng.random() < 0.3:
        choice = [rng.choice(menus[0]["options"])["value"]]
        return await crowd.server.hold(user.select(board, choice, custom_id=menus[0]["custom_id"]))
    if click := await crowd.press(user, board, "Add guest"):
        crowd.cards[channel.id] = user, click
    return click


def check_change(old, new, seen):
    assert (new.kind is Kind.GUESTS) == bool(new.guests)
    assert not any(new.players[new.owner(seat)].level or new.is_guest(new.owner(seat)) for seat in new.guests)
    if old.game:
        assert new.kind is old.kind
    if new.status is not Status.PLAYING:
        return
    for seat in new.guests:
        for seats in (new.game.playing, new.seating.away):
            assert (seat in seats) == (new.owner(seat) in seats)
        assert seat not in new.seating.stop_votes
        seen["guests beside friends"] += len(new.people) > 1
        seen["guests left"] += seat not in new.game.playing
        seen.update(way for name, way in _WAYS_TO_BEGIN.items() if new.thrown and name in new.players[seat].name)
