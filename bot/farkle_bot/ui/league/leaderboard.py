"""A page of a leaderboard, with the controls that lead to the others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from discord import SelectOption, ui

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.rules import Rules
from farkle_bot.league.boards import GAMES_FOR_A_RATE, Against, By, scoring_key
from farkle_bot.league.ratings import RIVALS_TO_SETTLE, START
from farkle_bot.model.standings import ALL_TIME, MONTH, SEASON, WEEK, Line, Page, Query
from farkle_bot.ui import parts
from farkle_bot.ui.fit import clipped
from farkle_bot.ui.language import number, say
from farkle_bot.ui.league.gaps import how_far_behind, who_leads, win_rate
from farkle_bot.ui.names import escape, told_apart
from farkle_bot.ui.parts import Item, button, card, divider, menu, row
from farkle_bot.ui.rulebook import preset_name
from farkle_bot.ui.text import MEDALS, dated, dotted, lines

RECOUNTING = Phrase("-# ⏳ Older games are being counted again, so these figures may still move.")
RANKINGS = {
    By.WINS: Phrase("Wins"),
    By.RATE: Phrase("Win rate"),
    By.RATING: Phrase("Rating"),
    By.TURN: Phrase("Best turn"),
    By.FASTEST: Phrase("Fastest win"),
}
_MEANINGS = {
    By.WINS: Phrase("Games won, out of games played"),
    By.RATE: Phrase("Share of games won"),
    By.RATING: Phrase("Starts at {start}, rises with a win and falls with a loss", start=START),
    By.TURN: Phrase("Most points banked in one turn"),
    By.FASTEST: Phrase("Fewest turns taken to win a game"),
}
_SWITCH_TO = {Against.PEOPLE: Phrase("See games vs people"), Against.COMPUTERS: Phrase("See games vs computers")}
_PRESETS_BY_KEY = {scoring_key(rules.scoring): name for name, rules in PRESETS.items()}
PERIODS = {
    WEEK: Phrase("This week"),
    MONTH: Phrase("This month"),
    SEASON: Phrase("This season"),
    ALL_TIME: Phrase("All time"),
}
_PAST_SEASONS_OFFERED = 20
_NAME_WIDTHS = {By.WINS: 135, By.RATE: 110, By.RATING: 160, By.TURN: 160, By.FASTEST: 140}
"""Each sort of figure leaves this many pixels for a name, on a screen 375 wide."""
_KEYCAPS = {rank: f"{rank}\ufe0f\u20e3" for rank in range(1, 10)} | {10: "🔟"}
"""They are as wide as a medal, so the figures of the first page line up."""
_TITLES = {
    (By.WINS, Against.PEOPLE): Phrase("Wins against people"),
    (By.WINS, Against.COMPUTERS): Phrase("Wins against computers"),
    (By.RATE, Against.PEOPLE): Phrase("Win rate against people"),
    (By.RATE, Against.COMPUTERS): Phrase("Win rate against computers"),
    (By.FASTEST, Against.PEOPLE): Phrase("Fastest win against people"),
    (By.FASTEST, Against.COMPUTERS): Phrase("Fastest win against computers"),
}
_HOW_TO_GET_ON = {
    (By.WINS, Against.PEOPLE): Phrase("Finish a game against another person."),
    (By.WINS, Against.COMPUTERS): Phrase("Finish a game against a computer."),
    (By.RATE, Against.PEOPLE): Phrase("Finish {n} games against people.", n=GAMES_FOR_A_RATE),
    (By.RATE, Against.COMPUTERS): Phrase("Finish {n} games against computers.", n=GAMES_FOR_A_RATE),
    (By.RATING, Against.PEOPLE): Phrase("Finish a game against another person, with hints off."),
    (By.TURN, Against.PEOPLE): Phrase("Bank a turn in a game against anyone, without a hint."),
    (By.FASTEST, Against.PEOPLE): Phrase("Reach the target and beat another person, without a hint."),
    (By.FASTEST, Against.COMPUTERS): Phrase("Reach the target and beat a computer, without a hint."),
}


def write_query(query: Query) -> str:
    """Return a query as the text that a button or a menu option carries."""
    return "/".join([query.by, query.period, query.against or "", query.division, str(query.page)])


def read_query(text: str) -> Query:
    try:
        by, period, against, division, page = text.split("/")
        return Query(By(by), period, Against(against) if against else None, division, int(page))
    except ValueError:
        unknown = Phrase("The bot does not know that leaderboard. `/farkle leaderboard` shows the latest.")
        raise BadInput(unknown) from None


def leaderboard(page: Page, viewer_id: int) -> ui.LayoutView:
    query = page.query
    title = say(_TITLES.get((query.by, query.against or Against.PEOPLE)) or RANKINGS[query.by])
    names = _names(page)
    buttons = list(_buttons(page, viewer_id))
    return card(
        lines(f"## 🏆 {title}", f"-# {dotted(*_subtitles(page))}"),
        *_standings(page, viewer_id, names),
        lines(_own_place(page, names), *_notes(page)),
        *_menus(page, viewer_id),
        row(*buttons) if buttons else "",
        colour=parts.GOLD,
    )


def period_name(period: str, current_season: int) -> str:
    if period == SEASON:
        period = ALL_TIME if current_season == 1 else str(current_season)
    return say(PERIODS[period]) if period in PERIODS else say("Season {season}", season=period)


def division_name(division: str) -> str:
    """Return a division in words, such as "classic scoring, to 5,000"."""
    scoring, _, target = division.partition("-")
    if scoring in _PRESETS_BY_KEY:
        name = say("{preset} scoring", preset=preset_name(_PRESETS_BY_KEY[scoring]))
    else:
        name = say("custom scoring {key}", key=escape(scoring[:4].upper()))
    return say("{scoring}, to {target}", scoring=name, target=int(target)) if target.isdecimal() else name


def ranked_lines(by: By, shown: Sequence[Line], viewer_id: int | None = None) -> str:
    """Return a board's lines. Each figure comes before its name and in fixed type, so that the figures line up."""
    names = clipped(told_apart(shown), _NAME_WIDTHS[by])
    figures = _figures(by, shown)
    width = max(map(len, figures), default=0)
    rows = []
    for line, figure, name in zip(shown, figures, names, strict=True):
        who = f"**{name}**" if line.user_id == viewer_id else name
        rows.append(f"{_rank_mark(line)} `{figure:>{width}}` {who}")
    return lines(*rows)


