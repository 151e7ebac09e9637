"""What `/farkle season` and `/farkle export` show."""

import io

import discord
from discord import ButtonStyle, ui

from farkle_bot.model.standings import Page, Sheet
from farkle_bot.ui import parts
from farkle_bot.ui.league.leaderboard import RECOUNTING, division_name, period_name, ranked_lines
from farkle_bot.ui.parts import button, card, row
from farkle_bot.ui.text import count

_PODIUM = 3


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


def started(season: int) -> ui.LayoutView:
    return card(f"You started season {season}.")


def export(page: Page, sheet: Sheet, csv: bytes) -> tuple[str, list[discord.File]]:
    """The answer to `/farkle export`, from any page of its period."""
    name, caveat = period_name(page.query.period, page.season).lower(), f"\n{RECOUNTING}" if page.recounting else ""
    file = discord.File(io.BytesIO(csv), f"farkle-{name.replace(' ', '-')}.csv")
    turns, wins = division_name(sheet.best_turns), division_name(sheet.fastest_wins)
    records = f"Best turns: {turns}. Fastest wins, against people only: {wins}."
    return f"The standings of {count(len(sheet.rows), 'player')} ({name}).\n-# {records}{caveat}", [file]


def _podium(page: Page) -> str:
    return ranked_lines(page.query.by, page.lines[:_PODIUM])
