import pytest


@pytest.fixture(autouse=True)
def _with_shortcuts(worker):
    """Every test here takes them, including those that make a server of their own."""
