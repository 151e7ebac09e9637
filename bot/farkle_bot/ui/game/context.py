"""What drawing a match needs besides the match."""

from collections.abc import Callable
from dataclasses import dataclass

from farkle_bot.ai.levels import Level
from farkle_bot.engine.game import Game
from farkle_bot.model.match import Caveat
from farkle_bot.model.timing import Moment
from farkle_bot.ui.faces import Faces


@dataclass(frozen=True, slots=True)
class RenderContext:
    """`nameless` is True once a server's filter has refused a board because of someone's name."""

    now: Moment
    faces: Faces
    caveat: Callable[[Level, Game], Caveat | None]
    nameless: bool = False