def _rank_mark(line: Line) -> str:
    rank = line.rank or 0
    if line.score and rank in MEDALS:  # Someone without a win gets no medal, however few people there are.
        return MEDALS[rank]
    return _KEYCAPS.get(rank, f"`#{rank}`")


def _figures(by: By, shown: Sequence[Line]) -> list[str]:
    if by is By.FASTEST:
        return [say("{n} turn", "{n} turns", n=line.figure) for line in shown]
    if by in (By.RATING, By.TURN):
        return [number(line.figure) + ("?" if line.provisional else "") for line in shown]
    width = max((len(number(line.games)) for line in shown), default=0)
    won = {line: number(line.wins) if by is By.WINS else win_rate(line) for line in shown}
    return [say("{won} of {games}", won=won[line], games=number(line.games).rjust(width)) for line in shown]


def _names(page: Page) -> dict[int, str]:
    """Return the escaped name of everyone whom the card mentions, by user id."""
    leaders = (page.lead.first, page.lead.second) if page.lead else ()
    people = {line.user_id: line for line in (*page.lines, *leaders, page.own, page.next_ahead) if line}
    return dict(zip(people, map(escape, told_apart(people.values())), strict=True))


def _standings(page: Page, viewer_id: int, names: dict[int, str]) -> list[Item | str]:
    if not page.lines and page.is_over:
        return [say("Nobody made it onto this board.")]
    if not page.lines:
        return [lines(say("Nobody is on this board yet."), say("🥇 **First place could be yours!**"))]
    by = page.query.by
    table = lines(f"-# {say(_MEANINGS[by])}", ranked_lines(by, page.lines, viewer_id))
    return [who_leads(by, page.lead, names) if page.lead else "", divider(), table, divider()]


