import gc
import logging
from contextlib import closing
from functools import cache

import pytest
from hypothesis import settings

from farkle_bot.ai.worker import use_one_core
from farkle_bot.ui import language

use_one_core()
pytest.register_assert_rewrite("tests.harness")

from tests.ai import games  # noqa: E402
from tests.harness import shortcuts  # noqa: E402
from tests.harness.server import Server  # noqa: E402

collect_ignore = ["windows"]  # `make windows` runs these.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Every start of a bot reads all the catalogues to translate its commands, and the tests start hundreds.
language.translations = cache(language.translations)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test of the real process or in a browser is slow. So is each case of a flow but its first."""
    quick_flows = set()
    for item in items:
        if item.path.parent.name in ("flows", "released") and not item.get_closest_marker("slow"):
            if item.function in quick_flows:
                item.add_marker(pytest.mark.slow)
            quick_flows.add(item.function)
        uses_browser = hasattr(getattr(item, "module", None), "CHROMIUM")
        if item.path.parent.name == "process" or uses_browser:
            item.add_marker(pytest.mark.slow)
            # These run in real time. A busy machine can miss Discord's deadline, or make SimCord's page drop a click.
            item.add_marker(pytest.mark.flaky(reruns=1))


def pytest_collection_finish():
    gc.freeze()  # Or each collection walks every module that the tests have imported.
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def shared_solutions(request, tmp_path_factory):
    """Lets the workers share solved tables. Their temporary folders have one parent, which is new for each run."""
    if hasattr(request.config, "workerinput"):
        games.shared_folder = tmp_path_factory.getbasetemp().parent


@pytest.fixture(autouse=True)
def logged_errors():
    """Fails the test if anything logs an error. A test that expects one takes it out of this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.root.addHandler(handler)
    yield records
    logging.root.removeHandler(handler)
    assert not records, "\n".join(map(logging.Formatter().format, records))


@pytest.fixture
def worker(request, monkeypatch):
    """Takes the harness's shortcuts, and gives the stand-in for the worker process."""
    if request.node.get_closest_marker("no_shortcuts"):
        yield None
    else:
        with closing(shortcuts.take(monkeypatch)) as stand_in:
            yield stand_in


@pytest.fixture
async def server(tmp_path):
    async with Server(tmp_path / "farkle.db").running() as running:
        yield running
