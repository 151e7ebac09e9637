"""The messages of `/farkle void`."""

from collections.abc import Sequence
from datetime import date

from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.match import Match, Player
from farkle_bot.model.person import Person
from farkle_bot.ui.language import listing, number, say
from farkle_bot.ui.names import escape, in_full, plain, told_apart
from farkle_bot.ui.parts import GREY, Item, beside, button, card, row
from farkle_bot.ui.text import dotted, lines, long_date


def voided(moderator: Player, match: Match) -> ui.LayoutView:
    words = Phrase("🛡️ **{moderator}** voided **game {game}**. It does not count.")
    return with_undo(_ruling(words, moderator, match), match.id)


def with_undo(text: str, game_id: int) -> ui.LayoutView:
    return card(text, row(button(say("Undo"), "unvoid", game_id)), colour=GREY)


def restored(moderator: Player, match: Match) -> ui.LayoutView:
    words = Phrase("🛡️ **{moderator}** restored **game {game}**, which had been voided.")
    return card(_ruling(words, moderator, match), colour=GREY)


def suggestion(person: Person) -> str:
    """Return an autocomplete label. It ends in the id, because Discord may send the label in place of its value."""
    return dotted(plain(person.name), person.username[:32], str(person.user_id))


def member_card(person: Person, runs: Sequence[tuple[date, int]]) -> ui.LayoutView:
    """Return a moderator's card about a person. It has no scores, since the moderator may have today's run to play."""
    strikes: list[Item] = [
        beside(
            say("Daily run of {date} · game {game}", date=long_date(day), game=str(game_id)),
            button(say("Strike"), "void", game_id),
        )
        for day, game_id in runs
    ]
    username = escape(person.username) if person.username else ""
    if person.off_boards:
        control = button(say("Put back on the boards"), "off-boards", person.user_id, 0)
    else:
        control = button(say("Take off the boards"), "off-boards", person.user_id, 1, style=ButtonStyle.danger)
    return card(
        lines(f"### {escape(person.name)}", f"-# {dotted(username, str(person.user_id))}"),
        *strikes,
        "" if strikes else say("They have no daily run to strike."),
        say(
            "Someone who is off the boards is on no leaderboard, daily ranking or export. "
            "Their games still count for the others."
        ),
        row(control),
        "-# " + say("Each of these is announced in the channel, and can be undone."),
        "-# " + say("If it touches today's daily ranking, your own run today is not ranked."),
        colour=GREY,
    )


def off_boards(moderator: Player, person: Person) -> ui.LayoutView:
    names = {"moderator": escape(moderator.name), "name": escape(in_full(person))}
    if not person.off_boards:
        return card(say("🛡️ **{moderator}** put **{name}** back on the boards.", **names), colour=GREY)
    undo = button(say("Undo"), "off-boards", person.user_id, 0, moderator.user_id)
    return card(say("🛡️ **{moderator}** took **{name}** off the boards.", **names), row(undo), colour=GREY)


def _ruling(words: Phrase, moderator: Player, match: Match) -> str:
    return lines(say(words, moderator=escape(moderator.name), game=str(match.id)), _players(match))


def _players(match: Match) -> str:
    if match.traits.shared_seed:  # Its score would hint at dice that others have still to play.
        run = Phrase("A sprint run by **{name}**") if match.tournament_id else Phrase("A daily run by **{name}**")
        return "-# " + say(run, name=escape(in_full(match.players[0])))
    seated = zip(told_apart(match.players), match.game.seats if match.game else (), strict=False)
    return "-# " + listing([f"{escape(name)} {number(seat.score)}" for name, seat in seated])
