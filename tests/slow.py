"""Leaves some of a test's cases to `make test-all`."""

import pytest


def slow(*values, **options):
    """Return a case for `parametrize` that `make test` skips."""
    return pytest.param(*values, marks=pytest.mark.slow, **options)


def slow_except(cases, *quick):
    """Return the cases for `parametrize`, with all but the `quick` ones marked slow."""
    assert all(each in cases for each in quick)
    return [each if each in quick else pytest.param(each, marks=pytest.mark.slow) for each in cases]
