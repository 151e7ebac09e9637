"""The messages of `/farkle void`."""

from collections.abc import Sequence
from datetime import date

from discord import ButtonStyle, ui

from farkle_bot.model.match import Match, Player
from farkle_bot.model.person import Person
from farkle_bot.ui.names import escape, in_full, plain, told_apart
from farkle_bot.ui.parts import GREY, Item, beside, button, card, row
from farkle_bot.ui.text import listing, long_date

RUNS_OFFERED = 7


def voided(moderator: Player, match: Match) -> ui.LayoutView:
    return card(
        f"🛡️ **{escape(moderator.name)}** voided {_named(match)}. It does not count.",
        row(button("Undo", "unvoid", match.id, moderator.user_id)),
        colour=GREY,
    )


def restored(moderator: Player, match: Match) -> ui.LayoutView:
    return card(f"🛡️ **{escape(moderator.name)}** restored {_named(match)}, which had been voided.", colour=GREY)


def suggestion(person: Person) -> str:
    """It ends in the id, because Discord may send it in place of its value."""
    return " · ".join(filter(None, [plain(person.name), person.username[:32], str(person.user_id)]))


def member_card(person: Person, runs: Sequence[tuple[date, int]]) -> ui.LayoutView:
    """No scores: the moderator may have today's dice still to play."""
    strikes: list[Item] = [
        beside(f"Daily run of {long_date(day)} · game {game_id}", button("Strike", "void", game_id))
        for day, game_id in runs
    ]
    if person.off_boards:
        control = button("Put back on the boards", "off-boards", person.user_id, 0)
    else:
        control = button("Take off the boards", "off-boards", person.user_id, 1, style=ButtonStyle.danger)
    return card(
        f"### {escape(person.name)}\n-# {escape(person.username) + ' · ' if person.username else ''}{person.user_id}",
        *strikes,
        "" if strikes else "They have no daily run to strike.",
        "Someone who is off the boards is on no leaderboard, daily ranking or export. "
        "Their games still count for the others.",
        row(control),
        "-# Each of these is announced in the channel, and can be undone.",
        colour=GREY,
    )


def off_boards(moderator: Player, person: Person) -> ui.LayoutView:
    who, whom = escape(moderator.name), escape(in_full(person))
    if not person.off_boards:
        return card(f"🛡️ **{who}** put **{whom}** back on the boards.", colour=GREY)
    undo = button("Undo", "off-boards", person.user_id, 0, moderator.user_id)
    return card(f"🛡️ **{who}** took **{whom}** off the boards.", row(undo), colour=GREY)


def _named(match: Match) -> str:
    names = list(map(escape, told_apart(match.players)))
    if match.traits.shared_seed:  # Its score would hint at dice that others have still to play.
        return f"a daily run by **{escape(in_full(match.players[0]))}** (game {match.id})"
    seats = match.game.seats if match.game else ()
    scores = [f"{name} {seat.score:,}" for name, seat in zip(names, seats, strict=False)]
    return f"**game {match.id}** ({listing(scores)})"
