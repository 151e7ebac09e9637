"""A solved rule set."""


class Solution:
    """The chance of winning at the start of each turn."""
