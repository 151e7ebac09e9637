"""Which servers belong to this process."""

from typing import NamedTuple


class Shards(NamedTuple):
    """Shards `first` to `last` out of `total`. The default is every server."""

    total: int = 1
    first: int = 0
    last: int = 0


IN_SHARDS = "(guild_id >> 22) % :total BETWEEN :first AND :last"
"""This SQL condition on a `guild_id` column takes the parameters `shards._asdict()`."""