def _own_place(page: Page, names: dict[int, str]) -> str:
    own, by = page.own, page.query.by
    if page.off_boards:
        return say("A moderator has taken you off this server's boards.")
    if own is None:
        return _how_to_get_on(page)
    name = f"**{names[own.user_id]}**"
    if own.rank is None:
        return "👉 " + say(
            "{name} has played {played} of the {n} games that it takes to be ranked.",
            name=name,
            played=own.games,
            n=GAMES_FOR_A_RATE,
        )
    place = "👉 " + say("{name} is **#{rank}** of {total}", name=name, rank=own.rank, total=page.ranked)
    if own not in page.lines:
        [figure] = _figures(by, [own])
        place = dotted(place, f"`{figure}`")
    ahead = page.next_ahead
    return lines(place, how_far_behind(by, own, ahead, names[ahead.user_id]) if ahead else "")


def _how_to_get_on(page: Page) -> str:
    absent = say("You are not on this board.") if page.lines else ""
    if page.is_over:
        return absent
    query = page.query
    against = query.against if query.against and query.by.splits_opponents else Against.PEOPLE
    return lines(absent, "👉 " + say(_HOW_TO_GET_ON[query.by, against]), "-# " + say("`/farkle start` opens a game."))


def _subtitles(page: Page) -> Iterator[str]:
    query = page.query
    began, ended = page.span
    yield period_name(query.period, page.season)
    if query.period in (WEEK, MONTH):
        yield say("`{zone}` time", zone=page.time_zone)
    elif began and ended:
        yield say("from {began} until {ended}", began=dated(began), ended=dated(ended))
    elif began:
        yield say("from {began}", began=dated(began))
    elif ended:
        yield say("until {ended}", ended=dated(ended))
    if query.by.is_record:
        yield division_name(query.division)
    if page.pages > 1:
        yield say("page {page} of {pages}", page=query.page + 1, pages=page.pages)


def _notes(page: Page) -> Iterator[str]:
    if page.query.by.is_record and page.lines and page.query.page == 0:
        yield "-# " + say("The record was set in game {game}.", game=str(page.lines[0].game_id))
    if any(line and line.provisional for line in (*page.lines, page.own)):
        yield "-# " + say(
            "? marks a new rating. It ranks below the rest until its holder has played {n} different people.",
            n=RIVALS_TO_SETTLE,
        )
    if page.scoring and page.query.division.partition("-")[0] not in _PRESETS_BY_KEY:
        yield "-# " + say("This scoring has the rule code `{code}`.", code=write_code(Rules(page.scoring)))
    if page.recounting:
        yield say(RECOUNTING)


def _menus(page: Page, viewer_id: int) -> Iterator[Item]:
    def option(label: str, leads_to: Query, is_shown: bool, about: str | None = None) -> SelectOption:
        # A tick stands in for preselecting, or an onlooker could not choose it to get a copy with their own rank.
        tick = "✅" if is_shown else None
        return SelectOption(label=label, value=write_query(leads_to), description=about, emoji=tick)

    query = replace(page.query, page=0)
    against = query.against if query.by.splits_opponents else None
    rankings = [
        option(say(name), replace(query, by=by, against=against, division=""), by is query.by, say(_MEANINGS[by]))
        for by, name in RANKINGS.items()
    ]
    yield menu(rankings, "top-menu", viewer_id, "by", placeholder=say("Other rankings…"))

    past = map(str, range(page.season - 1, 0, -1)[:_PAST_SEASONS_OFFERED])
    # In the first season, this season and all time have one name and so make one option.
    periods = {period_name(period, page.season): replace(query, period=period) for period in (*PERIODS, *past)}
    shown = period_name(query.period, page.season)
    options = [option(name, each, name == shown) for name, each in periods.items()]
    yield menu(options, "top-menu", viewer_id, "period", placeholder=say("Other periods…"))

    if page.divisions and page.divisions != [query.division]:
        divisions = {division_name(each): replace(query, division=each) for each in page.divisions}
        options = [option(name, each, each == query) for name, each in divisions.items()]
        yield menu(options, "top-menu", viewer_id, "division", placeholder=say("Other rules…"))


def _buttons(page: Page, viewer_id: int) -> Iterator[Item]:
    query = page.query
    if page.pages > 1:
        for label, index in ((say("Previous"), query.page - 1), (say("Next"), query.page + 1)):
            turned = write_query(replace(query, page=index))
            yield button(label, "top", viewer_id, turned, enabled=0 <= index < page.pages)
    if query.by.splits_opponents:
        [other] = set(Against) - {query.against}
        yield button(say(_SWITCH_TO[other]), "top", viewer_id, write_query(Query(query.by, query.period, other)))
