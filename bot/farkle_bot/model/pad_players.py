"""Reads who plays on a score pad, from names and mentions as people type them."""

import re
from collections.abc import Sequence

from farkle_bot.engine import vocabulary
from farkle_bot.engine.parsing import tidy
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.model.match import Player
from farkle_bot.model.refusals import Refused, Why

_COMMA_OR_MENTION = re.compile(r"[,，、،;；\n]|<@!?([0-9]{15,19})>")
_ROLE = re.compile(r"<@&[0-9]+>|@everyone\b|@here\b")
_AND = re.compile(rf"^(?:{vocabulary.any_of(vocabulary.AND)}|&)(?: |$)")


def split_players(typed: str) -> list[str | int]:
    """Return each name, and the user id of each mention, in the order typed. A mention needs no comma beside it."""
    if _ROLE.search(typed):
        raise Refused(Why.PAD_ROLE)
    pieces = _COMMA_OR_MENTION.split(typed)
    found: list[str | int] = []
    for text, user_id in zip(pieces[::2], [*pieces[1::2], None], strict=True):
        name = " ".join(text.split())
        if found:  # Only in lower case is it the "and" of a list, since E and Y are initials too.
            name = _AND.sub("", name)
        if name := name.removeprefix("@"):
            found.append(name)
        if user_id:
            found.append(int(user_id))
    if len(found) > MAX_SEATS:
        raise Refused(Why.PAD_TOO_MANY, n=len(found), most=MAX_SEATS)
    return found


def require_a_table(players: Sequence[Player]) -> None:
    """Refuse a lone player, and anyone who is there twice. Two people who are mentioned may share a name."""
    if len(players) < 2:
        raise Refused(Why.PAD_TOO_FEW)
    for seat, player in enumerate(players):
        if any(_are_one(player, earlier) for earlier in players[:seat]):
            raise Refused(Why.PAD_NAME_TWICE, name=player.name)


def _are_one(first: Player, second: Player) -> bool:
    if first.user_id and second.user_id:
        return first.user_id == second.user_id
    return tidy(first.name) == tidy(second.name)
