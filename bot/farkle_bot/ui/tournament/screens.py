"""Picks the messages for a tournament's format and state."""

from collections.abc import Callable
from typing import NamedTuple

from discord import ui

from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Notice, Phase, Place, Tournament
from farkle_bot.ui.tournament import announcements, open_table
from farkle_bot.ui.tournament.bracket import bracket
from farkle_bot.ui.tournament.common import Announcement
from farkle_bot.ui.tournament.sheet import sign_up
from farkle_bot.ui.tournament.sprint import sprint_table


class Voice(NamedTuple):
    """The announcements that a contest and an open table each word in their own way."""

    call: Callable[[Tournament, Place], Announcement]
    rallies: Callable[[Tournament, Notice], list[Announcement]]
    end: Callable[[Tournament], Announcement | None]


def voice_of(tournament: Tournament) -> Voice:
    if tournament.is_contest:
        return Voice(announcements.call, announcements.rallies, announcements.end)
    return Voice(open_table.call, open_table.rallies, open_table.end)


def tournament_card(
    tournament: Tournament, now: Moment, *, nameless: bool = False, reader_id: int = 0
) -> ui.LayoutView:
    """Return a tournament's message. `nameless` is True once a server's filter has refused it because of a name."""
    if not tournament.is_contest:
        return open_table.table_card(tournament, nameless)
    if tournament.phase is Phase.SIGN_UP:
        return sign_up(tournament, now, nameless)
    return sprint_table(tournament, nameless, reader_id) if tournament.is_sprint else bracket(tournament, nameless)
