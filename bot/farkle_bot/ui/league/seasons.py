"""What `/farkle season` and `/farkle export` show."""

import io
from collections.abc import Mapping

import discord
from discord import ButtonStyle, ui

from farkle_bot.model.settings import ENGLISH
from farkle_bot.model.standings import Page, Sheet
from farkle_bot.ui import parts
from farkle_bot.ui.language import say, speaking
from farkle_bot.ui.league.leaderboard import RECOUNTING, division_name, period_name, ranked_lines
from farkle_bot.ui.parts import button, card, row
from farkle_bot.ui.text import dated, dotted, lines

_PODIUM = 3


def season_card(page: Page, may_start: bool) -> ui.LayoutView:
    """Return the card of the running season, given the first page of its ratings."""
    began, _ = page.span
    following = page.season + 1
    since = say("Since {date}", date=dated(began)) if began else say("Since this server's first game")
    rated = say("{n} rated player", "{n} rated players", n=page.ranked)
    label = say("Start season {season}", season=str(following))
    start = button(label, "new-season", following, style=ButtonStyle.danger)
    return card(
        lines("## 📅 " + say("Season {season}", season=str(page.season)), f"-# {dotted(since, rated)}"),
        _podium(page),
        say(
            "A new season starts everyone's rating, wins and records afresh. This one stays viewable, and all-time "
            "figures and achievements carry on. **It cannot be undone.**"
        ),
        row(start) if may_start else "-# " + say("Starting one takes the Manage Server permission."),
    )


def new_season_card(ended: Page) -> ui.LayoutView:
    """Return the announcement of a new season, given the first page of the last season's ratings."""
    last = ended.query.period
    return card(
        "## 📅 " + say("Season {season} has begun\nEveryone starts level again.", season=str(ended.season)),
        lines(say("**The best of season {season}**", season=last), _podium(ended)) if ended.lines else "",
        "-# " + say("`/farkle leaderboard season:{season}` looks back.", season=last),
        colour=parts.GOLD,
    )


def started(season: int) -> ui.LayoutView:
    return card(say("You started season {season}.", season=str(season)))


def export(page: Page, sheet: Sheet, files: Mapping[str, bytes]) -> tuple[str, list[discord.File]]:
    """Return the answer to `/farkle export`, given any page of its period and the files by their extensions."""
    with speaking(ENGLISH):
        stem = period_name(page.query.period, page.season).lower().replace(" ", "-")
    period = period_name(page.query.period, page.season)
    divisions = {"turns": division_name(sheet.best_turns), "wins": division_name(sheet.fastest_wins)}
    words = lines(
        dotted(say("The standings of {n} player", "The standings of {n} players", n=len(sheet.rows)), period),
        "-# " + say("Best turns: {turns}. Fastest wins, against people only: {wins}.", **divisions),
        say(RECOUNTING) if page.recounting else "",
    )
    return words, [discord.File(io.BytesIO(data), f"farkle-{stem}.{extension}") for extension, data in files.items()]


def _podium(page: Page) -> str:
    return ranked_lines(page.query.by, page.lines[:_PODIUM])
