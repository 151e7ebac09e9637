"""Picks the message for a match's state."""

from discord import ui

from farkle_bot.model.match import Match, Status
from farkle_bot.model.view import board_view
from farkle_bot.ui.faces import AS_TEXT
from farkle_bot.ui.game.board import board
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.game.lobby import lobby
from farkle_bot.ui.game.race import names_of
from farkle_bot.ui.game.result import called_off, result
from farkle_bot.ui.language import in_its_language
from farkle_bot.ui.parts import first_that_fits


@in_its_language
def draw(match: Match, context: RenderContext, *, with_picture: bool = False) -> ui.LayoutView:
    """Return a match's message. With `with_picture`, a result shows the attached chart of its race."""
    if match.status is Status.CALLED_OFF:
        return called_off(match, context)
    if match.game is None:
        return lobby(match, context)
    # Where a full table has done too much for one message, dice and bars become text.
    styles = (context.faces, AS_TEXT)
    names = names_of(match, match.game, context)
    if match.game.over:
        return first_that_fits(result(match, names, faces, context.now, with_picture) for faces in styles)
    view = board_view(match, context.now)
    return first_that_fits(board(view, names, faces) for faces in styles)
