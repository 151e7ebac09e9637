"""Splits a long list of cases between the quick suite and the slow one."""

import pytest


def slow_except(cases, *quick):
    """Return the cases for `parametrize`, with all but the `quick` ones marked slow."""
    assert all(each in cases for each in quick)
    return [each if each in quick else pytest.param(each, marks=pytest.mark.slow) for each in cases]
