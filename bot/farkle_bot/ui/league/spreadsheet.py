"""The files of `/farkle export`."""

import csv
import io
import re
from collections.abc import Iterable

from farkle_bot.model.standings import Row
from farkle_bot.ui.names import bare

_COLUMNS = (
    *("user_id", "name", "wins_rank", "wins", "games", "win_rate", "rating_rank", "rating", "provisional"),
    *("rated_games", "wins_against_computers", "games_against_computers", "best_turn", "fastest_win_turns"),
)
# Some spreadsheets split at semicolons and ignore the quotes, so a cell can begin inside a name too.
_FORMULA = re.compile(r'(^|[;,])(?=[\s"]*[-=+@＝＋－＠])')


def write_csv(rows: Iterable[Row]) -> bytes:
    """Return a CSV file with a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    writer.writerows(each | {"name": _FORMULA.sub(r"\1'", bare(str(each["name"])))} for each in rows)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Iterable[Row]) -> bytes:
    """Return a workbook whose cells have types, so that a spreadsheet neither rounds an id nor guesses a separator."""
    from xlsxwriter import Workbook  # Only the worker loads it.

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Standings")
        sheet.write_row(0, 0, _COLUMNS, book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            for column, key in enumerate(_COLUMNS):
                if isinstance(value := row.get(key), str):  # Written as a string, a name cannot become a formula.
                    sheet.write_string(number, column, bare(value))
                elif value is not None:
                    sheet.write_number(number, column, value)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
