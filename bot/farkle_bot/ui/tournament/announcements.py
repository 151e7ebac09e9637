"""What is said in a channel about a tournament, beside its bracket."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model import sprint
from farkle_bot.model.nights import EMPTY_NIGHTS
from farkle_bot.model.tournament import Cause, Notice, Outcome, Pairing, Phase, Place, Tournament
from farkle_bot.ui.language import in_its_language, say
from farkle_bot.ui.parts import beside, button, card, row
from farkle_bot.ui.text import board_link, countdown, dotted, duration, lines
from farkle_bot.ui.tournament.bracket import round_name
from farkle_bot.ui.tournament.common import COLOURS, no_champion, tournament_number
from farkle_bot.ui.tournament.sprint import play_button

_MOST_PINGS = 100  # In one message.


class Announcement(NamedTuple):
    view: ui.LayoutView
    pings: list[int]


@in_its_language
def thread_name(tournament: Tournament, place: Place) -> str:
    return dotted(_table_name(tournament, place), tournament_number(tournament))


@in_its_language
def call(tournament: Tournament, place: Place) -> Announcement:
    words = Phrase(
        "🏆 **{table}**: {names}, your table is ready.\n-# {time} a move; run out twice in a row and you are out.",
        table=_table_name(tournament, place),
        time=duration(tournament.timer),
    )
    return _announcement(tournament, words, tournament.present(tournament.pairing(place).players))


@in_its_language
def outcome(tournament: Tournament, pairing: Pairing) -> Announcement | None:
    """Who went through from a decided table, if its game's result does not say."""
    if pairing.outcome is Outcome.ROLL_OFF and pairing.winner is not None:
        words = Phrase("🎲 A tie goes to a roll-off of six dice each, and {names} won it.")
        return _announcement(tournament, words, [pairing.winner])._replace(pings=[])
    words = Phrase("💤 Nobody threw a die at this table, so nobody goes through.")
    return _announcement(tournament, words) if pairing.outcome is Outcome.NO_SHOW else None


@in_its_language
def sign_up_open(tournament: Tournament) -> ui.LayoutView:
    role = f"<@&{tournament.ping_role}>"
    return card(say("🏆 {role}: [sign-up is open](<{link}>).", role=role, link=board_link(tournament)))


@in_its_language
def rallies(tournament: Tournament, notice: Notice) -> list[Announcement]:
    """The reminder, or the word that a sprint has begun, in as many messages as its pings need."""
    users = [user_id for index in tournament.contenders if (user_id := tournament.entrants[index].user_id)]
    if notice is Notice.GO:
        words, control = say("⚡ **The sprint has begun!**"), row(play_button(tournament))
    else:
        soon = countdown(tournament.starts_at or 0)
        words, control = say("⏰ [The tournament](<{link}>) starts {soon}.", link=board_link(tournament), soon=soon), {}
    groups = (users[first : first + _MOST_PINGS] for first in range(0, len(users), _MOST_PINGS))
    return [
        Announcement(card(f"{words}\n-# " + " ".join(f"<@{each}>" for each in some), control), some) for some in groups
    ]


@in_its_language
def end(tournament: Tournament) -> Announcement | None:
    correction = "-# " + say("A moderator's ruling has changed the result.") if tournament.corrections else ""
    if tournament.champion is not None:
        detail = lines(_won_by(tournament), correction)
        return _announcement(tournament, Phrase("### 🏆 {names} is the champion!"), [tournament.champion], detail)
    if tournament.phase is Phase.FINISHED:
        return _announcement(
            tournament, Phrase("The tournament is over."), detail=lines(no_champion(tournament), correction)
        )
    if tournament.cause is Cause.TOO_FEW:
        return _announcement(tournament, Phrase("💤 Too few came, so the tournament is off."))
    by_hand = tournament.cause in (Cause.ORGANISER, Cause.MODERATOR)
    return _announcement(tournament, Phrase("🛑 The tournament was cancelled.")) if by_hand else None


def _won_by(tournament: Tournament) -> str:
    """A sprint's scores were secret until now, so its last word gives the two best."""
    if not tournament.is_sprint or len(runs := sprint.ranking(tournament)) < 2:
        return ""
    return say(
        "The score was **{points}**, against {second} for second place.", points=runs[0].score, second=runs[1].score
    )


def _announcement(tournament: Tournament, words: Phrase, about: Sequence[int] = (), detail: str = "") -> Announcement:
    """With a way to see the bracket: it may be in another channel, or far up this one."""
    users = [user_id for index in about if (user_id := tournament.entrants[index].user_id)]
    text = lines(say(words, names=[f"<@{user_id}>" for user_id in users]), detail)
    bracket = button(say("Ranking") if tournament.is_sprint else say("Bracket"), "cup-bracket", tournament.id)
    paused = say("After {n} empty nights this game night is paused. `/farkle settings` can resume it.", n=EMPTY_NIGHTS)
    shown = beside(text, bracket) if tournament.rounds or tournament.runs else text
    return Announcement(
        card(
            shown,
            f"-# {paused}" if tournament.paused_its_night and not tournament.corrections else "",
            colour=COLOURS[tournament.phase],
        ),
        users,
    )


def _table_name(tournament: Tournament, place: Place) -> str:
    name = round_name(tournament, place.round)
    return (
        name
        if len(tournament.rounds[place.round]) == 1
        else say("{round}, table {table}", round=name, table=place.table + 1)
    )
