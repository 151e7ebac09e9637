import sys

import pytest

from benchmarks.wire import baseline
from benchmarks.wire.guard.sitecustomize import require_loopback
from benchmarks.wire.payloads import walk
from benchmarks.wire.process import BotProcess
from benchmarks.wire.standin import StandIn
from farkle_bot.engine.log import Step
from farkle_bot.engine.moves import Roll
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.model import actions, lobby
from farkle_bot.model.location import Location
from farkle_bot.model.match import Match, Player
from farkle_bot.model.match_parts import DiceSource
from farkle_bot.model.timing import Moment
from farkle_bot.play.chance import Chance
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.game.screens import draw


def shape(view):
    return [part["type"] for part in walk({"components": view.to_components()})]


async def test_the_baseline_draws_a_board_of_the_same_shape_as_ours():
    lot = Chance().first_seat
    match = Match(
        rules=CLASSIC,
        players=(Player(1, "Ann"),),
        location=Location(guild_id=1, channel_id=1),
        dice=DiceSource(seed=bytes(32)),
    )
    match = lobby.begin(lobby.join(match, Player(2, "Bob"), lot), lot).with_setup(hints=True)
    match = actions.advance(match, Step(Roll(), (1, 2, 3, 3, 5, 6)))
    assert shape(baseline.board()) == shape(draw(match, RenderContext(Moment(0, 0), Faces(), lambda *_: None, False)))


def test_the_guard_judges_by_the_text_of_an_address():
    for host in ("127.0.0.1", b"localhost", "::1"):
        require_loopback(host)
    for host in ("192.0.2.1", "localhost.invalid", "", None):
        with pytest.raises(PermissionError):
            require_loopback(host)


def test_a_python_that_would_skip_the_guard_is_never_started(tmp_path):
    with pytest.raises(ValueError, match="skip the guard"):
        BotProcess(StandIn(), tmp_path, (sys.executable, "-I", "-c", "pass"))
