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
# Only in lower case is it the "and" of a list, since E and Y are initials too.
_AND = rf"(?:{vocabulary.any_of(vocabulary.AND)}|&)"


def split_players(typed: str) -> list[str | int]:
    """Return each name, and the user id of each mention, in the order typed. A mention needs no comma beside it."""
    if _ROLE.search(typed):
        raise Refused(Why.PAD_ROLE)
    pieces = _COMMA_OR_MENTION.split(typed)
    found: list[str | int] = []
    for text, user_id in zip(pieces[::2], [*pieces[1::2], None], strict=True):
        name = " ".join(text.split())
        if found:
            name = re.sub(rf"^{_AND}(?: |$)", "", name)
        if user_id:
            name = re.sub(rf" {_AND}$", "", name)
        if name := name.removeprefix("@"):
            found.append(name)
        if user_id:
            found.append(int(user_id))
    found = _with_last_pair_split(found)
    if len(found) > MAX_SEATS:
        raise Refused(Why.PAD_TOO_MANY, n=len(found), most=MAX_SEATS)
    return found


def require_different_players(players: Sequence[Player]) -> None:
    """Refuse a lone player, and anyone who is there twice. Two people who are mentioned may share a name."""
    if len(players) < 2:
        raise Refused(Why.PAD_TOO_FEW)
    for seat, player in enumerate(players):
        if any(_are_same_person(player, earlier) for earlier in players[:seat]):
            raise Refused(Why.PAD_NAME_TWICE, name=player.name)


def _with_last_pair_split(entries: list[str | int]) -> list[str | int]:
    """Read "Ann, Bob and Cat" as three players. An "and" in an earlier name means that they play in teams."""
    parts = [re.split(f" {_AND} ", entry) if isinstance(entry, str) else [entry] for entry in entries]
    are_teams = any(len(each) > 1 for each in parts[:-1])
    return entries if are_teams else [part for each in parts for part in each]


def _are_same_person(first: Player, second: Player) -> bool:
    if first.user_id and second.user_id:
        return first.user_id == second.user_id
    return tidy(first.name) == tidy(second.name)
