"""What is said in a channel about a game, beside its board."""

from discord import ButtonStyle, ui

from farkle_bot.model.match import Match, Player, Reason, Status
from farkle_bot.ui.game.board import footer
from farkle_bot.ui.names import escape, plain, told_apart
from farkle_bot.ui.parts import GREY, button, card, row
from farkle_bot.ui.text import board_link, listing

PLAIN_THREAD_NAME = "Farkle"


def placeholder() -> ui.LayoutView:
    return card("🎲 One moment…", colour=GREY)


def moved(match: Match) -> ui.LayoutView:
    return card(f"-# ⬇️ {footer(match)}", colour=GREY)


def your_turn(match: Match, user_id: int) -> ui.LayoutView:
    return card(
        f"🎲 <@{user_id}>, it is your turn. [Go to the board](<{board_link(match)}>)\n"
        "-# `/farkle games` sets when you are told."
    )


def away_offer(match: Match, user_id: int) -> ui.LayoutView:
    return card(
        f"⏰ <@{user_id}>, you are about to be out. [Play now](<{board_link(match)}>), "
        "or let a computer hold your seat.",
        row(button("Away", "away", match.id, user_id, style=ButtonStyle.primary)),
    )


def invitation(host: Player, match: Match) -> str:
    guests = listing([f"<@{user_id}>" for user_id in match.invited])
    return f"🎲 {guests}: **{escape(host.name)}** invites you to Farkle. [Join here](<{board_link(match)}>)"


def thread_name(host: Player) -> str:
    return f"Farkle with {plain(host.name)}"


def started_in_thread(host: Player, thread_id: int) -> str:
    return f"🎲 **{escape(host.name)}** started a game of Farkle in <#{thread_id}>."


def in_the_rematch(match: Match) -> str:
    return f"You are in the rematch: {board_link(match)}"


def left(who: Player, match: Match) -> str:
    if match.reason is Reason.AGREED and match.traits.one_phone:
        return f"🛑 **{escape(who.name)}** called the game off."
    return f"🏳️ **{_seated(who, match)}** {'resigned' if match.game else 'left the lobby'}."


def stop_card(who: Player, match: Match) -> ui.LayoutView:
    name = _seated(who, match)
    if match.status is Status.CALLED_OFF:
        return card(f"🛑 **{name}** called the game off. It counts for nobody.", colour=GREY)
    if match.seat_of(who.user_id or 0) not in match.people:
        return card(f"🏳️ **{name}** resigned: with dice thrown, stopping alone is resigning.", colour=GREY)
    return card(
        "✋ **Call the game off?** The board shows who agrees.\n"
        "-# It takes every player, and playing on takes a vote back. `/farkle leave` resigns instead.",
        row(button("Agree to stop", "stop", match.id, style=ButtonStyle.danger)),
        colour=GREY,
    )


def skipped(moderator: Player) -> str:
    return f"🛡️ **{escape(moderator.name)}** skipped the turn."


def removed(moderator: Player, match: Match, player: Player) -> str:
    return f"🛡️ **{escape(moderator.name)}** removed **{_seated(player, match)}** from the game."


def _seated(who: Player, match: Match) -> str:
    """The name that the board gives them, or gave them until they left."""
    seat = match.seat_of(who.user_id or 0)
    return escape(told_apart([*match.players, who])[-1] if seat is None else told_apart(match.players)[seat])
