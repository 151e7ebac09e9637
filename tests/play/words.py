"""Words a game or a refusal as a player would read it."""

from types import SimpleNamespace

import pytest

from farkle_bot.engine.errors import Refusal
from farkle_bot.ui.faces import AS_TEXT
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.game.screens import draw
from farkle_bot.ui.refusals import explain
from tests.harness.messages import text


def shown(view):
    """Return a card in the form that `tests.harness.messages` reads."""
    return SimpleNamespace(content=None, components=view.to_components())


def board(room):
    return shown(draw(room.match, RenderContext(room.play.clock.moment(), AS_TEXT, room.play.computers.caveat)))


def board_text(room):
    return text(board(room))


async def refusal(action):
    """Await an action that must be refused, and return what the player is told."""
    with pytest.raises(Refusal) as raised:
        await action
    return explain(raised.value)
