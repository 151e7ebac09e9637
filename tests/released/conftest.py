import pytest

pytest.register_assert_rewrite("tests.released.upgraded")

from tests.released.upgraded import RELEASES, Upgraded  # noqa: E402


@pytest.fixture(params=RELEASES, ids=str)
def release(request):
    """A module about one release overrides this."""
    return request.param


@pytest.fixture
async def server(tmp_path, release, worker):
    async with Upgraded(tmp_path / "farkle.db", release).running() as running:
        yield running
