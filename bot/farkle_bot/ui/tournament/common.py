"""What every state of a tournament's message shares."""

from collections.abc import Callable

from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.tournament import Cause, Format, Phase, Tournament
from farkle_bot.ui import names as naming
from farkle_bot.ui import parts
from farkle_bot.ui.language import say
from farkle_bot.ui.names import NAME_LENGTH, escape, numbered, told_apart
from farkle_bot.ui.parts import Item, button, row
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.text import dotted, duration, hash_note, lines

Names = Callable[[int], str]

# Discord takes 4,000 characters a message, and is reported to fail at about 10,000 bytes. The rest is the frame's.
_MOST_CHARACTERS = 3_200
_MOST_BYTES = 8_000
_NAME_LENGTHS = (NAME_LENGTH, 24, 18, 14, 10, 6, 3)
_CAUSES = {
    Cause.ORGANISER: Phrase("Its organiser cancelled it."),
    Cause.MODERATOR: Phrase("A moderator cancelled it."),
    Cause.NEVER_BEGAN: Phrase("Nobody started it within a week."),
    Cause.CHANNEL_LOST: Phrase("The bot could no longer use this channel."),
    Cause.TOO_FEW: Phrase("Too few came."),
    Cause.DISPLACED: Phrase("It had not started, and this channel's game night is due."),
    Cause.MISSED: Phrase("The bot was down when it should have started."),
}
COLOURS = {Phase.PLAYING: parts.PURPLE, Phase.FINISHED: parts.GOLD, Phase.CANCELLED: parts.GREY}
FORMATS = {Format.KNOCKOUT: Phrase("knockout"), Format.SPRINT: Phrase("sprint")}


def title(tournament: Tournament) -> str:
    return "## " + (say("⚡ Farkle sprint") if tournament.is_sprint else say("🏆 Farkle tournament"))


def cancelled(tournament: Tournament) -> str:
    cause = say(_CAUSES[tournament.cause]) if tournament.cause else ""
    return f"## {say('Tournament cancelled')}\n{cause} " + say("`/farkle tournament` opens a new one.")


def no_champion(tournament: Tournament) -> str:
    """Why a tournament that has finished has none."""
    if tournament.is_sprint:
        return say("Fewer than two runs count, so there is no champion.")
    if not (through := tournament.contenders):
        return say("Nobody was left to play, so there is no champion.")
    if any(pairing.void for pairing in tournament.wins_of(through[0])):
        return say("The last one standing came through a voided game, so there is no champion.")
    return say("The last one standing won no game by playing it, so there is no champion.")


def controls(tournament: Tournament) -> Item:
    return row(
        button(say("Withdraw"), "cup-withdraw", tournament.id), button(say("Organise"), "cup-organise", tournament.id)
    )


def footer(tournament: Tournament, nameless: bool) -> str:
    organiser = "" if nameless else say("organised by {name}", name=escape(naming.name_of(tournament.organiser)))
    pace = "" if tournament.is_sprint else say("{time} a move", time=duration(tournament.timer))
    return lines(
        "-# "
        + dotted(tournament_number(tournament), say("a standing game night") if tournament.night_id else organiser),
        "-# " + dotted(summary(tournament.rules), pace),
        hash_note(seed_hash(tournament.seed)) if tournament.is_sprint and tournament.is_live else "",
    )


def tournament_number(tournament: Tournament) -> str:
    return say("Tournament {id}", id=str(tournament.id))


def names(tournament: Tournament, length: int = NAME_LENGTH, *, nameless: bool = False) -> Names:
    """Entrants' names by their numbers, cut to `length` and safe to show."""
    if nameless:
        return naming.nameless
    whole = told_apart(tournament.entrants)
    cut = numbered(name if len(name) <= length else f"{name[: length - 1]}…" for name in whole)
    return lambda index: escape(cut[index])


def fitted(tournament: Tournament, write: Callable[[Names], str], nameless: bool) -> str:
    """The text with the longest names that fit."""
    texts = (write(names(tournament, length, nameless=nameless)) for length in _NAME_LENGTHS[:-1])
    return next(filter(fits, texts), None) or write(names(tournament, _NAME_LENGTHS[-1], nameless=nameless))


def fits(text: str) -> bool:
    # Counted in UTF-16, where an emoji is two, in case Discord does.
    return len(text.encode("utf-16-le")) <= 2 * _MOST_CHARACTERS and len(text.encode()) <= _MOST_BYTES
