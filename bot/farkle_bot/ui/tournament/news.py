"""What is said in a channel about a tournament, beside its bracket."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ui

from farkle_bot.model.tournament import Cause, Outcome, Pairing, Phase, Place, Tournament
from farkle_bot.ui.parts import beside, button, card
from farkle_bot.ui.text import duration, listing
from farkle_bot.ui.tournament.bracket import COLOURS, round_name


class News(NamedTuple):
    view: ui.LayoutView
    pings: list[int]


def thread_name(tournament: Tournament, place: Place) -> str:
    return f"{_table_name(tournament, place)} · Tournament {tournament.id}"


def call(tournament: Tournament, place: Place) -> News:
    words = (
        f"🏆 **{_table_name(tournament, place)}**: {{}}, your table is ready.\n"
        f"-# {duration(tournament.timer)} a move; run out twice in a row and you are out."
    )
    return _news(tournament, words, tournament.present(tournament.pairing(place).players))


def outcome(tournament: Tournament, pairing: Pairing) -> News | None:
    """Who went through from a decided table, if its game's result does not say."""
    if pairing.outcome is Outcome.ROLL_OFF and pairing.winner is not None:
        words = "🎲 A tie goes to a roll-off of six dice each, and {} won it."
        return _news(tournament, words, [pairing.winner])._replace(pings=[])
    no_show = pairing.outcome is Outcome.NO_SHOW
    return _news(tournament, "💤 Nobody threw a die at this table, so nobody goes through.") if no_show else None


def end(tournament: Tournament) -> News | None:
    if tournament.champion is not None:
        return _news(tournament, "### 🏆 {} is the champion!", [tournament.champion])
    if tournament.phase is Phase.FINISHED:
        return _news(tournament, "The tournament is over, with nobody left to be its champion.")
    by_hand = tournament.cause in (Cause.ORGANISER, Cause.MODERATOR)
    return _news(tournament, "🛑 The tournament was cancelled.") if by_hand else None


def _news(tournament: Tournament, words: str, about: Sequence[int] = ()) -> News:
    """With a way to see the bracket: it may be in another channel, or far up this one."""
    users = [user_id for number in about if (user_id := tournament.entrants[number].user_id)]
    text = words.format(listing([f"<@{user_id}>" for user_id in users]))
    bracket = button("Bracket", "cup-bracket", tournament.id)
    return News(card(beside(text, bracket), colour=COLOURS[tournament.phase]), users)


def _table_name(tournament: Tournament, place: Place) -> str:
    name = round_name(tournament, place.round)
    return name if len(tournament.rounds[place.round]) == 1 else f"{name}, table {place.table + 1}"
