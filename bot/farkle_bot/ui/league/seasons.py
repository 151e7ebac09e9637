"""What `/farkle season` and `/farkle export` show."""

import csv
import io
import re
from collections.abc import Iterable

from discord import ButtonStyle, ui

from farkle_bot.store.league.leaderboards import Page
from farkle_bot.store.league.spreadsheet import COLUMNS, Row
from farkle_bot.ui import parts
from farkle_bot.ui.league.leaderboard import ranked_lines
from farkle_bot.ui.parts import button, card, row
from farkle_bot.ui.text import bare, count

_PODIUM = 3
# Some spreadsheets split at semicolons and ignore the quotes, so a cell can begin inside a name too.
_FORMULA = re.compile(r'(^|[;,])(?=[\s"]*[-=+@＝＋－＠])')


def season_card(page: Page, may_start: bool) -> ui.LayoutView:
    """The running season, from the first page of its ratings."""
    began, following = page.span[0], page.season + 1
    since = f"Since <t:{int(began)}:D>" if began else "Since this server's first game"
    start = button(f"Start season {following}", "new-season", following, style=ButtonStyle.danger)
    return card(
        f"## 📅 Season {page.season}\n-# {since} · {count(page.ranked, 'rated player')}",
        _podium(page),
        "A new season starts everyone's rating, wins and records afresh. This one stays viewable, and all-time "
        "figures and achievements carry on. **It cannot be undone.**",
        row(start) if may_start else "-# Starting one takes the Manage Server permission.",
    )


def new_season_card(ended: Page) -> ui.LayoutView:
    """The announcement, from the first page of the last season's ratings."""
    podium = _podium(ended)
    return card(
        f"## 📅 Season {ended.season} has begun\nEveryone starts level again.",
        podium and f"**The best of season {ended.query.period}**\n{podium}",
        f"-# `/farkle leaderboard season:{ended.query.period}` looks back.",
        colour=parts.GOLD,
    )


def write_csv(rows: Iterable[Row]) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    writer.writerows(each | {"name": _FORMULA.sub(r"\1'", bare(str(each["name"])))} for each in rows)
    return text.getvalue().encode("utf-8-sig")


def _podium(page: Page) -> str:
    return ranked_lines(page.query.by, page.lines[:_PODIUM])
