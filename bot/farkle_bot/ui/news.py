"""A server's daily news, and a person's choice to be in it."""

from collections.abc import Callable, Iterator

from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.news import Mention, News, Week
from farkle_bot.ui.fit import clipped
from farkle_bot.ui.language import say
from farkle_bot.ui.names import player_number, told_apart
from farkle_bot.ui.parts import GOLD, GREY, Item, button, card, divider, row
from farkle_bot.ui.text import and_more, dotted, lines, long_date, ranked
from farkle_bot.ui.tournament.common import FORMATS

NameOf = Callable[[Mention], str]
_NAMED = 5
_MOST_LINES = 10
"""On the same dice a whole server can tie, and a message has only so much room."""
_MOST_TIED = 3


def news_card(news: News, *, nameless: bool = False) -> ui.LayoutView:
    name = _names(news, nameless)
    played = (
        say("{n} daily run", "{n} daily runs", n=news.runs) if news.runs else "",
        say("{n} sprint", "{n} sprints", n=news.sprints) if news.sprints else "",
        say("{n} game", "{n} games", n=news.games) if news.games else "",
    )
    return card(
        lines(
            "### 📰 " + dotted(say("Yesterday"), long_date(news.date)),
            *(ranked(each.place, each.figure, name(each)) for each in news.podium[:_MOST_LINES]),
            and_more(len(news.podium) - _MOST_LINES),
            _against_the_best(news, name),
            *(
                dotted(say("🏆 {name} is the champion!", name=name(champion)), say(FORMATS[kind]))
                for champion, kind in news.titles[-_MOST_LINES:]
            ),
            and_more(len(news.titles) - _MOST_LINES),
            say("🔥 This server has played **{n} days** in a row.", n=news.streak) if news.streak > 1 else "",
            f"-# {dotted(*played)}" if any(played) else "",
        ),
        *((divider(), lines(*_week(news.week, name))) if news.week else ()),
        row(button(say("Play today's dice"), "daily-today", style=ButtonStyle.success)),
        row(button(say("Leave me out"), "in-news", 0)),
        colour=GOLD,
    )


def choice_button(in_news: bool) -> Item:
    label = say("Leave me out of the news") if in_news else say("Name me in the news")
    return button(label, "in-news", int(not in_news))


def choice_card(in_news: bool) -> ui.LayoutView:
    words = Phrase("The news may name you again.") if in_news else Phrase("No server's news will name you from now on.")
    return card(say(words), row(choice_button(in_news)), colour=GREY)


def _names(news: News, nameless: bool) -> NameOf:
    items = [*news.podium[:_MOST_LINES], *(each.champion for each in news.titles[-_MOST_LINES:])]
    items += news.beat_the_best[:_NAMED]
    if week := news.week:
        items += week.table[:_MOST_LINES]
        for tied in (week.climbers, week.biggest_turns, week.worst_farkles):
            items += tied[:_MOST_TIED]
    people = {(each.name, each.username): each for each in items}
    shown = map(player_number, range(len(people))) if nameless else clipped(told_apart([*people.values()]))
    by_person = dict(zip(people, shown, strict=True))
    return lambda item: by_person[item.name, item.username]


def _against_the_best(news: News, name: NameOf) -> str:
    if news.best is None or not news.runs:
        return ""
    best = say("🤖 The best strategy scored **{points}** on these dice.", points=news.best)
    names = [name(each) for each in news.beat_the_best[:_NAMED]]
    if unnamed := news.beat_the_best[_NAMED:]:
        names.append(say("{n} more", n=len(unnamed)))
    return f"{best} " + say("{names} beat it!", names=names, n=len(names)) if names else best


def _week(week: Week, name: NameOf) -> Iterator[str]:
    yield "### " + say("Last week")
    for each in week.table[:_MOST_LINES]:
        yield dotted(f"`{each.place:>2}.` {name(each)}", say("{n} win", "{n} wins", n=each.figure))
    yield and_more(len(week.table) - _MOST_LINES)
    for words, tied in {
        Phrase("📈 **{name}** climbed most: +{points}"): week.climbers,
        Phrase("✨ Biggest turn: **{points}** by {name}"): week.biggest_turns,
        Phrase("💥 Worst farkle: {name} lost **{points}**"): week.worst_farkles,
    }.items():
        yield from (say(words, name=name(each), points=each.figure) for each in tied[:_MOST_TIED])
        yield and_more(len(tied) - _MOST_TIED)
