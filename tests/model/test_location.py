import inspect

import pytest

from farkle_bot.model import actions, lobby, moderating, seats, timing, votes


@pytest.mark.parametrize("module", [actions, lobby, moderating, seats, timing, votes])
def test_the_rules_of_play_never_read_where_a_game_is_shown(module):
    assert "location" not in inspect.getsource(module)
