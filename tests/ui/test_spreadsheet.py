"""The Excel file of the standings."""

import io
from xml.etree import ElementTree
from zipfile import ZipFile

from farkle_bot.ui.league.spreadsheet import write_xlsx


def test_an_id_and_a_name_are_text_and_a_figure_is_a_number():
    book = ZipFile(io.BytesIO(write_xlsx([{"user_id": str(2**63 - 1), "name": "=1+1", "wins_rank": 3}])))
    strings = [each.text for each in ElementTree.fromstring(book.read("xl/sharedStrings.xml")).iterfind(".//{*}t")]
    _, row = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml")).iterfind(".//{*}row")
    values = [strings[int(cell[0].text)] if cell.get("t") == "s" else int(cell[0].text) for cell in row]
    assert values == ["9223372036854775807", "=1+1", 3]
