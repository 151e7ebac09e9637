"""What every state of a tournament's message shares."""

from collections.abc import Callable
from typing import NamedTuple

from discord import ui

from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.nights import EMPTY_NIGHTS
from farkle_bot.model.tournament import Cause, Format, Phase, Tournament
from farkle_bot.ui import parts
from farkle_bot.ui.language import say
from farkle_bot.ui.names import NAME_LENGTH, escape, name_of, numbered, player_number, told_apart
from farkle_bot.ui.parts import Item, button, row
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.text import dotted, duration, hash_note, lines

NameOf = Callable[[int], str]
"""It gives an entrant's escaped name, by their number."""

# Discord takes 4,000 characters a message, and is reported to fail at about 10,000 bytes. The rest is for headings.
_MOST_CHARACTERS = 3_200
_MOST_BYTES = 8_000
_NAME_LENGTHS = (NAME_LENGTH, 24, 18, 14, 10, 6, 3)
CAUSES = {
    Cause.ORGANISER: Phrase("Its organiser cancelled it."),
    Cause.MODERATOR: Phrase("A moderator cancelled it."),
    Cause.NEVER_BEGAN: Phrase("Nobody started it within a week."),
    Cause.CHANNEL_LOST: Phrase("The bot could no longer use this channel."),
    Cause.TOO_FEW: Phrase("Too few came."),
    Cause.DISPLACED: Phrase("It had not started, and this channel's game night is due."),
    Cause.CHANNEL_BUSY: Phrase("Another game kept the channel for too long."),
    Cause.MISSED: Phrase("The bot was down when it should have started."),
}
COLOURS = {Phase.PLAYING: parts.PURPLE, Phase.FINISHED: parts.GOLD, Phase.CANCELLED: parts.GREY}
FORMATS = {Format.KNOCKOUT: Phrase("knockout"), Format.SPRINT: Phrase("sprint"), Format.TABLE: Phrase("open table")}
_TITLES = {
    Format.KNOCKOUT: Phrase("🏆 Farkle tournament"),
    Format.SPRINT: Phrase("⚡ Farkle sprint"),
    Format.TABLE: Phrase("🎲 Open table"),
}


class Announcement(NamedTuple):
    view: ui.LayoutView
    pings: list[int]


def title(tournament: Tournament) -> str:
    return "## " + say(_TITLES[tournament.format])


def paused_note() -> str:
    return say("After {n} empty nights this game night is paused. `/farkle settings` can resume it.", n=EMPTY_NIGHTS)


def cancelled(tournament: Tournament) -> str:
    cause = say(CAUSES[tournament.cause]) if tournament.cause else ""
    return f"## {say('Tournament cancelled')}\n{cause} " + say("`/farkle tournament` opens a new one.")


def no_champion(tournament: Tournament) -> str:
    """Say why a finished tournament has no champion."""
    if tournament.is_sprint:
        return say("Fewer than two runs count, so there is no champion.")
    if not (through := tournament.contenders):
        return say("Nobody was left to play, so there is no champion.")
    if any(pairing.void for pairing in tournament.wins_of(through[0])):
        return say("The last one standing came through a voided game, so there is no champion.")
    return say("The last one standing won no game by playing it, so there is no champion.")


def controls(tournament: Tournament) -> Item:
    withdraw = button(say("Withdraw"), "cup-withdraw", tournament.id)
    return row(withdraw, button(say("Organise"), "cup-organise", tournament.id))


def footer(tournament: Tournament, nameless: bool) -> str:
    organiser = "" if nameless else say("organised by {name}", name=escape(name_of(tournament.organiser)))
    origin = say("a standing game night") if tournament.night_id else organiser
    pace = "" if tournament.is_sprint else say("{time} a move", time=duration(tournament.timer))
    return lines(
        "-# " + dotted(tournament_number(tournament), origin),
        "-# " + dotted(summary(tournament.rules), pace),
        hash_note(seed_hash(tournament.seed)) if tournament.is_sprint and tournament.is_live else "",
    )


def tournament_number(tournament: Tournament) -> str:
    return say(Phrase("Tournament {id}") if tournament.is_contest else Phrase("Open table {id}"), id=str(tournament.id))


def names(tournament: Tournament, length: int = NAME_LENGTH, *, nameless: bool = False) -> NameOf:
    if nameless:
        return player_number
    whole = told_apart(tournament.entrants)
    cut = numbered(name if len(name) <= length else f"{name[: length - 1]}…" for name in whole)
    return lambda index: escape(cut[index])


def fitted(tournament: Tournament, write: Callable[[NameOf], str], nameless: bool) -> str:
    """Return what `write` makes of the longest names that fit, or else of the shortest."""
    for length in _NAME_LENGTHS:
        text = write(names(tournament, length, nameless=nameless))
        if fits(text):
            break
    return text


def fits(text: str) -> bool:
    # Characters are counted in UTF-16, where an emoji is two, in case Discord counts them so.
    return len(text.encode("utf-16-le")) <= 2 * _MOST_CHARACTERS and len(text.encode()) <= _MOST_BYTES
