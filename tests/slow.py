"""Leaves some of a test's cases to `make test-all`."""

import pytest


def slow(*values, **options):
    """Return a case for `parametrize` that `make test` skips."""
    return pytest.param(*values, marks=pytest.mark.slow, **options)
