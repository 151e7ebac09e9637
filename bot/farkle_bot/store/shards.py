"""Which servers this process minds."""

from typing import NamedTuple


class Shards(NamedTuple):
    """Shards `first` to `last` out of `total`. The default is every server."""

    total: int = 1
    first: int = 0
    last: int = 0


IN_SHARDS = "(guild_id >> 22) % :total BETWEEN :first AND :last"
"""An SQL condition on a `guild_id` column, for the parameters `shards._asdict()`."""
