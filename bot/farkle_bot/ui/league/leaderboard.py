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
from farkle_bot.league.ratings import RIVALS_TO_SETTLE
from farkle_bot.model.standings import ALL_TIME, MONTH, SEASON, WEEK, Line, Page, Query
from farkle_bot.ui import parts
from farkle_bot.ui.fit import NAME_WIDTH, clipped
from farkle_bot.ui.language import number, percent, say
from farkle_bot.ui.names import escape, told_apart
from farkle_bot.ui.parts import Item, button, card, custom_id, row, rule
from farkle_bot.ui.rulebook import preset_name
from farkle_bot.ui.text import dated, dotted

RECOUNTING = Phrase("-# ⏳ Older games are being counted again, so these figures may still move.")
RANKINGS = {
    By.WINS: Phrase("Wins"),
    By.RATE: Phrase("Win rate"),
    By.RATING: Phrase("Rating"),
    By.TURN: Phrase("Best turn"),
    By.FASTEST: Phrase("Fastest win"),
}
AGAINST = {Against.PEOPLE: Phrase("Against people"), Against.COMPUTERS: Phrase("Against computers")}
_PRESETS_BY_KEY = {scoring_key(rules.scoring): name for name, rules in PRESETS.items()}
PERIODS = {
    WEEK: Phrase("This week"),
    MONTH: Phrase("This month"),
    SEASON: Phrase("This season"),
    ALL_TIME: Phrase("All time"),
}
_PAST_SEASONS_OFFERED = 20
_NAME_WIDTHS = {By.RATING: 160, By.TURN: 160, By.FASTEST: 140}
"""Beside a short figure there is room for more of a name."""
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_TITLES = {
    (By.WINS, Against.PEOPLE): Phrase("Wins against people"),
    (By.WINS, Against.COMPUTERS): Phrase("Wins against computers"),
    (By.RATE, Against.PEOPLE): Phrase("Win rate against people"),
    (By.RATE, Against.COMPUTERS): Phrase("Win rate against computers"),
    (By.FASTEST, Against.PEOPLE): Phrase("Fastest win against people"),
    (By.FASTEST, Against.COMPUTERS): Phrase("Fastest win against computers"),
}
_HOW_TO_GET_ON = {
    By.WINS: Phrase("Finish such a game: `/farkle start`."),
    By.RATE: Phrase("It takes {n} such games.", n=GAMES_FOR_A_RATE),
    By.RATING: Phrase("Finish a game against another person, with hints off."),
    By.TURN: Phrase("Bank a turn in a game against anyone, without a hint."),
    By.FASTEST: Phrase("Reach the target and win such a game, without a hint."),
}


def write_query(query: Query) -> str:
    """A query as it stands in a control."""
    return "/".join([query.by, query.period, query.against or "", query.division, str(query.page)])


def read_query(text: str) -> Query:
    try:
        by, period, against, division, page = text.split("/")
        return Query(By(by), period, Against(against) if against else None, division, int(page))
    except ValueError:
        raise BadInput(
            Phrase("The bot does not know that leaderboard. `/farkle leaderboard` shows the latest.")
        ) from None


def leaderboard(page: Page, viewer_id: int) -> ui.LayoutView:
    query = page.query
    title = say(_TITLES.get((query.by, query.against or Against.PEOPLE)) or RANKINGS[query.by])
    return card(
        f"## 🏆 {title}\n-# {' · '.join(_subtitles(page))}",
        ranked_lines(query.by, page.lines, viewer_id) or say("Nobody is on this board yet."),
        rule(),
        "\n".join([_own_line(page), *_notes(page)]),
        *_menus(page, viewer_id),
        *([row(*buttons)] if (buttons := list(_buttons(page, viewer_id))) else []),
        colour=parts.GOLD,
    )


def period_name(period: str, current_season: int) -> str:
    if period == SEASON:
        period = ALL_TIME if current_season == 1 else str(current_season)
    return say(PERIODS[period]) if period in PERIODS else say("Season {season}", season=period)


def division_name(division: str) -> str:
    """Such as "classic scoring, to 5,000"."""
    scoring, _, target = division.partition("-")
    if scoring in _PRESETS_BY_KEY:
        name = say("{preset} scoring", preset=preset_name(_PRESETS_BY_KEY[scoring]))
    else:
        name = say("custom scoring {key}", key=escape(scoring[:4].upper()))
    return say("{scoring}, to {target}", scoring=name, target=int(target)) if target.isdecimal() else name


