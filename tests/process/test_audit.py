"""The soak tells a spare first board, which a kill may leave, from a second board that is a fault."""

from types import SimpleNamespace

import pytest

from benchmarks.audit import is_spare_first_board
from benchmarks.wire.party import Board

ANCHOR = 20


@pytest.mark.parametrize(
    ("message_id", "edited_at", "is_spare"),
    [(10, None, True), (30, None, True), (ANCHOR, None, False), (10, "noon", False), (30, "noon", False)],
)
def test_a_spare_first_board_was_never_saved_or_edited_whatever_its_id(message_id, edited_at, is_spare):
    match = SimpleNamespace(dice=SimpleNamespace(anchor=ANCHOR))
    join = {"type": 2, "custom_id": "fk:join:1"}
    lobby = Board({"id": str(message_id), "edited_timestamp": edited_at, "components": [join]})
    assert is_spare_first_board(match, lobby) == is_spare
