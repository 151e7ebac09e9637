"""The usual ways to read the result of a query."""

from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import Any

Parameters = Sequence[object] | Mapping[str, object]


def first_value(db: Connection, query: str, parameters: Parameters = ()) -> Any | None:
    """Return the first column of the first row, or None if there is no row."""
    row = db.execute(query, parameters).fetchone()
    return row[0] if row else None


def any_row(db: Connection, query: str, parameters: Parameters = ()) -> bool:
    return db.execute(query, parameters).fetchone() is not None


def column(db: Connection, query: str, parameters: Parameters = ()) -> list[Any]:
    return [value for (value,) in db.execute(query, parameters)]
