"""Picks the message for a match's state."""

from discord import ui

from farkle_bot.model.match import Match, Status
from farkle_bot.ui.game.board import board
from farkle_bot.ui.game.lobby import lobby
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.result import called_off, result
from farkle_bot.ui.language import in_its_language


@in_its_language
def draw(match: Match, look: Look) -> ui.LayoutView:
    if match.status is Status.CALLED_OFF:
        return called_off(match, look)
    if match.game is None:
        return lobby(match, look)
    return (result if match.game.over else board)(match, match.game, look)
