"""The base of stored values."""

from typing import Any, Self

import msgspec


class Value(msgspec.Struct, frozen=True):
    """A value that is stored as JSON. A field may be added with a default, but never renamed or given a new meaning."""

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)
