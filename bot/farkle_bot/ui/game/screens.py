"""Picks the message for a match's state."""

from discord import ui

from farkle_bot.model.match import Match, Status
from farkle_bot.model.view import board_view
from farkle_bot.ui.game.board import board
from farkle_bot.ui.game.lobby import lobby
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.race import names_of
from farkle_bot.ui.game.result import called_off, result
from farkle_bot.ui.language import in_its_language


@in_its_language
def draw(match: Match, look: Look, *, with_picture: bool = False) -> ui.LayoutView:
    """`with_picture` has a result show the attachment that holds its race."""
    if match.status is Status.CALLED_OFF:
        return called_off(match, look)
    if match.game is None:
        return lobby(match, look)
    if match.game.over:
        return result(match, match.game, look, with_picture)
    return board(board_view(match, look.now), names_of(match, match.game, look), look.faces)