def _figure(by: By, line: Line) -> str:
    """Short, so that a line with a name does not wrap on a phone."""
    match by:
        case By.WINS:
            return say("**{n} win** of {games}", "**{n} wins** of {games}", n=line.wins, games=line.games)
        case By.RATE:
            return say("**{rate}** of {games}", rate=percent(line.wins / line.games, 1), games=line.games)
        case By.RATING | By.TURN:
            return f"**{number(line.figure)}{'?' if line.provisional else ''}**"
        case By.FASTEST:
            return say("**{n} turn**", "**{n} turns**", n=line.figure)


def ranked_lines(by: By, lines: Sequence[Line], viewer_id: int | None = None) -> str:
    names = clipped(told_apart(lines), _NAME_WIDTHS.get(by, NAME_WIDTH))
    return "\n".join(
        _ranked_line(by, line, f"**{name}**" if line.user_id == viewer_id else name)
        for line, name in zip(lines, names, strict=True)
    )


def _ranked_line(by: By, line: Line, name: str) -> str:
    medal = _MEDALS.get(line.rank or 0) if line.score else None
    return f"{medal or f'`#{line.rank}`'} {name} · {_figure(by, line)}"


def _own_line(page: Page) -> str:
    own, query = page.own, page.query
    if page.off_boards:
        return say("A moderator has taken you off this server's boards.")
    if own is None:
        advice = "" if page.span[1] else say(_HOW_TO_GET_ON[query.by])
        return f"{say('You are not on this board.')} {advice}".strip()
    in_view = page.lines if own in page.lines else [*page.lines, own]
    name = f"**{escape(told_apart(in_view)[in_view.index(own)])}**"
    if own.rank is None:
        return say(
            "{name} has played {played} of the {n} games that it takes to be ranked.",
            name=name,
            played=own.games,
            n=GAMES_FOR_A_RATE,
        )
    return dotted(
        say("{name} is **#{rank}** of {total}", name=name, rank=own.rank, total=page.ranked), _figure(query.by, own)
    )


def _subtitles(page: Page) -> Iterator[str]:
    query, (began, ended) = page.query, page.span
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
            "A rating with ? ranks below the rest until it is tested on {n} different people.", n=RIVALS_TO_SETTLE
        )
    if page.scoring and page.query.division.partition("-")[0] not in _PRESETS_BY_KEY:
        yield "-# " + say("This scoring has the rule code `{code}`.", code=write_code(Rules(page.scoring)))
    if page.recounting:
        yield say(RECOUNTING)


def _menus(page: Page, viewer_id: int) -> Iterator[Item]:
    def menu(name: str, choices: dict[str, Query], chosen: str) -> Item:
        # None is preselected, or an onlooker could not choose it to get a copy with their own rank.
        options = [SelectOption(label=label, value=write_query(each)) for label, each in choices.items()]
        return row(ui.Select(custom_id=custom_id("top-menu", viewer_id, name), placeholder=chosen, options=options))

    query = replace(page.query, page=0)
    against = query.against if query.by.splits_opponents else None
    kinds = {say(RANKINGS[by]): replace(query, by=by, against=against, division="") for by in By}
    yield menu("by", kinds, say(RANKINGS[query.by]))
    past = map(str, range(page.season - 1, 0, -1)[:_PAST_SEASONS_OFFERED])
    periods = {period_name(period, page.season): replace(query, period=period) for period in (*PERIODS, *past)}
    yield menu("period", periods, period_name(query.period, page.season))
    if page.divisions and page.divisions != [query.division]:
        divisions = {division_name(each): replace(query, division=each) for each in page.divisions}
        yield menu("division", divisions, division_name(query.division))


def _buttons(page: Page, viewer_id: int) -> Iterator[Item]:
    query = page.query
    if page.pages > 1:
        for label, index in ((say("Previous"), query.page - 1), (say("Next"), query.page + 1)):
            turned = write_query(replace(query, page=index))
            yield button(label, "top", viewer_id, turned, enabled=0 <= index < page.pages)
    if query.by.splits_opponents:
        [other] = set(Against) - {query.against}
        yield button(say(AGAINST[other]), "top", viewer_id, write_query(Query(query.by, query.period, other)))
