"""What is said in a channel about a tournament, beside its bracket."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.tournament import Cause, Outcome, Pairing, Phase, Place, Tournament
from farkle_bot.ui.language import in_its_language, say
from farkle_bot.ui.parts import beside, button, card
from farkle_bot.ui.text import dotted, duration
from farkle_bot.ui.tournament.bracket import COLOURS, round_name, tournament_number


class News(NamedTuple):
    view: ui.LayoutView
    pings: list[int]


@in_its_language
def thread_name(tournament: Tournament, place: Place) -> str:
    return dotted(_table_name(tournament, place), tournament_number(tournament))


@in_its_language
def call(tournament: Tournament, place: Place) -> News:
    words = Phrase(
        "🏆 **{table}**: {names}, your table is ready.\n-# {time} a move; run out twice in a row and you are out.",
        table=_table_name(tournament, place),
        time=duration(tournament.timer),
    )
    return _news(tournament, words, tournament.present(tournament.pairing(place).players))


@in_its_language
def outcome(tournament: Tournament, pairing: Pairing) -> News | None:
    """Who went through from a decided table, if its game's result does not say."""
    if pairing.outcome is Outcome.ROLL_OFF and pairing.winner is not None:
        words = Phrase("🎲 A tie goes to a roll-off of six dice each, and {names} won it.")
        return _news(tournament, words, [pairing.winner])._replace(pings=[])
    words = Phrase("💤 Nobody threw a die at this table, so nobody goes through.")
    return _news(tournament, words) if pairing.outcome is Outcome.NO_SHOW else None


@in_its_language
def end(tournament: Tournament) -> News | None:
    if tournament.champion is not None:
        return _news(tournament, Phrase("### 🏆 {names} is the champion!"), [tournament.champion])
    if tournament.phase is Phase.FINISHED:
        return _news(tournament, Phrase("The tournament is over, with nobody left to be its champion."))
    by_hand = tournament.cause in (Cause.ORGANISER, Cause.MODERATOR)
    return _news(tournament, Phrase("🛑 The tournament was cancelled.")) if by_hand else None


def _news(tournament: Tournament, words: Phrase, about: Sequence[int] = ()) -> News:
    """With a way to see the bracket: it may be in another channel, or far up this one."""
    users = [user_id for index in about if (user_id := tournament.entrants[index].user_id)]
    text = say(words, names=[f"<@{user_id}>" for user_id in users])
    bracket = button(say("Bracket"), "cup-bracket", tournament.id)
    return News(card(beside(text, bracket), colour=COLOURS[tournament.phase]), users)


def _table_name(tournament: Tournament, place: Place) -> str:
    name = round_name(tournament, place.round)
    return (
        name
        if len(tournament.rounds[place.round]) == 1
        else say("{round}, table {table}", round=name, table=place.table + 1)
    )
