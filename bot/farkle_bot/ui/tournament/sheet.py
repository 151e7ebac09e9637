"""A tournament's sign-up sheet."""

from discord import ButtonStyle, SelectOption, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.league import brackets
from farkle_bot.model import sprint
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Tournament
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import Item, button, card, divider, menu, row
from farkle_bot.ui.text import appointment, countdown, dotted, duration, lines
from farkle_bot.ui.tournament.common import fitted, footer, title

_ONE_NAME_A_LINE = 12
_MOST_NAMED = 64
_OUTDATED = Phrase(
    "⚠️ The server's settings have changed since sign-up opened. This tournament keeps its own, shown below."
)


def sign_up(tournament: Tournament, now: Moment, nameless: bool) -> ui.LayoutView:
    players = tournament.contenders
    between = "\n" if len(players) <= _ONE_NAME_A_LINE else " · "
    more = len(players) - _MOST_NAMED
    sheet = fitted(tournament, lambda name: between.join(f"🙂 {name(n)}" for n in players[-_MOST_NAMED:]), nameless)
    count = say("{n} player", "{n} players", n=len(players))
    has_room = len(players) < tournament.most
    join = button(say("Join"), "cup-join", tournament.id, style=ButtonStyle.success, enabled=has_room)
    start = button(say("Start"), "cup-start", tournament.id, style=ButtonStyle.primary)
    organise = button(say("Organise"), "cup-organise", tournament.id)
    return card(
        lines(
            title(tournament),
            _terms(tournament),
            say("🗓️ Starts {when}", when=appointment(tournament.starts_at)) if tournament.starts_at else "",
        ),
        say(_OUTDATED) if tournament.settings_changed else "",
        divider(),
        lines(dotted(f"**{count}**", _status(tournament)), dotted(sheet, say("{n} more", n=more) if more > 0 else "")),
        row(join, button(say("Leave"), "cup-leave", tournament.id)),
        row(organise) if tournament.starts_at else row(start, organise),
        row(button(say("Game nights"), "nights")) if tournament.night_id else "",
        "" if tournament.is_sprint else _sizes(tournament),
        lines(_small_print(tournament, now), footer(tournament, nameless)),
    )


def _terms(tournament: Tournament) -> str:
    if _is_one_game(tournament):
        return say("Press **Join** to play. So far everyone fits at one table, and its winner is the champion.")
    if not tournament.is_sprint:
        return say("Press **Join** to play. Each table's winner goes through, until one is left.")
    return say(
        "Press **Join** to play. Everyone gets the same dice, {n} turns and {time}. The most points wins.",
        n=sprint.TURNS,
        time=duration(sprint.LASTS),
    )


def _is_one_game(tournament: Tournament) -> bool:
    """Return True for a knockout that has enough players to start, and would seat them all at one table."""
    players = len(tournament.contenders)
    fit_one_table = players <= brackets.size_for(players, tournament.table_size)
    return not tournament.is_sprint and players >= tournament.fewest and fit_one_table


def _status(tournament: Tournament) -> str:
    if (missing := tournament.fewest - len(tournament.contenders)) > 0:
        return say("{n} more needed", n=missing)
    return "" if tournament.is_sprint else _length(len(tournament.contenders), tournament.table_size)


def _sizes(tournament: Tournament) -> Item:
    labels = {brackets.AUTOMATIC: say("Table size: auto"), 2: say("Tables of {n}", n=2)}
    options = [
        SelectOption(
            label=labels.get(size) or say("Tables of up to {n}", n=size),
            description=_length(max(len(tournament.contenders), tournament.fewest), size),
            value=str(size),
            default=size == tournament.table_size,
        )
        for size in (brackets.AUTOMATIC, *brackets.TABLE_SIZES)
    ]
    return menu(options, "cup-size", tournament.id)


def _small_print(tournament: Tournament, now: Moment) -> str:
    sentences = [say("{least} to {n} players.", least=tournament.fewest, n=tournament.most)]
    if not tournament.is_sprint:
        if tournament.table_size == brackets.AUTOMATIC:
            sentences.append(say("Up to {n} play one game, and more play two rounds.", n=MAX_SEATS))
        if not _is_one_game(tournament):
            in_threads = Phrase("Each table plays in its own thread.")
            sentences.append(say(in_threads) if tournament.threads else say("Tables play here, one after another."))
    if tournament.starts_at:
        sentences.append(say("It starts by itself."))
    else:
        lapses = countdown(now.on_calendar(tournament.sign_up_until))
        sentences.append(say("The organiser presses Start; sign-up lapses {soon}.", soon=lapses))
    return f"-# {' '.join(sentences)}"


def _length(players: int, chosen: int) -> str:
    size = brackets.size_for(players, chosen)
    rounds, games = brackets.rounds_for(players, size), brackets.games_for(players, size)
    return dotted(say("{n} game", "{n} games", n=games), say("{n} round", "{n} rounds", n=rounds))
