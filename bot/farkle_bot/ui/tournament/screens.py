"""Picks the message for a tournament's state."""

from discord import ui

from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Phase, Tournament
from farkle_bot.ui.tournament.bracket import bracket
from farkle_bot.ui.tournament.sheet import sign_up
from farkle_bot.ui.tournament.sprint import sprint_table


def tournament_card(
    tournament: Tournament, now: Moment, *, nameless: bool = False, reader_id: int = 0
) -> ui.LayoutView:
    """Return a tournament's message. `nameless` is True once a server's filter has refused it because of a name."""
    if tournament.phase is Phase.SIGN_UP:
        return sign_up(tournament, now, nameless)
    return sprint_table(tournament, nameless, reader_id) if tournament.is_sprint else bracket(tournament, nameless)
