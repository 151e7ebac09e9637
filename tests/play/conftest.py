import pytest

from tests.play.room import Room


@pytest.fixture
async def room(tmp_path, worker):
    room = Room(tmp_path / "farkle.db")
    await room.start_up()
    yield room
    await room.shut_down()
